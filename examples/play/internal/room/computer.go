package room

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/review"
	"github.com/gridgame/gridgame/examples/play/hook"
	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
)

// A strategy that a file or a guest names gets no more than this.
const foreignThought = 10 * time.Second

var foreignCaps = []ai.Option{ai.Threads(1), ai.Memory(32 << 20)}

// A Task is thinking that the room wants done in a game of turns. It holds for as
// long as [Room.Due] returns an equal one.
type Task struct {
	Kind         TaskKind
	Version, Ply int
	Seat         turn.Player
	Round        int // of an analysis
}

// A TaskKind is a kind of task.
type TaskKind int

// The kinds.
const (
	Play TaskKind = iota
	Advise
	Analyse
	Judge
)

// A Result is what a task comes to: a move to play or advise, the Moves of an analysis, or
// a Judgement.
type Result[M turn.Move] struct {
	hook.Hint[M]
	Findings
}

// Findings are what a study has found.
type Findings struct {
	Moves     []ai.MoveReport
	Judgement review.Judgement
}

// Work does a task. It may run on any goroutine, but only one at a time for a room.
type Work[M turn.Move] func(ctx context.Context) (Result[M], error)

// Due returns the task that is wanted now, if any.
func (r *Room[P, M]) Due() (Task, bool) {
	if r.match == nil || r.spec.RealTime() {
		return Task{}, false
	}
	if r.Running() {
		mover := r.match.Position().ToMove()
		if !r.game.Seats[mover].Person() || r.passesFor(mover) {
			return Task{Kind: Play, Version: r.version, Ply: r.match.Ply(), Seat: mover}, true
		}
	}
	for _, c := range r.clients {
		if c.wantsHint {
			return Task{Kind: Advise, Version: r.version, Ply: c.Ply(), Seat: c.ToMove()}, true
		}
	}
	for _, c := range r.clients {
		if task, wanted := c.nextStudy(); wanted {
			return task, true
		}
	}
	return Task{}, false
}

// passesFor reports whether the room passes for a person who must. It does not where
// all play at one screen, or where that would show that they had no other move.
func (r *Room[P, M]) passesFor(seat turn.Player) bool {
	holder := r.game.Seats[seat].Holder
	others := r.anySeat(func(s Seat) bool { return s.Holder != holder || !s.Person() })
	if !others || holder == Elsewhere || turn.HasSecrets[P](len(r.game.Seats)) {
		return false
	}
	return r.mustPass()
}

// mustPass reports whether the player to move has no other move. Many ask, and often.
func (r *Room[P, M]) mustPass() bool {
	if r.passAt != r.version {
		r.passAt = r.version
		_, r.pass = record.ForcedPass(r.match.Position())
	}
	return r.pass
}

// Thinking reports whether the computer is at work on a move, or on the client's hint.
func (c *Client[P, M]) Thinking() bool {
	task, due := c.room.Due()
	return due && task.Kind == Play || c.wantsHint
}

// Prepare returns the work for a task, and the longest that it may take, or zero.
func (r *Room[P, M]) Prepare(task Task) (Work[M], time.Duration) {
	pos := r.match.PositionAt(task.Ply)
	limit := r.options.MaxThought
	shorten := func(d time.Duration) {
		if limit == 0 || d < limit {
			limit = max(d, time.Millisecond)
		}
	}
	switch task.Kind {
	case Analyse, Judge:
		return r.prepareStudy(task, pos), limit
	case Advise:
		opts := append([]ai.Option{ai.Seat(task.Seat), ai.Setup(r.match.Setup())}, r.options.Caps...)
		seen := turn.Seen(pos, task.Seat)
		return func(ctx context.Context) (result Result[M], err error) {
			result.Hint, err = advise(ctx, r.spec.Computer, opts, seen)
			return result, err
		}, limit
	}
	seat := r.game.Seats[task.Seat]
	if seat.Person() {
		pass, _ := record.ForcedPass(pos)
		return func(context.Context) (Result[M], error) { return Result[M]{Hint: hook.Hint[M]{Move: pass}}, nil }, limit
	}
	if r.foreign(seat) {
		shorten(foreignThought)
	}
	if left, timed := r.match.Remaining(task.Seat); timed {
		shorten(min(left/20+r.match.Clock.Increment/2, left/2))
	}
	bot := r.bot(task.Seat)
	return func(ctx context.Context) (result Result[M], err error) {
		result.Move, _, err = bot.Move(ctx, pos)
		return result, err
	}, limit
}

