package remote

import (
	"cmp"
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"net"
	"time"

	"github.com/gridgame/gridgame/turn"
)

// maxConnections is how many connections a host serves at once, strangers included.
const maxConnections = 16

// A pendingGuest has asked for the seat, and waits for the host's answer.
type pendingGuest struct {
	wire *wire
	id   string
}

// Host offers a seat of a match to whoever connects to l. The game must be
// [turn.Split], and set up so that its sides run apart. Unless Host fails, the
// session takes over the match and the listener.
func Host[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], guestSeat turn.Player, l net.Listener, opts Options) (*Session[P, M], error) {
	if err := checkPlayable(match, guestSeat); err != nil {
		return nil, err
	}
	s := newSession(match.Game(), opts)
	s.match = match
	s.side = guestSeat.Other()
	s.listener = l
	s.workers.Go(s.listen)
	return s, nil
}

func (s *Session[P, M]) listen() {
	slots := make(chan struct{}, maxConnections)
	for {
		slots <- struct{}{}
		conn, err := s.listener.Accept()
		if err != nil {
			<-slots
			if !s.sleep(100 * time.Millisecond) {
				return
			}
			continue
		}
		s.workers.Go(func() {
			s.serve(newWire(conn, s.opts.Silence), maxFromGuest)
			<-slots
		})
	}
}

// greet answers a hello. After a stall the hellos of one guest may come in any
// order, so each takes over quietly from the last. If the live connection is
// dropped for a dead one, the guest only has to dial once more.
func (s *Session[P, M]) greet(w *wire, m message) (news string, err error) {
	name := cmp.Or(printable(m.Name, maxName), "the guest")
	var refusal string
	switch {
	case m.Protocol != protocol:
		refusal = fmt.Sprintf("the host speaks protocol version %d, and the guest %d", protocol, m.Protocol)
	case m.Game != s.game.Name:
		refusal = fmt.Sprintf("the host plays %s, and the guest %s", s.game.Name, printable(m.Game, maxName))
	case m.Rules != s.game.Version:
		refusal = fmt.Sprintf("the host has rules version %d, and the guest %d", s.game.Version, m.Rules)
	case isSecret(m.ID, s.guestID):
		s.stream.detach()
		s.sendWelcome(w)
		return "", s.stream.attach(w, m.Received)
	case m.Received > 0:
		refusal = "the seat is no longer yours"
	case isSecret(m.Ticket, s.ticket):
		return s.seat(w, m.ID), nil
	case s.ticket != "":
		refusal = "the seat is taken"
	case s.pendingGuest == nil || isSecret(m.ID, s.pendingGuest.id):
		s.peer = name
		return s.consider(w, m.ID), nil
	default:
		refusal = "someone else is asking for the seat"
	}
	w.close(message{Kind: refuse, Text: refusal})
	return fmt.Sprintf("%s was turned away: %s", name, refusal), nil
}

func isSecret(given, secret string) bool {
	return secret != "" && subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}

// consider seats a new guest, or has it wait for the player's answer.
func (s *Session[P, M]) consider(w *wire, id string) string {
	if s.opts.Accept {
		return s.seat(w, id)
	}
	if s.pendingGuest != nil {
		s.pendingGuest.wire.close()
	}
	s.pendingGuest = &pendingGuest{w, id}
	w.send(message{Kind: hold})
	return ""
}

// turnAway hangs up on the pending guest.
func (s *Session[P, M]) turnAway(reason string) {
	s.pendingGuest.wire.close(message{Kind: refuse, Text: reason})
	s.pendingGuest = nil
}

// seat starts a new stream, with the whole match, for a guest that has nothing yet.
func (s *Session[P, M]) seat(w *wire, id string) string {
	s.pendingGuest = nil
	s.guestID = id
	s.ticket = cmp.Or(s.ticket, rand.Text())
	s.stream.detach(message{Kind: refuse, Text: "the seat was taken up by another program"})
	s.stream = stream{wire: w}
	s.round = 0
	s.sendWelcome(w)
	if err := s.sendGame(s.match); err != nil {
		return s.abort(err)
	}
	return s.peer + " has joined"
}

func (s *Session[P, M]) sendWelcome(w *wire) {
	w.send(message{Kind: welcome, Name: s.opts.Name, Ticket: s.ticket, Received: s.stream.received})
}
