// Package bot holds the computer players of Hearts. Options given to a level
// override its own limits, and the seed varies its play.
package bot

import (
	"context"
	"slices"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/hearts/rules"
)

type maker = ai.Maker[*rules.Position, rules.Move]

// search is information-set MCTS, with the heuristic playouts of this package.
var search maker = ai.Knowledge[*rules.Position, rules.Move]{Playout: playout}.MCTS

// The levels differ in how many simulations they run for a move. With no limit
// given, Hard takes a second.
var (
	Easy   = ByHand(search.With(ai.Sims(15)))
	Medium = ByHand(search.With(ai.Sims(150)))
	Hard   = ByHand(search)
)

// ByHand makes a search play for the fewest points in the present hand. The hands
// to come would only add noise to its simulations, and make them ten times longer.
func ByHand(search maker) maker {
	return func(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
		anyDeal, _ := rules.Game.Start(nil, 0) // the usual setup cannot fail
		strategy := search(append(slices.Clip(opts), ai.ScaleFrom(anyDeal.ThisHand()))...)
		return ai.StrategyFunc[*rules.Position, rules.Move](func(ctx context.Context, pos *rules.Position) (rules.Move, error) {
			return strategy.Choose(ctx, pos.ThisHand())
		})
	}
}
