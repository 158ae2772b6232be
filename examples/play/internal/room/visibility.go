package room

import (
	"maps"
	"slices"
	"time"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
)

// This file is all that a client can learn of the match.

// HasSecrets reports whether seats know things that others do not, for now.
func (c *Client[P, M]) HasSecrets() bool {
	return turn.HasSecrets[P](len(c.room.game.Seats)) && !c.room.over
}

// Viewer returns the seat whose view the client has, or [turn.Watcher].
func (c *Client[P, M]) Viewer() turn.Player {
	r := c.room
	count, first := c.plays()
	switch mover := r.match.Position().ToMove(); {
	case count > 1 && c.HasSecrets():
		return c.uncovered
	case count > 1 && !r.over && c.Plays(mover):
		return mover
	case count > 0:
		return first
	}
	if held := slices.IndexFunc(r.game.Seats, func(s Seat) bool { return s.Holder == c.holder }); held >= 0 {
		return turn.Player(held)
	}
	if c.InControl() {
		return 0
	}
	return turn.Watcher
}

// NextViewer returns the seat that must take the device, where several people share
// the client and have secrets from each other, or else false.
func (c *Client[P, M]) NextViewer() (turn.Player, bool) {
	count, first := c.plays()
	if count < 2 || !c.HasSecrets() {
		return 0, false
	}
	if mover := c.room.match.Position().ToMove(); c.Plays(mover) {
		return mover, mover != c.uncovered
	}
	return first, !c.Plays(c.uncovered)
}

// Covered reports whether the client shows nothing until the device has been passed.
func (c *Client[P, M]) Covered() bool {
	_, covered := c.NextViewer()
	return covered
}

// Uncover says that the next viewer has the device.
func (c *Client[P, M]) Uncover() {
	if seat, covered := c.NextViewer(); covered {
		c.uncovered = seat
		c.looking = live
	}
}

// Sees reports whether the client has a view of the position at all. Methods that
// tell of positions and moves need one.
func (c *Client[P, M]) Sees() bool {
	if !c.HasGame() || c.Covered() {
		return false
	}
	return c.Viewer() != turn.Watcher || c.room.over || turn.CanWatch[P](len(c.room.game.Seats))
}

// A cachedView is a position that a client has been shown.
type cachedView[P any] struct {
	version, ply int
	viewer       turn.Player
	truth, seen  P
}

// Position returns what the client sees where it is looking, for reading only, until
// the room changes.
func (c *Client[P, M]) Position() P {
	r := c.room
	ply := c.Ply()
	old := c.cached
	current := old.version == r.version
	if current && old.ply == ply && old.viewer == c.Viewer() {
		return old.seen
	}
	now := cachedView[P]{version: r.version, ply: ply, viewer: c.Viewer()}
	switch {
	case ply == r.match.Ply() && !turn.Hides[P]():
		return r.match.Position()
	case ply == r.match.Ply():
		now.truth = r.match.Position()
	case current && old.ply <= ply && ply < old.ply+64 && old.ply != r.match.Ply(): // as in a playback
		now.truth = old.truth.Clone()
		for i := old.ply; i < ply; i++ {
			now.truth.Play(r.match.At(i).Move)
		}
	default:
		now.truth = r.match.PositionAt(ply)
	}
	now.seen = c.redacted(now.truth)
	c.cached = now
	return now.seen
}

// Previous is like Position for the ply before, which there must be.
func (c *Client[P, M]) Previous() P { return c.redacted(c.room.match.PositionAt(c.Ply() - 1)) }

// Partway is like Position for some ticks into the wait that comes next.
func (c *Client[P, M]) Partway(ticks int) P {
	c.Position()
	pos := c.room.match.Position()
	if c.Ply() != c.room.match.Ply() {
		pos = c.cached.truth
	}
	pos = pos.Clone()
	pos.Play(c.room.realTime().Wait(ticks))
	return c.redacted(pos)
}

func (c *Client[P, M]) redacted(truth P) P {
	switch {
	case !turn.Hides[P]():
		return truth
	case c.room.over:
		return truth.Clone()
	}
	return turn.Seen(truth, c.Viewer())
}

// Ply returns where the client is looking.
func (c *Client[P, M]) Ply() int {
	if c.looking == live {
		return c.room.match.Ply()
	}
	return c.looking
}

// Len returns how far it may look. Moves that were undone by consent are left out.
func (c *Client[P, M]) Len() int {
	if c.InControl() {
		return c.room.match.Len()
	}
	return c.room.match.Ply()
}

// ToMove returns whose turn it is where the client is looking.
func (c *Client[P, M]) ToMove() turn.Player {
	if match := c.room.match; c.Ply() == match.Ply() {
		return match.Position().ToMove()
	}
	return c.Position().ToMove()
}

// MustPass reports whether the player to move there is known to have no other move.
func (c *Client[P, M]) MustPass() bool {
	if c.HasSecrets() && c.ToMove() != c.Viewer() {
		return false
	}
	if c.Ply() == c.room.match.Ply() {
		return c.room.mustPass()
	}
	_, forced := record.ForcedPass(c.Position())
	return forced
}

// Ending returns how the game ended where the client is looking, if not by a move.
func (c *Client[P, M]) Ending() (ending turn.Ending) {
	match := c.room.match
	ply := c.Ply()
	if ply == match.Ply() {
		ending, _ = match.Ending()
	} else if ply > 0 && match.At(ply-1).End != nil {
		ending = *match.At(ply - 1).End
	}
	return ending
}

