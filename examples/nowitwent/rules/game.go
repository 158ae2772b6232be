package rules

import (
	"errors"
	"fmt"
	"strings"

	"github.com/gridgame/gridgame/examples/nowitwent/city"
	"github.com/gridgame/gridgame/examples/nowitwent/gtfs"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

// CitySetting names the setting that says which city a game is played in. Its
// value is that of [CityID].
const CitySetting = "city"

const (
	maxPassengers = 20_000
	maxNameLength = 12
	maxMinutes    = 15
	maxPace       = 40
)

var info = turn.Info{
	Name:    "nowitwent",
	Version: 1,
	Seats:   []string{"orange", "green"},
	Settings: []turn.Setting{
		{Name: "names", Help: "the players' names, as Aino,Eero"},
		{Name: turn.SeatsSetting, Default: "1", Help: "how many play", Choices: []string{"1", "2"}},
		{Name: "length", Default: "5", Help: "minutes of play, from 1 to 15"},
		{Name: "difficulty", Default: "normal", Help: "how keen the inspectors are", Choices: []string{"easy", "normal", "hard"}},
		{Name: "at", Help: "time of day, as 08:00; busy if blank"},
		{Name: "date", Help: "day, as 2021-12-15; busy if blank"},
		{Name: "pace", Default: "20", Help: "city speed, 1 (real time) to 40"},
		{Name: "passengers", Help: "how many travel; enough if blank"},
		{Name: CitySetting, Help: "the name and digest of the city"},
	},
}

// A level is a difficulty.
type level struct {
	firstInspectors int // at the start
	speed           int // of one who hunts
	target          int // the score for each minute that wins a game alone
}

var levels = map[string]level{
	"easy":   {firstInspectors: 2, speed: 9, target: 150},
	"normal": {firstInspectors: 3, speed: 12, target: 200},
	"hard":   {firstInspectors: 4, speed: 14, target: 250},
}

// A config is all about a game that never changes.
type config struct {
	level
	city  *city.City
	names [2]string
	seats int
	ticks int // that the game lasts
	pace  int // seconds of the city in one of the game
}

// NewGame returns NowItWent in the city that load gives, which it asks for
// whenever a game starts.
func NewGame(load func() (*city.City, error)) turn.Game[*Position, Move] {
	return turn.NewGame(info, func(setup turn.Setup, seed uint64) (*Position, error) {
		c, err := load()
		if err != nil {
			return nil, err
		}
		return start(c, setup, seed)
	})
}

// CityID returns the name and the digest of a city.
func CityID(c *city.City) string { return c.Name + " #" + c.Digest }

func start(c *city.City, setup turn.Setup, seed uint64) (*Position, error) {
	c, err := cityOf(c, setup[CitySetting])
	if err != nil {
		return nil, err
	}
	s, err := newConfig(c, setup)
	if err != nil {
		return nil, err
	}
	date, at, err := c.Feed.Moment(setup["date"], setup["at"])
	if err != nil {
		return nil, err
	}
	passengers := 0
	if setup["passengers"] != "" {
		passengers, err = setup.Int("passengers", 1, maxPassengers)
		if err != nil {
			return nil, err
		}
	}
	p := &Position{config: s, dice: piece.NewDice(seed)}
	if err := p.startTraffic(date, at, passengers); err != nil {
		return nil, err
	}
	// Stands are numbered from the middle of town outwards, so this is a little way out.
	depot := grid.Cell(len(c.Stands) / 5)
	for seat := range s.seats {
		p.figures[seat] = Figure{Spot: city.At(depot), Vehicle: OnFoot, trail: c.Stands[depot].Paths}
	}
	for i, kind := range itemKinds {
		p.items[i] = Item{kind, p.randomCorner()}
	}
	for range s.firstInspectors {
		p.addInspector()
	}
	return p, nil
}

// cityOf returns the city that a game's setting names, given the one that is loaded.
func cityOf(loaded *city.City, id string) (*city.City, error) {
	if id == "" {
		return loaded, nil
	}
	c, ok := loaded.WithDigest(id[strings.LastIndex(id, "#")+1:])
	if !ok {
		return nil, fmt.Errorf("this game needs the city %.200q, not %q: give the -gtfs and -map that it was played with", id, CityID(loaded))
	}
	return c, nil
}

func newConfig(c *city.City, setup turn.Setup) (*config, error) {
	if len(c.Stands) < 2 {
		return nil, errors.New("the feed has no two stops near enough to each other to play between")
	}
	minutes, errLength := setup.Int("length", 1, maxMinutes)
	pace, errPace := setup.Int("pace", 1, maxPace)
	seats, err := info.Seated(setup)
	if err != nil {
		return nil, err
	}
	s := &config{level: levels[setup["difficulty"]], city: c, seats: len(seats), ticks: minutes * minute, pace: pace}
	names := strings.Split(setup["names"], ",")
	if len(names) > len(s.names) {
		return nil, errors.New("names must be one name or two, with a comma between")
	}
	for seat, name := range names {
		s.names[seat] = gtfs.Label(name)
		if len([]rune(s.names[seat])) > maxNameLength {
			return nil, fmt.Errorf("a name may have %d letters, and %.20q has more", maxNameLength, name)
		}
	}
	return s, errors.Join(errLength, errPace)
}
