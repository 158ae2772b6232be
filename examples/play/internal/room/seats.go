package room

import (
	"errors"
	"slices"
	"time"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/turn"
)

// A Holder identifies someone who may have seats, across their connections.
type Holder string

// The holders that are not guests.
const (
	Nobody Holder = ""
	// Owner is whoever runs the program that has the room.
	Owner Holder = "owner"
	// Elsewhere holds the seats that are played in a room elsewhere.
	Elsewhere Holder = "elsewhere"
)

// GracePeriod is how long a room waits for a player who is away. After that their
// clock runs, and the others may hand their seat to the computer.
const GracePeriod = time.Minute

// A Seat says who plays a seat of the match.
type Seat struct {
	// Player is game.Human or a strategy.
	Player string `json:"player"`
	// Holder is Nobody for the room's own computer players, and in a vacant seat.
	Holder Holder `json:"holder,omitempty"`
	Name   string `json:"name,omitempty"`
	// Reserved marks the vacant seats that all go to the first who sits, who has opened the room.
	Reserved bool `json:"reserved,omitempty"`
	// StandIn marks a computer player that has the seat until its holder is back.
	StandIn bool `json:"standIn,omitempty"`
	// Relayed marks a side of a real-time battle that its holder's own program runs.
	Relayed bool `json:"relayed,omitempty"`
}

// Person reports whether moves for the seat come from a client.
func (s Seat) Person() bool { return s.Player == game.Human }

// Vacant reports whether the seat waits for someone to take it.
func (s Seat) Vacant() bool { return s.Person() && s.Holder == Nobody }

// SeatsFor gives holder the seats of people, and leaves the remote ones vacant.
func SeatsFor(players []string, holder Holder) []Seat {
	seats := make([]Seat, len(players))
	for i, player := range players {
		switch player {
		case game.Human:
			seats[i] = Seat{Player: player, Holder: holder}
		case game.Remote:
			seats[i] = Seat{Player: game.Human}
		default:
			seats[i] = Seat{Player: player}
		}
	}
	return seats
}

// Vacancies returns how many seats wait for someone.
func (r *Room[P, M]) Vacancies() (n int) {
	for _, seat := range r.game.Seats {
		if seat.Vacant() {
			n++
		}
	}
	return n
}

// Holds reports whether someone has a seat.
func (r *Room[P, M]) Holds(holder Holder) bool {
	return slices.ContainsFunc(r.game.Seats, func(s Seat) bool { return s.Holder == holder })
}

// Present reports whether someone has a client in the room.
func (r *Room[P, M]) Present(holder Holder) bool {
	return slices.ContainsFunc(r.clients, func(c *Client[P, M]) bool { return c.holder == holder })
}

// Clients counts those of one holder, and those of all who have no seat.
func (r *Room[P, M]) Clients(holder Holder) (own, unseated int) {
	for _, c := range r.clients {
		if c.holder == holder {
			own++
		}
		if !r.Holds(c.holder) {
			unseated++
		}
	}
	return own, unseated
}

// heldOnlyBy reports whether nobody else has a seat, or is waited for.
func (r *Room[P, M]) heldOnlyBy(holder Holder) bool {
	return !slices.ContainsFunc(r.game.Seats, func(s Seat) bool {
		return s.Vacant() || s.Holder != Nobody && s.Holder != holder
	})
}

// shared reports whether the game is between several holders, so that none of them
// may pause it, go back or get help without the others.
func (r *Room[P, M]) shared() bool {
	i := slices.IndexFunc(r.game.Seats, func(s Seat) bool { return s.Holder != Nobody })
	if i < 0 {
		return r.Vacancies() > 0
	}
	return !r.heldOnlyBy(r.game.Seats[i].Holder)
}

func (r *Room[P, M]) absent(seat Seat) bool {
	if r.relay != nil && (seat.Relayed || seat.Holder == Elsewhere) {
		return !r.relay.Ready() && !r.over
	}
	return seat.Holder != Nobody && seat.Holder != Elsewhere && !seat.StandIn && !r.Present(seat.Holder)
}

