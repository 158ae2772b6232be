package main

import (
	"strconv"

	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/examples/tetris/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

var colors = [...]view.Color{
	rules.I: "#3fd0e0", rules.J: "#5b83f5", rules.L: "#f59a3c", rules.O: "#f2d544",
	rules.S: "#5fd068", rules.T: "#b975f0", rules.Z: "#f0585f", rules.Garbage: "#8a909c",
}

func block(kind rules.Kind) view.Cell {
	if kind == rules.Garbage {
		return view.Cell{Token: view.Token{Glyph: "▒▒", Shape: view.Block, Color: colors[kind], Name: "garbage"}}
	}
	return view.Cell{Token: view.Token{Glyph: "██", Shape: view.Block, Color: colors[kind], Name: kind.String()}}
}

func ghost(kind rules.Kind) view.Cell {
	return view.Cell{Token: view.Token{Glyph: "[]", Shape: view.Outline, Color: colors[kind], Name: "ghost"}}
}

func draw(pos *rules.Position, c view.Context) view.Scene {
	scene := drawSide(pos.Of(0))
	if pos.Seats() == 2 {
		scene.Beside = new(drawSide(pos.Of(1)))
		for seat, side := range []*view.Scene{&scene, scene.Beside} {
			side.Board.Title = title(pos, turn.Player(seat), c)
			side.Panels = append(side.Panels, garbage(pos.Of(turn.Player(seat))))
		}
	}
	scene.Keys = keys(c.Humans)
	return scene
}

func title(pos *rules.Position, seat turn.Player, c view.Context) string {
	name := strconv.Itoa(int(seat)+1) + ": " + c.Names[seat]
	if pos.Outcome().For(seat) > 0 {
		return "★ " + name
	}
	return name
}

func drawSide(side *rules.Side) view.Scene {
	well := side.Well()
	scene := view.Scene{Board: field(side), Panels: []view.Panel{{Facts: []view.Fact{
		{Label: "Score", Value: strconv.Itoa(well.Score(0))},
		{Label: "Rows", Value: strconv.Itoa(well.Lines())},
		{Label: "Speed", Value: strconv.Itoa(side.Level())},
	}}}}
	if len(well.Next()) > 0 {
		scene.Panels = append(scene.Panels, view.Panel{Title: "Next", Board: tray(block, well.Next()...)})
	}
	hold := view.Panel{Title: "Hold", Board: tray(block)}
	if kind, ok := side.Held(); ok && side.CanHold() {
		hold.Board = tray(block, kind)
	} else if ok {
		hold.Board = tray(ghost, kind)
	}
	scene.Panels = append(scene.Panels, hold)
	return scene
}

func field(side *rules.Side) *view.Board {
	cells := grid.New[view.Cell](side.Well().Size())
	for p := range cells.Points() {
		if kind, ok := side.At(p); ok {
			cells.Set(p, block(kind))
		}
	}
	if kind, pose := side.Well().Piece(); !side.Lost() {
		stamp(cells, kind, pose.Facing, side.Ghost(), ghost)
		stamp(cells, kind, pose.Facing, pose.At, block)
	}
	return board(cells)
}

// tray shows pieces one above another, with room for one at least. More than
// three zigzag, to fit a terminal.
func tray(look func(rules.Kind) view.Cell, kinds ...rules.Kind) *view.Board {
	width := 4
	pitch := 3
	if len(kinds) > 3 {
		width = 7
		pitch = 2
	}
	cells := grid.New[view.Cell](grid.Size{W: width, H: pitch*max(len(kinds)-1, 0) + 2})
	for i, kind := range kinds {
		size := kind.Rotor().Shape(0).Size()
		stamp(cells, kind, 0, grid.Pt(i%2*(width-4)+(4-size.W)/2, cells.H-pitch*i-size.H), look)
	}
	return board(cells)
}

func stamp(cells grid.Grid[view.Cell], kind rules.Kind, facing int, at grid.Point, look func(rules.Kind) view.Cell) {
	for p := range kind.Rotor().Shape(facing).Cells(at) {
		if cells.Contains(p) {
			cells.Set(p, look(kind))
		}
	}
}

func board(cells grid.Grid[view.Cell]) *view.Board {
	return &view.Board{Size: cells.Size, Style: view.Well, BottomUp: true, At: cells.At}
}

func garbage(side *rules.Side) view.Panel {
	return view.Panel{
		Facts: []view.Fact{{Label: "Garbage", Value: strconv.Itoa(side.Incoming())}},
		Meter: view.Meter{Value: side.Incoming(), Max: 12, Color: colors[rules.Z]},
	}
}
