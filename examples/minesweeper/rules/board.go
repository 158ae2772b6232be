package rules

import (
	"iter"

	"github.com/gridgame/gridgame/grid"
)

// A Board is where the mines are, and the cell that is opened first. It never changes.
type Board struct {
	cells grid.Grid[Cell]
	mines int
	start grid.Point
}

// NewBoard returns the board with mines at distinct cells, numbered as by
// [grid.Size.Index].
func NewBoard(size grid.Size, start grid.Point, mines iter.Seq[int]) *Board {
	b := &Board{cells: grid.New[Cell](size), start: start}
	for i := range mines {
		b.cells.Values[i] = Mine
		b.mines++
		for q := range size.Neighbours(size.Point(i), grid.Around) {
			b.cells.Set(q, min(b.cells.At(q)+1, Mine)) // a mine stays one, as Mine is above every number
		}
	}
	return b
}

// At returns what a cell shows once it is open.
func (b *Board) At(p grid.Point) Cell { return b.cells.At(p) }

// Position returns a game on the board, with the first cell open.
func (b *Board) Position() *Position {
	p := newPosition(b.cells.Size, b.mines, Given)
	p.hidden = b
	p.Play(Move{At: b.start})
	return p
}

// Clicks returns the board's 3BV: the fewest clicks that clear it without chords.
func (b *Board) Clicks() (clicks int) {
	p := newPosition(b.cells.Size, b.mines, Given)
	p.hidden = b
	seen := p.seen.edit()
	for at := range seen.Points() {
		if b.At(at) == 0 && seen.At(at) == Covered {
			p.open(&seen, at)
			clicks++
		}
	}
	singleCells := b.cells.Area() - b.mines - p.opened // which no zero opens
	return clicks + singleCells
}