// awaited reports whether a seat's holder is away, and the room still waits for them.
func (r *Room[P, M]) awaited(seat turn.Player) bool {
	return r.absent(r.game.Seats[seat]) && r.away[seat] < GracePeriod
}

func (r *Room[P, M]) personToMove() bool {
	mover := r.match.Position().ToMove()
	return mover != turn.Anyone && !r.over && r.game.Seats[mover].Person()
}

func (r *Room[P, M]) anySeat(test func(Seat) bool) bool {
	return slices.ContainsFunc(r.game.Seats, test)
}

func (r *Room[P, M]) setSeat(i int, seat Seat) {
	r.game.Seats = slices.Clone(r.game.Seats)
	r.game.Seats[i] = seat
	r.bots[i] = nil
	r.journal.restart()
	r.version++
}

// ErrFull is the error for a guest who wants a seat where none is vacant.
var ErrFull = errors.New("the seat is taken, and there is no other: join -watch lets you watch")

// Sit gives the client the first vacant seat.
func (c *Client[P, M]) Sit(name string) error {
	r := c.room
	i := slices.IndexFunc(r.game.Seats, Seat.Vacant)
	switch {
	case c.pending || r.Holds(c.holder):
		return errors.New("you cannot take a seat now")
	case i < 0:
		return ErrFull
	}
	c.guest.Name = name
	seat := Seat{Player: game.Human, Holder: c.holder, Name: name, Relayed: c.guest.Relayed}
	if c.guest.Player != "" {
		seat.Player = c.guest.Player
	}
	reserved := r.anySeat(func(s Seat) bool { return s.Reserved })
	for j, s := range r.game.Seats {
		if reserved && s.Reserved || !reserved && j == i {
			r.setSeat(j, seat)
			r.post(News{Kind: Seated, Seat: turn.Player(j), Name: name})
		}
	}
	return nil
}

// MayHandOver reports whether the client may give a seat to the computer.
func (c *Client[P, M]) MayHandOver(seat turn.Player) bool {
	r := c.room
	s := r.game.Seats[seat]
	abandoned := r.absent(s) && !r.awaited(seat) && !s.Relayed
	return (s.Vacant() || abandoned) && !r.over && r.relay == nil && r.spec.Opponent() != game.Human &&
		(c.holder == Owner || r.Holds(c.holder))
}

// HandOver gives a vacant or abandoned seat to the computer.
func (c *Client[P, M]) HandOver(seat turn.Player) error {
	r := c.room
	if seat < 0 || int(seat) >= len(r.game.Seats) || !c.MayHandOver(seat) {
		return errors.New("the computer can take only a seat that is vacant or abandoned")
	}
	s := r.game.Seats[seat]
	s.Player = r.spec.Opponent()
	s.StandIn = s.Holder != Nobody
	r.setSeat(int(seat), s)
	r.post(News{Kind: HandedOver, Seat: seat})
	return nil
}

// SetPlayers changes who has each seat of a game that is the owner's alone.
func (c *Client[P, M]) SetPlayers(players []string) error {
	r := c.room
	if c.holder != Owner || !c.InControl() || slices.Contains(players, game.Remote) {
		return errors.New("the players of a match online cannot change")
	}
	g := r.game
	g.Seats = SeatsFor(players, Owner)
	if err := r.Check(g); err != nil {
		return err
	}
	for i, seat := range g.Seats {
		if seat.Player != r.game.Seats[i].Player {
			r.setSeat(i, seat)
			r.assist(OtherPlayers)
		}
	}
	r.game.Foreign = false
	return c.PlayOn()
}

// TakeOver sends all guests away, and gives their seats to the owner.
func (r *Room[P, M]) TakeOver() {
	for _, c := range r.clients {
		if c.holder != Owner {
			c.dismiss(errors.New("the host has closed the room"))
		}
	}
	r.relay = nil
	r.request = nil
	for i, seat := range r.game.Seats {
		if seat.Relayed || seat.StandIn || seat.Holder == Elsewhere {
			seat.Player = game.Human
		}
		taken := SeatsFor([]string{seat.Player}, Owner)[0]
		taken.Name = seat.Name
		r.setSeat(i, taken)
	}
	r.game.Paused = r.spec.RealTime() && !r.Over()
}
