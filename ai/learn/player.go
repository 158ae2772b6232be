package learn

import (
	"time"

	"github.com/gridgame/gridgame/ai"
)

// Player is an [ai.Maker] of the strongest player: the model's Search if it has one, or else
// [Evaluator.AlphaBeta], or [ai.MCTS] with the evaluator in a game with secrets, payoffs or
// more than two seats. Given an [ai.Setup] that the weights do not suit, it refuses to play.
func (e *Evaluator[P, M]) Player(opts ...ai.Option) ai.Strategy[P, M] {
	if err := e.Suits(opts...); err != nil {
		return ai.Refuse[P](err)
	}
	switch {
	case e.model.Search != nil:
		return e.model.Search(e, opts...)
	case e.weights.EachSeat:
		return e.mcts(opts...)
	}
	s := e.AlphaBeta(opts...)
	s.Selective = !e.hides
	s.Shuffle = true
	return s
}

// Suits says why the weights do not suit the [ai.Setup] among some options, or returns nil.
func (e *Evaluator[P, M]) Suits(opts ...ai.Option) error {
	config, _ := ai.Configure(opts...) // a search reports any error
	if config.Setup == nil {
		return nil
	}
	return e.weights.suit(e.model.Game.Info, config.Setup)
}

// Easy is an [ai.Maker] of a player that looks one move ahead, and often misjudges.
func (e *Evaluator[P, M]) Easy(opts ...ai.Option) ai.Strategy[P, M] {
	return e.handicapped(1, 6, 4)(opts...)
}

// Medium is an [ai.Maker] of a player that looks two moves ahead, and sometimes misjudges.
func (e *Evaluator[P, M]) Medium(opts ...ai.Option) ai.Strategy[P, M] {
	return e.handicapped(2, 1, 100)(opts...)
}

// handicapped makes alpha-beta with a depth and a noise of so many leads, or MCTS with few simulations.
func (e *Evaluator[P, M]) handicapped(depth, leads, sims int) ai.Maker[P, M] {
	if e.weights.EachSeat {
		return ai.Maker[P, M](e.mcts).With(ai.Sims(sims))
	}
	var noisy ai.Maker[P, M] = func(opts ...ai.Option) ai.Strategy[P, M] {
		s := e.AlphaBeta(opts...)
		s.Noise = leads * e.Lead()
		return s
	}
	return noisy.With(ai.Depth(depth), ai.Time(time.Second))
}

func (e *Evaluator[P, M]) mcts(opts ...ai.Option) ai.Strategy[P, M] {
	return ai.Knowledge[P, M]{Evaluate: e.Evaluate}.MCTS(opts...)
}

// Solver is an [ai.Maker] like [ai.Solve], that tries first the moves which the evaluator likes.
func (e *Evaluator[P, M]) Solver(opts ...ai.Option) ai.Strategy[P, M] {
	return e.AlphaBeta(opts...).Solver()
}

// AlphaBeta returns a search that knows the evaluator and its units.
func (e *Evaluator[P, M]) AlphaBeta(opts ...ai.Option) *ai.Search[P, M] {
	s := ai.AlphaBeta(e.Evaluate, opts...)
	s.Lead = e.Lead()
	switch e.weights.Goal {
	case forWin:
		s.WinValue = Unit
	case forMargin:
		s.Margin = e.model.Margin
		s.Endgame.Unit = Unit
	}
	return s
}
