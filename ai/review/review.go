// Package review says what each move is worth, and where a game went wrong.
//
// It works with any strategy that reports its moves, as [ai.AlphaBeta] and [ai.MCTS] do,
// and gives that strategy only what the player to move could see.
package review

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/turn"
)

// ErrNoFigures is the error for a strategy that does not rank the moves.
var ErrNoFigures = errors.New("the strategy does not say what the moves are worth")

// Analyse returns the legal moves in pos by their expected result, the best first. Those that
// the strategy passes over get a brief search each, and rank below the rest. In a game with
// chance or secrets they are left out, and so they are if there are more than a thousand.
func Analyse[P turn.Position[P, M], M turn.Move](ctx context.Context, maker ai.Maker[P, M], pos P) ([]ai.MoveReport, error) {
	const briefSims, most = 100, 1000
	moves, err := considered(ctx, maker, pos)
	if err != nil || turn.Hides[P]() {
		return moves, err
	}
	listed := map[string]bool{}
	for _, m := range moves {
		listed[m.Line[0]] = true
	}
	others := slices.DeleteFunc(pos.AppendMoves(nil), func(m M) bool { return listed[m.String()] })
	if len(others) > most {
		return moves, nil
	}
	worst := moves[len(moves)-1].Expected
	brief := func(opts ...ai.Option) ai.Strategy[P, M] { return maker(append(opts, ai.Sims(briefSims))...) }
	for _, m := range others {
		expected, err := expectedAfter(ctx, brief, pos, m)
		if err != nil || ctx.Err() != nil {
			break
		}
		moves = append(moves, ai.MoveReport{Line: []string{m.String()}, Expected: min(expected, worst)})
	}
	sortByExpected(moves)
	return moves, nil
}

func sortByExpected(moves []ai.MoveReport) {
	slices.SortStableFunc(moves, func(a, b ai.MoveReport) int { return cmp.Compare(b.Expected, a.Expected) })
}

// considered is Analyse for the moves that the strategy itself looks at.
func considered[P turn.Position[P, M], M turn.Move](ctx context.Context, maker ai.Maker[P, M], pos P) ([]ai.MoveReport, error) {
	var report ai.Report
	mover := pos.ToMove()
	strategy := maker(ai.Seat(mover), ai.MultiPV(), ai.Watch(func(r ai.Report) { report = r }))
	if _, err := strategy.Choose(ctx, turn.Seen(pos, mover)); err != nil {
		return nil, err
	}
	// A move that the search never reached has no figures, though the first always stands.
	moves := slices.DeleteFunc(report.Moves, func(m ai.MoveReport) bool {
		return m.Visits == 0 && m.Verdict == ai.Unknown && m.Line[0] != report.Line[0]
	})
	if len(moves) == 0 {
		return nil, ErrNoFigures
	}
	// A mean of a few lucky simulations must not outrank the move that the search trusts.
	for i, m := range moves {
		if m.Verdict == ai.Unknown && report.Bounds == "" {
			moves[i].Expected = min(m.Expected, moves[0].Expected)
		}
	}
	sortByExpected(moves)
	return moves, nil
}

// A Judgement compares a move with the best one, both in the game's notation.
type Judgement struct {
	Move string `json:"move"`
	Best string `json:"best"`
	// Loss is how much of the expected result the move gave up, and Expected what it left
	// its player, from 0 for a sure loss to 1 for a sure win.
	Loss     float64 `json:"loss"`
	Mark     Mark    `json:"mark"`
	Expected float64 `json:"expected"`
}

// A Mark names the size of a loss.
type Mark string

// The marks, for a loss of at least 0, 0.1, 0.2 and 0.3.
const (
	Sound      Mark = ""
	Inaccuracy Mark = "inaccuracy"
	Mistake    Mark = "mistake"
	Blunder    Mark = "blunder"
)

// Sign returns the mark as it is written after a move: "?!", "?" or "??".
func (m Mark) Sign() string { return map[Mark]string{Inaccuracy: "?!", Mistake: "?", Blunder: "??"}[m] }

func markOf(loss float64) Mark {
	switch {
	case loss >= 0.3:
		return Blunder
	case loss >= 0.2:
		return Mistake
	case loss >= 0.1:
		return Inaccuracy
	}
	return Sound
}

// Judge judges a move that is legal in pos. It takes one search, or two if the first
// has passed over that move.
func Judge[P turn.Position[P, M], M turn.Move](ctx context.Context, maker ai.Maker[P, M], pos P, m M) (Judgement, error) {
	moves, err := considered(ctx, maker, pos)
	if err != nil {
		return Judgement{}, err
	}
	best := moves[0]
	expected := moves[len(moves)-1].Expected
	i := slices.IndexFunc(moves, func(r ai.MoveReport) bool { return r.Line[0] == m.String() })
	if i >= 0 {
		expected = moves[i].Expected
	}
	// A search that has proven a win looks no further at the other moves.
	neglected := i < 0 || best.Verdict == ai.Win && moves[i].Verdict == ai.Unknown
	if neglected && !turn.Hides[P]() { // or else what follows would be hindsight
		expected, err = expectedAfter(ctx, maker, pos, m)
	}
	loss := hundredths(max(best.Expected-expected, 0))
	j := Judgement{Move: m.String(), Best: best.Line[0], Loss: loss, Mark: markOf(loss), Expected: hundredths(expected)}
	if expected > best.Expected {
		j.Best = j.Move
	}
	return j, err
}

func hundredths(x float64) float64 { return math.Round(100*x) / 100 }

func expectedAfter[P turn.Position[P, M], M turn.Move](ctx context.Context, maker ai.Maker[P, M], pos P, m M) (float64, error) {
	mover := pos.ToMove()
	next := pos.Clone()
	next.Play(m)
	if outcome := next.Outcome(); outcome.Over() {
		return float64(outcome.For(mover)+1) / 2, nil
	}
	replies, err := considered(ctx, maker, next)
	if err != nil {
		return 0, err
	}
	if turn.Partners(next, mover, next.ToMove()) {
		return replies[0].Expected, nil
	}
	return 1 - replies[0].Expected, nil
}
