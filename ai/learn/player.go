package learn

import (
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/turn"
)

// Player is an [ai.Maker] of the strongest player: the model's Search if it has one, or else
// [Evaluator.AlphaBeta], or [ai.MCTS] with the evaluator in a game with payoffs or more than
// two seats. Given an [ai.Setup] that the weights do not suit, it refuses to play.
//
// With secrets it looks only one move ahead. The weights have learned what the others' play
// gives away, and a search, which takes every deal to be as likely, would unlearn that.
func (e *Evaluator[P, M]) Player(opts ...ai.Option) ai.Strategy[P, M] {
	if err := e.Suits(opts...); err != nil {
		return ai.Refuse[P](err)
	}
	switch {
	case e.model.Search != nil:
		return e.model.Search(e, opts...)
	case e.weights.EachSeat && turn.HasSecrets[P](2):
		return e.greedyMaker(8*usualDeals, 0)(opts...)
	case e.weights.EachSeat:
		return ai.Knowledge[P, M]{Evaluate: e.Evaluate}.MCTS(opts...)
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

// Easy is an [ai.Maker] of a player that looks one move ahead, and makes one in three at random.
func (e *Evaluator[P, M]) Easy(opts ...ai.Option) ai.Strategy[P, M] {
	return e.greedyMaker(usualDeals, 1.0/3)(opts...)
}

// Medium is an [ai.Maker] of a player that looks two moves ahead, and sometimes misjudges. Where
// alpha-beta does not suit the game, it is like Easy with one random move in ten.
func (e *Evaluator[P, M]) Medium(opts ...ai.Option) ai.Strategy[P, M] {
	if e.weights.EachSeat {
		return e.greedyMaker(usualDeals, 0.1)(opts...)
	}
	s := e.AlphaBeta(append([]ai.Option{ai.Depth(2), ai.Time(time.Second)}, opts...)...)
	s.Noise = e.Lead()
	return s
}

// AlphaBeta returns a search that knows the evaluator and its units. Its Solver tries first the
// moves that the evaluator likes, which pays if that is quick beside the rules.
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
