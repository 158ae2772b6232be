package ui

import (
	"slices"
	"unicode/utf8"

	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
)

// Content is the cells of a board, row by row. Most look alike, so each is only an
// index into a palette, which makes a board quick to compare and small to send.
type Content struct {
	// Looks have no marks.
	Looks []view.Cell `json:"looks"`
	Cells Indices     `json:"cells"`
	Marks []view.Mark `json:"marks"`
}

// maxLooks keeps every index below the code points that UTF-16 reserves.
const maxLooks = 1 << 15

func contentOf(window Window, at func(grid.Point) view.Cell) Content {
	area := window.Size.Area()
	c := Content{Looks: make([]view.Cell, 0, 4), Cells: make(Indices, area), Marks: make([]view.Mark, area)}
	var many map[view.Cell]int // once there are too many looks to search
	const few = 12
	i, look := 0, 0
	for y := range window.Size.H {
		for x := range window.Size.W {
			cell := at(window.Origin.Add(grid.Pt(x, y)))
			c.Marks[i], cell.Marks = cell.Marks, 0
			if i == 0 || !alike(&cell, &c.Looks[look]) {
				look = slices.IndexFunc(c.Looks[:min(len(c.Looks), few)], func(other view.Cell) bool { return alike(&cell, &other) })
			}
			if look < 0 {
				look, many = c.add(cell, many, few)
			}
			c.Cells[i] = uint16(look)
			i++
		}
	}
	return c
}

// add returns the index of a look that is not among the first few.
func (c *Content) add(cell view.Cell, many map[view.Cell]int, few int) (int, map[view.Cell]int) {
	if look, ok := many[cell]; ok || len(c.Looks) == maxLooks {
		return look, many
	}
	if len(c.Looks) >= few {
		if many == nil {
			many = map[view.Cell]int{}
		}
		many[cell] = len(c.Looks)
	}
	c.Looks = append(c.Looks, cell)
	return len(c.Looks) - 1, many
}

// alike is ==, but quick for the empty cells that most are.
func alike(a, b *view.Cell) bool {
	length := func(c *view.Cell) int {
		return len(c.Glyph) + len(c.Shape) + len(c.Text) + len(c.Color) + len(c.Name) + len(c.Tint)
	}
	n := length(a)
	return n == length(b) && a.Covered == b.Covered && (n == 0 || *a == *b)
}

// At returns the cell at an offset from the origin.
func (b *Board) At(offset grid.Point) view.Cell {
	i := b.Size.Index(offset)
	cell := b.Looks[b.Cells[i]]
	cell.Marks = b.Marks[i]
	return cell
}

// Mark marks those of some points of the whole board that are shown.
func (b *Board) Mark(mark view.Mark, points ...grid.Point) {
	for _, p := range points {
		if offset := p.Sub(b.Origin); b.Size.Contains(offset) {
			b.Marks[b.Size.Index(offset)] |= mark
		}
	}
}

// Differences returns the points at which two showings of a board have different tokens.
func (b *Board) Differences(other *Board) (points []grid.Point) {
	if other == nil || b.Origin != other.Origin || b.Size != other.Size {
		return nil
	}
	var same [2]uint16 // the last pair of looks that had the same token
	known := false
	for i, look := range b.Cells {
		pair := [2]uint16{look, other.Cells[i]}
		if known && pair == same {
			continue
		}
		if b.Looks[look].Token == other.Looks[pair[1]].Token {
			same, known = pair, true
		} else {
			points = append(points, b.Origin.Add(b.Size.Point(i)))
		}
	}
	return points
}

// Indices are written as text, a character each.
type Indices []uint16

const firstIndex = 'A'

func (list Indices) MarshalText() ([]byte, error) {
	text := make([]byte, 0, len(list))
	for _, i := range list {
		text = utf8.AppendRune(text, firstIndex+rune(i))
	}
	return text, nil
}

func (list *Indices) UnmarshalText(text []byte) error {
	*list = nil
	for _, r := range string(text) {
		*list = append(*list, uint16(r-firstIndex))
	}
	return nil
}
