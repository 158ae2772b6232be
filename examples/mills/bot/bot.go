// Package bot holds the computer players of Mills. Options given to a level
// override its own limits, and the seed varies its play.
package bot

import (
	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/mills/rules"
)

// Easy plays like a newcomer: it lines up men and takes what it can, but sets no
// traps and now and then forgets to block.
func Easy(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return search(naive, 20, append([]ai.Option{ai.Depth(1)}, opts...))
}

// Medium looks three moves ahead.
func Medium(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return search(evaluate, 20, append([]ai.Option{ai.Depth(3)}, opts...))
}

// Hard follows the likely lines furthest. With no limit given it takes a second.
func Hard(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	s := search(evaluate, 2, opts)
	s.Selective = true
	return s
}

// AlphaBeta searches every line to the same depth, and is alike for every seed.
func AlphaBeta(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return search(evaluate, 0, opts)
}

// Greedy takes a man whenever it can.
func Greedy(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return ai.Greedy(func(_ *rules.Position, m rules.Move) int {
		if m.Take == rules.None {
			return 0
		}
		return 1
	}, opts...)
}

func search(judge func(*rules.Position) int, noise int, opts []ai.Option) *ai.Search[*rules.Position, rules.Move] {
	s := ai.AlphaBeta(func(pos *rules.Position) int {
		if pos.Repeated() {
			return 0 // halfway to a draw, which whoever leads must steer clear of
		}
		return judge(pos)
	}, opts...)
	s.Noise, s.Likeness = noise, (*rules.Position).Likeness
	s.Quiescence = 0 // the evaluator knows what a lack of moves is worth
	return s
}
