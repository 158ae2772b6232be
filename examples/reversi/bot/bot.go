// Package bot holds the computer players of Reversi. Options given to a level
// override its own limits, and the seed varies its play.
package bot

import (
	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/reversi/rules"
	"github.com/gridgame/gridgame/turn"
)

// Easy plays like a newcomer: it grabs discs and corners, and does not ask what
// the reply will be.
func Easy(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return search(naive, 2*disc, append([]ai.Option{ai.Depth(1)}, opts...))
}

// Medium knows what matters, but judges it roughly and only two moves ahead.
func Medium(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return search(evaluate, 6*disc, append([]ai.Option{ai.Depth(2)}, opts...))
}

// Hard follows the likely lines furthest, and plays the end perfectly. With no
// limit given it takes a second.
func Hard(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	s := search(evaluate, disc/5, opts)
	s.Selective = true
	return s
}

// AlphaBeta searches every line to the same depth, and is alike for every seed.
func AlphaBeta(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return search(evaluate, 0, opts)
}

// Solve finds the exact final margin, however long that takes.
func Solve(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	s := search(evaluate, 0, opts)
	s.Selective = true
	return s.Solver()
}

// Greedy flips as many discs as it can.
func Greedy(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return ai.Greedy(func(pos *rules.Position, m rules.Move) int {
		after := *pos
		after.Play(m)
		return after.Discs(pos.ToMove()).Len()
	}, opts...)
}

func search(judge func(*rules.Position) int, noise int, opts []ai.Option) *ai.Search[*rules.Position, rules.Move] {
	s := ai.AlphaBeta(judge, opts...)
	s.Noise, s.Endgame, s.Lead = noise, endgame, 8*disc
	s.Quiescence = 0 // the evaluator knows what a lack of moves is worth
	s.Margin = func(pos *rules.Position, p turn.Player) int { return pos.Score(p) - pos.Score(p.Other()) }
	return s
}
