package rules

import (
	"slices"

	"github.com/gridgame/gridgame/grid"
)

// A fitting is a search for mines that agree with what the player sees.
type fitting struct {
	*Position
	rim, beyond []grid.Point // the covered cells that touch a number, and the others
	// For each number, the mines that it lacks and the undecided cells around it.
	lacks, room grid.Grid[int8]
	decided     grid.Grid[Cell] // Mine, zero, or Covered while undecided
	trail       []grid.Point    // the cells decided, in order
	laid        int
	stuck       int // where on the rim the last dead end was
	patience    int // the dead ends left to this try
}

// relay returns the indexes of new mines for a redealt position. Any layout that
// fits may come, though not all equally often. Finding one is a hard problem in
// general, so on a large board it may take long.
func (p *Position) relay() (mines []int) {
	size := p.seen.Size
	f := fitting{Position: p, lacks: grid.New[int8](size), room: grid.New[int8](size), decided: grid.New[Cell](size)}
	f.survey()
	for at := range size.Points() {
		f.force(at)
	}
	// A search can lose itself far from its mistake, so now and then it starts again,
	// backwards from where it was stuck.
	for limit := 100; ; limit += limit / 8 {
		if f.patience = limit; f.search(f.rim) {
			break
		}
		slices.Reverse(f.rim[:min(f.stuck+len(grid.Around), len(f.rim))])
	}
	for _, at := range f.rim {
		if f.decided.At(at) == Mine {
			mines = append(mines, size.Index(at))
		}
	}
	for i := range p.dice.Choose(p.mines-f.laid, len(f.beyond)) {
		mines = append(mines, size.Index(f.beyond[i]))
	}
	return mines
}

// survey lists the rim along its length, so that a wrong choice soon shows.
func (f *fitting) survey() {
	covered := func(at grid.Point) bool { return f.seen.At(at) >= Covered }
	across := func(from, to grid.Point) bool { return covered(from) != covered(to) }
	for number := range f.seen.Points() {
		if covered(number) || f.seen.At(number) == 0 || f.room.At(number) > 0 {
			continue
		}
		for at := range f.seen.Flood(number, grid.Around, across) {
			if covered(at) {
				f.rim = append(f.rim, at)
				f.decided.Set(at, Covered)
			} else {
				f.lacks.Set(at, int8(f.seen.At(at)))
				f.room.Set(at, int8(f.around(at, Covered)+f.around(at, Flagged)))
			}
		}
	}
	for at := range f.seen.Points() {
		if covered(at) && f.decided.At(at) != Covered {
			f.beyond = append(f.beyond, at)
		}
	}
}

// search decides the given cells, or reports that it did not manage.
func (f *fitting) search(cells []grid.Point) bool {
	for len(cells) > 0 && f.decided.At(cells[0]) != Covered {
		cells = cells[1:]
	}
	if left := f.mines - f.laid; left < 0 || left > len(f.beyond)+len(f.rim)-len(f.trail) {
		return false
	}
	if len(cells) == 0 {
		return true
	}
	mine, depth := f.dice.Roll(f.seen.Area()-f.opened) < f.mines, len(f.trail)
	for _, mine := range []bool{mine, !mine} {
		if f.patience > 0 && f.decide(cells[0], mine) && f.search(cells[1:]) {
			return true
		}
		for _, at := range f.trail[depth:] {
			f.count(at, -1)
			f.decided.Set(at, Covered)
		}
		f.trail = f.trail[:depth]
	}
	if f.patience--; f.patience >= 0 {
		f.stuck = len(f.rim) - len(cells)
	}
	return false
}

// decide settles a cell and all that then follows from single numbers. It reports
// false if that breaks one.
func (f *fitting) decide(at grid.Point, mine bool) bool {
	if f.decided.Set(at, 0); mine {
		f.decided.Set(at, Mine)
	}
	f.trail = append(f.trail, at)
	f.count(at, 1)
	for q := range f.seen.Neighbours(at, grid.Around) {
		if !f.force(q) {
			return false
		}
	}
	return true
}

// force settles the cells around at, if it is a number that leaves no choice.
func (f *fitting) force(at grid.Point) bool {
	lacks, room := f.lacks.At(at), f.room.At(at)
	if room > 0 && (lacks == 0 || lacks == room) {
		for q := range f.seen.Neighbours(at, grid.Around) {
			if f.decided.At(q) == Covered {
				return f.decide(q, lacks > 0) // which comes back for the rest
			}
		}
	}
	return 0 <= lacks && lacks <= room
}

// count enters a decided cell in the tallies, or with a sign of -1 takes it out.
func (f *fitting) count(at grid.Point, sign int8) {
	mine := sign * int8(f.decided.At(at)/Mine)
	f.laid += int(mine)
	for q := range f.seen.Neighbours(at, grid.Around) {
		if f.seen.At(q) < Covered {
			f.lacks.Set(q, f.lacks.At(q)-mine)
			f.room.Set(q, f.room.At(q)-sign)
		}
	}
}
