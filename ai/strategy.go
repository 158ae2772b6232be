// Package ai plays any game that follows the contract of package turn.
//
// [MCTS] needs nothing but the rules. [AlphaBeta] needs a function that judges a
// position, and is stronger where a good one is known. [Greedy] and [Random] make
// easy opponents and baselines.
//
// All of them take the same [Option] values, repeat exactly given a seed, one
// thread and no time limit, and let nothing that their player cannot see affect
// their choice.
package ai

import (
	"context"
	"errors"
	"math"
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

// A Maker makes a new strategy each time that it is called.
type Maker[P turn.Position[P, M], M turn.Move] func(opts ...Option) Strategy[P, M]

// Random returns a strategy to which all legal moves are alike.
func Random[P turn.Position[P, M], M turn.Move](opts ...Option) Strategy[P, M] {
	return Greedy(func(P, M) int { return 0 }, opts...)
}

// Greedy returns a strategy that plays the move with the highest score, without
// looking ahead, and breaks ties at random. score must leave pos as it was.
func Greedy[P turn.Position[P, M], M turn.Move](score func(pos P, m M) int, opts ...Option) Strategy[P, M] {
	g := &greedy[P, M]{base: newBase(opts), score: score}
	if score == nil {
		g.err = errors.New("ai: Greedy needs a scoring function")
	}
	return g
}

type greedy[P turn.Position[P, M], M turn.Move] struct {
	base
	score func(P, M) int
	seen  turn.Scratch[P, M]
}

func (g *greedy[P, M]) Choose(_ context.Context, pos P) (best M, err error) {
	if g.err != nil {
		return best, g.err
	}
	g.seen.Load(pos)
	g.seen.Redeal(viewer(pos, g.Seat), g.source.Uint64())
	moves := g.seen.Moves()
	if rt, ok := any(pos).(turn.RealTime[M]); ok {
		moves = slices.DeleteFunc(moves, func(m M) bool { return rt.Mover(m) != g.Seat && rt.Mover(m) != turn.Anyone })
	}
	if len(moves) == 0 {
		return best, turn.ErrOver
	}
	top, ties := math.MinInt, uint64(0)
	for _, m := range moves {
		if score := g.score(g.seen.Pos, m); score > top {
			best, top, ties = m, score, 1
		} else if score == top {
			if ties++; g.source.Uint64()%ties == 0 {
				best = m
			}
		}
	}
	return best, nil
}

// base is what every strategy here starts from.
type base struct {
	Config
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
