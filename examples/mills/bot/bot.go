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
	s := search(naive, man, append([]ai.Option{ai.Depth(1)}, opts...))
	s.Noise = man / 5
	return s
}

// Medium looks two moves ahead, and judges roughly.
func Medium(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	e := learned()
	s := search(e.Evaluate, e.Lead(), append([]ai.Option{ai.Depth(2)}, opts...))
	s.Noise = e.Lead()
	return s
}

// Hard follows the likely lines furthest. With no limit given it takes a second.
func Hard(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return learned().Player(opts...)
}

// AlphaBeta searches every line to the same depth, and is alike for every seed.
func AlphaBeta(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	e := learned()
	return search(e.Evaluate, e.Lead(), opts)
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

func search(evaluate func(*rules.Position) int, lead int, opts []ai.Option) *ai.Search[*rules.Position, rules.Move] {
	s := ai.AlphaBeta(func(pos *rules.Position) int {
		if pos.Repeated() {
			return 0 // halfway to a draw, which whoever leads must steer clear of
		}
		return evaluate(pos)
	}, opts...)
	s.Lead = lead
	s.Likeness = (*rules.Position).Likeness
	s.Quiescence = 0 // the evaluator knows what a lack of moves is worth
	return s
}

// man is what naive gives for a lead of one.
const man = 100

// naive counts men, and a mill about to close as a quarter of one.
func naive(pos *rules.Position) int {
	mine, yours := sideOf(pos, pos.ToMove()), sideOf(pos, pos.ToMove().Other())
	return man*(mine.men-yours.men) + man/4*(mine.closing-yours.closing)
}
