package main

import (
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/examples/2048/rules"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
)

// These are as wide as a digit, so columns line up in the browser's font too.
const (
	figureSpace = "\u2007"
	figureDash  = "\u2012"
)

// draw shows the tiles in a panel, since a terminal has room for only two digits in
// the cell of a board. A second panel would leave a browser too little width.
func draw(pos *rules.Position, _ view.Context) view.Scene {
	tiles := view.Panel{Title: "Score " + strconv.Itoa(pos.Score(0)), Facts: rows(pos.Board())}
	return view.Scene{Panels: []view.Panel{tiles}}
}

func rows(board rules.Board) (facts []view.Fact) {
	width := max(4, len(strconv.Itoa(board.Largest())))
	for y := range rules.Size.H {
		var cells []string
		for x := range rules.Size.W {
			cells = append(cells, cell(board.Tile(grid.Pt(x, y)), width))
		}
		facts = append(facts, view.Fact{Value: strings.Join(cells, figureSpace)})
	}
	return facts
}

// cell aligns a tile to the right.
func cell(tile, width int) string {
	if tile == 0 {
		return strings.Repeat(figureSpace, width-1) + figureDash
	}
	digits := strconv.Itoa(tile)
	return strings.Repeat(figureSpace, width-len(digits)) + digits
}
