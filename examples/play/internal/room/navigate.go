package room

import (
	"errors"
	"fmt"
	"sort"

	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
)

// Looking through a game is each client's own affair, and leaves the match where it
// is. Only undo, or playing on from an earlier position, takes the match back.

var errShared = errors.New("a game with others goes back only by undo, with their consent")

// Look shows the client the position after ply moves.
func (c *Client[P, M]) Look(ply int) error {
	r := c.room
	if ply < 0 || ply > c.Len() {
		return fmt.Errorf("there is no move %d: this line has %d", ply, c.Len())
	}
	if ply == c.Ply() {
		return nil
	}
	if r.spec.RealTime() && c.InControl() {
		_ = c.Pause() // which fails only if the game is over
	}
	c.looking = ply
	if ply == r.match.Ply() {
		c.looking = live
	}
	c.hint = nil
	c.wantsHint = false
	return nil
}

// LookingBack reports whether the client is looking elsewhere than at the present.
func (c *Client[P, M]) LookingBack() bool { return c.looking != live }

// commit takes the match to where the client is looking.
func (c *Client[P, M]) commit() {
	if c.looking != live {
		c.room.seek(c.looking)
	}
}

func (r *Room[P, M]) seek(ply int) {
	r.assist(Undone)
	r.match.Seek(ply)
	for _, c := range r.clients {
		c.looking = live
	}
	r.edited()
	r.resumed = r.personToMove() // so that the mover's clock runs
	if r.spec.RealTime() && !r.over {
		r.game.Paused = true
	}
}

// Waiting reports whether the game stands still until the client says to play on.
func (c *Client[P, M]) Waiting() bool {
	r := c.room
	if !c.InControl() || c.Outcome().Over() {
		return false
	}
	if c.looking != live {
		return r.spec.RealTime() || !c.MayMove()
	}
	return r.game.Paused || r.stalled || r.match.CanRedo() && !r.resumed
}

// MayReopen reports whether the game has ended where the client is looking, but may go on.
func (c *Client[P, M]) MayReopen() bool {
	reason := c.Ending().Reason
	return c.InControl() && reason != "" && reason != turn.Timeout
}

// PlayOn goes on from where the client is looking: after a pause, an undo, a failure
// of the computer, a resignation, or a result that a record gave.
func (c *Client[P, M]) PlayOn() error {
	r := c.room
	if !c.InControl() {
		return errShared
	}
	c.commit()
	if c.MayReopen() {
		r.assist(Undone)
		r.match.Reopen()
		r.edited()
	}
	if r.game.Paused {
		r.game.Paused = false
		r.journal.restart()
	}
	r.resumed = true
	r.stalled = false
	r.fastTicks = 0
	return nil
}

// Undo takes back n stops or, in a game with others, asks them to take back the
// client's last move. Against the computer, the stops are where a person has a choice.
func (c *Client[P, M]) Undo(n int) error {
	if !c.InControl() {
		if n != 1 {
			return errShared
		}
		return c.ask(Undo)
	}
	ply, err := c.findStop(-1, n, "undo")
	if err == nil {
		c.room.seek(ply)
	}
	return err
}

// Redo goes n stops forward.
func (c *Client[P, M]) Redo(n int) error {
	if !c.InControl() {
		return errShared
	}
	ply, err := c.findStop(1, n, "redo")
	if err != nil {
		return err
	}
	if ply <= c.room.match.Ply() {
		return c.Look(ply)
	}
	c.room.seek(ply)
	return nil
}

// findStop returns the ply that is n stops back (way -1) or forward (way 1).
func (c *Client[P, M]) findStop(way, n int, verb string) (int, error) {
	r := c.room
	ply := c.Ply()
	for done := range n {
		next := r.nextStop(ply, way)
		if next == ply && done == 0 {
			return 0, fmt.Errorf("there is nothing to %s", verb)
		}
		if next == ply {
			return 0, fmt.Errorf("you can %s only %d", verb, done)
		}
		ply = next
	}
	return ply, nil
}

// nextStop returns from itself if there is none.
func (r *Room[P, M]) nextStop(from, way int) int {
	if r.spec.RealTime() {
		return r.nextMilestone(from, way)
	}
	versusComputer := r.anySeat(Seat.Person) && r.anySeat(isComputer)
	for ply := from + way; 0 <= ply && ply <= r.match.Len(); ply += way {
		if !versusComputer || ply == r.match.Len() || r.game.Seats[r.match.At(ply).By].Person() && !r.forcedPass(ply) {
			return ply
		}
	}
	return from
}

func isComputer(s Seat) bool { return !s.Person() }

func (r *Room[P, M]) forcedPass(ply int) bool {
	if r.match.At(ply).Move.String() != "pass" {
		return false
	}
	_, forced := record.ForcedPass(r.match.PositionAt(ply))
	return forced
}

// nextMilestone returns where the milestone before or after that of a ply begins.
func (r *Room[P, M]) nextMilestone(from, way int) int {
	start := func(target int) int {
		return sort.Search(r.match.Len(), func(ply int) bool { return r.milestone(ply) >= target })
	}
	to := start(r.milestone(from) + max(way, 0))
	if way < 0 && to > 0 {
		to = start(r.milestone(to - 1))
	}
	return to
}

// milestoneTicks is the time between the milestones of a game that names none.
const milestoneTicks = 5 * turn.TickRate

// milestone returns how many milestones have been passed after ply moves.
func (r *Room[P, M]) milestone(ply int) int {
	if r.spec.Milestone != nil {
		return r.spec.Milestone(r.match.PositionAt(ply))
	}
	rt := any(r.match.Position()).(turn.RealTime[M])
	if _, ownClocks := rt.(turn.Split[M]); ownClocks {
		return any(r.match.PositionAt(ply)).(turn.RealTime[M]).Now() / milestoneTicks
	}
	// Adding up the waits is far cheaper than replaying them.
	now := 0
	for i := range ply {
		now += rt.Ticks(r.match.At(i).Move)
	}
	return now / milestoneTicks
}

// Follow makes one of [Client.Branches] the current line, and goes one move along it.
func (c *Client[P, M]) Follow(ply, index int) error {
	r := c.room
	if !c.InControl() {
		return errShared
	}
	if ply >= 0 && ply <= c.Len() {
		for _, branch := range c.Branches(ply) {
			if branch.Index != index {
				continue
			}
			if branch.Current {
				return c.Look(ply + 1)
			}
			return r.branch(ply, r.match.Branches(ply)[index])
		}
	}
	return fmt.Errorf("there is no branch %d here", index+1)
}

// branch makes a move after ply moves, and waits there.
func (r *Room[P, M]) branch(ply int, m M) error {
	r.seek(ply)
	r.forgetSecrets(ply)
	err := r.match.Play(m)
	r.seek(r.match.Ply())
	return err
}
