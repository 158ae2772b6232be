package ui

import (
	"cmp"
	"slices"
)

// A Conn is a front end's link to the host.
type Conn struct {
	// Send passes an event to the host, unless it has ended.
	Send func(Event)
	// Screens holds only the latest, and is closed at the end.
	Screens <-chan *Screen
	// Close says that the front end has gone.
	Close func()
}

// An Outbox holds the screen that a front end has yet to take. Putting never blocks,
// so a slow front end holds up nobody. It has one sender.
type Outbox chan *Screen

// NewOutbox returns an empty outbox.
func NewOutbox() Outbox { return make(Outbox, 1) }

// maxUnread is how many lines of output wait for a front end that takes none.
const maxUnread = 1 << 16

// Put replaces the waiting screen, and carries over what that was to do once.
func (o Outbox) Put(s *Screen) {
	select {
	case old := <-o:
		s.Once = old.Once.Then(s.Once)
	default:
	}
	o <- s
}

func (o Once) empty() bool {
	return len(o.Lines) == 0 && o.Download == nil && o.Go == "" && !o.Offline && !o.Quit && o.Ended == ""
}

// Then returns what does both.
func (o Once) Then(next Once) Once {
	lines := append(slices.Clip(o.Lines), next.Lines...)
	return Once{
		Lines:    lines[max(0, len(lines)-maxUnread):],
		Download: cmp.Or(next.Download, o.Download),
		Go:       cmp.Or(next.Go, o.Go),
		Offline:  o.Offline || next.Offline,
		Quit:     o.Quit || next.Quit,
		Ended:    cmp.Or(next.Ended, o.Ended),
	}
}

// End adds a last word, if it is not empty, to the waiting screen or to a bare one.
func (o Outbox) End(text string) {
	if text == "" {
		return
	}
	last := &Screen{Bare: true}
	select {
	case waiting := <-o:
		last = new(*waiting)
	default:
	}
	last.Once.Ended = text
	o <- last
}
