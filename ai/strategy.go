// Package ai plays any game that follows the contract of package turn.
//
// [MCTS] needs nothing but the rules, and can be given [Knowledge]. [AlphaBeta]
// needs a function that judges a position, and is stronger where a good one is
// known. [Greedy] and [Random] make easy opponents and baselines.
//
// All of them take the same [Option] values, repeat exactly given a seed, one
// thread and no time limit, and let nothing that their player cannot see affect
// their choice.
//
// A search plays for its payoff if the game is a [turn.Payer], and otherwise to be
// among the winners. In a solo game with a score it plays for the outcome first,
// and then for a high score.
package ai

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/gridgame/gridgame/turn"
)

// A Strategy chooses moves. It may remember things between calls, so one serves
// one goroutine at a time.
type Strategy[P turn.Position[P, M], M turn.Move] interface {
	// Choose returns a legal move and leaves pos as it was. If ctx ends, it soon
	// returns its best move so far. For a finished game it returns [turn.ErrOver].
	// In a real-time game it returns an input of its [Seat], or a wait for as long
	// as it has nothing to do.
	Choose(ctx context.Context, pos P) (M, error)
}

// A StrategyFunc is a function that serves as a [Strategy].
type StrategyFunc[P turn.Position[P, M], M turn.Move] func(ctx context.Context, pos P) (M, error)

// Choose calls f.
func (f StrategyFunc[P, M]) Choose(ctx context.Context, pos P) (M, error) { return f(ctx, pos) }

// Refuse returns a strategy that fails with err, for a [Maker] that cannot make the one wanted.
func Refuse[P turn.Position[P, M], M turn.Move](err error) Strategy[P, M] {
	return StrategyFunc[P, M](func(context.Context, P) (none M, _ error) { return none, err })
}

// A Maker makes a new strategy each time that it is called.
type Maker[P turn.Position[P, M], M turn.Move] func(opts ...Option) Strategy[P, M]

// With returns a maker that has other defaults. Its caller's options override them.
func (m Maker[P, M]) With(defaults ...Option) Maker[P, M] {
	return func(opts ...Option) Strategy[P, M] { return m(slices.Concat(defaults, opts)...) }
}

// base is what every strategy here starts from.
type base struct {
	config Config
	err    error // from bad options; Choose reports it
	source rand.PCG
}

func newBase(opts []Option) base {
	config, err := Configure(opts...)
	return base{config, err, *rand.NewPCG(config.Seed, 0x5eed)}
}

// viewer returns the player for whom a move is being chosen.
func viewer[P turn.Position[P, M], M turn.Move](pos P, seat turn.Player) turn.Player {
	if p := pos.ToMove(); p != turn.Anyone {
		return p
	}
	return seat
}

// searchable says why a search cannot start from pos, or returns nil.
func searchable[P turn.Position[P, M], M turn.Move](pos P) error {
	switch {
	case pos.Outcome().Over():
		return turn.ErrOver
	case pos.ToMove() == turn.Anyone:
		return errors.New("ai: a search needs a game in turns, not one in real time")
	}
	return nil
}
