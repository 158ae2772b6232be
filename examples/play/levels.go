package play

import (
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/turn"
)

// Strategy returns the strategy that a text such as "hard:time=100ms" names.
func (a *App[P, M]) Strategy(text string) (ai.Maker[P, M], error) { return a.spec().Strategy(text) }

// SetLevels sets the strategies easy, medium and hard.
func (a *App[P, M]) SetLevels(easy, medium, hard ai.Maker[P, M]) {
	a.Strategies["easy"], a.Strategies["medium"], a.Strategies["hard"] = easy, medium, hard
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

func (a *App[P, M]) setMCTSLevels(mcts ai.Maker[P, M]) {
	a.SetLevels(mcts.With(ai.Sims(30)), mcts.With(ai.Sims(1000)), mcts)
}
