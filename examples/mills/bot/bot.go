// Package bot holds the computer players of Mills.
package bot

import (
	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/mills/rules"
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
	return s
}

// AlphaBeta searches every line to the same depth.
func AlphaBeta(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return ai.AlphaBeta(evaluate, opts...)
}

// Greedy takes a man whenever it can.
func Greedy(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return ai.Greedy(func(_ *rules.Position, m rules.Move) int { return min(int(m.Take), 0) }, opts...)
}

func evaluate(pos *rules.Position) int {
	me, you := pos.ToMove(), pos.ToMove().Other()
	return pos.Men(me).Len() + pos.InHand(me) - pos.Men(you).Len() - pos.InHand(you)
}
