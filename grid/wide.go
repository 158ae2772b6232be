package grid

import (
	"iter"
	"math/bits"
)

// MaxWide is the longest side of a board that a [WideSet] can hold.
const MaxWide = 31

// A WideSet holds points of a board of up to [MaxWide] a side. It keeps them
// once for each axis, so that the line through a point is a single word. The
// zero value is empty, and assignment copies it. Methods panic on a point
// outside that board.
type WideSet struct {
	// Diagonals wrap round, two to a word. The unused last row keeps them apart.
	lines [Axes][32]uint32
}

// Has reports whether p is a member.
func (s *WideSet) Has(p Point) bool {
	checkWide(p)
	return s.lines[Row][p.Y]>>(p.X&31)&1 != 0
}

// Add makes p a member.
func (s *WideSet) Add(p Point) {
	if !s.Has(p) {
		s.Toggle(p)
	}
}

// Remove takes p out, if it is a member.
func (s *WideSet) Remove(p Point) {
	if s.Has(p) {
		s.Toggle(p)
	}
}

// Toggle adds p if it is absent and removes it if it is present.
func (s *WideSet) Toggle(p Point) {
	checkWide(p)
	x, y := uint(p.X), uint(p.Y)
	across, down := uint32(singles[x]), uint32(singles[y])
	s.lines[Row][y] ^= across
	s.lines[Column][x] ^= down
	s.lines[Diagonal][(x-y)%32] ^= across
	s.lines[AntiDiagonal][(x+y)%32] ^= across
}

// checkWide is a bare bounds check, which costs its callers no stack frame.
func checkWide(p Point) {
	var board [MaxWide][MaxWide]struct{}
	_ = board[p.Y][p.X]
}

// Row returns the members in row y as a set of their columns.
func (s *WideSet) Row(y int) Bits { return Bits(s.lines[Row][y]) }

// Column returns the members in column x as a set of their rows.
func (s *WideSet) Column(x int) Bits { return Bits(s.lines[Column][x]) }

// All yields the members, row by row.
func (s *WideSet) All() iter.Seq[Point] {
	return func(yield func(Point) bool) {
		for y := range MaxWide {
			for x := range s.Row(y).All() {
				if !yield(Point{x, y}) {
					return
				}
			}
		}
	}
}

// Window returns the line through p as bits, for looking up patterns: bit
// reach+i tells whether the point i steps along the axis is a member, for i from
// -reach to reach. On a board of side n it is exact for reach up to 32-n.
func (s *WideSet) Window(p Point, axis Axis, reach int) uint32 {
	return bits.RotateLeft32(s.line(p, axis), reach) & (2<<(2*reach&31) - 1)
}

// line returns the line through p, turned so that p is bit zero.
func (s *WideSet) line(p Point, axis Axis) uint32 {
	checkWide(p)
	index, place := locate(p, axis)
	return bits.RotateLeft32(s.lines[axis][index&31], -place)
}

// locate returns which line of an axis holds p, modulo 32, and in which bit.
func locate(p Point, axis Axis) (index, place int) {
	switch axis {
	case Column:
		return p.X, p.Y
	case Diagonal:
		return p.X - p.Y, p.X
	case AntiDiagonal:
		return p.X + p.Y, p.X
	}
	return p.Y, p.X
}

// Run returns the first point and the length of the unbroken line of members
// that p is part of, or would be if it were added.
func (s *WideSet) Run(p Point, axis Axis) (first Point, length int) {
	gaps := ^(s.line(p, axis) | 1)
	behind := bits.LeadingZeros32(gaps)
	return p.Sub(axis.Step().Mul(behind)), behind + bits.TrailingZeros32(gaps)
}

// InRun reports whether p is a member and stands in a line of n or more.
func (s *WideSet) InRun(p Point, n int) bool {
	checkWide(p)
	// Most calls end here: the four lines hold no five in a row anywhere.
	straight := uint64(s.lines[Row][p.Y])<<32 | uint64(s.lines[Column][p.X])
	slanted := uint64(s.lines[Diagonal][(p.X-p.Y)&31])<<32 | uint64(s.lines[AntiDiagonal][(p.X+p.Y)&31])
	return (n < 5 || fives(straight)|fives(slanted) != 0) && s.inRun(p, n)
}

// inRun measures each line.
func (s *WideSet) inRun(p Point, n int) bool {
	for axis := range Axes {
		if _, length := s.Run(p, axis); length >= n {
			return s.Has(p)
		}
	}
	return false
}

func fives(line uint64) uint64 {
	line &= line >> 1
	line &= line >> 2
	return line & (line >> 1)
}
