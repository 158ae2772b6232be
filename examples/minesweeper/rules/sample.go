package rules

import (
	"slices"

	"github.com/gridgame/gridgame/grid"
)

// A layoutSearch is a backtracking search, with unit propagation and restarts, for a layout
// that agrees with what the player sees.
type layoutSearch struct {
	*Position
	frontier []grid.Point // the covered cells that touch a number
	interior []grid.Point // the other covered cells

	needed    grid.Grid[int8] // for each number, the mines that it still needs
	undecided grid.Grid[int8] // for each number, the undecided cells around it
	decided   grid.Grid[Cell] // Mine, zero, or Covered while undecided
	trail     []grid.Point    // the cells decided, in order
	laid      int             // the mines among them

	stuck        int // where on the frontier the last dead end was
	deadEndsLeft int // before the next restart
}

// The search restarts after so many dead ends, and each time allows an eighth more.
const (
	firstRestart  = 100
	restartGrowth = 8
)

// sampleLayout returns the indexes of new mines for a redealt position. Any layout that
// fits may come, though not all equally often. Finding one is a hard problem in
// general, so on a large board it may take long.
func (p *Position) sampleLayout() (mines []int) {
	size := p.seen.Size
	s := layoutSearch{Position: p, needed: grid.New[int8](size), undecided: grid.New[int8](size), decided: grid.New[Cell](size)}
	s.findFrontier()
	for at := range size.Points() {
		s.propagate(at)
	}
	// A wrong choice may show only much later, where backtracking cannot reach it in time.
	// So the search restarts, going backwards from where it was stuck.
	for limit := firstRestart; ; limit += limit / restartGrowth {
		s.deadEndsLeft = limit
		if s.search(s.frontier) {
			break
		}
		slices.Reverse(s.frontier[:min(s.stuck+len(grid.Around), len(s.frontier))])
	}
	for _, at := range s.frontier {
		if s.decided.At(at) == Mine {
			mines = append(mines, size.Index(at))
		}
	}
	for i := range p.dice.Choose(p.mines-s.laid, len(s.interior)) {
		mines = append(mines, size.Index(s.interior[i]))
	}
	return mines
}

// findFrontier sorts the covered cells into frontier and interior. It lists neighbours on the
// frontier one after another, so that a wrong choice soon shows.
func (s *layoutSearch) findFrontier() {
	covered := func(at grid.Point) bool { return s.seen.At(at) >= Covered }
	across := func(from, to grid.Point) bool { return covered(from) != covered(to) }
	for number := range s.seen.Points() {
		if covered(number) || s.seen.At(number) == 0 || s.undecided.At(number) > 0 {
			continue
		}
		for at := range s.seen.Flood(number, grid.Around, across) {
			if covered(at) {
				s.frontier = append(s.frontier, at)
				s.decided.Set(at, Covered)
			} else {
				s.needed.Set(at, int8(s.seen.At(at)))
				s.undecided.Set(at, int8(s.countAround(at, Covered)+s.countAround(at, Flagged)))
			}
		}
	}
	for at := range s.seen.Points() {
		if covered(at) && s.decided.At(at) != Covered {
			s.interior = append(s.interior, at)
		}
	}
}

// search decides the given cells, or reports that it did not manage.
func (s *layoutSearch) search(cells []grid.Point) bool {
	for len(cells) > 0 && s.decided.At(cells[0]) != Covered {
		cells = cells[1:]
	}
	if left := s.mines - s.laid; left < 0 || left > len(s.interior)+len(s.frontier)-len(s.trail) {
		return false
	}
	if len(cells) == 0 {
		return true
	}
	mineFirst := s.dice.Roll(s.seen.Area()-s.opened) < s.mines // as often as a covered cell has one
	depth := len(s.trail)
	for _, mine := range []bool{mineFirst, !mineFirst} {
		if s.deadEndsLeft > 0 && s.decide(cells[0], mine) && s.search(cells[1:]) {
			return true
		}
		for _, at := range s.trail[depth:] {
			s.tally(at, -1)
			s.decided.Set(at, Covered)
		}
		s.trail = s.trail[:depth]
	}
	s.deadEndsLeft--
	if s.deadEndsLeft >= 0 {
		s.stuck = len(s.frontier) - len(cells)
	}
	return false
}

// decide settles a cell and all that then follows from single numbers. It reports
// false if that breaks one.
func (s *layoutSearch) decide(at grid.Point, mine bool) bool {
	s.decided.Set(at, 0)
	if mine {
		s.decided.Set(at, Mine)
	}
	s.trail = append(s.trail, at)
	s.tally(at, 1)
	for q := range s.seen.Neighbours(at, grid.Around) {
		if !s.propagate(q) {
			return false
		}
	}
	return true
}

// propagate settles the cells around at, if it is a number that leaves no choice. It reports
// false if some number can then no longer be met.
func (s *layoutSearch) propagate(at grid.Point) bool {
	needed := s.needed.At(at)
	undecided := s.undecided.At(at)
	if undecided > 0 && (needed == 0 || needed == undecided) {
		for q := range s.seen.Neighbours(at, grid.Around) {
			if s.decided.At(q) == Covered {
				return s.decide(q, needed > 0) // which comes back for the rest
			}
		}
	}
	return 0 <= needed && needed <= undecided
}

// tally enters a decided cell in the tallies, or with a sign of -1 takes it out.
func (s *layoutSearch) tally(at grid.Point, sign int8) {
	var mine int8
	if s.decided.At(at) == Mine {
		mine = sign
	}
	s.laid += int(mine)
	for q := range s.seen.Neighbours(at, grid.Around) {
		if s.seen.At(q) < Covered {
			s.needed.Set(q, s.needed.At(q)-mine)
			s.undecided.Set(q, s.undecided.At(q)-sign)
		}
	}
}
