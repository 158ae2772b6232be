package remote

import (
	"errors"
	"fmt"
)

// A violation is an error that no honest peer causes.
type violation struct{ error }

func violationf(format string, args ...any) error { return violation{fmt.Errorf(format, args...)} }

// serve runs a wire until it is closed, and posts what happens on it.
func (s *Session[P, M]) serve(w *wire, limit int) {
	readDone := make(chan struct{})
	s.workers.Go(func() {
		defer close(readDone)
		greeted := !s.hosting()
		err := w.read(limit, func(m message) error {
			greeted = greeted || m.Kind == hello
			if !greeted {
				return errors.New("no greeting")
			}
			if m.Kind != ping {
				s.post(func() string { return s.receive(w, m) })
			}
			return nil
		})
		s.post(func() string { return s.drop(w, err) })
	})
	w.write(s.ctx, readDone)
}

// receive handles one message and returns the news.
func (s *Session[P, M]) receive(w *wire, m message) string {
	if w.closed {
		return ""
	}
	news, err := s.dispatch(w, m)
	if err != nil {
		return s.drop(w, violation{err})
	}
	return news
}

func (s *Session[P, M]) dispatch(w *wire, m message) (news string, err error) {
	switch {
	case m.Kind == bye && s.isPeer(w):
		return s.end(fmt.Errorf("%s has left", s.peer), message{Kind: bye}), nil
	case m.Kind == refuse && s.isPeer(w):
		return s.end(fmt.Errorf("%s hung up: %s", s.peer, printable(m.Text, maxText)), message{Kind: bye}), nil
	case w == s.stream.wire:
		if err := s.stream.receive(m); err != nil {
			return "", err
		}
		return s.apply(m)
	case m.Kind == hello && s.hosting() && !s.isPending(w):
		return s.greet(w, m)
	case m.Kind == welcome && !s.hosting():
		return "", s.takeSeat(w, m)
	case m.Kind == hold && !s.hosting():
		s.onHold = true
		return "", nil
	}
	return "", unexpected(m)
}

// apply acts on a counted message.
func (s *Session[P, M]) apply(m message) (news string, err error) {
	switch {
	case m.Kind == game && !s.hosting():
		return s.receiveGame(m)
	case s.match == nil:
		return "", unexpected(m)
	case m.Round != s.round:
		return "", nil // it crossed a new game on its way
	case m.Kind == move:
		return "", s.receiveMove(m)
	case m.Kind == rematch:
		return s.wantRematch(s.side.Other()), nil
	case m.Kind == decline && s.Asking():
		s.wantsRematch = [2]bool{}
		return s.peer + " said no", nil
	}
	return "", unexpected(m)
}

func unexpected(m message) error { return fmt.Errorf("unexpected %.20q message", m.Kind) }

// isPeer reports whether a wire leads to the other player, and not to a stranger.
func (s *Session[P, M]) isPeer(w *wire) bool { return !s.hosting() || w == s.stream.wire }

func (s *Session[P, M]) isPending(w *wire) bool {
	return s.pendingGuest != nil && w == s.pendingGuest.wire
}

// drop closes a wire that has failed. Only a violation by the peer ends the match.
func (s *Session[P, M]) drop(w *wire, cause error) (news string) {
	if _, violated := errors.AsType[violation](cause); violated && !w.closed {
		w.close(message{Kind: refuse, Text: cause.Error()})
		if s.isPeer(w) {
			return s.abort(fmt.Errorf("the match with %s was stopped: %w", s.peer, cause))
		}
		news = fmt.Sprintf("a connection was dropped: %v", cause)
	}
	w.close()
	switch {
	case s.isPending(w):
		s.pendingGuest = nil
		return s.peer + " has gone"
	case w == s.stream.wire:
		s.stream.detach()
	}
	if !s.hosting() {
		s.reconnect()
	}
	return news
}

// abort ends the session and tells the peer why.
func (s *Session[P, M]) abort(cause error) string {
	return s.end(cause, message{Kind: refuse, Text: cause.Error()})
}
