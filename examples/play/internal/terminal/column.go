package terminal

import (
	"slices"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/grid"
)

// A column is the room that is left beside a board, filled from the top.
type column struct {
	page
	at   grid.Point
	room grid.Size
}

func (c *column) skip(rows int) {
	c.at.Y += rows
	c.room.H -= rows
}

// row writes one text on the left and another on the right.
func (c *column) row(left string, leftPen pen, right string, rightPen pen) {
	if c.room.H > 0 {
		indent := max(0, c.room.W-1-width(right))
		c.write(c.at, left, leftPen, max(0, indent-min(1, len(right))))
		c.write(c.at.Add(grid.Pt(indent, 0)), right, rightPen, c.room.W)
	}
	c.skip(1)
}

func (c *column) seats() {
	for i, seat := range c.Seats {
		pointer := "  "
		ink := plain
		if i+1 == c.Mover {
			pointer = "▸ "
			ink = strong
		}
		token := c.at.Add(grid.Pt(2, 0))
		c.row(pointer+strings.TrimSpace(seat.Token.Glyph+" "+seat.Name), ink, seat.Score, strong)
		// On the terminal's own background a black stone could look white.
		if b := c.Stages[0].Board; b != nil && c.room.H >= 0 {
			c.text(token, seat.Token.Glyph, pen{fg: seat.Token.Color, bg: planBoard(b, c.Size).palette.ground})
		}
		c.row("  "+seat.Player, quiet, seat.Clock, ink)
	}
	if c.Seats != nil {
		c.skip(1)
	}
}

func (c *column) panel(panel ui.Panel) {
	if panel.Title != "" {
		c.row(panel.Title, strong, "", plain)
	}
	for _, fact := range panel.Facts {
		if width(fact.Label+fact.Value)+2 > c.room.W && fact.Label != "" {
			c.row(fact.Label, quiet, "", plain)
			fact.Label = ""
		}
		c.row(fact.Label, quiet, fact.Value, strong)
	}
	if m := panel.Meter; m.Max > 0 && c.room.H > 0 {
		length := c.room.W - 1
		c.text(c.at, strings.Repeat("░", length), quiet)
		c.text(c.at, strings.Repeat("█", (length*max(0, min(m.Value, m.Max))+m.Max-1)/m.Max), pen{fg: m.Color})
		c.skip(1)
	}
	if b := panel.Board; b != nil && b.Size.H <= c.room.H {
		c.blocks(c.at, b, "  ")
		c.skip(b.Size.H)
	}
	c.skip(1)
}

// moves lists the moves around the current one, each with its branches.
func (c *column) moves() {
	if c.room.H <= 0 {
		return
	}
	rows := c.Moves.Rows
	current := slices.IndexFunc(rows, func(r ui.MoveRow) bool { return r.Ply == c.Moves.Ply })
	first := max(0, min(current-c.room.H/2, len(rows)-c.room.H))
	digits := len(strconv.Itoa(c.Moves.Len))
	for _, row := range rows[first:max(first, min(len(rows), first+c.room.H))] {
		number := strconv.Itoa(row.Ply)
		pointer := " "
		ink := plain
		if row.Ply == c.Moves.Ply {
			pointer = "▸"
			ink = strong
		} else if row.Ply > c.Moves.Ply {
			ink = quiet
		}
		x := c.text(c.at, pointer+strings.Repeat(" ", digits-len(number))+number+". "+row.By, quiet)
		x += c.write(c.at.Add(grid.Pt(x, 0)), row.Text, ink, c.room.W-x)
		c.onClick(c.at, grid.Size{W: c.room.W, H: 1}, func(grid.Point, bool) { c.send(ui.Event{Kind: ui.Seek, Ply: row.Ply}) })
		for _, other := range row.Others {
			at := c.at.Add(grid.Pt(x, 0))
			used := c.write(at, " /"+other.Text, quiet, c.room.W-x)
			c.onClick(at, grid.Size{W: used, H: 1}, func(grid.Point, bool) { c.send(ui.Event{Kind: ui.Follow, Ply: row.Ply, Index: other.Index}) })
			x += used
		}
		c.skip(1)
	}
}
