package rules

import (
	"strings"

	"github.com/gridgame/gridgame/grid"
)

// Board is the 24 points and the lines between them, with a1 at the bottom left.
// It is for reading only.
var Board grid.Graph

const allPoints grid.Set = 1<<24 - 1

var (
	mills    []grid.Set
	adjacent [24]grid.Set
	partners [24][2]grid.Set // the other two points of both mills through a point
)

func init() {
	const lines = "a1 d1 g1, b2 d2 f2, c3 d3 e3, a4 b4 c4, e4 f4 g4, c5 d5 e5, b6 d6 f6, a7 d7 g7," +
		"a1 a4 a7, b2 b4 b6, c3 c4 c5, d1 d2 d3, d5 d6 d7, e3 e4 e5, f2 f4 f6, g1 g4 g7"
	for i, line := range strings.Split(lines, ",") {
		var cells []grid.Cell
		var mill grid.Set
		for name := range strings.FieldsSeq(line) {
			point, _ := grid.ParsePoint(name)
			cells = append(cells, Board.Add(point))
			mill |= Board.Add(point).Set()
		}
		Board.Join(cells[0], cells[1], 1)
		Board.Join(cells[1], cells[2], 1)
		mills = append(mills, mill)
		for c := range mill.All() {
			partners[c][i/8] = mill &^ c.Set()
		}
	}
	for c := range allPoints.All() {
		for neighbour := range Board.Neighbours(c) {
			adjacent[c] |= neighbour.Set()
		}
	}
}

// Adjacent returns the points one step from c.
func Adjacent(c grid.Cell) grid.Set { return adjacent[c] }

// Closes reports whether a man on c would make a mill with men.
func Closes(men grid.Set, c grid.Cell) bool {
	return partners[c][0]&^men == 0 || partners[c][1]&^men == 0
}

// InMills returns those of men that stand in a mill.
func InMills(men grid.Set) (milled grid.Set) {
	for _, mill := range mills {
		if mill&^men == 0 {
			milled |= mill
		}
	}
	return milled
}
