package remote

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"time"
)

// maxConnections is how many connections a host serves at once, strangers included.
const maxConnections = 16

func (s *Session[P, M]) listen() {
	slots := make(chan struct{}, maxConnections)
	for {
		conn, err := s.listener.Accept()
		if err != nil {
			if !s.sleep(100 * time.Millisecond) {
				return
			}
			continue
		}
		select {
		case slots <- struct{}{}:
			s.workers.Go(func() {
				s.serve(newWire(conn, s.opts.Silence), maxFromGuest)
				<-slots
			})
		default:
			conn.Close()
		}
	}
}

// connect dials the host after a delay.
func (s *Session[P, M]) connect(delay time.Duration) {
	greeting := message{
		Kind: hello, Protocol: protocol, Game: s.game.Name, Rules: s.game.Version,
		Name: printable(s.opts.Name, maxName), Ticket: s.ticket, Resume: s.match != nil, Received: s.stream.received,
	}
	s.workers.Go(func() {
		if !s.sleep(delay) {
			return
		}
		ctx, cancel := context.WithTimeout(s.ctx, s.opts.Silence)
		conn, err := s.dial(ctx)
		cancel()
		if err != nil {
			s.post(func() string { return s.lost(nil, err) })
			return
		}
		w := newWire(conn, s.opts.Silence)
		w.send(greeting)
		s.serve(w, maxFromHost)
	})
}

// serve runs a wire until it is closed.
func (s *Session[P, M]) serve(w *wire, limit int) {
	hungUp, greeted := make(chan struct{}), !s.hosting()
	s.workers.Go(func() {
		defer close(hungUp)
		err := w.read(limit, func(m message) error {
			if greeted = greeted || m.Kind == hello; !greeted {
				return violationf("no greeting")
			}
			if m.Kind != ping {
				s.post(func() string { return s.receive(w, m) })
			}
			return nil
		})
		s.post(func() string { return s.lost(w, err) })
	})
	w.write(s.ctx, hungUp)
}

// receive handles one message and returns the news.
func (s *Session[P, M]) receive(w *wire, m message) (news string) {
	var err error
	switch seated := w == s.stream.wire; {
	case w.closed:
	case m.Kind == hello && s.hosting() && !seated && w != s.knocking:
		return s.greet(w, m)
	case m.Kind == welcome && !s.hosting() && !seated:
		news, err = s.sit(w, m)
	case m.Kind == refuse && (!s.hosting() || seated && s.split() != nil):
		w.close()
		return s.end(fmt.Errorf("%s hung up: %s", cmp.Or(s.peer, "the host"), printable(m.Text, 200)), message{Kind: bye})
	case m.Kind == bye && seated && (!s.hosting() || s.split() != nil):
		return s.end(fmt.Errorf("%s has left", s.peer), message{Kind: bye})
	case m.Kind == bye || m.Kind == refuse:
		err = errors.New(cmp.Or(printable(m.Text, 200), "they left"))
	case !seated:
		err = violationf("a %.20q message before being seated", m.Kind)
	default:
		s.stream.received++
		if err = s.stream.confirm(m.Received); err == nil {
			news, err = s.follow(m)
		}
	}
	if err != nil {
		return s.lost(w, err)
	}
	return news
}

const maxName = 24

// greet decides what a host does with a guest's hello.
func (s *Session[P, M]) greet(w *wire, m message) string {
	name := cmp.Or(printable(m.Name, maxName), "the guest")
	var refusal string
	switch {
	case m.Protocol != protocol:
		refusal = fmt.Sprintf("the host speaks protocol version %d, and the guest %d", protocol, m.Protocol)
	case m.Game != s.game.Name:
		refusal = fmt.Sprintf("the host plays %s, and the guest %s", s.game.Name, printable(m.Game, maxName))
	case m.Rules != s.game.Version:
		refusal = fmt.Sprintf("the host has rules version %d, and the guest %d", s.game.Version, m.Rules)
	case s.ticket != "" && subtle.ConstantTimeCompare([]byte(m.Ticket), []byte(s.ticket)) == 1:
		s.seat(w, m.Resume && m.Received >= s.stream.confirmed && s.stream.confirm(m.Received) == nil)
		return s.peer + " is back"
	case s.ticket != "":
		refusal = "the seat is taken"
	case s.knocking != nil:
		refusal = "someone else is asking for the seat"
	default:
		s.knocking, s.peer = w, name
		if s.opts.Accept {
			return s.Answer(true)
		}
		return ""
	}
	w.close(message{Kind: refuse, Text: refusal})
	return fmt.Sprintf("%s was turned away: %s", name, refusal)
}

