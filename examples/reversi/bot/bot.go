// Package bot holds the computer players of Reversi.
package bot

import (
	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/reversi/rules"
	"github.com/gridgame/gridgame/turn"
)

// Easy looks one move ahead.
func Easy(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return AlphaBeta(append([]ai.Option{ai.Depth(1)}, opts...)...)
}

// Medium looks three moves ahead.
func Medium(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return AlphaBeta(append([]ai.Option{ai.Depth(3)}, opts...)...)
}

// Hard thinks for a second.
func Hard(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	s := ai.AlphaBeta(evaluate, opts...)
	s.Selective = true
	s.Margin = func(pos *rules.Position, p turn.Player) int { return pos.Score(p) - pos.Score(p.Other()) }
	return s
}

// AlphaBeta searches every line to the same depth.
func AlphaBeta(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return ai.AlphaBeta(evaluate, opts...)
}

// Greedy flips as many discs as it can.
func Greedy(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return ai.Greedy(func(pos *rules.Position, m rules.Move) int {
		after := *pos
		after.Play(m)
		return after.Discs(pos.ToMove()).Len()
	}, opts...)
}
