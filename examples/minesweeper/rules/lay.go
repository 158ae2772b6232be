package rules

import (
	"iter"
	"slices"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
)

// lay places the mines, for the first move that opens a cell since the start or a redeal.
func (p *Position) lay(m Move) {
	switch size := p.seen.Size; {
	case m.Layout != "":
		p.hidden, _ = readLayout(size, m.At, m.Layout, false) // CheckMove has read it already
	case p.opened > 0:
		p.hidden = NewBoard(size, m.At, slices.Values(p.sampleLayout()))
	default:
		if p.first == NoGuess {
			p.first = Zero
		}
		p.hidden = NewBoard(size, m.At, p.first.Scatter(size, p.mines, m.At, &p.dice))
	}
}

// Scatter yields the indexes of mines laid at random for a first click.
func (f First) Scatter(size grid.Size, mines int, click grid.Point, dice *piece.Dice) iter.Seq[int] {
	free := f.freeCells(size, click)
	return func(yield func(int) bool) {
		// Choose among the other cells, and then step over the free ones.
		for i := range dice.Choose(mines, size.Area()-len(free)) {
			for _, skipped := range free {
				if i >= skipped {
					i++
				}
			}
			if !yield(i) {
				return
			}
		}
	}
}

// freeCells returns the indexes of the cells that get no mine, in order.
func (f First) freeCells(size grid.Size, click grid.Point) []int {
	free := []int{size.Index(click)}
	if f != Safe {
		for q := range size.Neighbours(click, grid.Around) {
			free = append(free, size.Index(q))
		}
	}
	slices.Sort(free)
	return free
}
