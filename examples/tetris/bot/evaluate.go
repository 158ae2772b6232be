package bot

import (
	"github.com/gridgame/gridgame/examples/tetris/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
)

// weights say what each feature of a placement is worth.
type weights struct {
	landingHeight     int // the height of the piece's middle, in half rows
	erodedCells       int // the rows cleared, times the piece's cells in them
	rowTransitions    int // transitions between filled and empty, along the rows
	columnTransitions int // and up the columns
	holes             int // empty cells under a filled one
	wells             int // cumulative wells: empty cells between filled ones, counting 1+2+3… downwards

	// Dellacherie does without these.
	holeDepth     int // filled cells above a hole
	rowsWithHoles int
	diversity     int // pattern diversity: different steps of up to two rows between neighbouring columns
}

// The published weights: Dellacherie's doubled, and those of DT-10, by Gabillon,
// Ghavamzadeh and Scherrer, in hundredths.
var (
	dellacherie = newEvaluator(weights{landingHeight: -1, erodedCells: 2, rowTransitions: -2, columnTransitions: -2, holes: -8, wells: -2})
	dt10        = newEvaluator(weights{
		landingHeight: -109, erodedCells: 242, rowTransitions: -217, columnTransitions: -331, holes: 95, wells: -222,
		holeDepth: -81, rowsWithHoles: -965, diversity: 127,
	})
)

// overflow is the score of a placement that loses.
const overflow = -1 << 20

// lowRows is the height up to which a column's features come from lookup tables.
const lowRows = 12

// A evaluator scores placements. It never changes, so strategies share one.
type evaluator struct {
	weights
	// Lookup tables, each indexed by a set of rows.
	columns     [1 << lowRows]int32 // by a column's filled cells
	transitions [1 << lowRows]int32 // by the rows in which two neighbouring columns differ
	wellCells   [1 << lowRows]int32 // by a column's well cells
}

func newEvaluator(w weights) *evaluator {
	e := &evaluator{weights: w}
	for rows := range grid.Bits(len(e.columns)) {
		e.columns[rows] = int32(w.column(rows))
		e.transitions[rows] = int32(w.rowTransitions * rows.Len())
		e.wellCells[rows] = int32(w.cumulativeWells(rows))
	}
	return e
}

// score judges a placement by where it lands, and by the field that it leaves.
func (e *evaluator) score(w *rules.Well, m rules.Placement) int {
	kind, _ := w.Piece()
	shape := kind.Rotor().Shape(m.Facing)
	stack := *w.Stack()
	score := e.land(&stack, shape, m.At)
	if m.At.Y+shape.Size().H > w.Size().H && stack.Height() > w.Size().H {
		return overflow
	}
	if e.rowsWithHoles != 0 || e.diversity != 0 {
		score += e.wholeField(&stack)
	}
	return score + e.field(&stack)
}

// land puts a shape in the stack, and scores its landing height and eroded cells.
func (w *weights) land(stack *grid.Stack, shape *piece.Shape, at grid.Point) int {
	shape.Place(stack, at)
	score := w.landingHeight * (2*at.Y + shape.Size().H - 1)
	if full := stack.FullRows(); full != 0 {
		stack.Remove(full)
		for p := range shape.Cells(at) {
			if full.Has(p.Y) {
				score += w.erodedCells * full.Len()
			}
		}
	}
	return score
}

// field is like computeField, but uses the lookup tables if the stack is low enough.
func (e *evaluator) field(stack *grid.Stack) int {
	const low = 1<<lowRows - 1
	var score int32
	var used grid.Bits     // the rows that have a block
	var gaps grid.Bits     // the empty cells of the column left, where the one before it is filled
	left := grid.Bits(low) // the wall
	for _, here := range stack.Columns() {
		used |= here
		here &= low
		transitions := left ^ here
		score += e.columns[here] + e.transitions[transitions&low] + e.wellCells[gaps&here]
		gaps = transitions & left
		left = here
	}
	score += e.transitions[^left&low] + e.wellCells[gaps&low] // against the right wall
	if used > low {
		return e.computeField(stack)
	}
	return int(score) - 2*lowRows*e.rowTransitions
}

// computeField scores the features that add up column by column. The two transitions that
// even an empty row has, at the walls, do not count.
func (w *weights) computeField(stack *grid.Stack) int {
	left := stack.Column(-1)
	here := stack.Column(0)
	score := w.rowTransitions * (left ^ here).Len()
	for x := range stack.Width() {
		right := stack.Column(x + 1)
		score += w.column(here) + w.rowTransitions*(here^right).Len() + w.cumulativeWells(left&right&^here)
		left = here
		here = right
	}
	return score - 2*grid.MaxStackHeight*w.rowTransitions
}

// column scores one column's transitions, holes and hole depth. The floor counts as filled.
func (w *weights) column(filled grid.Bits) int {
	holes := grid.Below(filled.End()) &^ filled
	covering := filled &^ (holes&-holes - 1) // all above the lowest hole
	return w.columnTransitions*(filled^(filled<<1|1)).Len() + w.holes*holes.Len() + w.holeDepth*covering.Len()
}

// cumulativeWells scores a column's well cells. Each round drops the top cell of every run, so
// a well n deep counts n + (n-1) + … + 1.
func (w *weights) cumulativeWells(rows grid.Bits) (score int) {
	for ; rows != 0; rows &= rows >> 1 {
		score += w.wells * rows.Len()
	}
	return score
}

// wholeField scores the rows with holes and the pattern diversity, which do not add up
// column by column.
func (w *weights) wholeField(stack *grid.Stack) int {
	const maxStep = 2
	var holed grid.Bits
	var steps grid.Bits    // a bit for each step from -maxStep up; larger ones fall outside the mask
	before := -maxStep - 1 // too far down for the first column to make a step
	for x := range stack.Width() {
		height := stack.Column(x).End()
		holed |= grid.Below(height) &^ stack.Column(x)
		steps |= grid.Bit((height - before + maxStep) & 63)
		before = height
	}
	return w.rowsWithHoles*holed.Len() + w.diversity*(steps&grid.Below(2*maxStep+1)).Len()
}
