package bot

import "github.com/gridgame/gridgame/examples/2048/rules"

// vacancyWorth is what a vacant cell counts, in points.
const vacancyWorth = 16

// evaluate favours points, vacant cells and monotonic lines, along which the tiles
// only rise or only fall and so can merge in a chain.
func evaluate(pos *rules.Position) int {
	board := pos.Board()
	var rows, columns [4]line
	for p := range rules.Size.Points() {
		tile := board.Tile(p)
		rows[p.Y][p.X] = tile
		columns[p.X][p.Y] = tile
	}
	worth := pos.Score(0) + vacancyWorth*board.Vacancies()
	for i := range rows {
		worth -= rows[i].disorder() + columns[i].disorder()
	}
	return worth
}

// A line holds the tiles of a row or a column.
type line [4]int

// disorder returns the lesser of how far the tiles rise and how far they fall.
func (l *line) disorder() int {
	rise := max(0, l[1]-l[0]) + max(0, l[2]-l[1]) + max(0, l[3]-l[2])
	fall := rise - (l[3] - l[0])
	return min(rise, fall)
}
