package bot

import (
	"math"
	"slices"

	"github.com/gridgame/gridgame/grid"
)

// An ending is a field with so few layouts that it can list them, and try every
// way to play. A layout is the set of the unknown cells that have a mine.
type ending struct {
	spots   []spot
	around  [64]grid.Set
	clues   []clue
	layouts []grid.Set     // a stack: each step of the search sorts its share onto the top
	known   map[uint64]int // wins, by a hash of the layouts
	work    int            // what is left
}

// A clue says how many mines some cells hold.
type clue struct {
	cells grid.Set
	mines int
}

// Limits on an ending. Work is counted in layouts looked at.
const (
	maxLayouts = 1000
	maxWork    = 300_000
)

// solve returns the guess that wins in the most layouts. It reports false if that
// would take too long to find.
func (e *ending) solve(f *field, c *census) (spot, bool) {
	if f.unknown > 64 || c.layouts > math.Log(maxLayouts) {
		return 0, false
	}
	e.describe(f, c)
	if e.known == nil {
		e.known = map[uint64]int{}
	}
	clear(e.known)
	e.layouts, e.work = e.layouts[:0], maxWork
	if e.list(0, 0); e.work < 0 {
		return 0, false
	}
	cell, _ := e.guess(e.layouts, e.all())
	return e.spots[cell], e.work >= 0
}

func (e *ending) all() grid.Set { return 1<<len(e.spots) - 1 }

// describe numbers the unknown cells, along the rim first, and collects the clues.
func (e *ending) describe(f *field, c *census) {
	e.spots = e.spots[:0]
	for i := range c.boxes {
		e.spots = append(e.spots, c.boxes[i].cells[:c.boxes[i].size]...)
	}
	for s := range f.unknowns() {
		if c.isInland(s) {
			e.spots = append(e.spots, s)
		}
	}
	around := func(s spot) (cells grid.Set) {
		for q := range f.neighbours(s, f.at(s).around) {
			cells |= grid.Cell(slices.Index(e.spots, q)).Set()
		}
		return cells
	}
	for i, s := range e.spots {
		e.around[i] = around(s)
	}
	e.clues = append(e.clues[:0], clue{e.all(), f.mines})
	for _, s := range f.rim {
		e.clues = append(e.clues, clue{around(s), int(f.at(s).lacks)})
	}
}

// list adds the layouts that begin with the given mines in the first n cells.
func (e *ending) list(n int, mines grid.Set) {
	for _, c := range e.clues {
		if lacks := c.mines - (mines & c.cells).Len(); lacks < 0 || lacks > (c.cells>>n).Len() {
			return
		}
	}
	if n == len(e.spots) {
		e.layouts = append(e.layouts, mines)
	} else if e.work--; e.work >= 0 {
		e.list(n+1, mines)
		e.list(n+1, mines|1<<n)
	}
}

// wins returns in how many of the layouts the best play wins, with the given cells
// left to open.
func (e *ending) wins(layouts []grid.Set, cells grid.Set) int {
	if len(layouts) == 1 {
		return 1
	}
	some, all, key := grid.Set(0), cells, uint64(0)
	for _, layout := range layouts {
		some, all = some|layout, all&layout
		key = (key ^ key>>29 ^ uint64(layout)) * 0x9e3779b97f4a7c15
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
	if len(layouts) == 2 {
		return 1
	}
	wins, ok := e.known[key]
	if !ok {
		_, wins = e.guess(layouts, cells&^all)
		e.known[key] = wins
	}
	return wins
}

// guess tries the cells from the safest on, for as long as one could do better.
func (e *ending) guess(layouts []grid.Set, cells grid.Set) (best grid.Cell, wins int) {
	var mined [64]int32
	for _, layout := range layouts {
		for cell := range (layout & cells).All() {
			mined[cell&63]++
		}
	}
	for rest := cells; rest != 0 && e.work >= 0; {
		safest := rest.Nth(0)
		for cell := range rest.All() {
			if mined[cell&63] < mined[safest&63] {
				safest = cell
			}
		}
		if rest &^= safest.Set(); len(layouts)-int(mined[safest]) <= wins {
			break
		}
		if n := e.open(layouts, cells&^safest.Set(), safest, wins); n > wins {
			best, wins = safest, n
		}
	}
	return best, wins
}

// open returns the wins after opening a cell, or any fewer if they cannot exceed toBeat.
func (e *ending) open(layouts []grid.Set, cells grid.Set, cell grid.Cell, toBeat int) int {
	var sizes, ends [9]int
	around, hope := e.around[cell], 0
	for _, layout := range layouts {
		if !layout.Has(cell) {
			sizes[(layout&around).Len()]++
		}
	}
	for shows, size := range sizes {
		ends[shows], hope = hope, hope+size
	}
	e.work -= len(layouts)
	base := len(e.layouts)
	e.layouts = slices.Grow(e.layouts, hope)[:base+hope]
	sorted := e.layouts[base:]
	for _, layout := range layouts {
		if shows := (layout & around).Len(); !layout.Has(cell) {
			sorted[ends[shows]] = layout
			ends[shows]++
		}
	}
	for shows, size := range sizes {
		if size > 1 && hope > toBeat {
			hope -= size - e.wins(sorted[ends[shows]-size:ends[shows]], cells)
		}
	}
	e.layouts = e.layouts[:base]
	return hope
}
