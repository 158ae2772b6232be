package remote

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/gridgame/gridgame/turn"
)

// Join asks for the seat at a host. It calls dial at once, and again whenever the
// connection is lost. The context that dial gets ends when dial returns, so the
// connection must not depend on it. If the first dial fails, the session ends.
func Join[P turn.Position[P, M], M turn.Move](game turn.Game[P, M], dial func(context.Context) (net.Conn, error), opts Options) *Session[P, M] {
	s := newSession(game, opts)
	s.peer = "the host"
	s.guestID = rand.Text()
	s.ticket = opts.Ticket
	s.dial = dial
	s.connect(0)
	return s
}

// connect dials the host after a delay.
func (s *Session[P, M]) connect(delay time.Duration) {
	greeting := message{
		Kind: hello, Protocol: protocol, Game: s.game.Name, Rules: s.game.Version,
		Name: s.opts.Name, ID: s.guestID, Ticket: s.ticket, Received: s.stream.received,
	}
	s.workers.Go(func() {
		if !s.sleep(delay) {
			return
		}
		ctx, cancel := context.WithTimeout(s.ctx, s.opts.Silence)
		conn, err := s.dial(ctx)
		cancel()
		if err != nil {
			s.post(func() string { return s.dialFailed(err) })
			return
		}
		w := newWire(conn, s.opts.Silence)
		w.send(greeting)
		s.serve(w, maxFromHost)
	})
}

func (s *Session[P, M]) reconnect() {
	s.reached = true
	s.onHold = false
	s.connect(s.opts.Silence / 20)
}

func (s *Session[P, M]) dialFailed(err error) string {
	if !s.reached {
		return s.abort(fmt.Errorf("cannot reach the host: %w", plainDialError(err)))
	}
	s.reconnect()
	return ""
}

// plainDialError leaves out the layers that a network error has passed through.
func plainDialError(err error) error {
	if lookup, ok := errors.AsType[*net.DNSError](err); ok {
		return fmt.Errorf("no address was found for %s", lookup.Name)
	}
	if failure, ok := errors.AsType[net.Error](err); ok && failure.Timeout() {
		return errors.New("it does not answer")
	}
	if _, ok := errors.AsType[*net.OpError](err); ok {
		for errors.Unwrap(err) != nil {
			err = errors.Unwrap(err)
		}
	}
	return err
}

// takeSeat acts on the host's welcome.
func (s *Session[P, M]) takeSeat(w *wire, m message) error {
	s.onHold = false
	s.peer = cmp.Or(printable(m.Name, maxName), "the host")
	s.ticket = printable(m.Ticket, maxText)
	return s.stream.attach(w, m.Received)
}
