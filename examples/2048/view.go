package main

import (
	"strconv"

	"github.com/gridgame/gridgame/examples/2048/rules"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
)

// colors are those of the tiles, by exponent.
var colors = [rules.MaxExponent + 1]view.Color{
	1: "#f4efe6", "#f0e2bd", "#f6c177", "#f29e4c", "#dd5f3b", "#c9372c", "#c7e08b", "#8fce6e",
	"#2f9461", "#1f8a9e", "#2b62c9", "#5b47c2", "#8a35ad", "#ab2879", "#24272e",
}

var keys = []view.Key{
	{Names: []string{"left"}, Label: "left", Down: "left"},
	{Names: []string{"up"}, Label: "up", Down: "up"},
	{Names: []string{"down"}, Label: "down", Down: "down"},
	{Names: []string{"right"}, Label: "right", Down: "right"},
}

func draw(pos *rules.Position, _ view.Context) view.Scene {
	board := pos.Board()
	at := func(p grid.Point) view.Cell {
		if board.Tile(p) == 0 {
			return view.Cell{}
		}
		number := strconv.Itoa(board.Tile(p))
		return view.Cell{Token: view.Token{Glyph: number, Shape: view.Block, Text: number, Color: colors[board.Exponent(p)]}}
	}
	return view.Scene{
		Board:  &view.Board{Size: rules.Size, Style: view.Tray, GlyphWidth: len("32768"), At: at},
		Panels: []view.Panel{{Facts: []view.Fact{{Label: "Score", Value: strconv.Itoa(pos.Score(0))}}}},
		Keys:   keys,
	}
}

var steps = [...]grid.Point{rules.Left: {X: -1}, rules.Right: {X: 1}, rules.Up: {Y: -1}, rules.Down: {Y: 1}}

// slides pairs the tiles before a move with those after it, from the wall outwards.
// One that has grown takes two.
func slides(pos *rules.Position, m rules.Move) (all []view.Slide) {
	before := pos.Board()
	after, _ := before.Slide(m)
	for wall := range rules.Size.Points() {
		if rules.Size.Contains(wall.Add(steps[m])) {
			continue
		}
		to, arrived := wall, 0
		for from := wall; rules.Size.Contains(from); from = from.Sub(steps[m]) {
			if before.Tile(from) == 0 {
				continue
			}
			all = append(all, view.Slide{From: from, To: to})
			arrived += before.Tile(from)
			if arrived == after.Tile(to) {
				to, arrived = to.Sub(steps[m]), 0
			}
		}
	}
	return all
}
