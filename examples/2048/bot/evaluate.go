package bot

import (
	"github.com/gridgame/gridgame/examples/2048/rules"
	"github.com/gridgame/gridgame/grid"
)

// vacancyWorth is what a vacant cell counts, in points.
const vacancyWorth = 16

// evaluate favours points, vacant cells and monotonic lines, along which the tiles
// only rise or only fall and so can merge in a chain.
func evaluate(pos *rules.Position) int {
	board := pos.Board()
	worth := pos.Score(0) + vacancyWorth*board.Vacancies()
	for i := range rules.Size.W {
		worth -= disorder(board, grid.Pt(0, i), grid.Row.Step())
		worth -= disorder(board, grid.Pt(i, 0), grid.Column.Step())
	}
	return worth
}

// disorder returns the lesser of how far the tiles rise and how far they fall along
// a line.
func disorder(board rules.Board, start, step grid.Point) int {
	var rise, fall int
	before := board.Tile(start)
	for p := range rules.Size.Ray(start, step) {
		tile := board.Tile(p)
		rise += max(0, tile-before)
		fall += max(0, before-tile)
		before = tile
	}
	return min(rise, fall)
}
