package bot

import (
	"github.com/gridgame/gridgame/examples/tetris/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
)

// weights say what each feature of a placement is worth.
type weights struct {
	landing       int // the height of the piece's middle, in half rows
	eroded        int // the rows cleared, times the piece's cells in them
	rowChanges    int // between filled and empty, along the rows
	columnChanges int // and up the columns
	holes         int // empty cells under a filled one
	wells         int // empty cells between filled ones, counting 1+2+3… down a shaft

	// Dellacherie does without these.
	holeDepth int // filled cells above a hole
	holedRows int
	diversity int // different steps of up to two rows between neighbouring columns
}

// The published weights: Dellacherie's doubled, and those of DT-10, by Gabillon,
// Ghavamzadeh and Scherrer, in hundredths.
var (
	dellacherie = newJudge(weights{landing: -1, eroded: 2, rowChanges: -2, columnChanges: -2, holes: -8, wells: -2})
	dt10        = newJudge(weights{
		landing: -109, eroded: 242, rowChanges: -217, columnChanges: -331, holes: 95, wells: -222,
		holeDepth: -81, holedRows: -965, diversity: 127,
	})
)

// overflow is the score of a placement that loses.
const overflow = -1 << 20

// lowRows is the height up to which what a column is worth is looked up.
const lowRows = 12

// A judge scores placements. It never changes, so strategies share one.
type judge struct {
	weights
	columns, changes, shafts [1 << lowRows]int32
}

func newJudge(w weights) *judge {
	j := &judge{weights: w}
	for rows := range grid.Bits(len(j.columns)) {
		j.columns[rows], j.changes[rows], j.shafts[rows] = int32(w.column(rows)), int32(w.rowChanges*rows.Len()), int32(w.shaft(rows))
	}
	return j
}

// score judges a placement by where it lands, and by the field that it leaves.
func (j *judge) score(w *rules.Well, m rules.Placement) int {
	kind, _ := w.Piece()
	shape, stack := kind.Rotor().Shape(m.Facing), *w.Stack()
	score := j.land(&stack, shape, m.At)
	if m.At.Y+shape.Size().H > w.Size().H && stack.Height() > w.Size().H {
		return overflow
	}
	if j.holedRows != 0 || j.diversity != 0 {
		score += j.outline(&stack)
	}
	return score + j.field(&stack)
}

// land puts a shape in the stack, and scores that.
func (w *weights) land(stack *grid.Stack, shape *piece.Shape, at grid.Point) int {
	shape.Place(stack, at)
	score := w.landing * (2*at.Y + shape.Size().H - 1)
	if full := stack.FullRows(); full != 0 {
		stack.Remove(full)
		for p := range shape.Cells(at) {
			if full.Has(p.Y) {
				score += w.eroded * full.Len()
			}
		}
	}
	return score
}

// field is like anyField, and much quicker for a low stack.
func (j *judge) field(stack *grid.Stack) int {
	const low = 1<<lowRows - 1
	var score int32
	var used, gaps grid.Bits // gaps are the empty cells of left that have a filled one before them
	left := grid.Bits(low)
	for _, here := range stack.Columns() {
		used |= here
		here &= low
		changes := left ^ here
		score += j.columns[here] + j.changes[changes&low] + j.shafts[gaps&here]
		gaps, left = changes&left, here
	}
	score += j.changes[^left&low] + j.shafts[gaps&low]
	if used > low {
		return j.anyField(stack)
	}
	return int(score) - 2*lowRows*j.rowChanges
}

// anyField scores the features that add up column by column. The two changes that
// even an empty row has, at the walls, do not count.
func (w *weights) anyField(stack *grid.Stack) int {
	left, here := stack.Column(-1), stack.Column(0)
	score := w.rowChanges * (left ^ here).Len()
	for x := range stack.Width() {
		right := stack.Column(x + 1)
		score += w.column(here) + w.rowChanges*(here^right).Len() + w.shaft(left&right&^here)
		left, here = here, right
	}
	return score - 2*grid.MaxStackHeight*w.rowChanges
}

func (w *weights) column(filled grid.Bits) int {
	holes := grid.Below(filled.End()) &^ filled
	covering := filled &^ (holes&-holes - 1) // all above the lowest hole
	return w.columnChanges*(filled^(filled<<1|1)).Len() + w.holes*holes.Len() + w.holeDepth*covering.Len()
}

func (w *weights) shaft(rows grid.Bits) (score int) {
	for ; rows != 0; rows &= rows >> 1 {
		score += w.wells * rows.Len()
	}
	return score
}

// outline scores the features that take the whole field to tell.
func (w *weights) outline(stack *grid.Stack) int {
	var holed, steps grid.Bits
	before := -3 // too far down to make a step
	for x := range stack.Width() {
		height := stack.Column(x).End()
		holed |= grid.Below(height) &^ stack.Column(x)
		steps |= grid.Bit((height - before + 2) & 63)
		before = height
	}
	return w.holedRows*holed.Len() + w.diversity*(steps&grid.Below(5)).Len()
}
