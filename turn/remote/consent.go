package remote

import (
	"errors"
	"fmt"
	"math/rand/v2"
)

// AskUndo asks the other player's consent to take back this side's last move.
func (s *Session[P, M]) AskUndo() error { return s.ask(undo) }

// AskRematch asks the other player's consent to start again, with a new seed.
func (s *Session[P, M]) AskRematch() error { return s.ask(rematch) }

// Asking reports whether this side waits for an answer.
func (s *Session[P, M]) Asking() bool { return s.asked != "" }

func (s *Session[P, M]) ask(request kind) error {
	switch {
	case s.status != Connected:
		return errors.New("the other player is not connected")
	case s.question == rematch && request == rematch:
		s.Answer(true)
		return nil
	case s.asked != "" || s.proposed:
		return errors.New("wait for the answer first")
	case request == undo && s.lastTurn(true) < 0:
		return errors.New("there is no move of yours to take back")
	}
	s.asked = request
	s.send(message{Kind: request})
	return nil
}

// Question returns what the player must now answer, or "". A request lapses when
// the match moves on.
func (s *Session[P, M]) Question() string {
	switch {
	case s.status == Ended:
		return ""
	case s.knocking != nil:
		return fmt.Sprintf("%s, at %s, asks for the seat. Let them in?", s.peer, s.knocking.address())
	case s.question == undo:
		return s.peer + " asks to take a move back. Agree?"
	case s.question == rematch:
		return s.peer + " asks for a new game. Agree?"
	}
	return ""
}

// Answer answers the Question, and returns any news.
func (s *Session[P, M]) Answer(yes bool) string {
	request := s.question
	switch s.question = ""; {
	case s.Question() != "":
		return s.admit(yes)
	case request == "":
	case !yes:
		s.send(message{Kind: decline})
	case s.hosting():
		return s.grant(request, false)
	default:
		s.send(message{Kind: agree})
	}
	return ""
}

// hear takes a request or an answer from the other side.
func (s *Session[P, M]) hear(k kind) (string, error) {
	request := s.asked
	switch {
	case k == undo && s.lastTurn(false) >= 0 || k == rematch:
		s.question = k
	case k == agree && request != "" && s.hosting():
		return s.grant(request, true), nil
	case k == decline && request != "":
		s.asked = ""
		return s.peer + " said no", nil
	default:
		return "", fmt.Errorf("unexpected %.20q message", k)
	}
	return "", nil
}

// grant carries out, at the host, a request that has consent.
func (s *Session[P, M]) grant(request kind, ours bool) string {
	if request == undo {
		s.match.Seek(s.lastTurn(ours))
		s.announce(message{Kind: seek, Ply: s.match.Ply()})
		return "the move was taken back"
	}
	match, err := s.game.NewMatch(s.match.Setup(), uint64(rand.Uint32()))
	if err != nil {
		return s.end(err, message{Kind: refuse, Text: err.Error()})
	}
	match.Clock, s.match = s.match.Clock, match
	s.sendGame()
	return "a new game has begun"
}

// lastTurn returns the ply before the last move of this side or the other, or -1.
func (s *Session[P, M]) lastTurn(local bool) int {
	if s.split() != nil {
		return -1
	}
	ply := s.match.Ply() - 1
	for ply >= 0 && s.Local(s.match.At(ply).By) != local {
		ply--
	}
	return ply
}
