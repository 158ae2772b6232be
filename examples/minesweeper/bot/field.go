package bot

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/gridgame/gridgame/grid"
)

// A field is what is known of a board. It takes no notice of flags.
//
// An unknown cell is one that is neither open nor deduced. Those next to a number
// make up the frontier, and the others the interior.
type field struct {
	size  grid.Size
	cells grid.Grid[cell] // with a margin, so that no step needs a check
	steps [8]index        // to the neighbours, in the order of grid.Around

	unknown       int     // the cells not yet settled
	mines         int     // among them
	safe          []index // cells proven safe; some may have been opened since
	frontier      []index // the numbers next to unknown cells; some may no longer be
	singles       []index // numbers to look at again, each alone
	pairs         []index // numbers to compare with their neighbours
	contradiction bool    // no layout fits
}

// maxNumber is the highest number that a cell can show.
const maxNumber = 8

// goldenRatio is 2⁶⁴ divided by the golden ratio: the multiplier of Fibonacci hashing.
const goldenRatio = 0x9e3779b97f4a7c15

// margin is as far as two numbers can be apart and share a cell.
const margin = 2

// An index is the place of a cell in a field, margin included.
type index int32

type cell struct {
	state  state
	around uint8 // the unknown neighbours, a bit for each step
	// needed is the cell's number, once it has one, less the known mines around it.
	needed int8
	queued uint8 // inSingles, inPairs or both
}

type state uint8

const (
	blank state = iota // safe and with nothing to tell, as in the margin
	unknown
	safe
	mine
	number
)

// The bits of cell.queued.
const (
	inSingles = 1 << iota
	inPairs
)

// unknownAround returns the number of unknown neighbours.
func (c cell) unknownAround() int { return bits.OnesCount8(c.around) }

// opposite returns the bit of cell.around that looks back along step i: in
// grid.Around, steps i and 7-i are opposite.
func opposite(i int) uint8 { return 0x80 >> (i & 7) }

// reset forgets everything.
func (f *field) reset(size grid.Size, mines int) {
	padded := grid.Size{W: size.W + 2*margin, H: size.H + 2*margin}
	*f = field{
		size: size, cells: grid.Grid[cell]{Size: padded, Values: zeroed(f.cells.Values, padded.Area())},
		unknown: size.Area(), mines: mines,
		safe: f.safe[:0], frontier: f.frontier[:0], singles: f.singles[:0], pairs: f.pairs[:0],
	}
	for i, step := range grid.Around {
		f.steps[i] = f.step(step)
	}
	for y := range size.H {
		row := f.row(y)
		if 1 < y && y < size.H-1 { // all rows but the first and the last are alike
			copy(row, f.row(1))
			continue
		}
		for x := range row {
			row[x].state = unknown
			for i, step := range grid.Around {
				if size.Contains(grid.Pt(x, y).Add(step)) {
					row[x].around |= 1 << i
				}
			}
		}
	}
}

// zeroed returns n zero values, in the memory of old if they fit.
func zeroed[T any](old []T, n int) []T { return append(old[:0], make([]T, n)...) }

func (f *field) copyFrom(src *field) {
	old := *f
	*f = *src
	f.cells.Values = append(old.cells.Values[:0], src.cells.Values...)
	f.safe = append(old.safe[:0], src.safe...)
	f.frontier = append(old.frontier[:0], src.frontier...)
	f.singles = append(old.singles[:0], src.singles...)
	f.pairs = append(old.pairs[:0], src.pairs...)
}

func (f *field) row(y int) []cell         { return f.cells.Values[f.index(grid.Pt(0, y)):][:f.size.W] }
func (f *field) at(s index) *cell         { return &f.cells.Values[s] }
func (f *field) step(by grid.Point) index { return index(by.Y*f.cells.W + by.X) }
func (f *field) index(p grid.Point) index { return f.step(p.Add(grid.Pt(margin, margin))) }
func (f *field) point(s index) grid.Point { return f.cells.Point(int(s)).Sub(grid.Pt(margin, margin)) }

// neighbours yields those of the cells around s that are in a mask such as cell.around.
func (f *field) neighbours(s index, mask uint8) iter.Seq[index] {
	return func(yield func(index) bool) {
		for rest := mask; rest != 0; rest &= rest - 1 {
			if !yield(s + f.steps[bits.TrailingZeros8(rest)&7]) {
				return
			}
		}
	}
}

// unknowns yields the cells that are not yet settled.
func (f *field) unknowns() iter.Seq[index] {
	return func(yield func(index) bool) {
		for s, c := range f.cells.Values {
			if c.state == unknown && !yield(index(s)) {
				return
			}
		}
	}
}

// settle records what an unknown cell is.
func (f *field) settle(s index, is state) {
	f.at(s).state = is
	f.unknown--
	var mines int8
	switch is {
	case mine:
		mines = 1
		f.mines--
	case safe:
		f.safe = append(f.safe, s)
	}
	cells := f.cells.Values
	for i, step := range &f.steps {
		c := &cells[s+step]
		c.around &^= opposite(i)
		c.needed -= mines
		if c.state == number && c.queued&inSingles == 0 {
			f.enqueue(s + step)
		}
	}
}

// reveal records the number that a cell shows.
func (f *field) reveal(s index, shows int) {
	c := f.at(s)
	if c.state == unknown {
		f.settle(s, number)
	}
	c.state = number
	c.needed += int8(shows)
	if c.needed > 0 {
		f.frontier = append(f.frontier, s)
	}
	f.enqueue(s)
}

// enqueue queues a number for deduceSingles.
func (f *field) enqueue(s index) {
	f.at(s).queued |= inSingles
	f.singles = append(f.singles, s)
}

// nextSafe returns a cell that is proven safe and is yet to be opened.
func (f *field) nextSafe() (index, bool) {
	for len(f.safe) > 0 {
		if s := f.safe[len(f.safe)-1]; f.at(s).state == safe {
			return s, true
		}
		pop(&f.safe)
	}
	return 0, false
}

// trimFrontier drops the numbers that have no more to tell.
func (f *field) trimFrontier() {
	f.frontier = slices.DeleteFunc(f.frontier, func(s index) bool { return f.at(s).around == 0 })
}

func pop(stack *[]index) index {
	top := (*stack)[len(*stack)-1]
	*stack = (*stack)[:len(*stack)-1]
	return top
}