// admit answers the stranger at the door.
func (s *Session[P, M]) admit(yes bool) string {
	w := s.knocking
	if s.knocking = nil; !yes {
		w.close(message{Kind: refuse, Text: "the host said no"})
		return s.peer + " was turned away"
	}
	s.ticket = rand.Text()
	s.seat(w, false)
	return s.peer + " has joined"
}

// seat gives the guest's seat to a wire. Unless it resumes, it gets the whole game.
func (s *Session[P, M]) seat(w *wire, resume bool) {
	s.stream.detach(message{Kind: refuse, Text: "the seat was taken up on another connection"})
	if !resume {
		s.stream = stream{}
		s.sendGame()
	}
	w.send(message{Kind: welcome, Name: printable(s.opts.Name, maxName), Ticket: s.ticket, Resume: resume, Received: s.stream.received})
	s.stream.attach(w)
	s.status = Connected
	s.absence++
}

// sit takes the seat that the host has given.
func (s *Session[P, M]) sit(w *wire, m message) (string, error) {
	if !m.Resume {
		s.stream = stream{}
	}
	if err := s.stream.confirm(m.Received); err != nil {
		return "", err
	}
	s.stream.attach(w)
	s.peer, s.ticket = cmp.Or(printable(m.Name, maxName), "the host"), printable(m.Ticket, 64)
	if !m.Resume {
		return "", nil // the game comes next
	}
	if s.match == nil {
		return "", violationf("there is no game to resume")
	}
	s.status = Connected
	s.absence++
	return "connected again", nil
}

// lost deals with the end of a wire, which is nil if dialling failed.
func (s *Session[P, M]) lost(w *wire, cause error) string {
	if w != nil && w.closed {
		return ""
	}
	seated := w != nil && w == s.stream.wire
	_, violated := errors.AsType[violation](cause)
	if violated {
		w.close(message{Kind: refuse, Text: cause.Error()})
	}
	if w.close(); seated {
		s.stream.detach()
	}
	switch {
	case s.hosting() && w == s.knocking:
		s.knocking = nil
		return fmt.Sprintf("%s has gone: %v", s.peer, cause)
	case s.hosting() && !seated:
		return fmt.Sprintf("a connection was dropped: %v", cause)
	case violated && (!s.hosting() || s.split() != nil):
		return s.end(fmt.Errorf("the match with %s was stopped: %w", cmp.Or(s.peer, "the host"), cause), message{Kind: bye})
	case !s.hosting() && s.match == nil && s.ticket == s.opts.Ticket:
		return s.end(fmt.Errorf("cannot reach the host: %w", cause), message{Kind: bye})
	case !s.hosting():
		s.connect(s.opts.Silence / 20)
	}
	if s.status == Away {
		return ""
	}
	s.status = Away
	if absence := s.absence; !s.hosting() || s.split() != nil {
		s.workers.Go(func() {
			if s.sleep(s.opts.Grace) {
				s.post(func() string { return s.giveUp(absence) })
			}
		})
	}
	return fmt.Sprintf("lost %s (%v); the game is kept", s.peer, cause)
}

func (s *Session[P, M]) giveUp(absence int) string {
	if absence != s.absence {
		return ""
	}
	return s.end(fmt.Errorf("no connection to %s for %v", s.peer, s.opts.Grace), message{Kind: bye})
}

func (w *wire) address() string {
	host, _, _ := net.SplitHostPort(w.conn.RemoteAddr().String())
	return cmp.Or(host, w.conn.RemoteAddr().String())
}
