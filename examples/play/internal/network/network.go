// Package network lets a player's own program open its room to guests, or visit a
// room elsewhere.
package network

import (
	"github.com/gridgame/gridgame/examples/play/internal/screen"
	"github.com/gridgame/gridgame/examples/play/internal/session"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/internal/web"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/remote"
)

// A Network implements screen.Network. It serves the session's goroutine.
type Network[P turn.Position[P, M], M turn.Move] struct {
	Session *session.Session[P, M]
	// Dir is the game's folder, for tickets and hosted rooms, or "" if there is none.
	Dir   string
	Name  string
	Front ui.Front
	// Accept lets guests in who have no link, without asking.
	Accept bool
	// Joined, if set, is called once, as the first screen of a visit comes.
	Joined func()

	hosting *hosting[P, M]
	visit   *visit[P, M]
	battle  *remote.Session[P, M]
	closed  []*web.Server // whose last screens may still be on their way
}

// Online implements screen.Network.
func (n *Network[P, M]) Online() bool { return n.hosting != nil || n.visit != nil || n.battle != nil }

// Connecting implements screen.Network.
func (n *Network[P, M]) Connecting() bool { return n.visit != nil && n.visit.frame == nil }

// Defer implements screen.Network.
func (n *Network[P, M]) Defer(line ui.Event) {
	line.Ply = n.visit.ply
	n.visit.line = &line
}

// Link implements screen.Network.
func (n *Network[P, M]) Link() string {
	if n.hosting == nil {
		return ""
	}
	return n.hosting.links[0]
}

// Visit implements screen.Network.
func (n *Network[P, M]) Visit() screen.Visit {
	if n.visit == nil || n.visit.frame == nil {
		return nil
	}
	return n.visit
}

// Leave implements screen.Network.
func (n *Network[P, M]) Leave() {
	shared := n.hosting != nil || n.battle != nil || n.visit != nil && n.visit.joined
	n.stop(true)
	if shared {
		n.Session.Room.TakeOver()
	}
}

func (n *Network[P, M]) stop(forGood bool) {
	if n.visit != nil {
		n.visit.cancel()
	}
	if n.battle != nil {
		n.battle.Close()
	}
	if h := n.hosting; h != nil {
		h.close(forGood)
		n.closed = append(n.closed, h.server)
	}
	n.hosting = nil
	n.visit = nil
	n.battle = nil
}

// Close is for after the session has ended. Unless that is for good, a hosted room is
// left on file for the next host to go on with.
func (n *Network[P, M]) Close(forGood bool) {
	n.stop(forGood)
	for _, server := range n.closed {
		server.Wait()
	}
}

// Update is to be called after every change to the room.
func (n *Network[P, M]) Update() {
	if n.hosting != nil {
		n.hosting.record()
	}
	if n.visit != nil {
		n.visit.sendOwnMove()
	}
}

// own returns the player's own screens.
func (n *Network[P, M]) own() (screens []*screen.Screen[P, M]) {
	for _, s := range n.Session.Screens() {
		if s.Home != nil {
			screens = append(screens, s)
		}
	}
	return screens
}

func (n *Network[P, M]) say(text string) {
	for _, s := range n.own() {
		s.Say(text)
	}
}

// lose goes offline, and tells the player why.
func (n *Network[P, M]) lose(cause error, joined bool) {
	n.Leave()
	for _, s := range n.own() {
		s.Disconnected(cause, joined)
	}
}
