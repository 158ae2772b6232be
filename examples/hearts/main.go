// Hearts plays the card game in a terminal or in the browser.
package main

import (
	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/hearts/bot"
	"github.com/gridgame/gridgame/examples/hearts/rules"
	"github.com/gridgame/gridgame/examples/play"
)

const howToPlay = `Take as few points as you can. Each heart is a point, and the queen of spades is 13. Name a card by its rank and suit: 2c, 10h, qs.

Before a hand, pass three cards, one at a time: to the left, in the next hand to the right, then across, then not at all.

The two of clubs leads. Follow suit if you can. The highest card of the suit led takes the trick, and its player leads next. Unless you hold nothing else, you may not play a heart or the queen of spades on the first trick, or lead a heart before one has been played.

Whoever takes all 26 points of a hand scores none, and the others 26 each. When someone reaches the target, the lowest score wins.`

func newApp() *play.App[*rules.Position, rules.Move] {
	app := play.New(rules.Game, draw)
	app.Rules = howToPlay
	app.SetLevels(bot.Easy, bot.Medium, bot.Hard)
	app.Strategies["mcts"] = bot.ByHand(ai.MCTS[*rules.Position])
	return app
}

func main() { newApp().Main() }
