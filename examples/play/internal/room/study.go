package room

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/review"
	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/turn"
)

// Analysis deepens in rounds, each twice as long as the one before.
const (
	firstRound = 100 * time.Millisecond
	rounds     = 7
)

// A study is what a client has asked the computer to find out about the game.
type study struct {
	analysing bool
	analysed  Task // the last round that was done, for these moves
	moves     []ai.MoveReport

	reviewing bool
}

// judgements are the room's review, which outlasts the client that asked for it.
type judgements struct {
	judged   []review.Judgement // of a line from the start, which may not be the current one
	shared   int                // how many of them the current line begins with
	sharedAt int                // in this version
}

var errNoHelpYet = errors.New("a game between people has no help until it is over")

// MayAnalyse says why the client can have no analysis, or returns nil.
func (c *Client[P, M]) MayAnalyse() error {
	switch {
	case c.room.spec.RealTime():
		return errors.New("only a game of turns can be analysed")
	case !c.InControl() && !c.room.over:
		return errNoHelpYet
	}
	return nil
}

// Analysing reports whether the analysis is switched on.
func (c *Client[P, M]) Analysing() bool { return c.study.analysing && c.MayAnalyse() == nil }

// ToggleAnalysis switches it, which is help for the score tables.
func (c *Client[P, M]) ToggleAnalysis() error {
	if err := c.MayAnalyse(); err != nil {
		return err
	}
	c.study.analysing = !c.study.analysing
	if c.study.analysing {
		c.room.assist(Analysed)
	}
	return nil
}

// Analysis returns the moves where the client is looking, the best first, and whether
// the computer is still at work on them. It tells nothing of another seat's secret turn.
func (c *Client[P, M]) Analysis() (moves []ai.MoveReport, deepening bool) {
	task, wanted := c.nextRound()
	if task.Round > 0 {
		moves = c.study.moves
	}
	return moves, wanted
}

func (c *Client[P, M]) nextRound() (Task, bool) {
	if !c.Analysing() || !c.Sees() || c.room.game.Paused || c.HasSecrets() && c.ToMove() != c.Viewer() || c.Position().Outcome().Over() {
		return Task{}, false
	}
	done := c.study.analysed
	task := Task{Kind: Analyse, Version: c.room.version, Ply: c.Ply(), Seat: c.ToMove(), Round: done.Round}
	if task != done {
		task.Round = 0
		return task, true
	}
	task.Round++
	unproven := slices.ContainsFunc(c.study.moves, func(m ai.MoveReport) bool { return m.Verdict == ai.Unknown })
	return task, unproven && task.Round < rounds
}

// MayReview says why the client can have no review, or returns nil.
func (c *Client[P, M]) MayReview() error {
	if err := c.MayAnalyse(); err != nil {
		return err
	}
	switch {
	case c.HasSecrets():
		return errors.New("a game with secrets has no review until it is over")
	case c.Len() == 0:
		return errors.New("there is no move to review")
	}
	return nil
}

// Reviewing reports whether the computer is at work on the client's review.
func (c *Client[P, M]) Reviewing() bool {
	return c.study.reviewing && c.MayReview() == nil && len(c.Review()) < c.Len()
}

// ToggleReview stops the review, or has it judge those moves of the current line that it
// has not. That is help for the score tables.
func (c *Client[P, M]) ToggleReview() error {
	if err := c.MayReview(); err != nil {
		return err
	}
	c.study.reviewing = !c.Reviewing()
	c.room.assist(Analysed)
	return nil
}

// Review returns the judgements of the current line's first moves, for reading only.
func (c *Client[P, M]) Review() []review.Judgement {
	r := c.room
	s := &c.room.review
	if len(s.judged) == 0 || c.MayReview() != nil {
		return nil
	}
	if s.sharedAt != r.version {
		s.shared = 0
		s.sharedAt = r.version
		for s.shared < min(len(s.judged), c.Len()) && s.judged[s.shared].Move == r.match.At(s.shared).Move.String() {
			s.shared++
		}
	}
	return s.judged[:s.shared]
}

// Better returns the move that the review would have made after ply moves, if it has marked
// the one that was made.
func (c *Client[P, M]) Better(ply int) (m M, ok bool) {
	judged := c.Review()
	if ply < 0 || ply >= len(judged) || judged[ply].Mark == review.Sound {
		return m, false
	}
	m, err := turn.Parse(c.room.match.PositionAt(ply), judged[ply].Best)
	return m, err == nil
}

// FollowBetter makes that move, as a branch. In a game with others it only goes to where
// the move could have been made.
func (c *Client[P, M]) FollowBetter(ply int) error {
	m, ok := c.Better(ply)
	switch {
	case !ok:
		return errors.New("the review has no better move here")
	case !c.InControl():
		return c.Look(ply)
	}
	c.study.reviewing = false
	err := c.room.branch(ply, m)
	c.room.stalled = !c.room.personToMove() // so that the move can be looked at
	return err
}

// nextStudy returns the client's next task, if it has one.
func (c *Client[P, M]) nextStudy() (Task, bool) {
	if c.Reviewing() {
		ply := len(c.Review())
		return Task{Kind: Judge, Version: c.room.version, Ply: ply, Seat: c.room.match.At(ply).By}, true
	}
	return c.nextRound()
}

// prepareStudy returns the work for a task to analyse or judge pos.
func (r *Room[P, M]) prepareStudy(task Task, pos P) Work[M] {
	spec := r.spec
	within := func(d time.Duration) []ai.Option {
		return append([]ai.Option{ai.Time(d), ai.Setup(r.match.Setup()), spec.Scale(r.match)}, r.options.Caps...)
	}
	if task.Kind == Analyse {
		opts := within(firstRound << task.Round)
		return func(ctx context.Context) (result Result[M], err error) {
			result.Moves, err = spec.Analyse(ctx, pos, opts...)
			return result, err
		}
	}
	m := r.match.At(task.Ply).Move
	opts := within(game.ReviewTime(r.match.Len()))
	return func(ctx context.Context) (result Result[M], err error) {
		result.Judgement, err = spec.Judge(ctx, pos, m, opts...)
		return result, err
	}
}

func (c *Client[P, M]) finishStudy(task Task, result Result[M], err error) {
	s := &c.study
	switch {
	case err != nil:
		s.analysing = false
		s.reviewing = false
		c.post(News{Kind: Studied, Err: err})
	case task.Kind == Analyse:
		s.analysed = task
		s.moves = result.Moves
	default:
		judged := append(c.Review(), result.Judgement)
		c.room.review = judgements{judged, len(judged), task.Version}
		s.reviewing = len(judged) < c.Len()
		if !s.reviewing {
			c.post(News{Kind: Studied})
		}
	}
}
