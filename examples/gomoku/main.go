// Gomoku plays five in a row in a terminal, in the browser or online, and speaks
// the Gomocup protocol.
package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gridgame/gridgame/examples/gomoku/bot"
	"github.com/gridgame/gridgame/examples/gomoku/brain"
	"github.com/gridgame/gridgame/examples/gomoku/rules"
	"github.com/gridgame/gridgame/examples/play"
)

const howToPlay = `Take turns to put a stone on an empty point. Black begins. The first to have five in a row, across, down or on a diagonal, wins.

Under the rule freestyle a longer row wins too; under exact it does not. A full board is a draw.

Under renju a longer row wins only for White. Black loses by making one (an overline), or two fours or two open threes at once, unless the move also makes five. Such points are marked with a cross.`

func newApp() *play.App[*rules.Position, rules.Move] {
	app := play.New(rules.Game, draw)
	app.Rules = howToPlay
	app.Read = readPSQ
	app.Configure = ruleFromLeague
	app.Dialect = dialect
	app.Model = &bot.Model
	app.SetLevels(bot.Easy, bot.Medium, bot.Hard)
	app.Strategies["greedy"] = bot.Greedy
	app.Strategies["alphabeta"] = bot.AlphaBeta
	app.Strategies["random"] = bot.Random
	app.AddProtocol("brain", "Plays as an engine that speaks the Gomocup protocol. It is the default if the program is named pbrain-*.", brain.Serve)
	return app
}

func main() {
	// Tournament managers start their engines by such a name, with no command.
	if strings.HasPrefix(strings.ToLower(filepath.Base(os.Args[0])), "pbrain-") && (len(os.Args) == 1 || os.Args[1] == "-player") {
		os.Args = slices.Insert(os.Args, 1, "brain")
	}
	newApp().Main()
}
