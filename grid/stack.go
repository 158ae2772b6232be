package grid

import (
	"iter"
	"math/bits"
)

// The most columns and rows of a [Stack].
const (
	MaxStackWidth  = 16
	MaxStackHeight = 32
)

const wall = 1<<MaxStackHeight - 1

// A Stack holds the filled cells of a shaft whose rows count from the floor. It
// keeps a column to a word, so that heights and gaps take no scanning, and whole
// rows can be taken out or pushed in. Assignment copies it.
type Stack struct {
	columns [MaxStackWidth]uint32 // full beyond the width
	width   int
}

// NewStack returns an empty stack. It panics unless width is from 1 to [MaxStackWidth].
func NewStack(width int) Stack {
	if width < 1 || width > MaxStackWidth {
		panic("grid: Stack width out of range")
	}
	s := Stack{width: width}
	for x := width; x < MaxStackWidth; x++ {
		s.columns[x] = wall
	}
	return s
}

// Width returns the number of columns.
func (s *Stack) Width() int { return s.width }

// Column returns the rows that are filled in column x. Beyond the walls, all are.
func (s *Stack) Column(x int) Bits {
	if uint(x) >= MaxStackWidth {
		return wall
	}
	return Bits(s.columns[x])
}

// Columns yields each column between the walls, from the left.
func (s *Stack) Columns() iter.Seq2[int, Bits] {
	return func(yield func(int, Bits) bool) {
		for x, column := range s.columns[:s.width] {
			if !yield(x, Bits(column)) {
				return
			}
		}
	}
}

// Has reports whether p is filled.
func (s *Stack) Has(p Point) bool { return s.Column(p.X).Has(p.Y) }

// Fill fills the given rows of column x. It panics if there is no such column.
func (s *Stack) Fill(x int, rows Bits) { s.columns[:s.width][x] |= uint32(rows) }

// Height returns the number of rows from the floor to the highest filled cell.
func (s *Stack) Height() int {
	var used uint32
	for _, column := range s.columns[:s.width] {
		used |= column
	}
	return bits.Len32(used)
}

// FullRows returns the rows that are filled from wall to wall.
func (s *Stack) FullRows() Bits {
	c := &s.columns // written out, this is much faster than a loop
	return Bits(c[0] & c[1] & c[2] & c[3] & c[4] & c[5] & c[6] & c[7] & c[8] & c[9] & c[10] & c[11] & c[12] & c[13] & c[14] & c[15])
}

// Remove takes rows out, and lets those above them down.
func (s *Stack) Remove(rows Bits) {
	for rest := uint32(rows); rest != 0; rest = rest & (rest - 1) >> 1 {
		below := rest&-rest - 1
		for x, column := range s.columns[:s.width] {
			s.columns[x] = column&below | column>>1&^below
		}
	}
}

// Push lifts every row by one, and puts in a bottom row that is filled in the
// given columns. What leaves the top is dropped.
func (s *Stack) Push(columns Bits) {
	for x, column := range s.columns[:s.width] {
		s.columns[x] = column<<1 | uint32(columns>>x&1)
	}
}
