// Package session runs a room and the screens of its clients on the one goroutine that
// owns them. It is where time, front ends and the computer's thinking meet the room.
package session

import (
	"context"
	"slices"
	"time"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/screen"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/turn"
)

// A Session is a room at work. Only Do, Go and the connections that Attach returns
// are safe for concurrent use; all else is for before Run, or inside Do.
type Session[P turn.Position[P, M], M turn.Move] struct {
	Spec *game.Spec[P, M]
	Room *room.Room[P, M]
	// Thinker runs the room's tasks. By default each gets a goroutine.
	Thinker Thinker[M]
	// Pace is the least time that the computer takes for a move in a game with no clock.
	Pace time.Duration
	// Record, if set, is called after every change and before any client is told of it.
	// It returns how soon to call it again even if nothing changes, if at all.
	Record func() (time.Duration, bool)
	// Farewell, if set, gives the last word to every front end when Run ends.
	Farewell func() string

	inbox   chan func()
	done    chan struct{}
	viewers []*viewer[P, M]
	job     *job
}

// A viewer is a screen and the way to its front end.
type viewer[P turn.Position[P, M], M turn.Move] struct {
	screen *screen.Screen[P, M]
	outbox ui.Outbox
}

// inboxSize is how many calls may wait for the session's goroutine before their senders must.
const inboxSize = 16

// New returns a session with an empty room.
func New[P turn.Position[P, M], M turn.Move](spec *game.Spec[P, M], options room.Options) *Session[P, M] {
	return &Session[P, M]{Spec: spec, Room: room.New(spec, options), Thinker: Think[M], inbox: make(chan func(), inboxSize), done: make(chan struct{})}
}

// Do has the session's goroutine call f, and reports false if the session has ended.
func (s *Session[P, M]) Do(f func()) bool {
	select {
	case s.inbox <- f:
		return true
	case <-s.done:
		return false
	}
}

// Done is closed when the session has ended.
func (s *Session[P, M]) Done() <-chan struct{} { return s.done }

// Call is like Do, but waits for f to return, and reports whether it did.
func (s *Session[P, M]) Call(f func()) bool {
	returned := make(chan struct{})
	s.Do(func() {
		f()
		close(returned)
	})
	select {
	case <-returned:
		return true
	case <-s.done:
		return false
	}
}

// Go does work on a goroutine of its own, and then has the session's call what that
// returns, unless it has been cancelled. A panic in the work happens there too.
func (s *Session[P, M]) Go(work func(ctx context.Context) func()) (cancel func()) {
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		var finish func()
		err := Safely(func() { finish = work(ctx) })
		if err != nil {
			finish = func() { panic(err) }
		}
		s.Do(func() {
			if ctx.Err() == nil {
				cancel()
				finish()
			}
		})
	}()
	return cancel
}

// Attach adds a client with a screen, and returns its front end's connection.
func (s *Session[P, M]) Attach(holder room.Holder, guest room.Guest, config screen.Config[P, M]) (*screen.Screen[P, M], ui.Conn) {
	v := &viewer[P, M]{screen.New(s.Spec, s.Room.Enter(holder, guest), config), ui.NewOutbox()}
	s.viewers = append(s.viewers, v)
	send := func(e ui.Event) {
		s.Do(func() {
			if slices.Contains(s.viewers, v) {
				v.screen.Handle(e)
			}
		})
	}
	return v.screen, ui.Conn{Send: send, Screens: v.outbox, Close: func() { s.Do(func() { s.detach(v) }) }}
}

func (s *Session[P, M]) detach(v *viewer[P, M]) {
	if i := slices.Index(s.viewers, v); i >= 0 {
		s.viewers = slices.Delete(s.viewers, i, i+1)
		v.screen.Close()
		close(v.outbox)
	}
}

// Screens returns the screens of all clients.
func (s *Session[P, M]) Screens() []*screen.Screen[P, M] {
	screens := make([]*screen.Screen[P, M], len(s.viewers))
	for i, v := range s.viewers {
		screens[i] = v.screen
	}
	return screens
}

// Run runs the session until ctx ends. Even after a panic in the game's code, every
// connection is closed.
func (s *Session[P, M]) Run(ctx context.Context) {
	defer s.end()
	timer := time.NewTimer(0)
	last := time.Now()
	for ctx.Err() == nil {
		wait, due := s.settle()
		var alarm <-chan time.Time
		if due {
			timer.Reset(wait - time.Since(last))
			alarm = timer.C
		}
		next := func() {}
		select {
		case next = <-s.inbox:
		case <-alarm:
		case <-ctx.Done():
		}
		passed := time.Since(last)
		last = last.Add(passed)
		if due && passed > wait+maxLateness {
			passed = wait // the process was stopped or the machine asleep, which is no player's time
		}
		s.advance(passed)
		next()
	}
	s.update()
	s.publish()
}

// maxLateness is the most by which a running process misses its alarm.
const maxLateness = time.Second

func (s *Session[P, M]) advance(d time.Duration) {
	s.Room.Advance(d)
	for _, v := range s.viewers {
		v.screen.Advance(d)
	}
}

// settle brings about all that follows from a change, and returns how soon the next
// comes by itself, if one does.
func (s *Session[P, M]) settle() (wait time.Duration, due bool) {
	sooner := func(d time.Duration, ok bool) {
		if ok && (!due || d < wait) {
			wait = d
			due = true
		}
	}
	sooner(s.update())
	s.think()
	if len(s.inbox) == 0 { // or else the screens would be out of date at once
		s.publish()
	}
	sooner(s.Room.Wake())
	for _, v := range s.viewers {
		sooner(v.screen.Wake())
	}
	return wait, due
}

func (s *Session[P, M]) update() (time.Duration, bool) {
	for _, v := range s.viewers {
		v.screen.Update()
	}
	if s.Record == nil {
		return 0, false
	}
	return s.Record()
}

func (s *Session[P, M]) publish() {
	var dismissed []*viewer[P, M]
	for _, v := range s.viewers {
		v.outbox.Put(v.screen.Frame())
		if v.screen.Client().Dismissed() != nil {
			dismissed = append(dismissed, v)
		}
	}
	for _, v := range dismissed {
		s.detach(v)
	}
}

func (s *Session[P, M]) end() {
	close(s.done)
	if s.job != nil {
		s.job.cancel()
	}
	for _, v := range s.viewers {
		if s.Farewell != nil {
			v.outbox.End(s.Farewell())
		}
		close(v.outbox)
	}
}
