// Mills plays Nine Men's Morris in a terminal, in the browser or online.
package main

import (
	"github.com/gridgame/gridgame/examples/mills/bot"
	"github.com/gridgame/gridgame/examples/mills/rules"
	"github.com/gridgame/gridgame/examples/play"
	"github.com/gridgame/gridgame/turn"
)

const howToPlay = `Each player has nine men. White begins. First take turns to place them (d2), and then to slide one along a line to the next point (d2-d3). A player with only three men may fly to any point.

Three of your men on a line are a mill. When you close one, take a man of your opponent's (d2-d3xa1), but one in a mill only if there is no other.

You lose with two men left, or with no move. It is a draw when a position comes for the third time, or after 100 moves with no man placed or taken.`

func newApp() *play.App[*rules.Position, rules.Move] {
	app := play.New(rules.Game, draw)
	app.Rules = howToPlay
	app.Points = points
	app.CheckPicks = checkPicks
	app.Dialect.Variants = map[string]turn.Setup{"mill": nil, "nine men's morris": nil, "9mm": nil}
	app.Model = &bot.Model
	app.SetLevels(bot.Easy, bot.Medium, bot.Hard)
	app.Strategies["greedy"] = bot.Greedy
	app.Strategies["alphabeta"] = bot.AlphaBeta
	return app
}

func main() { newApp().Main() }
