package learn

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/turn"
)

// A greedy player makes the move after which the weights like its position best. It is
// what a search to depth 1 would be, without the cost of setting one up for each move.
type greedy[P turn.Position[P, M], M turn.Move] struct {
	*Evaluator[P, M]
	reader *reader[M]
	random *rand.Rand
	deals  int // in which each move is tried, in a game with chance or secrets

	moves      []M
	worths     []float32
	deal, next turn.Scratch[P, M]
}

const usualDeals = 8

func (e *Evaluator[P, M]) newGreedy(seed uint64) *greedy[P, M] {
	return &greedy[P, M]{Evaluator: e, reader: e.newReader(), random: rand.New(rand.NewPCG(seed, 0)), deals: usualDeals}
}

// greedyMaker makes players that average over so many deals, and play a part of their moves at random.
func (e *Evaluator[P, M]) greedyMaker(deals int, blunders float64) ai.Maker[P, M] {
	return func(opts ...ai.Option) ai.Strategy[P, M] {
		config, err := ai.Configure(opts...)
		if err != nil {
			return ai.Refuse[P](err)
		}
		g := e.newGreedy(config.Seed)
		g.deals = deals
		return ai.StrategyFunc[P, M](func(_ context.Context, pos P) (m M, _ error) {
			if pos.Outcome().Over() {
				return m, turn.ErrOver
			}
			g.deal.Load(pos)
			g.deal.Redeal(pos.ToMove(), g.random.Uint64())
			g.list(g.deal.Pos)
			if g.random.Float64() < blunders {
				return g.moves[g.random.IntN(len(g.moves))], nil
			}
			return g.moves[g.best(pos)], nil
		})
	}
}

func (g *greedy[P, M]) list(pos P) { g.moves = g.model.appendMoves(g.moves[:0], pos) }

// best returns the index of the best of the listed moves. It breaks ties at random.
func (g *greedy[P, M]) best(pos P) (best int) {
	switch {
	case len(g.moves) == 1:
		return 0
	case g.model.Afterstate != nil:
		best, _ = g.bestAfterstate(g.reader, pos, g.moves)
		return best
	}
	g.worths = append(g.worths[:0], make([]float32, len(g.moves))...)
	if g.hides {
		for range g.deals {
			g.deal.Load(pos)
			g.deal.Redeal(pos.ToMove(), g.random.Uint64())
			g.addWorths(g.deal.Pos)
		}
	} else {
		g.addWorths(pos)
	}
	highest := float32(math.Inf(-1))
	ties := 0
	for i, worth := range g.worths {
		if worth > highest {
			highest = worth
			ties = 0
		}
		if worth == highest {
			ties++
			if ties == 1 || g.random.IntN(ties) == 0 {
				best = i
			}
		}
	}
	return best
}

func (g *greedy[P, M]) addWorths(pos P) {
	mover := pos.ToMove()
	for i, m := range g.moves {
		g.next.Load(pos)
		g.next.Pos.Play(m)
		g.worths[i] += g.value(g.next.Pos, mover) + g.points(g.next.Pos)
	}
}

// value returns what a seat expects of a position.
func (g *greedy[P, M]) value(pos P, seat turn.Player) float32 {
	const belowCertain = 0.999 // so that a win on the board beats any hope of one
	if pos.Outcome().Over() {
		return g.model.final(pos, seat, g.weights.Goal)
	}
	viewer, sign := g.viewer(pos, seat)
	sum := sign * g.sum(g.read(g.reader, pos, viewer))
	if g.weights.Goal == forWin {
		return belowCertain * tanh(sum)
	}
	return sum
}

// viewer returns for whom a position is read to judge it for a seat, and -1 if that is its opponent.
func (e *Evaluator[P, M]) viewer(pos P, seat turn.Player) (viewer turn.Player, sign float32) {
	if e.weights.EachSeat {
		return seat, 1
	}
	mover := pos.ToMove()
	if turn.Partners(pos, mover, seat) {
		return mover, 1
	}
	return mover, -1
}

// points returns the score so far, if that is what the game is played for.
func (e *Evaluator[P, M]) points(pos P) float32 {
	if e.weights.Goal != forScore {
		return 0
	}
	return float32(any(pos).(turn.Scorer).Score(0))
}
