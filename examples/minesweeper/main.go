// Minesweeper plays in a terminal or in the browser, on boards that need no guess
// or on classic ones, and makes and solves boards as game IDs.
package main

import (
	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/minesweeper/bot"
	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/examples/play"
	"github.com/gridgame/gridgame/grid"
)

const howToPlay = `Open every cell that has no mine (c4). An open cell shows how many of the eight around it have one. If you open a mine, you lose.

Flag a cell that you think has a mine (flag c4), and again to take the flag away. When a number has as many flags around it as it shows, click it to open the rest (chord c4). If one of those flags is wrong, you lose.

The first click is always safe. With noguess, the whole board follows from it by logic. With zero or safe, you may have to guess.

Chances shows the chance of a mine in each cell, in percent. A game with that, a hint or an undo sets no best time.`

type (
	command = play.Command[*rules.Position, rules.Move]
	call    = play.Call[*rules.Position, rules.Move]
)

// click opens or flags a covered cell, and chords a number.
func click(pos *rules.Position, c play.Click) (rules.Move, bool) {
	m := rules.Move{At: c.At}
	if pos.Seen().At(c.At) < rules.Covered {
		m.Action = rules.Chord
	} else if c.Alt {
		m.Action = rules.Flag
	}
	// A chord with the wrong number of flags is passed on, to be refused with the reason.
	return m, pos.CheckMove(m) == nil || m.Action == rules.Chord && bordersCovered(pos, c.At)
}

func bordersCovered(pos *rules.Position, at grid.Point) bool {
	for neighbour := range pos.Seen().Neighbours(at, grid.Around) {
		if pos.Seen().At(neighbour) == rules.Covered {
			return true
		}
	}
	return false
}

// tryFirstClick makes a first click, which fails if no board can keep its promise.
func tryFirstClick(start *rules.Position) error {
	if start.Opened() > 0 {
		return nil
	}
	size := start.Seen().Size
	_, err := bot.Game.Admit(start, rules.Move{At: grid.Pt(size.W/2, size.H/2)})
	return err
}

// label keeps the mines out of the list of moves.
func label(m rules.Move) string {
	m.Layout = ""
	return m.String()
}

func newApp() *play.App[*rules.Position, rules.Move] {
	app := play.New(bot.Game, new(painter).draw)
	app.Rules = howToPlay
	app.AltLabel = "Flag"
	app.OverlayLabel = "Chances"
	app.Click = click
	app.Label = label
	app.Hint = hint
	app.Points = func(m rules.Move) []grid.Point { return []grid.Point{m.At} }
	app.Rank = rank
	app.LowWins = true
	app.Read = readRecords
	app.Once = []string{"board"}
	app.Rare = []string{"size", "mines", "board"}
	app.Presets = map[string][]string{"level": app.Rare}
	app.Try = tryFirstClick
	app.Commands = []command{generateCommand(), solveCommand(), idCommand()}
	app.Strategies = map[string]ai.Maker[*rules.Position, rules.Move]{"random": ai.Random[*rules.Position], "greedy": bot.Greedy}
	app.SetLevels(bot.Easy, bot.Medium, bot.Hard)
	return app
}

func main() { newApp().Main() }
