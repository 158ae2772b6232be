package grid

import (
	"iter"
	"math/bits"
)

// A Cell numbers a place: a point of a [Graph], or a square of the 8×8 board,
// row by row.
type Cell int

// Square returns the cell at p on the 8×8 board. It panics if p is outside.
func Square(p Point) Cell { return Cell(Size{8, 8}.Index(p)) }

// Point is the inverse of [Square].
func (c Cell) Point() Point { return Point{int(c % 8), int(c / 8)} }

// Set returns the set of c alone. It panics unless c is from 0 to 63.
func (c Cell) Set() Set { return singles[c] }

var singles = func() (sets [64]Set) {
	for c := range sets {
		sets[c] = 1 << c
	}
	return sets
}()

// A Set holds cells 0 to 63, one bit each, so |, & and &^ are union,
// intersection and difference. The methods that speak of directions take the
// cells as squares of the 8×8 board; a smaller board is a corner of it.
type Set uint64

// SetOf returns the set of the given squares.
func SetOf(points ...Point) (s Set) {
	for _, p := range points {
		s |= Square(p).Set()
	}
	return s
}

// Set returns all the squares of a board. It panics if that exceeds 8×8.
func (s Size) Set() (all Set) {
	for p := range s.Points() {
		all |= Square(p).Set()
	}
	return all
}

// Has reports whether c is a member.
func (s Set) Has(c Cell) bool { return s>>uint(c)&1 != 0 }

// Len returns the number of members.
func (s Set) Len() int { return bits.OnesCount64(uint64(s)) }

// All yields the members in order.
func (s Set) All() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for rest := s; rest != 0 && yield(Cell(bits.TrailingZeros64(uint64(rest)))); {
			rest &= rest - 1
		}
	}
}

// Nth returns the n-th member, counting from zero, in constant time.
// It panics unless 0 ≤ n < Len.
func (s Set) Nth(n int) Cell {
	counts := s.runningCounts()
	if uint64(n) >= counts>>56 {
		panic("grid: Set.Nth out of range")
	}
	return s.nth(uint64(n), counts)
}

// Pick returns a member, each as likely as another if seed is uniformly random.
// It panics if s is empty.
func (s Set) Pick(seed uint64) Cell {
	if s == 0 {
		panic("grid: Pick from an empty Set")
	}
	n, _ := bits.Mul64(seed, uint64(s.Len()))
	return s.nth(n, s.runningCounts())
}

const (
	firstColumn = 0x0101010101010101
	lastColumn  = firstColumn << 7
)

// runningCounts returns in byte y the number of members in rows 0 to y.
func (s Set) runningCounts() uint64 {
	s -= s >> 1 & 0x5555555555555555
	s = s&0x3333333333333333 + s>>2&0x3333333333333333
	return uint64((s + s>>4) & 0x0f0f0f0f0f0f0f0f * firstColumn)
}

// nth compares n with all eight counts at once to find the member's row.
func (s Set) nth(n, counts uint64) Cell {
	beyond := (counts + (127-n)*firstColumn) & lastColumn
	row := uint64(bits.TrailingZeros64(beyond)) & 56
	return Cell(row) + Cell(nthInRow[uint8(s>>row)][(n-counts<<8>>row)&7])
}

var nthInRow = func() (table [256][8]uint8) {
	for row := range table {
		n := 0
		for c := range Set(row).All() {
			table[row][n] = uint8(c)
			n++
		}
	}
	return table
}()

// Shift moves every member by step. Those that leave the board are dropped.
func (s Set) Shift(step Point) Set {
	if step.X >= 0 {
		s = s & (0xff >> step.X * firstColumn) << step.X
	} else {
		s = s >> -step.X & (0xff >> -step.X * firstColumn)
	}
	if step.Y >= 0 {
		return s << (8 * step.Y)
	}
	return s >> (8 * -step.Y)
}

// Grow returns s together with every square that touches it, corners included.
func (s Set) Grow() Set {
	s |= s&^lastColumn<<1 | s&^firstColumn>>1
	return s | s<<8 | s>>8
}

// Runs returns the members that stand in a line of n or more, on any axis.
func (s Set) Runs(n int) (members Set) {
	for axis := range Axes {
		ends := s
		for i := 1; i < n && ends != 0; i++ {
			ends &= ends.Shift(axis.Step())
		}
		for i := 0; i < n && ends != 0; i++ {
			members |= ends.Shift(axis.Step().Mul(-i))
		}
	}
	return members
}
