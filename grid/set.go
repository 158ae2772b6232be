package grid

import "iter"

// A Cell is the number of a place on a board. A [Graph] numbers its points as they
// are added, and [Square] numbers those of a board of up to 8×8.
type Cell int

// Square returns the cell at p on the 8×8 board, counting row by row. It panics if
// p is outside.
func Square(p Point) Cell { return Cell(Size{8, 8}.Index(p)) }

// Point is the inverse of [Square]. For a cell of a graph, use [Graph.Point].
func (c Cell) Point() Point { return Point{int(c % 8), int(c / 8)} }

// Set returns the set of c alone. It panics unless c is from 0 to 63.
func (c Cell) Set() Set { return Set(singles[c]) }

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
func (s Set) Has(c Cell) bool { return Bits(s).Has(int(c)) }

// Len returns the number of members.
func (s Set) Len() int { return Bits(s).Len() }

// All yields the members in order.
func (s Set) All() iter.Seq[Cell] { return members[Cell](Bits(s)) }

// Nth returns the n-th member, counting from zero, in constant time.
// It panics unless 0 ≤ n < Len.
func (s Set) Nth(n int) Cell { return Cell(Bits(s).Nth(n)) }

// Pick returns a member, each as likely as another if seed is uniformly random.
// It panics if s is empty.
func (s Set) Pick(seed uint64) Cell { return Cell(Bits(s).Pick(seed)) }

const (
	firstColumn = lowBits
	lastColumn  = highBits
)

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
