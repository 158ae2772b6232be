// Reversi plays Reversi in a terminal, in the browser or online, and speaks GTP.
package main

import (
	"github.com/gridgame/gridgame/examples/play"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/examples/reversi/bot"
	"github.com/gridgame/gridgame/examples/reversi/gtp"
	"github.com/gridgame/gridgame/examples/reversi/rules"
	"github.com/gridgame/gridgame/grid"
)

const howToPlay = `Put a disc where it traps a straight line of your opponent's discs against another of yours. Every line that it traps, in any of the eight directions, flips to your colour. Black begins.

If you have no such move you must pass. The game ends when neither player can move, and the one with more discs wins. Empty squares count for the winner.`

var discs = []view.Token{view.Black, view.White}

func draw(pos *rules.Position, _ view.Context) view.Scene {
	return view.Scene{Tokens: discs, Board: &view.Board{Size: rules.Size, At: func(p grid.Point) view.Cell {
		for player := range rules.White + 1 {
			if pos.Discs(player).Has(grid.Square(p)) {
				return view.Cell{Token: discs[player]}
			}
		}
		return view.Cell{}
	}}}
}

func newApp() *play.App[*rules.Position, rules.Move] {
	app := play.New(rules.Game, draw)
	app.Rules = howToPlay
	app.Read = readRecords
	app.Dialect = dialect
	app.Model = &bot.Model
	app.SetLevels(bot.Easy, bot.Medium, bot.Hard)
	app.Strategies["greedy"] = bot.Greedy
	app.Strategies["alphabeta"] = bot.AlphaBeta
	app.Strategies["solve"] = bot.Solve
	app.AddProtocol("gtp", "Plays as an engine that speaks GTP, on standard input and output.", gtp.Serve)
	return app
}

func main() { newApp().Main() }
