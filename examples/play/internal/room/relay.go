package room

import "github.com/gridgame/gridgame/turn"

// A Relay is the link to the other program in a real-time battle. Each program runs
// its own side at once, since a key press cannot wait for a round trip. It is what
// a remote.Session does.
type Relay[P turn.Position[P, M], M turn.Move] interface {
	Match() *turn.Match[P, M]
	Peer() string
	Ready() bool
	Play(m M) error
	Tick() bool
	AskRematch() error
	Asking() bool
	Question() string
	Answer(yes bool) string
}

// SetRelay hands the match over to a relay.
func (r *Room[P, M]) SetRelay(relay Relay[P, M]) { r.relay = relay }

// Follow catches up with what the relay has done.
func (r *Room[P, M]) Follow() {
	if r.relay != nil {
		r.Mirror(r.relay.Match(), r.game.Seats)
	}
}

// Mirror makes the room's game a copy of one that is played elsewhere.
func (r *Room[P, M]) Mirror(match *turn.Match[P, M], seats []Seat) {
	if r.match == nil || match.Seed() != r.match.Seed() || len(seats) != len(r.game.Seats) {
		relay := r.relay
		_ = r.Begin(Game[P, M]{Match: match, Seats: seats, Help: Online}) // its players have been checked
		r.relay = relay
		r.resumed = true
		return
	}
	r.game.Match = match
	r.game.Seats = seats
	r.match = match
	r.resumed = true
	r.edition++
	r.journal.addRelayed()
	r.changed()
	for _, c := range r.clients {
		c.looking = min(c.looking, match.Ply()-1)
	}
}
