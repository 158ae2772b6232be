package bot

import (
	"math"
	"slices"

	"github.com/gridgame/gridgame/grid"
)

// An endgame plays perfectly where so few layouts fit that it can list them. It is an
// expectimax search over sets of layouts, with a transposition table and branch and
// bound. A layout is the set of the unknown cells that have a mine.
type endgame struct {
	cells       []index              // the unknown cells, by their bit in a layout
	around      [maxUnknown]grid.Set // the unknown neighbours of each
	constraints []constraint
	layouts     []grid.Set     // a stack: each step of the search sorts its share onto the top
	table       map[uint64]int // wins, by a hash of the layouts
	work        int            // what is left of maxWork
}

// A constraint says how many mines some cells hold.
type constraint struct {
	cells grid.Set
	mines int
}

// Limits on an endgame. Work is counted in layouts looked at.
const (
	maxUnknown = 64 // the bits of a layout
	maxLayouts = 1000
	maxWork    = 300_000
)

// solve returns the guess that wins in the most layouts. It reports false if that
// would take too long to find.
func (e *endgame) solve(f *field, c *counter) (index, bool) {
	if f.unknown > maxUnknown || c.logLayouts > math.Log(maxLayouts) {
		return 0, false
	}
	e.describe(f, c)
	if e.table == nil {
		e.table = map[uint64]int{}
	}
	clear(e.table)
	e.layouts = e.layouts[:0]
	e.work = maxWork
	e.list(0, 0)
	if e.work < 0 {
		return 0, false
	}
	cell, _ := e.guess(e.layouts, e.all())
	return e.cells[cell], e.work >= 0
}

func (e *endgame) all() grid.Set { return 1<<len(e.cells) - 1 }

// describe numbers the unknown cells, along the frontier first, and collects the constraints.
func (e *endgame) describe(f *field, c *counter) {
	e.cells = e.cells[:0]
	for i := range c.boxes {
		e.cells = append(e.cells, c.boxes[i].cells[:c.boxes[i].size]...)
	}
	for s := range f.unknowns() {
		if c.isInterior(s) {
			e.cells = append(e.cells, s)
		}
	}
	around := func(s index) (cells grid.Set) {
		for q := range f.neighbours(s, f.at(s).around) {
			cells |= grid.Cell(slices.Index(e.cells, q)).Set()
		}
		return cells
	}
	for i, s := range e.cells {
		e.around[i] = around(s)
	}
	e.constraints = append(e.constraints[:0], constraint{e.all(), f.mines})
	for _, s := range f.frontier {
		e.constraints = append(e.constraints, constraint{around(s), int(f.at(s).needed)})
	}
}

// list adds the layouts that begin with the given mines in the first n cells.
func (e *endgame) list(n int, mines grid.Set) {
	for _, c := range e.constraints {
		if needed := c.mines - (mines & c.cells).Len(); needed < 0 || needed > (c.cells>>n).Len() {
			return
		}
	}
	if n == len(e.cells) {
		e.layouts = append(e.layouts, mines)
		return
	}
	e.work--
	if e.work >= 0 {
		e.list(n+1, mines)
		e.list(n+1, mines|1<<n)
	}
}

// wins returns in how many of the layouts the best play wins, with the given cells
// left to open.
func (e *endgame) wins(layouts []grid.Set, cells grid.Set) int {
	if len(layouts) == 1 {
		return 1
	}
	var some grid.Set // the cells with a mine in some layout
	all := cells      // and those with one in every layout
	var key uint64
	for _, layout := range layouts {
		some |= layout
		all &= layout
		key = (key ^ key>>29 ^ uint64(layout)) * goldenRatio // a xorshift-multiply hash
	}
	e.work -= len(layouts)
	for cell := range (cells &^ some).All() { // a safe cell that tells something comes first
		cells &^= cell.Set()
		if around := e.around[cell]; around&some&^all != 0 {
			shows := (layouts[0] & around).Len()
			if slices.ContainsFunc(layouts, func(l grid.Set) bool { return (l & around).Len() != shows }) {
				return e.open(layouts, cells, cell, 0)
			}
		}
	}
	if len(layouts) == 2 { // and no safe cell tells them apart
		return 1
	}
	wins, ok := e.table[key]
	if !ok {
		_, wins = e.guess(layouts, cells&^all)
		e.table[key] = wins
	}
	return wins
}

// guess returns the best cell to open, and its wins. It tries the safest first, and stops
// when a cell is safe in no more layouts than the best one wins.
func (e *endgame) guess(layouts []grid.Set, cells grid.Set) (best grid.Cell, wins int) {
	var mined [maxUnknown]int32 // in how many layouts; the masks below spare bounds checks
	for _, layout := range layouts {
		for cell := range (layout & cells).All() {
			mined[cell&(maxUnknown-1)]++
		}
	}
	for rest := cells; rest != 0 && e.work >= 0; {
		safest := rest.Nth(0)
		for cell := range rest.All() {
			if mined[cell&(maxUnknown-1)] < mined[safest&(maxUnknown-1)] {
				safest = cell
			}
		}
		rest &^= safest.Set()
		if len(layouts)-int(mined[safest]) <= wins {
			break
		}
		if n := e.open(layouts, cells&^safest.Set(), safest, wins); n > wins {
			best = safest
			wins = n
		}
	}
	return best, wins
}

// open returns the wins after opening a cell, or any fewer if they cannot exceed toBeat.
func (e *endgame) open(layouts []grid.Set, cells grid.Set, cell grid.Cell, toBeat int) int {
	// A counting sort groups the layouts in which the cell is safe by the number that it shows.
	var sizes, ends [maxNumber + 1]int
	around := e.around[cell]
	upperBound := 0 // the wins, if every group that is yet to be searched were all won
	for _, layout := range layouts {
		if !layout.Has(cell) {
			sizes[(layout&around).Len()]++
		}
	}
	for shows, size := range sizes {
		ends[shows] = upperBound
		upperBound += size
	}
	e.work -= len(layouts)
	base := len(e.layouts)
	e.layouts = slices.Grow(e.layouts, upperBound)[:base+upperBound]
	sorted := e.layouts[base:]
	for _, layout := range layouts {
		if shows := (layout & around).Len(); !layout.Has(cell) {
			sorted[ends[shows]] = layout
			ends[shows]++
		}
	}
	for shows, size := range sizes {
		if size > 1 && upperBound > toBeat {
			upperBound -= size - e.wins(sorted[ends[shows]-size:ends[shows]], cells)
		}
	}
	e.layouts = e.layouts[:base]
	return upperBound
}
