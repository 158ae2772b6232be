// Package bot holds the computer players of Mills. Options given to a level
// override its own limits, and the seed varies its play.
package bot

import (
	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/mills/rules"
)

// Easy builds mills and takes men, but sees no further than its own move and now
// and then forgets to block.
func Easy(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return search(70, append([]ai.Option{ai.Depth(1)}, opts...))
}

// Medium looks three moves ahead.
func Medium(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return search(20, append([]ai.Option{ai.Depth(3)}, opts...))
}

// Hard follows the likely lines furthest. With no limit given it takes a second.
func Hard(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	s := search(2, opts)
	s.Selective = true
	return s
}

// AlphaBeta searches every line to the same depth, and is alike for every seed.
func AlphaBeta(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] { return search(0, opts) }

// Greedy takes a man whenever it can.
func Greedy(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return ai.Greedy(func(_ *rules.Position, m rules.Move) int {
		if m.Take == rules.None {
			return 0
		}
		return 1
	}, opts...)
}

func search(noise int, opts []ai.Option) *ai.Search[*rules.Position, rules.Move] {
	s := ai.AlphaBeta(evaluate, opts...)
	s.Noise = noise
	return s
}
