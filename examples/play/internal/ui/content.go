package ui

import (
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

// fewLooks is how many looks are quicker to search than to hash.
const fewLooks = 12

func contentOf(window Window, at func(grid.Point) view.Cell) Content {
	area := window.Size.Area()
	cells := make(Indices, 0, area)
	marks := make([]view.Mark, 0, area)
	palette := palette{looks: make([]view.Cell, 0, 3)} // empty, and two sides' tokens
	look := 0
	for y := range window.Size.H {
		for x := range window.Size.W {
			cell := at(window.Origin.Add(grid.Pt(x, y)))
			marks = append(marks, cell.Marks)
			if len(cells) == 0 || !alike(&cell, &palette.looks[look]) {
				look = palette.index(&cell)
			}
			cells = append(cells, uint16(look))
		}
	}
	return Content{Looks: palette.looks, Cells: cells, Marks: marks}
}

// A palette numbers the looks of a board's cells.
type palette struct {
	looks []view.Cell
	later map[view.Cell]int // the indices of all but the first few
}

// index returns that of a cell's look, which it adds if it is new and there is room.
func (p *palette) index(cell *view.Cell) int {
	for i := range min(len(p.looks), fewLooks) {
		if alike(cell, &p.looks[i]) {
			return i
		}
	}
	look := *cell
	look.Marks = 0
	if i, known := p.later[look]; known || len(p.looks) == maxLooks {
		return i
	}
	if len(p.looks) == fewLooks {
		p.later = map[view.Cell]int{}
	}
	if p.later != nil {
		p.later[look] = len(p.looks)
	}
	p.looks = append(p.looks, look)
	return len(p.looks) - 1
}

// alike is == but for the marks, and quick for the empty cells that most are.
func alike(a, b *view.Cell) bool {
	length := textLength(a)
	return length == textLength(b) && a.Covered == b.Covered && (length == 0 || a.Token == b.Token && a.Tint == b.Tint)
}

func textLength(c *view.Cell) int {
	return len(c.Glyph) + len(c.Shape) + len(c.Text) + len(c.Color) + len(c.Name) + len(c.Tint)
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
	// Tokens are slow to compare, and a board has few pairs of looks.
	var same [fewLooks][fewLooks]bool
	for i, look := range b.Cells {
		otherLook := other.Cells[i]
		few := max(look, otherLook) < fewLooks
		switch {
		case few && same[look][otherLook]:
		case b.Looks[look].Token != other.Looks[otherLook].Token:
			points = append(points, b.Origin.Add(b.Size.Point(i)))
		case few:
			same[look][otherLook] = true
		}
	}
	return points
}

// Indices are written as text, a character each.
type Indices []uint16

const firstIndex = 'A'

func (list Indices) MarshalJSON() ([]byte, error) { return list.appendJSON(nil), nil }

func (list Indices) appendJSON(data []byte) []byte {
	data = append(data, '"')
	for _, i := range list {
		r := firstIndex + rune(i)
		if r == '\\' { // the only one from firstIndex on that JSON escapes
			data = append(data, '\\')
		}
		data = utf8.AppendRune(data, r)
	}
	return append(data, '"')
}

func (list *Indices) UnmarshalText(text []byte) error {
	*list = nil
	for _, r := range string(text) {
		*list = append(*list, uint16(r-firstIndex))
	}
	return nil
}
