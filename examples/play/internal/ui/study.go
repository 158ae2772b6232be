package ui

import (
	"slices"

	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
)

// A Course is the graph of a review.
type Course struct {
	// Percent is the result that Seat could expect after each of the first moves.
	Seat    string `json:"seat"`
	Percent []int  `json:"percent"`
	// Marked are the plies that a mistake or a blunder led to.
	Marked []int `json:"marked,omitempty"`
}

// badge is the shape behind a figure, which no game can mistake for a piece.
const badge view.Shape = "badge"

// Annotated returns a copy of the board with figures on some points of the whole. A piece
// keeps its looks, and bears the figure as its text.
func (b *Board) Annotated(figures map[grid.Point]view.Token) *Board {
	c := *b
	c.Looks = slices.Clip(b.Looks)
	c.Cells = slices.Clone(b.Cells)
	for i := range c.Cells {
		figure, ok := figures[b.Origin.Add(b.Size.Point(i))]
		if !ok || len(c.Looks) == maxLooks {
			continue
		}
		look := c.Looks[c.Cells[i]]
		if look.Token == (view.Token{}) {
			figure.Shape = badge
			look.Token = figure
		} else if look.Shape != "" && look.Text == "" {
			look.Text = figure.Text
		}
		c.Cells[i] = uint16(len(c.Looks))
		c.Looks = append(c.Looks, look)
	}
	return &c
}
