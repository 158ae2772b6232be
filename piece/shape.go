package piece

import (
	"iter"
	"slices"

	"github.com/gridgame/gridgame/grid"
)

// A Shape is a piece of several cells, facing one way. Its place in a
// [grid.Stack] is that of the lower left corner of its bounds.
type Shape struct {
	size    grid.Size
	cells   []grid.Point
	columns []shapeColumn
}

type shapeColumn struct {
	rows   grid.Bits
	bottom int
}

// newShape also returns the corner of the cells' bounds.
func newShape(cells []grid.Point) (s Shape, corner grid.Point) {
	corner = cells[0]
	for _, p := range cells {
		corner = grid.Pt(min(corner.X, p.X), min(corner.Y, p.Y))
	}
	for _, p := range cells {
		p = p.Sub(corner)
		s.cells = append(s.cells, p)
		s.size = grid.Size{W: max(s.size.W, p.X+1), H: max(s.size.H, p.Y+1)}
	}
	s.columns = slices.Repeat([]shapeColumn{{bottom: grid.MaxStackHeight}}, s.size.W)
	for _, p := range s.cells {
		column := &s.columns[p.X]
		column.rows = column.rows | grid.Bit(p.Y)
		column.bottom = min(column.bottom, p.Y)
	}
	return s, corner
}

// Size returns the size of the shape's bounds.
func (s *Shape) Size() grid.Size { return s.size }

// Cells yields the points that the shape covers at a place.
func (s *Shape) Cells(at grid.Point) iter.Seq[grid.Point] {
	return func(yield func(grid.Point) bool) {
		for _, p := range s.cells {
			if !yield(at.Add(p)) {
				return
			}
		}
	}
}

// Fits reports whether the shape is clear of the walls, the floor, the top and
// every filled cell.
func (s *Shape) Fits(stack *grid.Stack, at grid.Point) bool {
	return s.room(stack, at.X).Has(at.Y)
}

// room returns every row at which the shape fits with its left edge in column x.
func (s *Shape) room(stack *grid.Stack, x int) grid.Bits {
	rows := grid.Below(grid.MaxStackHeight - s.size.H + 1)
	for _, p := range s.cells {
		rows &^= stack.Column(x+p.X) >> (p.Y & 63)
	}
	return rows
}

// Fall returns where the shape comes to rest from a place where it fits.
func (s *Shape) Fall(stack *grid.Stack, from grid.Point) grid.Point {
	return grid.Pt(from.X, (grid.Below(from.Y) &^ s.room(stack, from.X)).End())
}

// Place fills the cells that the shape covers at a place where it fits.
func (s *Shape) Place(stack *grid.Stack, at grid.Point) {
	for dx, column := range s.columns {
		stack.Fill(at.X+dx, column.rows<<(at.Y&63))
	}
}

// A Spin is a quarter turn.
type Spin int

// The spins, as they look when rows count upwards.
const (
	Clockwise     Spin = 1
	Anticlockwise Spin = 3
)

// A Pose is how a [Rotor] lies: the clockwise quarter turns that it has made, from
// 0 to 3, and the place of the shape that it then has.
type Pose struct {
	Facing int
	At     grid.Point
}

// Kicks are the steps to try, in order, when a clockwise turn from each facing is
// blocked. The turn back tries the same steps reversed in direction.
type Kicks [4][]grid.Point

// A Rotor is a piece that turns inside a square box. It never changes, so
// positions may share one.
type Rotor struct {
	shapes   [4]Shape
	steps    [4][4][]grid.Point // from one facing's place to another's, in the order to try
	distinct int                // how many facings look different
}

// NewRotor returns the piece that covers cells of a box of the given side when it
// has not turned. It panics unless there are cells, all in a box of at most 8×8.
func NewRotor(side int, kicks Kicks, cells ...grid.Point) *Rotor {
	box := grid.Size{W: side, H: side}
	if len(cells) == 0 || grid.SetOf(cells...)&^box.Set() != 0 {
		panic("piece: a Rotor needs cells inside its box")
	}
	r := &Rotor{distinct: 4}
	cells = slices.Clone(cells)
	var corners [4]grid.Point
	for facing := range r.shapes {
		r.shapes[facing], corners[facing] = newShape(cells)
		if facing > 0 && slices.Equal(r.shapes[facing].columns, r.shapes[0].columns) {
			r.distinct = min(r.distinct, facing)
		}
		for i, p := range cells {
			cells[i] = grid.Pt(p.Y, side-1-p.X)
		}
	}
	for from := range r.shapes {
		to := (from + 1) % 4
		for _, kick := range append([]grid.Point{{}}, kicks[from]...) {
			step := corners[to].Sub(corners[from]).Add(kick)
			r.steps[from][to] = append(r.steps[from][to], step)
			r.steps[to][from] = append(r.steps[to][from], step.Mul(-1))
		}
	}
	return r
}

