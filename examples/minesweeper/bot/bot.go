// Package bot solves Minesweeper from what the player sees. It has the computer
// players, hints and exact chances, and lays boards that need no guess.
package bot

import (
	"context"
	"math"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// A Strategy plays Minesweeper.
type Strategy = ai.Strategy[*rules.Position, rules.Move]

// Greedy reads one number at a time, and otherwise opens what looks safest.
func Greedy(opts ...ai.Option) Strategy { return newSolver(bySingles, opts) }

// Easy also compares pairs of numbers.
func Easy(opts ...ai.Option) Strategy { return newSolver(byPairs, opts) }

// Medium finds every safe cell, and otherwise opens the least risky one.
func Medium(opts ...ai.Option) Strategy { return newSolver(byCounting, opts) }

// Hard also weighs what a guess will tell, and plays endgames perfectly. With
// [ai.MultiPV] it ranks every legal move by the chance of surviving it.
func Hard(opts ...ai.Option) Strategy { return newSolver(byLookahead, opts) }

// A skill is how far a solver's reasoning goes. Each includes those before it.
type skill int

const (
	bySingles skill = iota
	byPairs
	byCounting
	byLookahead
)

// A solver is the computer player, at any level.
type solver struct {
	skill  skill
	config ai.Config
	err    error // from bad options

	tracker
	counter counter
	guesser guesser
}

func newSolver(skill skill, opts []ai.Option) *solver {
	config, err := ai.Configure(opts...)
	return &solver{skill: skill, config: config, err: err}
}

// Choose implements [ai.Strategy]. It reports the cell's safety in thousandths.
func (s *solver) Choose(ctx context.Context, pos *rules.Position) (rules.Move, error) {
	if s.err != nil {
		return rules.Move{}, s.err
	}
	if pos.Outcome().Over() {
		return rules.Move{}, turn.ErrOver
	}
	if s.config.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, s.config.Time)
		defer cancel()
	}
	var began time.Time
	if s.config.Watch != nil {
		began = time.Now()
	}
	s.update(pos)
	at := opening(pos)
	safety := 1.0
	if pos.Opened() > 0 {
		var cell index
		cell, safety = s.pick(ctx)
		at = s.point(cell)
	}
	m := s.open(at)
	if s.config.Watch != nil {
		s.config.Watch(s.report(pos, ratedMove{m, safety}, began))
	}
	return m, nil
}

func (s *solver) report(pos *rules.Position, chosen ratedMove, began time.Time) ai.Report {
	best := chosen.report()
	report := ai.Report{Line: best.Line, Score: best.Score, Depth: 1, Nodes: len(s.counter.nodes)}
	if s.config.MultiPV && s.skill == byLookahead {
		report.Moves = rankMoves(pos, chosen)
	}
	report.Elapsed = time.Since(began)
	return report
}

// opening returns the best first click: a corner is the likeliest zero, but where
// a zero is promised, one further in opens more.
func opening(pos *rules.Position) grid.Point {
	const inset = 3 // d4, on all but small boards
	if size := pos.Seen().Size; pos.First() != rules.Safe {
		return grid.Pt(min(inset, size.W/4), min(inset, size.H/4))
	}
	return grid.Point{}
}

// pick returns the cell to open and its chance of being safe.
func (s *solver) pick(ctx context.Context) (index, float64) {
	s.deduceSingles()
	cell, ok := s.nextSafe()
	if !ok && s.skill >= byPairs {
		cell, ok = s.deduce()
	}
	if !ok && s.skill >= byCounting {
		var err error
		cell, ok, err = s.counter.findSafe(&s.field)
		if !ok && err == nil {
			cell = s.counter.safest(&s.field)
			if s.skill == byLookahead {
				cell = s.guesser.choose(ctx, &s.field, &s.counter, cell)
			}
			return cell, s.counter.of(cell).safety()
		}
	}
	if ok {
		return cell, 1
	}
	cell = s.best(s.roughSafety)
	return cell, s.roughSafety(cell)
}

// roughSafety judges a cell by the worst number beside it, or else by the density
// of the mines.
func (f *field) roughSafety(s index) float64 {
	var risk float64
	for q := range f.neighbours(s, ^f.at(s).around) {
		if c := f.at(q); c.state == number {
			risk = max(risk, float64(c.needed)/float64(c.unknownAround()))
		}
	}
	if risk == 0 {
		risk = float64(f.mines) / float64(f.unknown)
	}
	return 1 - risk
}

// best returns the safest unknown cell, and among equals the one with the fewest
// unknown neighbours, which is the likeliest to settle them.
func (f *field) best(safety func(index) float64) (best index) {
	const tieBreak = 1e-9 // too small to outweigh a real difference in safety
	top := math.Inf(-1)
	for s := range f.unknowns() {
		if score := safety(s) - tieBreak*float64(f.at(s).unknownAround()); score > top {
			best = s
			top = score
		}
	}
	return best
}
