// Package bot holds the computer players of Gomoku.
package bot

import (
	"cmp"
	"slices"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/gomoku/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

type strategy = ai.Strategy[*rules.Position, rules.Move]

// Easy looks one move ahead.
func Easy(opts ...ai.Option) strategy { return level(ai.Depth(1), opts) }

// Medium looks a few moves ahead.
func Medium(opts ...ai.Option) strategy { return level(ai.Depth(4), opts) }

// Hard thinks for a second.
func Hard(opts ...ai.Option) strategy { return level(ai.Time(time.Second), opts) }

func level(limit ai.Option, opts []ai.Option) strategy {
	return AlphaBeta(append([]ai.Option{limit}, opts...)...)
}

// AlphaBeta is the full search, with no limit of its own.
func AlphaBeta(opts ...ai.Option) strategy {
	s := ai.AlphaBeta(evaluate, opts...)
	s.Candidates = func(pos *rules.Position, dst []rules.Move) []rules.Move {
		dst = pos.AppendMoves(dst)
		slices.SortStableFunc(dst, func(a, b rules.Move) int { return cmp.Compare(score(pos, b), score(pos, a)) })
		return dst[:min(len(dst), 8)]
	}
	return s
}

// Greedy lengthens or blocks the longest runs.
func Greedy(opts ...ai.Option) strategy { return ai.Greedy(score, opts...) }

func score(pos *rules.Position, m rules.Move) int {
	return 2*runs(pos, pos.ToMove(), m.Point()) + runs(pos, pos.ToMove().Other(), m.Point())
}

func evaluate(pos *rules.Position) (lead int) {
	for p := range pos.Stones().Of(pos.ToMove()).All() {
		lead += runs(pos, pos.ToMove(), p)
	}
	for p := range pos.Stones().Of(pos.ToMove().Other()).All() {
		lead -= runs(pos, pos.ToMove().Other(), p)
	}
	return lead
}

func runs(pos *rules.Position, who turn.Player, p grid.Point) (sum int) {
	for axis := range grid.Axes {
		_, n := pos.Stones().Of(who).Run(p, axis)
		sum += 1 << (3 * min(n, 5))
	}
	return sum
}