func (r *Room[P, M]) foreign(seat Seat) bool {
	return r.game.Foreign || seat.Holder != Nobody && seat.Holder != Owner
}

func (r *Room[P, M]) bot(seat turn.Player) *ai.Bot[P, M] {
	if r.bots[seat] == nil {
		caps := r.options.Caps
		if r.foreign(r.game.Seats[seat]) {
			caps = slices.Concat(foreignCaps, caps)
		}
		maker, _ := r.spec.Strategy(r.game.Seats[seat].Player, caps...) // checked as it was seated
		r.bots[seat] = ai.NewBot(maker.With(ai.Setup(r.match.Setup())), seat, r.match.Seed())
	}
	return r.bots[seat]
}

// Finish acts on the result of a task, unless it is no longer wanted.
func (r *Room[P, M]) Finish(task Task, result Result[M], err error) {
	if due, ok := r.Due(); !ok || due != task {
		return
	}
	if task.Kind == Play {
		if err == nil {
			err = r.play(result.Move)
		}
		if err != nil {
			r.fail(err)
		}
		return
	}
	for _, c := range r.clients {
		if next, wanted := c.nextStudy(); wanted && next == task {
			c.finishStudy(task, result, err)
		}
		if task.Kind != Advise || !c.wantsHint || c.Ply() != task.Ply {
			continue
		}
		c.wantsHint = false
		if err == nil {
			c.hint = &result.Hint
		}
		c.post(News{Kind: Hinted, Err: err})
	}
}

func (r *Room[P, M]) fail(err error) {
	r.stalled = true
	r.post(News{Kind: Failed, Err: err})
}

// MayHint says why the client can have no hint, or returns nil.
func (c *Client[P, M]) MayHint() error {
	r := c.room
	switch {
	case r.spec.RealTime() || r.spec.Hint == nil && r.spec.Strategies["hard"] == nil:
		return errors.New("this game has no hints")
	case !c.InControl() && !r.over:
		return errors.New("a game between people has no hints until it is over")
	case c.Covered() || c.HasSecrets() && c.ToMove() != c.Viewer():
		return turn.ErrTurn
	case c.Position().Outcome().Over():
		return turn.ErrOver
	case c.Thinking():
		return errors.New("the computer is thinking")
	}
	return nil
}

// AskHint asks for a hint where the client is looking. [News] tells when it is there.
func (c *Client[P, M]) AskHint() error {
	if err := c.MayHint(); err != nil {
		return err
	}
	c.room.assist(Hint)
	c.wantsHint = true
	return nil
}

// Hint returns the hint for where the client is looking, or nil.
func (c *Client[P, M]) Hint() *hook.Hint[M] { return c.hint }

func advise[P turn.Position[P, M], M turn.Move](ctx context.Context, computer hook.Computer[P, M], opts []ai.Option, seen P) (hook.Hint[M], error) {
	if computer.Hint != nil {
		return computer.Hint(ctx, seen)
	}
	m, err := computer.Strategies["hard"](opts...).Choose(ctx, seen)
	return hook.Hint[M]{Move: m}, err
}

// Overlay reports whether the game's overlay is on.
func (c *Client[P, M]) Overlay() bool { return c.overlay }

// ToggleOverlay switches it, which is help once the game has begun.
func (c *Client[P, M]) ToggleOverlay() error {
	if !c.InControl() && !c.room.over {
		return errNoHelpYet
	}
	c.overlay = !c.overlay
	if c.overlay {
		c.room.assist(Overlay)
	}
	return nil
}