// Outcome returns the outcome where the client is looking.
func (c *Client[P, M]) Outcome() turn.Outcome {
	if match := c.room.match; c.Ply() == match.Ply() {
		return match.Outcome()
	}
	return max(c.Position().Outcome(), c.Ending().Outcome)
}

// State describes where the client is looking.
func (c *Client[P, M]) State() game.State {
	r := c.room
	meta := persist.Meta{Tags: r.game.Tags}
	if r.game.Help != Online {
		meta = r.meta() // names online are for the screen, and would make scripts' output vary
	}
	return game.NewState(r.spec.Game.Name, r.match.Seats(), c.Position(), c.Ply(), c.Ending(), meta)
}

// A Step is a move as a client sees it.
type Step[M turn.Move] struct {
	// Move is the zero value if the move is secret.
	Move   M
	Secret bool
	Label  string
	By     turn.Player
	Took   time.Duration
}

// Step returns move i of the current line, counting from zero.
func (c *Client[P, M]) Step(i int) Step[M] {
	step := c.room.match.At(i)
	seen := c.seenMove(step.Move, c.secret(i, step.Move, c.Viewer()))
	seen.By = step.By
	seen.Took = step.Took
	return seen
}

func (c *Client[P, M]) seenMove(m M, secret bool) Step[M] {
	words := c.room.spec.Words
	switch {
	case !secret:
		return Step[M]{Move: m, Label: words.Label(m)}
	case words.SecretLabel != nil:
		return Step[M]{Secret: true, Label: words.SecretLabel(m, c.Viewer())}
	}
	return Step[M]{Secret: true, Label: "?"}
}

// announced returns the label of a move for all who are at the client's screen.
func (c *Client[P, M]) announced(i int) string {
	m := c.room.match.At(i).Move
	secret := !c.Sees() && !c.Covered() || c.Sees() && c.secret(i, m, c.Viewer())
	for seat := range turn.Player(len(c.room.game.Seats)) {
		secret = secret || c.Plays(seat) && c.secret(i, m, seat)
	}
	return c.seenMove(m, secret).Label
}

// A Branch is one of the moves that have been tried from a position.
type Branch struct {
	Index   int
	Label   string
	Current bool // it is on the current line
}

// Branches returns the moves tried after ply moves. Secret ones off the current line
// are left out, since even their number would tell something.
func (c *Client[P, M]) Branches(ply int) (branches []Branch) {
	match := c.room.match
	for i, m := range match.Branches(ply) {
		current := m == match.At(ply).Move
		secret := c.secret(ply, m, c.Viewer())
		if current || c.InControl() && !secret {
			branches = append(branches, Branch{i, c.seenMove(m, secret).Label, current})
		}
		if current && secret {
			return []Branch{{0, c.seenMove(m, secret).Label, true}}
		}
	}
	return branches
}

// A secretKey is a move of the current line and someone who may be told of it.
type secretKey struct {
	ply    int
	viewer turn.Player
}

// secret reports whether m, made after ply moves, must not be named to viewer.
func (c *Client[P, M]) secret(ply int, m M, viewer turn.Player) bool {
	r := c.room
	if !c.HasSecrets() {
		return false
	}
	if m != r.match.At(ply).Move {
		return turn.Secret(r.match.PositionAt(ply), m, viewer)
	}
	key := secretKey{ply, viewer}
	secret, known := r.secrets[key]
	if !known {
		if r.secrets == nil {
			r.secrets = map[secretKey]bool{}
		}
		secret = turn.Secret(r.match.PositionAt(ply), m, viewer)
		r.secrets[key] = secret
	}
	return secret
}

// forgetSecrets is for when the current line changes from a ply on.
func (r *Room[P, M]) forgetSecrets(from int) {
	maps.DeleteFunc(r.secrets, func(key secretKey, _ bool) bool { return key.ply >= from })
}

// A Place is a seat as anyone in the room sees it.
type Place struct {
	// Title is the seat's name in the game. Player and Name are as in a [Seat].
	Title, Player, Name string
	Mine, Vacant, Away  bool
	// Grace is how much longer the room waits for a player who is away.
	Grace time.Duration
	// Clock is the time left, if the game is Timed.
	Clock time.Duration
	Timed bool
}

// Seats returns how many seats there are.
func (c *Client[P, M]) Seats() int { return len(c.room.game.Seats) }

// Places returns the seats, for reading only, until the room changes.
func (c *Client[P, M]) Places() []Place {
	r := c.room
	c.places = slices.Grow(c.places[:0], len(r.game.Seats))
	places := c.places[:len(r.game.Seats)]
	for i, seat := range r.game.Seats {
		place := Place{Title: r.match.Seats()[i], Player: seat.Player, Name: seat.Name, Mine: seat.Holder == c.holder, Vacant: seat.Vacant()}
		place.Away = r.absent(seat)
		place.Grace = max(GracePeriod-r.away[i], 0)
		place.Clock, place.Timed = r.match.Remaining(turn.Player(i))
		places[i] = place
	}
	return places
}

// Terms returns the game's settings, but for any that may be secret, and its clock.
func (c *Client[P, M]) Terms() (turn.Setup, turn.Clock) {
	return c.room.spec.Lasting(c.room.match.Setup()), c.room.match.Clock
}

// Elapsed returns the time from the first move to where the client is looking.
func (c *Client[P, M]) Elapsed() (elapsed time.Duration) {
	match := c.room.match
	ply := c.Ply()
	if ply > 0 && ply == match.Ply() {
		return match.Elapsed() - match.At(0).Took
	}
	for i := 1; i < ply && !c.room.spec.RealTime(); i++ {
		elapsed += match.At(i).Took
	}
	return elapsed
}
