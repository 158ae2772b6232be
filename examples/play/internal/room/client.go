package room

import (
	"errors"
	"slices"

	"github.com/gridgame/gridgame/examples/play/hook"
	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
)

// A Guest is what someone says as they enter.
type Guest struct {
	Name string
	// Sits asks for a vacant seat at once.
	Sits bool
	// Player is a strategy that the room is to run in that seat, or "".
	Player string
	// Relayed says that the guest's program will run its own side, through a [Relay].
	Relayed bool
	// Uninvited is the address of a guest who has no link, and whom the owner must let in.
	Uninvited string
}

// A Client is one screen's way into a room. Nothing that it returns depends on what
// its seats cannot see.
type Client[P turn.Position[P, M], M turn.Move] struct {
	room      *Room[P, M]
	holder    Holder
	guest     Guest
	pending   bool
	dismissed error
	news      []News

	attending bool
	looking   int         // the ply that it has gone back to, or live
	uncovered turn.Player // of several seats, the one whose secrets it shows
	overlay   bool
	wantsHint bool
	hint      *hook.Hint[M]
	study     study
	cached    cachedView[P]
	places    []Place
}

const (
	live   = -1
	noSeat = turn.Watcher
)

// Enter adds a client. Someone who holds a seat has it again.
func (r *Room[P, M]) Enter(holder Holder, guest Guest) *Client[P, M] {
	c := &Client[P, M]{room: r, holder: holder, guest: guest}
	c.reset()
	for i, seat := range r.game.Seats {
		if seat.Holder != holder {
			continue
		}
		if holder != Owner && !r.Present(holder) {
			r.post(News{Kind: Back, Seat: turn.Player(i), Name: seat.Name})
		}
		if seat.StandIn {
			seat.Player = game.Human
			seat.StandIn = false
			r.setSeat(i, seat)
		}
	}
	r.clients = append(r.clients, c)
	c.pending = guest.Uninvited != "" && !r.Holds(holder)
	if !c.pending || guest.Sits && r.Vacancies() == 0 {
		c.admit()
	}
	if holder == Owner && r.match != nil && r.helped() {
		c.post(News{Kind: Assisted, Help: r.game.Help})
	}
	return c
}

func (c *Client[P, M]) admit() {
	c.pending = false
	if c.guest.Sits && !c.room.Holds(c.holder) {
		if err := c.Sit(c.guest.Name); err != nil {
			c.dismiss(err)
		}
	}
}

func (c *Client[P, M]) dismiss(cause error) {
	c.dismissed = cause
	c.pending = true
}

// Dismissed returns why the client must leave, or nil.
func (c *Client[P, M]) Dismissed() error { return c.dismissed }

// Pending reports whether the client waits to be let in. It has no game until then.
func (c *Client[P, M]) Pending() bool { return c.pending }

// Leave removes the client. Its seats stay its holder's.
func (c *Client[P, M]) Leave() {
	r := c.room
	r.clients = slices.DeleteFunc(r.clients, func(other *Client[P, M]) bool { return other == c })
	for i, seat := range r.game.Seats {
		if seat.Holder == c.holder && c.holder != Owner && !seat.Relayed && r.absent(seat) {
			r.post(News{Kind: Left, Seat: turn.Player(i), Name: seat.Name})
		}
	}
	if c.InControl() && r.spec.RealTime() && !r.attended() {
		_ = c.Pause() // so that it does not run on the moment that a page opens
	}
}

// reset readies the client for another game.
func (c *Client[P, M]) reset() {
	c.looking = live
	c.uncovered = noSeat
	c.overlay = false
	c.wantsHint = false
	c.hint = nil
	c.study = study{}
	c.cached = cachedView[P]{}
}

// Attend says whether anyone is looking at the game, and not at a menu or elsewhere.
// A game that is not shared stands still while nobody is.
func (c *Client[P, M]) Attend(attending bool) { c.attending = attending }

// HasGame reports whether there is a game for the client. Methods that speak of the
// game need one.
func (c *Client[P, M]) HasGame() bool { return c.room.match != nil && !c.pending }

// Number tells the room's games apart, and Version the states of one.
func (c *Client[P, M]) Number() int  { return c.room.number }
func (c *Client[P, M]) Version() int { return c.room.version }

// Edition stays the same for as long as the game only gains moves at its end.
func (c *Client[P, M]) Edition() int { return c.room.edition }

// Over reports whether the game has ended, wherever in it the client is looking.
func (c *Client[P, M]) Over() bool { return c.room.over }

// InControl reports whether the game is the client's to pause, undo and get help with.
// One between computers alone is the owner's or, in a room that has none, anyone's.
func (c *Client[P, M]) InControl() bool {
	r := c.room
	entitled := c.holder == Owner || c.Seated() || !r.Present(Owner)
	return entitled && !c.pending && r.relay == nil && r.heldOnlyBy(c.holder)
}

