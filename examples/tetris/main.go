// Tetris plays alone or in a battle, in a terminal, in the browser or online.
package main

import (
	"fmt"
	"runtime"

	"github.com/gridgame/gridgame/examples/play"
	"github.com/gridgame/gridgame/examples/tetris/bot"
	"github.com/gridgame/gridgame/examples/tetris/rules"
	"github.com/gridgame/gridgame/turn"
)

const howToPlay = `Steer and turn the falling pieces so that they fill whole rows. Clearing 1, 2, 3 or 4 rows at once scores 200, 400, 800 or 1600, and every tenth row makes pieces fall faster. You lose when a block stays above the field. You may put a piece on hold, once until the next one lands.

In a battle both get the same pieces. Clearing 2, 3 or 4 rows sends 2, 4 or 8 rows of garbage, which rise when your rival's piece lands. Whoever lasts longer wins.`

const notes = `perft, and arena with one strategy, take a whole placement as a move. They have
the flags -queue, -reach and -limit, which tetris perft -h explains.
Example: tetris perft -queue TIOLJ 3`

func newApp() *play.App[*rules.Position, rules.Move] {
	app := play.New(rules.Game, draw)
	app.Rules = howToPlay
	app.Notes = notes
	app.Strategies = bot.Players()
	app.Rank = rank
	app.Milestone = func(pos *rules.Position) int { return pos.Of(0).Well().Pieces() + pos.Of(1).Well().Pieces() }
	app.Practice = practice
	app.Hidden = []string{rules.Apart}
	app.Configure = func(setup turn.Setup, online bool) error {
		delete(setup, rules.Apart)
		if online {
			setup[rules.Apart] = "on"
		}
		return nil
	}
	if runtime.GOOS != "js" { // a static site has no commands, and is the smaller without
		placements := play.New(rules.Placements, nil) // neither of its commands draws
		placements.Strategies = bot.Choosers()
		app.Delegate(placements, byPlacement)
	}
	return app
}

func practice(setup turn.Setup) bool { return setup["practice"] == "on" }

// rank keeps a table for each size and way of dealing.
func rank(match *turn.Match[*rules.Position, rules.Move], _ turn.Player) (play.Ranking, bool) {
	pos := match.Position()
	setup := match.Setup()
	well := pos.Of(0).Well()
	rows := "rows"
	if well.Lines() == 1 {
		rows = "row"
	}
	return play.Ranking{
		Table: fmt.Sprintf("%v %s", well.Size(), setup["pieces"]),
		Score: int64(pos.Score(0)),
		Text:  fmt.Sprintf("%d points, %d %s", pos.Score(0), well.Lines(), rows),
	}, pos.Seats() == 1 && !practice(setup) && pos.Score(0) > 0
}

// byPlacement gives perft, and an arena for one, to the game of placements.
func byPlacement(command string, args []string) bool {
	return command == "perft" || command == "arena" && len(args) < 2
}

func main() { newApp().Main() }
