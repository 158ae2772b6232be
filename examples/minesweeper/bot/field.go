package bot

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/gridgame/gridgame/grid"
)

// A field is what is known of a board. It takes no notice of flags.
type field struct {
	size  grid.Size
	cells grid.Grid[cell] // with a margin, so that no step needs a check
	steps [8]spot         // as in grid.Around

	unknown, mines int    // the cells not yet settled, and the mines among them
	safe           []spot // cells proven safe; some may have been opened since
	rim            []spot // numbers next to unknown cells; some may no longer be
	singles, pairs []spot // numbers to look at again, alone and with their neighbours
	broken         bool   // no layout fits
}

// margin is as far as two numbers can be apart and share a cell.
const margin = 2

// A spot is an index into a field's cells.
type spot int32

type cell struct {
	state  state
	around uint8 // the unknown neighbours, a bit for each step
	// lacks is the cell's number, once it has one, less the known mines around it.
	lacks  int8
	queued uint8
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

func (c cell) room() int { return bits.OnesCount8(c.around) }

// opposite returns the bit of cell.around that looks back along step i.
func opposite(i int) uint8 { return 0x80 >> (i & 7) }

// reset forgets everything.
func (f *field) reset(size grid.Size, mines int) {
	padded := grid.Size{W: size.W + 2*margin, H: size.H + 2*margin}
	*f = field{
		size: size, cells: grid.Grid[cell]{Size: padded, Values: zeroed(f.cells.Values, padded.Area())},
		unknown: size.Area(), mines: mines,
		safe: f.safe[:0], rim: f.rim[:0], singles: f.singles[:0], pairs: f.pairs[:0],
	}
	for i, step := range grid.Around {
		f.steps[i] = f.step(step)
	}
	for y := range size.H {
		row := f.row(y)
		if 1 < y && y < size.H-1 {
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
	f.safe, f.rim = append(old.safe[:0], src.safe...), append(old.rim[:0], src.rim...)
	f.singles, f.pairs = append(old.singles[:0], src.singles...), append(old.pairs[:0], src.pairs...)
}

func (f *field) row(y int) []cell        { return f.cells.Values[f.spot(grid.Pt(0, y)):][:f.size.W] }
func (f *field) at(s spot) *cell         { return &f.cells.Values[s] }
func (f *field) step(by grid.Point) spot { return spot(by.Y*f.cells.W + by.X) }
func (f *field) spot(p grid.Point) spot  { return f.step(p.Add(grid.Pt(margin, margin))) }
func (f *field) point(s spot) grid.Point { return f.cells.Point(int(s)).Sub(grid.Pt(margin, margin)) }

// neighbours yields those of the cells around s that are in a mask such as cell.around.
func (f *field) neighbours(s spot, mask uint8) iter.Seq[spot] {
	return func(yield func(spot) bool) {
		for rest := mask; rest != 0 && yield(s+f.steps[bits.TrailingZeros8(rest)&7]); {
			rest &= rest - 1
		}
	}
}

// unknowns yields the cells that are not yet settled.
func (f *field) unknowns() iter.Seq[spot] {
	return func(yield func(spot) bool) {
		for s, c := range f.cells.Values {
			if c.state == unknown && !yield(spot(s)) {
				return
			}
		}
	}
}

// settle records what an unknown cell is.
func (f *field) settle(s spot, is state) {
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
		c.lacks -= mines
		if c.state == number && c.queued&inSingles == 0 {
			f.review(s + step)
		}
	}
}

// reveal records the number that a cell shows.
func (f *field) reveal(s spot, shows int) {
	c := f.at(s)
	if c.state == unknown {
		f.settle(s, number)
	}
	c.state = number
	if c.lacks += int8(shows); c.lacks > 0 {
		f.rim = append(f.rim, s)
	}
	f.review(s)
}

// review has a number looked at again.
func (f *field) review(s spot) {
	f.at(s).queued |= inSingles
	f.singles = append(f.singles, s)
}

// nextSafe returns a cell that is proven safe and is yet to be opened.
func (f *field) nextSafe() (spot, bool) {
	for ; len(f.safe) > 0; pop(&f.safe) {
		if s := f.safe[len(f.safe)-1]; f.at(s).state == safe {
			return s, true
		}
	}
	return 0, false
}

// trimRim drops the numbers that have no more to tell.
func (f *field) trimRim() {
	f.rim = slices.DeleteFunc(f.rim, func(s spot) bool { return f.at(s).around == 0 })
}

func pop(stack *[]spot) spot {
	top := (*stack)[len(*stack)-1]
	*stack = (*stack)[:len(*stack)-1]
	return top
}
