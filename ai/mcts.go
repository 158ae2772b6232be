package ai

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/gridgame/gridgame/turn"
)

// MCTS returns a Monte Carlo tree search. It plays many random games, more and
// more of them along the moves that have done well, so it needs no knowledge of
// the game and suits any number of players.
//
// It proves wins and losses where it can, and keeps its tree from move to move.
// Each thread grows a tree of its own and their counts are added up. In a game
// with chance or secrets every simulation starts from a new deal.
func MCTS[P turn.Position[P, M], M turn.Move](opts ...Option) Strategy[P, M] {
	s := &mcts[P, M]{base: newBase(opts)}
	if s.Time == 0 && s.Sims == 0 {
		s.Time = defaultTime
	}
	s.trees = make([]*tree[P, M], min(s.Threads, cmp.Or(s.Sims, s.Threads)))
	for i := range s.trees {
		s.trees[i] = newTree[P](s.Memory/len(s.trees), cmp.Or(s.Depth, maxPlayout), s.source.Uint64())
	}
	return s
}

type mcts[P turn.Position[P, M], M turn.Move] struct {
	base
	trees []*tree[P, M]
}

func (s *mcts[P, M]) Choose(ctx context.Context, pos P) (best M, err error) {
	if err := cmp.Or(s.err, searchable(pos)); err != nil {
		return best, err
	}
	start := time.Now()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	for i, t := range s.trees {
		t.budget = newBudget(ctx, s.Time, (cmp.Or(s.Sims, maxVisits)+i)/len(s.trees))
		if !t.moveTo(pos) {
			return best, fmt.Errorf("ai: MCTS handles at most %d moves in a position", maxChildren)
		}
	}
	var others crew
	for _, t := range s.trees[1:] {
		others.start(func() { t.grow(stop, nil) })
	}
	var progress func()
	if s.Watch != nil {
		progress = func() { s.report(s.trees[:1], start) }
	}
	s.trees[0].grow(stop, progress)
	others.wait()
	return s.report(s.trees, start), nil
}

// report adds up the first moves of the trees, and returns the best.
func (s *mcts[P, M]) report(trees []*tree[P, M], start time.Time) M {
	var report Report
	first := trees[0]
	_, moves := first.children(first.root)
	sums := make([]node, len(moves))
	for _, t := range trees {
		report.Depth, report.Nodes = max(report.Depth, t.deepest), report.Nodes+t.budget.steps
		children, _ := t.children(t.root)
		for i, n := range children {
			sums[i].visits += n.visits
			sums[i].points += n.points
			if n.proof.Over() {
				sums[i].proof, sums[i].plies = n.proof, n.plies
			}
		}
	}
	me := first.origin.Pos.ToMove()
	best := preferred(sums, me)
	if s.Watch != nil {
		report.Score = int(1000*int64(sums[best].points)/int64(max(sums[best].visits, 1)) - 1000)
		if proof, _ := settle(sums, me); proof.Over() {
			report.Verdict, report.Score = verdictOf(proof.For(me)), 1000*proof.For(me)
		}
		report.Line, report.Elapsed = first.line(best), time.Since(start)
		s.Watch(report)
	}
	return moves[best]
}
