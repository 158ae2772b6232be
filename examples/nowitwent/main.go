// NowItWent runs a rival ride service among Tampere's buses, or those of any
// GTFS feed, in a terminal or in the browser.
package main

import (
	"flag"
	"fmt"
	"sync"

	"github.com/gridgame/gridgame/examples/nowitwent/bot"
	"github.com/gridgame/gridgame/examples/nowitwent/city"
	"github.com/gridgame/gridgame/examples/nowitwent/rules"
	"github.com/gridgame/gridgame/examples/play"
	"github.com/gridgame/gridgame/turn"
)

const howToPlay = `Tampere's buses are called Nysse: "now it comes". You have watched one too many pull away as you reached the stop, so you have founded NowItWent, a ride service with four seats and a bus stunner from the flea market.

Stun a bus or a tram in your range. It stops and turns pink, and its passengers have to walk. Run into them to pick them up, and take them to the stops that are flagged. Longer rides pay more, and tips grow until you are fined.

Ticket inspectors (!) hunt you when they see you or hear a stun. Their fine costs your passengers and a tenth of your score, up to 100 points. Outrun them, stun them for a moment, or ride a bus: you do have a season ticket.

Take a bike (B) for a burst of speed. Upgrades give faster shoes (F), more seats (S) and a longer range (R). Steer with the keys, or click where you want to go. Alone, reach the target before time is up; with two, outscore the other.

The built-in city is sketched from open data of the City of Tampere (CC BY 4.0) and from map data © OpenStreetMap contributors (ODbL).`

type (
	app     = play.App[*rules.Position, rules.Move]
	command = play.Command[*rules.Position, rules.Move]
	call    = play.Call[*rules.Position, rules.Move]
)

func newApp() *app {
	// Files are named by flags and never by settings, so no save can have one opened.
	var feed string
	var maps []string
	load := sync.OnceValues(func() (*city.City, error) { return city.Load(feed, maps...) })

	a := play.New(rules.NewGame(load), new(painter).draw)
	a.Title = "NowItWent"
	a.Rules = howToPlay
	a.Click = click
	a.Rank = rank
	a.SetLevels(bot.Easy, bot.Medium, bot.Hard)
	delete(a.Strategies, "mcts")
	a.Flags = func(flags *flag.FlagSet) {
		flags.StringVar(&feed, "gtfs", "", "play in the GTFS `feed` in a zip or a folder (default downtown Tampere)")
		flags.Func("map", "a GeoJSON `file` of streets and water; it may be given more than once", func(path string) error {
			maps = append(maps, path)
			return nil
		})
	}
	a.Hidden = []string{rules.CitySetting}
	a.Rare = []string{"names", "at", "date", "pace", "passengers"}
	a.Configure = func(setup turn.Setup, _ bool) error {
		c, err := load()
		if err == nil {
			setup[rules.CitySetting] = rules.CityID(c)
		}
		return err
	}
	a.Commands = append(a.Commands, cityCommand(load))
	return a
}

func click(pos *rules.Position, c play.Click) (rules.Move, bool) {
	return rules.Move{Action: rules.Go, Seat: c.Seat, N: int(pos.City().Nearest(c.At))}, true
}

// rank keeps a table for each kind of game whose scores can be compared.
func rank(match *turn.Match[*rules.Position, rules.Move], seat turn.Player) (play.Ranking, bool) {
	pos := match.Position()
	setup := match.Setup()
	table := fmt.Sprintf("%.24s, %s, %d min", pos.City().Name, setup["difficulty"], pos.Now()/turn.TickRate/60)
	defaults, _ := match.Game().Complete(nil)
	for _, setting := range []string{"pace", "passengers"} {
		if setup[setting] != defaults[setting] {
			table += fmt.Sprintf(", %s %.6s", setting, setup[setting])
		}
	}
	stats := pos.Figures()[seat].Stats
	text := fmt.Sprintf("%d points, %d delivered", stats.Score(), stats.Count(rules.Delivered))
	return play.Ranking{Table: table, Score: int64(stats.Score()), Text: text, Name: pos.Name(seat)}, stats.Score() > 0
}

func main() { newApp().Main() }
