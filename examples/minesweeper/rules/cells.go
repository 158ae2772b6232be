package rules

import (
	"iter"
	"slices"

	"github.com/gridgame/gridgame/grid"
)

// Cells is what the player sees of a board at one moment. It never changes.
//
// It is a persistent array: a shallow tree of pages, updated by path copying. A move
// copies only the pages that it changes, so copying a position, or comparing it with
// the one before, costs about the same on a board of any size.
type Cells struct {
	grid.Size
	blocks []*block
}

// These sizes keep each of the tree's three levels under a kilobyte on the largest board.
const (
	pageCells  = 128
	blockPages = 64
	blockCells = blockPages * pageCells
)

type (
	page  [pageCells]Cell
	block [blockPages]*page // nil past the end of the board
)

// locate returns the path through the tree to the cell with an index.
func locate(index int) (block, page, offset uint) {
	i := uint(index)
	return i / blockCells, i / pageCells % blockPages, i % pageCells
}

func allCovered(size grid.Size) Cells {
	covered := page(slices.Repeat([]Cell{Covered}, pageCells))
	c := Cells{Size: size}
	for i := 0; i < size.Area(); i += pageCells {
		b, p, _ := locate(i)
		if p == 0 {
			c.blocks = append(c.blocks, new(block))
		}
		c.blocks[b][p] = new(covered)
	}
	return c
}

// At returns what a cell shows. It panics if at is off the board.
func (c Cells) At(at grid.Point) Cell { return c.at(c.Index(at)) }

func (c *Cells) at(index int) Cell {
	b, p, offset := locate(index)
	return c.blocks[b][p][offset]
}

// Diff yields, row by row, the cells that differ from those of old, which must have
// the same size. It skips the pages that the two share.
func (c Cells) Diff(old Cells) iter.Seq[grid.Point] {
	return func(yield func(grid.Point) bool) {
		for b, block := range c.blocks {
			oldBlock := old.blocks[b]
			if block == oldBlock {
				continue
			}
			for p := 0; p < blockPages && block[p] != nil; p++ {
				if block[p] == oldBlock[p] {
					continue
				}
				for offset := range block[p].diff(oldBlock[p]) {
					if !yield(c.Point(b*blockCells + p*pageCells + offset)) {
						return
					}
				}
			}
		}
	}
}

// diff yields the offsets at which two pages differ.
func (p *page) diff(old *page) iter.Seq[int] {
	const wordCells = 8
	type word = [wordCells]Cell // compared in one instruction
	return func(yield func(int) bool) {
		for from := 0; from < pageCells; from += wordCells {
			if word(p[from:]) == word(old[from:]) {
				continue
			}
			for i := from; i < from+wordCells; i++ {
				if p[i] != old[i] && !yield(i) {
					return
				}
			}
		}
	}
}

// A draft is the next version of some Cells, while a move is being made.
type draft struct {
	Cells
	original []*block
}

func (c Cells) edit() draft {
	return draft{Cells: Cells{c.Size, slices.Clone(c.blocks)}, original: c.blocks}
}

// set changes a cell, first copying whatever on its path is still the original's.
func (d *draft) set(index int, cell Cell) {
	b, p, offset := locate(index)
	original := d.original[b]
	if d.blocks[b][p] == original[p] {
		if d.blocks[b] == original {
			d.blocks[b] = new(*original)
		}
		d.blocks[b][p] = new(*original[p])
	}
	d.blocks[b][p][offset] = cell
}
