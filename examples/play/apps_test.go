package play

import (
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	mills "github.com/gridgame/gridgame/examples/mills/rules"
	"github.com/gridgame/gridgame/examples/play/view"
	reversi "github.com/gridgame/gridgame/examples/reversi/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

// stones draws whichever of two sets holds a cell.
func stones(first, second grid.Set, c grid.Cell) view.Cell {
	return map[[2]bool]view.Cell{{true, false}: {Token: view.Black}, {false, true}: {Token: view.White}}[[2]bool{first.Has(c), second.Has(c)}]
}

func reversiApp() *App[*reversi.Position, reversi.Move] {
	return New(reversi.Game, func(pos *reversi.Position, _ view.Context) view.Scene {
		return view.Scene{Board: &view.Board{Size: reversi.Size, At: func(p grid.Point) view.Cell {
			return stones(pos.Discs(0), pos.Discs(1), grid.Square(p))
		}}}
	})
}

func millsApp() *App[*mills.Position, mills.Move] {
	app := New(mills.Game, func(pos *mills.Position, _ view.Context) view.Scene {
		return view.Scene{Board: &view.Board{Size: grid.Size{W: 7, H: 7}, Style: view.Network, Graph: &mills.Board, At: func(p grid.Point) view.Cell {
			c, _ := mills.Board.Cell(p)
			return stones(pos.Men(1), pos.Men(0), c)
		}}}
	})
	app.Points = func(m mills.Move) (points []grid.Point) {
		for _, c := range []int8{m.From, m.To, m.Take} {
			if c != mills.None {
				points = append(points, mills.Board.Point(grid.Cell(c)))
			}
		}
		return points
	}
	return app
}

func noScene[P any](P, view.Context) view.Scene { return view.Scene{} }

func nimApp() *App[*toy.Pile, toy.Take] { return New(toy.Nim, noScene) }
func pigApp() *App[*toy.Sty, toy.Call]  { return New(toy.Pig, noScene) }

func raceApp() *App[*toy.Track, toy.Act] {
	app := New(toy.Race, func(*toy.Track, view.Context) view.Scene {
		return view.Scene{Keys: []view.Key{{Names: []string{"x"}, Label: "step", Down: "l0"}}}
	})
	app.Rank = func(m *turn.Match[*toy.Track, toy.Act], seat turn.Player) (Ranking, bool) {
		return Ranking{Table: "sprint", Score: int64(m.Position().Now()), Text: "quick"}, m.Outcome() == turn.Won(seat)
	}
	return app
}

// script runs commands, parted by semicolons, and returns the output and the errors.
func script(t *testing.T, app gametest.Program, commands string, args ...string) (out, errs string) {
	t.Helper()
	out, errs, status := gametest.Run(t, app, strings.ReplaceAll(commands, ";", "\n"), args...)
	if status != 0 {
		t.Fatalf("exit status %d: %s", status, errs)
	}
	return out, errs
}

func contains(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

// mustPass leaves Black with nothing but a pass.
const mustPass = "f5 f6 d3 g5 h5 h4 f7 h6"
