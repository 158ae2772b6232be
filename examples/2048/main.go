// 2048 plays the game of sliding and merging tiles in a terminal or in the browser.
package main

import (
	"fmt"

	"github.com/gridgame/gridgame/examples/2048/bot"
	"github.com/gridgame/gridgame/examples/2048/rules"
	"github.com/gridgame/gridgame/examples/play"
	"github.com/gridgame/gridgame/turn"
)

const howToPlay = `Slide all the tiles left, right, up or down. Two equal tiles that meet merge into their sum, which you score. A tile merges only once a move, and those nearest the wall go first.

After each move a 2, or one time in ten a 4, appears on a vacant cell.

Try to make the tile 2048, and then play on for the highest score. The game ends when no tile can move. The largest tile is 32768: two of those do not merge.`

func rank(match *turn.Match[*rules.Position, rules.Move], seat turn.Player) (play.Ranking, bool) {
	pos := match.Position()
	return play.Ranking{
		Table: "best scores",
		Score: int64(pos.Score(seat)),
		Text:  fmt.Sprintf("%d points, largest tile %d", pos.Score(seat), pos.Board().Largest()),
	}, true
}

func newApp() *play.App[*rules.Position, rules.Move] {
	app := play.New(rules.Game, draw)
	app.Rules = howToPlay
	app.Rank = rank
	app.Slides = slides
	app.Model = &bot.Model
	app.SetLevels(bot.Easy, bot.Medium, bot.Hard)
	app.Strategies["expectimax"] = bot.Expectimax
	return app
}

func main() { newApp().Main() }
