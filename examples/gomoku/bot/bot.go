// Package bot holds the computer players of Gomoku.
//
// They judge a point by its star: the shapes that a stone on it would make along its
// four lines. Learned weights for the stars rank the moves and, summed over the board,
// say who leads. Options given to a level override its own limits.
package bot

import (
	"context"
	"math/rand/v2"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/learn"
	"github.com/gridgame/gridgame/examples/gomoku/rules"
	"github.com/gridgame/gridgame/grid"
)

// Easy looks no further than its own move, and each time overlooks what the
// opponent is building in one direction, most often a diagonal. It always sees a
// four.
func Easy(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	blindSpots := []grid.Axis{grid.Row, grid.Column, grid.Diagonal, grid.Diagonal, grid.AntiDiagonal, grid.AntiDiagonal}
	return style{evaluate: (*board).staticValue, noise: lead, blindSpots: blindSpots}.player(learned(), opts, ai.Depth(1))
}

// Medium overlooks nothing, but plans only as far as the reply to its move.
func Medium(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return style{evaluate: (*board).staticValue, noise: lead}.player(learned(), opts, ai.Depth(2))
}

// Hard thinks for a second.
func Hard(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return strongest.player(learned(), opts, ai.Time(time.Second))
}

// AlphaBeta is the full search, with no limit of its own.
func AlphaBeta(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return strongest.player(learned(), opts)
}

// Greedy takes the most urgent point, without looking ahead.
func Greedy(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	var b *board
	return ai.Greedy(func(pos *rules.Position, m rules.Move) int {
		if b == nil || b.Hash() != pos.Hash() {
			b = newBoard(pos, learned())
		}
		return b.priority(m)
	}, opts...)
}

// Random plays anywhere but on a forbidden point.
func Random(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return ai.Greedy(func(pos *rules.Position, m rules.Move) int {
		if pos.ToMove() == rules.Black && pos.Foul(m) != rules.NoFoul {
			return -1
		}
		return 0
	}, opts...)
}

// A style is what sets the levels apart, beside their limits.
type style struct {
	evaluate   func(*board) int
	noise      int
	probCut    int
	blindSpots []grid.Axis // one of which is overlooked at each move
}

// lead is the evaluation that is worth three quarters of a win in self-play.
const lead = learn.Lead

var strongest = style{evaluate: (*board).evaluate, noise: lead / 100, probCut: lead}

// A player has the library's search look at a board in place of the bare position.
type player struct {
	style
	ratings *ratings
	search  *ai.Search[*board, rules.Move]
	source  *rand.Rand
}

func (s style) player(r *ratings, opts []ai.Option, defaults ...ai.Option) *player {
	config, _ := ai.Configure(opts...) // the search reports any error
	opts = append(defaults, opts...)
	if config.Watch != nil {
		opts = append(opts, ai.Watch(func(r ai.Report) { config.Watch(withoutDistances(r)) }))
	}
	search := ai.AlphaBeta(s.evaluate, opts...)
	search.Candidates = candidates
	search.Selective = true
	search.ProbCut = s.probCut
	search.Noise = s.noise
	search.Lead = 5 * lead // for review: people let slip far larger leads than the search does
	search.Quiescence = 0  // the evaluator knows what a forced reply is worth
	return &player{s, r, search, rand.New(rand.NewPCG(config.Seed, 0))}
}

// withoutDistances is needed because a board calls the game over as soon as it is decided.
func withoutDistances(r ai.Report) ai.Report {
	r.Plies = 0
	for i := range r.Moves {
		r.Moves[i].Plies = 0
	}
	return r
}

func (p *player) Choose(ctx context.Context, pos *rules.Position) (rules.Move, error) {
	b := newBoard(pos, p.ratings)
	if len(p.blindSpots) > 0 {
		b.overlook(p.blindSpots[p.source.IntN(len(p.blindSpots))])
	}
	return p.search.Choose(ctx, b)
}
