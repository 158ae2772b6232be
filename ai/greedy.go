package ai

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/gridgame/gridgame/turn"
)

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
	seat := g.config.Seat
	g.seen.Load(pos)
	g.seen.Redeal(viewer(pos, seat), g.source.Uint64())
	moves := g.seen.Moves()
	if rt, ok := any(pos).(turn.RealTime[M]); ok {
		moves = slices.DeleteFunc(moves, func(m M) bool { return rt.Mover(m) != seat && rt.Mover(m) != turn.Anyone })
	}
	if len(moves) == 0 {
		return best, turn.ErrOver
	}
	top := math.MinInt
	ties := uint64(0)
	for _, m := range moves {
		switch score := g.score(g.seen.Pos, m); {
		case score > top:
			best, top = m, score
			ties = 1
		case score == top: // reservoir sampling: each of the equals is as likely
			ties++
			if g.source.Uint64()%ties == 0 {
				best = m
			}
		}
	}
	return best, nil
}
