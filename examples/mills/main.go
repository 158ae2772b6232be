// Mills plays Nine Men's Morris in a terminal, in the browser or online.
package main

import (
	"strconv"

	"github.com/gridgame/gridgame/examples/mills/bot"
	"github.com/gridgame/gridgame/examples/mills/rules"
	"github.com/gridgame/gridgame/examples/play"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

const howToPlay = `Each player has nine men. White begins. First take turns to place them (d2), and then to slide one along a line to the next point (d2-d3). A player with only three men may fly to any point.

Three of your men on a line are a mill. When you close one, take a man of your opponent's (d2-d3xa1), but one in a mill only if there is no other.

You lose with two men left, or with no move. It is a draw when a position comes for the third time, or after 100 moves with no man placed or taken.`

var men = []view.Token{view.White, view.Black}

func draw(pos *rules.Position, _ view.Context) view.Scene {
	at := func(p grid.Point) view.Cell {
		point, _ := rules.Board.Cell(p)
		for player := range rules.Black + 1 {
			if pos.Men(player).Has(point) {
				return view.Cell{Token: men[player]}
			}
		}
		return view.Cell{}
	}
	scene := view.Scene{Tokens: men, Board: &view.Board{Size: grid.Size{W: 7, H: 7}, Style: view.Network, Graph: &rules.Board, BottomUp: true, At: at}}
	if pos.InHand(rules.Black) > 0 {
		scene.Panels = []view.Panel{{Title: "To place", Facts: []view.Fact{
			{Label: "White", Value: strconv.Itoa(pos.InHand(rules.White))},
			{Label: "Black", Value: strconv.Itoa(pos.InHand(rules.Black))},
		}}}
	}
	return scene
}

// points lists what a player picks: the man, where he goes, and the man he takes.
func points(m rules.Move) (picked []grid.Point) {
	for _, point := range []int8{m.From, m.To, m.Take} {
		if point != rules.None {
			picked = append(picked, rules.Board.Point(grid.Cell(point)))
		}
	}
	return picked
}

func newApp() *play.App[*rules.Position, rules.Move] {
	app := play.New(rules.Game, draw)
	app.Rules, app.Points = howToPlay, points
	app.Dialect.Variants = map[string]turn.Setup{"mill": nil, "nine men's morris": nil, "9mm": nil}
	app.SetLevels(bot.Easy, bot.Medium, bot.Hard)
	app.Strategies["greedy"], app.Strategies["alphabeta"] = bot.Greedy, bot.AlphaBeta
	return app
}

func main() { newApp().Main() }
