// Package remote plays a match between two machines.
//
// One side calls [Host] and the other [Join]. Each gets a [Session] with a match
// of its own, which the session keeps in step. Messages form an ordered stream
// that survives a lost connection: the guest dials again, shows its ticket, and
// both resend what the other missed.
//
// In a game of turns the host's match is the true one; the guest proposes moves
// and plays what the host confirms. In a [turn.Split] game each plays its own side
// at once and checks the other's as it arrives.
//
// Both machines hold the seed, and nothing is encrypted: this is for playing with
// people you trust not to read their own program's memory.
package remote

import (
	"cmp"
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/gridgame/gridgame/turn"
)

// Options adjust a [Session]. The zero value will do.
type Options struct {
	// Name is shown to the other player.
	Name string
	// Accept seats the first guest without a [Session.Question].
	Accept bool
	// Ticket is what [Session.Ticket] returned earlier, for a guest who comes back.
	Ticket string
	// Silence is how long a peer may send nothing, heartbeats included, before its
	// connection counts as lost. The default is 5 seconds.
	Silence time.Duration
	// Grace is how long a guest tries to get back, and how long a real-time match
	// waits for it. The default is 30 seconds. A game of turns waits for ever.
	Grace time.Duration
}

// A Status is the state of the link to the other player.
type Status int

// The statuses.
const (
	Waiting   Status = iota // for the guest to be seated
	Connected               // the match is on
	Away                    // the connection was lost, and may come back
	Ended                   // for good; Session.Err says why
)

// A Session is one end of a match over a network. Its owner passes everything
// from Events to Handle, and calls all its methods from that one goroutine.
type Session[P turn.Position[P, M], M turn.Move] struct {
	opts   Options
	game   turn.Game[P, M]
	match  *turn.Match[P, M]
	guest  turn.Player // the guest's seat; the host has all others
	status Status
	err    error
	peer   string
	ticket string

	listener net.Listener                            // of a host
	dial     func(context.Context) (net.Conn, error) // of a guest
	stream   stream
	knocking *wire // a stranger who waits for the host's answer
	absence  int   // counts lost connections, to tell stale timers

	epoch    int    // counts the host's changes, to tell stale messages
	proposed bool   // the guest waits for its move to be confirmed
	asked    kind   // what this side has asked for
	question kind   // what the other side has asked for
	inputs   [2]int // each side's moves since its last tick

	ctx     context.Context
	stop    context.CancelFunc
	events  chan Event
	workers sync.WaitGroup
}

// An Event is something that happened on the network, for [Session.Handle].
type Event struct {
	handle func() string
}

func newSession[P turn.Position[P, M], M turn.Move](game turn.Game[P, M], opts Options) *Session[P, M] {
	opts.Silence, opts.Grace = cmp.Or(opts.Silence, 5*time.Second), cmp.Or(opts.Grace, 30*time.Second)
	s := &Session[P, M]{opts: opts, game: game, events: make(chan Event, 256)}
	s.ctx, s.stop = context.WithCancel(context.Background())
	return s
}

// Host offers the seat guest of a match to whoever connects to l. The session
// takes over the match and the listener.
func Host[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], guest turn.Player, l net.Listener, opts Options) (*Session[P, M], error) {
	if err := playable(match, guest); err != nil {
		return nil, err
	}
	s := newSession(match.Game(), opts)
	s.match, s.guest, s.listener = match, guest, l
	s.workers.Go(s.listen)
	return s, nil
}

// Join asks for the seat at a host. It calls dial at once, and again whenever the
// connection is lost.
func Join[P turn.Position[P, M], M turn.Move](game turn.Game[P, M], dial func(context.Context) (net.Conn, error), opts Options) *Session[P, M] {
	s := newSession(game, opts)
	s.dial, s.ticket = dial, opts.Ticket
	s.connect(0)
	return s
}

func playable[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], guest turn.Player) error {
	seats := len(match.Seats())
	split, splits := any(match.Position()).(turn.Split[M])
	_, realTime := any(match.Position()).(turn.RealTime[M])
	switch {
	case seats < 2 || guest < 0 || int(guest) >= seats:
		return errors.New("this game has no seat for a guest")
	case realTime && (!splits || seats != 2):
		return errors.New("this real-time game cannot be played over a network")
	case splits && !match.Outcome().Over():
		_, first := split.Next(0)
		if _, second := split.Next(1); !first && !second {
			return errors.New("this game was not started for play over a network")
		}
	}
	return nil
}

// Events delivers what is to be passed to Handle.
func (s *Session[P, M]) Events() <-chan Event { return s.events }

// Handle brings the session and its match up to date. It returns news for the
// player, if there is any.
func (s *Session[P, M]) Handle(e Event) string { return e.handle() }

// Match returns the match, for reading only: nil until a guest is seated, and
// perhaps another one after any call that can change it.
func (s *Session[P, M]) Match() *turn.Match[P, M] { return s.match }

// Local reports whether a seat is played on this machine.
func (s *Session[P, M]) Local(seat turn.Player) bool { return (seat == s.guest) != s.hosting() }

// Status returns the state of the link.
func (s *Session[P, M]) Status() Status { return s.status }

// Err returns why the session ended.
func (s *Session[P, M]) Err() error { return s.err }

// Peer returns the other player's name, with nothing unprintable in it.
func (s *Session[P, M]) Peer() string { return s.peer }

// Ticket returns the secret that proves a seated guest's right to its seat.
func (s *Session[P, M]) Ticket() string { return s.ticket }

// Close says goodbye and returns when every goroutine of the session has ended.
func (s *Session[P, M]) Close() {
	s.end(errors.New("the match was closed"), message{Kind: bye})
	s.workers.Wait()
}

func (s *Session[P, M]) hosting() bool { return s.listener != nil }

// end stops the session with a last message to the peer, and returns the news.
func (s *Session[P, M]) end(cause error, last message) string {
	if s.status == Ended {
		return ""
	}
	s.status, s.err, s.question = Ended, cause, ""
	s.stream.detach(last)
	s.knocking.close(message{Kind: refuse, Text: "the host has left"})
	s.stop()
	if s.hosting() {
		s.listener.Close()
	}
	return cause.Error()
}

// post has the session's owner call f, unless the session has ended.
func (s *Session[P, M]) post(f func() string) {
	select {
	case s.events <- Event{func() string {
		if s.status == Ended {
			return ""
		}
		return f()
	}}:
	case <-s.ctx.Done():
	}
}

// sleep waits for d, and reports whether the session still runs.
func (s *Session[P, M]) sleep(d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-s.ctx.Done():
		return false
	}
}
