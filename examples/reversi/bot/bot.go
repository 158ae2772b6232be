// Package bot holds the computer players of Reversi. Options given to a level
// override its own limits, and the seed varies its play.
package bot

import (
	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/learn"
	"github.com/gridgame/gridgame/examples/reversi/rules"
	"github.com/gridgame/gridgame/grid"
)

// disc is what the evaluators give for a lead of one disc.
const disc = learn.Unit

// Easy plays like a newcomer: it grabs discs and corners, and does not ask what
// the reply will be.
func Easy(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	s := ai.AlphaBeta(naive, append([]ai.Option{ai.Depth(1)}, opts...)...)
	s.Margin = Model.Margin
	s.Quiescence = 0
	s.Noise = 2 * disc
	return s
}

// Medium knows what matters, but judges it roughly and only two moves ahead.
func Medium(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	s := search(learned(), append([]ai.Option{ai.Depth(2)}, opts...))
	s.Noise = 10 * disc
	return s
}

// Hard follows the likely lines furthest, and plays the end perfectly. With no
// limit given it takes a second.
func Hard(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return strongest(learned(), opts)
}

// AlphaBeta searches every line to the same depth, and is alike for every seed.
func AlphaBeta(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return search(learned(), opts)
}

// Solve finds the exact final margin, however long that takes.
func Solve(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return strongest(learned(), opts).Solver()
}

// Greedy flips as many discs as it can.
func Greedy(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return ai.Greedy(func(pos *rules.Position, m rules.Move) int {
		after := *pos
		after.Play(m)
		return after.Discs(pos.ToMove()).Len()
	}, opts...)
}

func strongest(e *evaluator, opts []ai.Option) *ai.Search[*rules.Position, rules.Move] {
	s := search(e, opts)
	s.Selective = true
	s.ProbCut = 5 * disc / 2
	s.Shuffle = true
	return s
}

func search(e *evaluator, opts []ai.Option) *ai.Search[*rules.Position, rules.Move] {
	s := e.AlphaBeta(opts...)
	s.Endgame = endgame
	s.Quiescence = 0 // the evaluator knows what a lack of moves is worth
	return s
}

// naive counts discs, a corner as ten, and one next to an empty corner against its owner.
func naive(pos *rules.Position) int {
	mine, yours := pos.Discs(pos.ToMove()), pos.Discs(pos.ToMove().Other())
	lead := func(among grid.Set) int { return (mine & among).Len() - (yours & among).Len() }
	risky := (corners & empties(pos)).Grow()
	return disc * (lead(mine|yours) + 9*lead(corners) - 3*lead(risky))
}
