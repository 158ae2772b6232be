// Package remote plays a real-time [turn.Split] game between two programs. Each
// runs its own side at once, so that no key press waits for a round trip, and
// checks the other's moves as they arrive.
//
// One program calls [Host] and the other [Join]. Each gets a [Session] with a match
// of its own, which the session keeps in step. When the connection is lost the
// guest dials again, and both resend what the other missed.
//
// Both programs hold the seed, and the package encrypts nothing: it is for playing
// with people you trust not to read their own program's memory.
package remote

import (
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
	// Ticket is what [Session.Ticket] returned earlier, for a guest that restarts.
	Ticket string
	// Silence is how long the peer may send nothing, or hold up the match by sending
	// no ticks, before it counts as away. The default is 5 seconds.
	Silence time.Duration
	// Grace is how long the match waits for a peer that is away. The default is
	// 30 seconds.
	Grace time.Duration
}

// A Status is the state of the link to the other player.
type Status int

// The statuses.
const (
	Waiting   Status = iota // for the guest to be seated
	Connected               // the match is on
	Away                    // the peer is cut off or sends no ticks, and may come back
	Ended                   // for good; Session.Err says why
)

// A Session is one end of a match over a network. Its owner passes everything
// from Events to Handle, and calls all its methods from that one goroutine.
type Session[P turn.Position[P, M], M turn.Move] struct {
	opts   Options
	game   turn.Game[P, M]
	peer   string
	err    error
	stream stream

	guestID string // the secret by which a running guest is known again
	ticket  string // the secret by which a restarted one is

	// Of a host.
	listener     net.Listener
	pendingGuest *pendingGuest

	// Of a guest.
	dial    func(context.Context) (net.Conn, error)
	reached bool // some dial has succeeded
	onHold  bool // the host is asking its player about us

	match        *turn.Match[P, M]
	side         turn.Player // the local seat
	round        int         // counts the stream's games, to tell stale messages
	inputs       [2]int      // each side's moves since its last tick
	wantsRematch [2]bool     // by side

	blockedFor time.Duration // how long the local side has waited for the peer's tick
	awayFor    time.Duration

	ctx     context.Context
	cancel  context.CancelFunc
	events  chan Event
	workers sync.WaitGroup
	closed  bool
}

// An Event is something for [Session.Handle] to act on.
type Event struct {
	handle func() (news string)
}

func newSession[P turn.Position[P, M], M turn.Move](game turn.Game[P, M], opts Options) *Session[P, M] {
	opts.Name = printable(opts.Name, maxName)
	if opts.Silence <= 0 {
		opts.Silence = 5 * time.Second
	}
	if opts.Grace <= 0 {
		opts.Grace = 30 * time.Second
	}
	s := &Session[P, M]{opts: opts, game: game, events: make(chan Event, 256)}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	s.workers.Go(s.watchdog)
	return s
}

// Events delivers what is to be passed to Handle. Close closes it.
func (s *Session[P, M]) Events() <-chan Event { return s.events }

// Handle brings the session and its match up to date. It returns news for the
// player, if there is any. The zero Event does nothing.
func (s *Session[P, M]) Handle(e Event) string {
	before := s.Status()
	if e.handle == nil || before == Ended {
		return ""
	}
	news := e.handle()
	switch after := s.Status(); {
	case before == Connected && after == Away:
		return s.peer + " is away; the match waits for " + s.opts.Grace.String()
	case before == Away && after == Connected:
		s.awayFor = 0
		return s.peer + " is back"
	}
	return news
}

// Match returns the match, for reading only: nil until a guest is seated, and
// perhaps another one after any call that can change it.
func (s *Session[P, M]) Match() *turn.Match[P, M] { return s.match }

// Local reports whether a seat is played by this program.
func (s *Session[P, M]) Local(seat turn.Player) bool { return s.match != nil && seat == s.side }

// Status returns the state of the link.
func (s *Session[P, M]) Status() Status {
	switch {
	case s.err != nil:
		return Ended
	case s.round == 0:
		return Waiting
	case s.stream.wire == nil || s.blockedFor >= s.opts.Silence:
		return Away
	}
	return Connected
}

// Err returns why the session ended.
func (s *Session[P, M]) Err() error { return s.err }

// Peer returns the other player's name, with nothing unprintable in it.
func (s *Session[P, M]) Peer() string { return s.peer }

// Ticket returns the secret that proves a seated guest's right to its seat.
func (s *Session[P, M]) Ticket() string { return s.ticket }

// Close says goodbye and returns when every goroutine of the session has ended.
// It may be called more than once.
func (s *Session[P, M]) Close() {
	if s.closed {
		return
	}
	s.closed = true
	s.end(errors.New("the match was closed"), message{Kind: bye})
	s.workers.Wait()
	close(s.events)
	for range s.events { // discard what was never handled
	}
}

func (s *Session[P, M]) hosting() bool { return s.listener != nil }

// end stops the session with a last message to the peer, and returns the news.
func (s *Session[P, M]) end(cause error, last message) string {
	if s.err != nil {
		return ""
	}
	s.err = cause
	s.stream.detach(last)
	if s.pendingGuest != nil {
		s.turnAway("the host has left")
	}
	s.cancel()
	if s.hosting() {
		s.listener.Close()
	}
	return cause.Error()
}

// post has the session's owner call handle.
func (s *Session[P, M]) post(handle func() string) {
	select {
	case s.events <- Event{handle}:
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
