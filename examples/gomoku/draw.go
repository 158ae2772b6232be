package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gridgame/gridgame/examples/gomoku/rules"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
)

var stones = []view.Token{view.Black, view.White}

func draw(pos *rules.Position, _ view.Context) view.Scene {
	at := func(p grid.Point) view.Cell { return drawPoint(pos, rules.At(p)) }
	scene := view.Scene{Tokens: stones, Board: &view.Board{Size: pos.Size(), Style: view.Crossings, BottomUp: true, At: at}}
	if pos.Rule() == rules.Renju {
		scene.Panels = []view.Panel{forbiddenPanel(pos)}
	}
	if m, foul := pos.LostByFoul(); foul != rules.NoFoul {
		scene.Status = fmt.Sprintf("White wins: %v is forbidden (%v)", m, foul)
	}
	return scene
}

// drawPoint marks forbidden points on White's turn too, since White plays for them.
func drawPoint(pos *rules.Position, m rules.Move) (cell view.Cell) {
	if owner, taken := pos.Stones().At(m.Point()); taken {
		cell.Token = stones[owner]
	} else if foul := pos.Foul(m); foul != rules.NoFoul {
		cell.Token = view.Token{Glyph: "×", Shape: view.Cross, Color: "#a30f0f", Name: "forbidden to black: " + foul.String()}
	}
	if pos.InFive(m) {
		cell.Marks = view.Winning
	}
	return cell
}

// forbiddenPanel says why each cross is there. It always has a row for each foul,
// so that what stands below it stays put.
func forbiddenPanel(pos *rules.Position) view.Panel {
	points := map[rules.Foul][]string{}
	for p := range pos.Size().Points() {
		if _, taken := pos.Stones().At(p); !taken {
			foul := pos.Foul(rules.At(p))
			points[foul] = append(points[foul], p.String())
		}
	}
	panel := view.Panel{Title: "Forbidden"}
	for _, foul := range []rules.Foul{rules.DoubleThree, rules.DoubleFour, rules.Overline} {
		panel.Facts = append(panel.Facts, view.Fact{Label: foul.String(), Value: cmp.Or(strings.Join(points[foul], " "), "–")})
	}
	return panel
}
