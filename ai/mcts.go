package ai

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/gridgame/gridgame/turn"
)

// MCTS returns a Monte Carlo tree search. It plays many random games, more and
// more of them along the moves that have done well, so it needs no knowledge of
// the game and suits any number of players.
//
// Where nothing is hidden it proves wins and losses, and keeps its tree from move
// to move. With chance or secrets it is information set MCTS: every simulation
// starts from a new deal, and each player in it chooses by what they can see.
// Each thread grows a tree of its own and their counts are added up.
func MCTS[P turn.Position[P, M], M turn.Move](opts ...Option) Strategy[P, M] {
	return Knowledge[P, M]{}.MCTS(opts...)
}

// Knowledge is what [MCTS] can be told about a game. Every field is optional. The
// functions must leave pos as it was, and bear several threads. In a game with
// secrets pos is a made-up deal, of which they should use only what the player to
// move can see.
type Knowledge[P turn.Position[P, M], M turn.Move] struct {
	// Prior gives a legal move a weight above zero: the greater, the likelier it is
	// to be the best. With it, moves are selected by PUCT in place of UCB1.
	Prior func(pos P, m M) float64

	// Playout picks one of the legal moves in a playout, in place of a uniform
	// choice. It may reorder them.
	Playout func(pos P, legal []M, r *rand.Rand) M

	// Evaluate says how good an unfinished position is for the player to move, as
	// for [AlphaBeta]. With it, a playout stops at the first turn of the searching
	// side that comes after Cutoff moves.
	Evaluate func(pos P) int
	Cutoff   int
}

// MCTS is like the function [MCTS], with knowledge. It is a [Maker].
func (k Knowledge[P, M]) MCTS(opts ...Option) Strategy[P, M] {
	s := &mcts[P, M]{base: newBase(opts)}
	c := &s.config
	if c.Time == 0 && c.Sims == 0 {
		c.Time = defaultTime
	}
	if k.Cutoff < 0 || k.Cutoff > 0 && k.Evaluate == nil {
		s.err = errors.New("ai: a Cutoff must be positive, and needs Evaluate")
	}
	s.trees = make([]*tree[P, M], min(c.Threads, cmp.Or(c.Sims, c.Threads)))
	for i := range s.trees {
		s.trees[i] = newTree(k, c.Memory/len(s.trees), cmp.Or(c.Depth, maxPlayout), s.source.Uint64())
	}
	return s
}

type mcts[P turn.Position[P, M], M turn.Move] struct {
	base
	trees []*tree[P, M]
	scale scale
}

func (s *mcts[P, M]) Choose(ctx context.Context, pos P) (best M, err error) {
	if err := cmp.Or(s.err, searchable(pos)); err != nil {
		return best, err
	}
	start := time.Now()
	goal := goalOf(pos, s.trees[0].knowledge.Evaluate)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	for i, t := range s.trees {
		sims := (cmp.Or(s.config.Sims, maxVisits) + i) / len(s.trees)
		t.budget = newBudget(ctx, s.config.Time, sims)
		if err := t.moveTo(pos, goal); err != nil {
			return best, err
		}
	}
	if s.config.MultiPV {
		s.scale = scaleOf(s.config, pos, goal, nil, 0)
	}
	var others workers // root parallelisation
	for _, t := range s.trees[1:] {
		others.start(func() { t.grow(stop, nil) })
	}
	var progress func()
	if s.config.Watch != nil {
		progress = func() { s.conclude(s.trees[:1], start) }
	}
	s.trees[0].grow(stop, progress)
	others.wait()
	return s.conclude(s.trees, start), nil
}

// conclude adds up the first moves of the trees, reports on them, and returns the best.
func (s *mcts[P, M]) conclude(trees []*tree[P, M], start time.Time) M {
	first := trees[0]
	_, moves := first.children(first.root)
	totals := make([]node, len(moves))
	for _, t := range trees {
		children, _ := t.children(t.root)
		for i := range children {
			totals[i].merge(&children[i])
		}
	}
	if s.config.Watch != nil {
		report := first.report(totals)
		for i := 0; i < len(report.Moves) && s.config.MultiPV; i++ {
			report.Moves[i].Expected = s.expected(report.Moves[i])
		}
		for _, t := range trees {
			report.Depth = max(report.Depth, t.deepest)
			report.Nodes += t.budget.steps
		}
		report.Elapsed = time.Since(start)
		s.config.Watch(report)
	}
	return moves[preferred(totals, first.me)]
}

func (s *mcts[P, M]) expected(m MoveReport) float64 {
	switch s.trees[0].rewards.goal.aim {
	case forPayoff:
		return s.scale.expected(float64(m.Score) / 1000)
	case forScore:
		return s.scale.expected(float64(m.Score))
	}
	return float64(m.Score+1000) / 2000
}

// report ranks the root's moves by their totals over all trees.
func (t *tree[P, M]) report(totals []node) Report {
	order := make([]int, len(totals))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return compareMoves(&totals[b], &totals[a], t.me) })
	var moves []MoveReport
	for _, i := range order {
		n := totals[i]
		m := MoveReport{Line: t.line(i), Visits: int(n.visits)}
		if n.visits > 0 {
			m.Score = t.rewards.score(n.mean)
		}
		if result := n.proof.For(t.me); n.proof.Over() {
			m.Verdict = verdictOf(result)
			m.Score = 1000 * result
			if result != 0 {
				m.Plies = int(n.plies) + 1
			}
		}
		moves = append(moves, m)
	}
	report := reportOn(moves)
	if proof, _ := settle(totals, t.me, t.teams); report.Verdict != Win && !proof.Over() {
		report.Verdict = Unknown
		report.Plies = 0 // an unproven move may be better
	}
	return report
}

// line returns the expected play, beginning with the root's child i.
func (t *tree[P, M]) line(i int) []string {
	children, moves := t.children(t.root)
	line := []string{moves[i].String()}
	if children[i].count > 0 {
		t.work.Load(t.origin.Pos)
	}
	for children[i].count > 0 {
		t.work.Pos.Play(moves[i])
		children, moves = t.children(&children[i])
		i = preferred(children, t.work.Pos.ToMove())
		line = append(line, moves[i].String())
	}
	return line
}
