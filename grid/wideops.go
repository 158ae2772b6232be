package grid

import "math/bits"

// This file holds what a WideSet does as a whole. These methods take and return
// values, so that calls can be chained and never change their operands.

// WideSet returns all the points of a board. It panics if a side exceeds [MaxWide].
func (s Size) WideSet() (all WideSet) {
	for p := range s.Points() {
		all.Toggle(p)
	}
	return all
}

// Len returns the number of members.
func (s WideSet) Len() (n int) {
	for y := range MaxWide {
		n += s.Row(y).Len()
	}
	return n
}

// Empty reports whether there are no members.
func (s WideSet) Empty() bool { return s.lines[Row] == [32]uint32{} }

// Union returns the points that are in s, in t or in both.
func (s WideSet) Union(t WideSet) WideSet {
	s.combine(&t, func(a, b uint32) uint32 { return a | b })
	return s
}

// Intersection returns the points that are in both s and t.
func (s WideSet) Intersection(t WideSet) WideSet {
	s.combine(&t, func(a, b uint32) uint32 { return a & b })
	return s
}

// Difference returns the points that are in s but not in t.
func (s WideSet) Difference(t WideSet) WideSet {
	s.combine(&t, func(a, b uint32) uint32 { return a &^ b })
	return s
}

// combine is small enough to be inlined, and op with it.
func (s *WideSet) combine(t *WideSet, op func(a, b uint32) uint32) {
	for axis := range Axes {
		for i, line := range &t.lines[axis] {
			s.lines[axis][i] = op(s.lines[axis][i], line)
		}
	}
}

// Shift moves every member by step. Those that leave the board of side [MaxWide]
// are dropped; for a smaller board, intersect the result with [Size.WideSet].
func (s WideSet) Shift(step Point) (shifted WideSet) {
	staying := slide(wideRow, -step.X)
	for y := range MaxWide {
		leaving := s.Row(y)
		if uint(y+step.Y) < MaxWide {
			leaving &^= staying
		}
		s.toggleRow(y, leaving)
	}
	for axis := range Axes {
		across, along := locate(step, axis)
		for i, line := range &s.lines[axis] {
			shifted.lines[axis][(i+across)&31] = bits.RotateLeft32(line, along)
		}
	}
	return shifted
}

// Grow returns s together with every point that is one of the steps away from a
// member. Like [WideSet.Shift], it stops only at the edges of the largest board.
func (s WideSet) Grow(steps []Point) WideSet {
	grown := s
	for y := range MaxWide {
		row := s.Row(y)
		if row == 0 {
			continue
		}
		for _, step := range steps {
			if to := y + step.Y; uint(to) < MaxWide {
				grown.toggleRow(to, slide(row, step.X)&^grown.Row(to))
			}
		}
	}
	return grown
}

// Flood returns the members that can be reached from start by the steps without
// leaving s, in time that grows with their number. There are none unless start is
// a member.
func (s WideSet) Flood(start Point, steps []Point) (group WideSet) {
	if !s.Has(start) {
		return group
	}
	group.Toggle(start)
	for pending := Bit(start.Y); pending != 0; { // the rows that have gained members
		y := pending.End() - 1
		pending &= Below(y)
		for _, step := range steps {
			to := y + step.Y
			if uint(to) >= MaxWide {
				continue
			}
			if gained := slide(group.Row(y), step.X) & s.Row(to) &^ group.Row(to); gained != 0 {
				group.toggleRow(to, gained)
				pending |= Bit(to)
			}
		}
	}
	return group
}

func (s *WideSet) toggleRow(y int, columns Bits) {
	for x := range columns.All() {
		s.Toggle(Point{x, y})
	}
}

// wideRow holds all the columns.
const wideRow Bits = 1<<MaxWide - 1

// slide moves the members of a row by dx columns, and drops those that leave it.
func slide(row Bits, dx int) Bits {
	if dx < 0 {
		return row >> uint(-dx)
	}
	return row << dx & wideRow
}