// Seated reports whether the client has a seat.
func (c *Client[P, M]) Seated() bool { return c.room.Holds(c.holder) }

// Plays reports whether a person at this client plays a seat.
func (c *Client[P, M]) Plays(seat turn.Player) bool {
	return seat >= 0 && c.room.game.Seats[seat].Holder == c.holder && c.room.game.Seats[seat].Person()
}

// plays returns how many seats people at this client play, and the first.
func (c *Client[P, M]) plays() (count int, first turn.Player) {
	for seat := turn.Player(len(c.room.game.Seats)) - 1; seat >= 0; seat-- {
		if c.Plays(seat) {
			count++
			first = seat
		}
	}
	return count, first
}

// PlaysAny reports whether a person at this client plays some seat.
func (c *Client[P, M]) PlaysAny() bool {
	count, _ := c.plays()
	return count > 0
}

// MayMove reports whether a person at this client is to move where it is looking.
func (c *Client[P, M]) MayMove() bool {
	if c.MayAct() != nil || c.Outcome().Over() {
		return false
	}
	mover := c.ToMove()
	return c.Plays(mover) || mover == turn.Anyone && c.PlaysAny()
}

// MayAct says why the client can make no move, whoever's turn it is, or returns nil.
func (c *Client[P, M]) MayAct() error {
	r := c.room
	switch {
	case c.Covered():
		return errors.New("pass the device first")
	case c.InControl():
		return nil
	case r.over:
		return turn.ErrOver
	case !c.Seated():
		return errors.New("you are only watching")
	case r.Vacancies() > 0:
		return errors.New("the game begins when every seat is taken")
	case c.looking != live:
		return errors.New("go to the last move first")
	case r.spec.RealTime() && !r.Running(), r.relay != nil && !r.relay.Ready():
		return errors.New("the game waits for a player")
	}
	return nil
}

// Play makes a move where the client is looking.
func (c *Client[P, M]) Play(m M) error {
	if err := c.mayPlay(); err != nil {
		return err
	}
	// The seen position judges first, so that a refusal tells nothing new.
	if rt := c.room.realTime(); rt == nil {
		if err := turn.Check(c.Position(), m); err != nil {
			return err
		}
	} else if mover := rt.Mover(m); !c.Plays(mover) && !(c.InControl() && c.holder == Owner) {
		return turn.ErrTurn
	}
	c.commit()
	return c.room.play(m)
}

// mayPlay lets a client in control move for the computer too, unless it has secrets.
func (c *Client[P, M]) mayPlay() error {
	if err := c.MayAct(); err != nil {
		return err
	}
	if c.Outcome().Over() {
		return turn.ErrOver
	}
	if !c.MayMove() && (!c.InControl() || c.HasSecrets()) {
		return turn.ErrTurn
	}
	return nil
}

// PlayText makes the moves that parse finds in what the client sees.
func (c *Client[P, M]) PlayText(parse func(seen P) ([]M, error)) error {
	if err := c.mayPlay(); err != nil {
		return err
	}
	moves, err := parse(c.Position())
	if err != nil {
		return err
	}
	r := c.room
	if rt := r.realTime(); rt != nil && rt.Mover(moves[0]) == turn.Anyone && r.options.Stepwise && c.InControl() && r.anySeat(isComputer) {
		c.commit()
		for range rt.Ticks(moves[0]) { // so that the computer gets its turns
			r.tick()
		}
		return nil
	}
	for _, m := range moves {
		if err := c.Play(m); err != nil {
			return err
		}
	}
	return nil
}

// ErrHidden is the error for a save that would show a client what it may not see.
var ErrHidden = errors.New("saving and going offline wait until the end, since the game has something hidden")

// MayExport reports whether the client may have the true game. Before the end that
// takes a game with nothing hidden, or one that is the owner's alone.
func (c *Client[P, M]) MayExport() bool {
	r := c.room
	holdsSeed := c.holder == Owner && (c.InControl() || r.relay != nil)
	return c.HasGame() && (r.over || !turn.Hides[P]() || holdsSeed)
}

// ExportHelps reports whether having the true game would cost its place in the
// score tables, since a save holds the seed.
func (c *Client[P, M]) ExportHelps() bool {
	r := c.room
	return turn.Hides[P]() && !r.over && r.rankable() && r.game.Help == NoHelp
}

// Export calls write with the true game, at the ply where the client is looking.
func (c *Client[P, M]) Export(write func(*turn.Match[P, M], persist.Meta) error) error {
	r := c.room
	if !c.MayExport() {
		return ErrHidden
	}
	helps := c.ExportHelps()
	ply := r.match.Ply()
	thinking := r.match.Thinking()
	r.match.Seek(c.Ply())
	err := write(r.Save())
	r.match.Seek(ply)
	r.match.Spend(thinking - r.match.Thinking())
	if err == nil && helps {
		r.assist(Exported)
	}
	return err
}
