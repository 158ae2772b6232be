package play

import (
	"fmt"
	"sync"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/learn"
	"github.com/gridgame/gridgame/turn"
)

// Strategy returns the strategy that a text such as "hard:time=100ms" names.
func (a *App[P, M]) Strategy(text string) (ai.Maker[P, M], error) { return a.spec().Strategy(text) }

// SetLevels sets the strategies easy, medium and hard.
func (a *App[P, M]) SetLevels(easy, medium, hard ai.Maker[P, M]) {
	a.Strategies["easy"] = easy
	a.Strategies["medium"] = medium
	a.Strategies["hard"] = hard
}

// SetEvaluator makes the three levels from a function that says how good a position
// is for the player to move, and adds the strategy alphabeta.
//
// The levels are [ai.AlphaBeta] to depth 2, for 60,000 positions and for a second,
// which in a game of chance is expectimax. In a game that may have secrets they are [ai.MCTS]
// with the evaluator, for 30 simulations, 1,000 and a second.
func (a *App[P, M]) SetEvaluator(evaluate func(pos P) int) {
	var search ai.Maker[P, M] = func(opts ...ai.Option) ai.Strategy[P, M] {
		s := ai.AlphaBeta(evaluate, opts...)
		s.Shuffle = true // so that it does not play the same game every time
		return s
	}
	a.Strategies["alphabeta"] = search
	if turn.HasSecrets[P](len(a.game.Seats)) {
		a.setMCTSLevels(ai.Knowledge[P, M]{Evaluate: evaluate, Cutoff: 8}.MCTS)
		return
	}
	second := ai.Time(time.Second)
	a.SetLevels(search.With(ai.Depth(2), second), search.With(ai.Sims(60_000), second), search)
}

// SetWeights makes the three levels from a file that the command train has written. It is read
// when a level first plays. With settings that the weights do not suit, the levels stay as
// they were.
func (a *App[P, M]) SetWeights(file []byte) {
	load := sync.OnceValues(func() (*learn.Evaluator[P, M], error) { return a.spec().Evaluator(file) })
	type level = func(*learn.Evaluator[P, M], ...ai.Option) ai.Strategy[P, M]
	lazily := func(learned level, otherwise ai.Maker[P, M]) ai.Maker[P, M] {
		return func(opts ...ai.Option) ai.Strategy[P, M] {
			e, err := load()
			switch {
			case err != nil:
				return ai.Refuse[P](fmt.Errorf("the game's own weights: %w", err))
			case otherwise != nil && e.Suits(opts...) != nil:
				return otherwise(opts...)
			}
			return learned(e, opts...)
		}
	}
	a.Strategies["easy"] = lazily((*learn.Evaluator[P, M]).Easy, a.Strategies["easy"])
	a.Strategies["medium"] = lazily((*learn.Evaluator[P, M]).Medium, a.Strategies["medium"])
	a.Strategies["hard"] = lazily((*learn.Evaluator[P, M]).Player, a.Strategies["hard"])
}

func (a *App[P, M]) setMCTSLevels(mcts ai.Maker[P, M]) {
	a.SetLevels(mcts.With(ai.Sims(30)), mcts.With(ai.Sims(1000)), mcts)
}
