package play

import (
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

func TestASlipDoesNotCostAMoveHalfMade(t *testing.T) {
	simulate(t, func(t *testing.T) {
		p := sit(t, millsApp(), "-players", "human,human", "-moves", "f4 c4 d1 f6 e4 a7")
		p.keys("right", "right", "up", "enter") // g4 closes a mill
		p.keys("up", "enter")                   // g1 is empty
		p.sees("pick one of the marked points", "‹●›", "▸6. a7")
	})
}

func TestPiecesArePickedByMouseAndByKey(t *testing.T) {
	simulate(t, func(t *testing.T) {
		app := New(toy.Nim, func(*toy.Pile, view.Context) view.Scene {
			held := []view.Piece{{Text: "one", Move: "1"}, {Text: "two", Move: "2"}, {Text: "ten", Move: "10"}}
			hands := []view.Hand{{Label: "Mine", Held: held}, {Label: "Theirs", Held: view.FaceDown(4)}}
			return view.Scene{Table: &view.Table{Hands: hands, Middle: []view.Piece{view.Die(5)}}}
		})
		p := sit(t, app, "-players", "human,human")
		p.sees("Theirs", "▒▒▒▒", "[5]", "one two ten", "[^]  +")
		p.click("ten")
		p.click("one")
		p.keys("right", "enter")
		p.sees(" 1. 1", "▸2. 2")
	})
}

func TestKeysAndWideCellsInAGameOfTurns(t *testing.T) {
	for _, style := range []view.Style{view.Squares, view.Crossings, view.Tiles, view.Tray} {
		simulate(t, func(t *testing.T) {
			at := func(grid.Point) view.Cell { return view.Cell{Token: view.Token{Glyph: "32768"}} }
			p := sit(t, New(toy.Nim, func(*toy.Pile, view.Context) view.Scene {
				return view.Scene{
					Board: &view.Board{Size: grid.Size{W: 4, H: 4}, Style: style, GlyphWidth: 5, At: at},
					Keys:  []view.Key{{Names: []string{"left"}, Label: "take two", Down: "2"}},
				}
			}), "-players", "human,human")
			p.keys("left")
			p.sees("← take two", "▸1. 2")
			if n := strings.Count(p.text(), "32768"); n != 16 {
				t.Errorf("%d whole glyphs in\n%s", n, p.text())
			}
		})
	}
}

func TestACroppedBoardShowsThatThereIsMoreAndFollowsTheLastMove(t *testing.T) {
	simulate(t, func(t *testing.T) {
		app := New(toy.Nim, func(*toy.Pile, view.Context) view.Scene {
			at := func(grid.Point) view.Cell { return view.Cell{} }
			return view.Scene{Board: &view.Board{Size: grid.Size{W: 200, H: 200}, Style: view.Tiles, At: at}}
		})
		app.Points = func(toy.Take) []grid.Point { return []grid.Point{{X: 199, Y: 199}} }
		p := sit(t, app, "-players", "human,human")
		p.sees("◂", "▴", "▾", "100")
		p.keys(":", "1", "enter")
		p.sees("◂", "▴", "200", "(·)")
		if strings.Contains(p.text(), "▾") {
			t.Errorf("there is nothing below\n%s", p.text())
		}
	})
}