// Shape returns the piece's shape at a facing. Facings that look alike share one.
func (r *Rotor) Shape(facing int) *Shape { return &r.shapes[facing&(r.distinct-1)] }

// Turn returns the pose after a spin, with the first kick that makes it fit. If
// none does, it returns the pose as it was, and false.
func (r *Rotor) Turn(stack *grid.Stack, from Pose, spin Spin) (Pose, bool) {
	to := (from.Facing + int(spin)) % 4
	for _, step := range r.steps[from.Facing][to] {
		if at := from.At.Add(step); r.shapes[to].Fits(stack, at) {
			return Pose{to, at}, true
		}
	}
	return from, false
}

// A Reach says how a piece may travel before it comes to rest.
type Reach int

// The reaches.
const (
	Free     Reach = iota // it slides, turns and sinks in any order
	Heavy                 // it falls all the way after every slide and turn
	Straight              // it drops from above the stack, in any column and facing
)

// Rests yields each pose in which the piece can come to rest, from one in which it
// fits. Of poses that cover the same cells it yields that of the lowest facing.
func (r *Rotor) Rests(stack *grid.Stack, from Pose, reach Reach) iter.Seq[Pose] {
	return func(yield func(Pose) bool) {
		if reach == Straight {
			r.drop(stack, yield)
			return
		}
		var rests places
		r.roam(stack, from, reach, &rests)
		for facing := range r.distinct {
			for x, rows := range rests[facing][:stack.Width()] {
				for y := range rows.All() {
					if !yield(Pose{facing, grid.Pt(x, y)}) {
						return
					}
				}
			}
		}
	}
}

func (r *Rotor) drop(stack *grid.Stack, yield func(Pose) bool) {
	var heights [grid.MaxStackWidth]int
	for x, column := range stack.Columns() {
		heights[x] = column.End()
	}
	for facing := range r.distinct {
		shape := &r.shapes[facing]
		var landings [grid.MaxStackWidth]int
		rows := landings[:max(0, stack.Width()-shape.size.W+1)]
		for dx, column := range shape.columns {
			for x, height := range heights[dx:][:len(rows)] {
				rows[x] = max(rows[x], height-column.bottom)
			}
		}
		for x, y := range rows {
			if y+shape.size.H <= grid.MaxStackHeight && !yield(Pose{facing, grid.Pt(x, y)}) {
				return
			}
		}
	}
}

// places holds a set of rows for each facing and column.
type places [4][grid.MaxStackWidth]grid.Bits

// roam floods the poses, all the rows of a column at once.
func (r *Rotor) roam(stack *grid.Stack, from Pose, reach Reach, rests *places) {
	var room, seen, fresh places
	for facing := range room {
		for x := range stack.Width() {
			room[facing][x] = r.shapes[facing].room(stack, x)
		}
	}
	var waiting grid.Bits // the facings and columns that have fresh rows
	// enter notes the rows at which the piece fits, and returns the others.
	enter := func(facing, x int, rows grid.Bits) (blocked grid.Bits) {
		if uint(x) >= grid.MaxStackWidth {
			return rows
		}
		if arrived := rows & room[facing][x] &^ seen[facing][x]; arrived != 0 {
			fresh[facing][x] |= arrived
			waiting |= grid.Bit(facing*grid.MaxStackWidth + x)
		}
		return rows &^ room[facing][x]
	}
	enter(from.Facing, from.At.X, grid.Bit(from.At.Y))
	for waiting != 0 {
		next := waiting.End() - 1
		waiting &= grid.Below(next)
		facing := next / grid.MaxStackWidth
		x := next % grid.MaxStackWidth
		rows := sink(fresh[facing][x], room[facing][x]) &^ seen[facing][x]
		seen[facing][x] |= rows
		resting := rows &^ (room[facing][x] << 1)
		rests[facing&(r.distinct-1)][x] |= resting
		if reach == Heavy {
			rows = resting
		}
		enter(facing, x-1, rows)
		enter(facing, x+1, rows)
		for _, spin := range [...]Spin{Clockwise, Anticlockwise} {
			const margin = 16 // keeps the rows that a step takes below the floor
			to := (facing + int(spin)) % 4
			blocked := rows
			for _, step := range r.steps[facing][to] {
				moved := blocked << ((margin + step.Y) & 63)
				moved = enter(to, x+step.X, moved>>margin)<<margin | moved&grid.Below(margin)
				blocked = moved >> ((margin + step.Y) & 63)
				if blocked == 0 {
					break
				}
			}
		}
	}
}

// sink adds to rows all those that lie below one of them, in unbroken room.
func sink(rows, room grid.Bits) grid.Bits {
	for distance := 1; distance < grid.MaxStackHeight; distance *= 2 {
		rows |= rows >> distance & room
		room &= room >> distance
	}
	return rows
}
