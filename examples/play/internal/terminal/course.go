package terminal

import (
	"slices"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/grid"
)

var eighths = []rune(" ▁▂▃▄▅▆▇█")

// course draws the graph of a review as bars, each of which leads to its move.
func (c *column) course() {
	const rows = 2
	course := c.Moves.Course
	plies := c.Moves.Len
	if course == nil || c.room.H <= rows {
		return
	}
	bars := min(c.room.W-1, plies)
	for x := range bars {
		// A bar stands for several plies. It shows the last, or else a marked one.
		first := x*plies/bars + 1
		ply := (x + 1) * plies / bars
		if ply > len(course.Percent) {
			break
		}
		ink := quiet
		if i := slices.IndexFunc(course.Marked, func(p int) bool { return first <= p && p <= ply }); i >= 0 {
			ink = pen{fg: red}
			ply = course.Marked[i]
		}
		height := 1 + course.Percent[max(0, min(ply, len(course.Percent))-1)]*(8*rows-1)/100
		for y := range rows {
			c.text(c.at.Add(grid.Pt(x, rows-1-y)), string(eighths[max(0, min(height-8*y, 8))]), ink)
		}
		c.onClick(c.at.Add(grid.Pt(x, 0)), grid.Size{W: 1, H: rows}, func(grid.Point, bool) { c.send(ui.Event{Kind: ui.Seek, Ply: ply}) })
	}
	c.skip(rows)
}
