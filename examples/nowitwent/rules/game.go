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
	mostPassengers = 20_000
	longestName    = 12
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
	inspectors int // at the start
	speed      int // of one who hunts
	target     int // the score for each minute that wins a game alone
}

var levels = map[string]level{"easy": {2, 9, 150}, "normal": {3, 12, 200}, "hard": {4, 14, 250}}

// A shift is all about a game that never changes.
type shift struct {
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
	s, err := newShift(c, setup)
	if err != nil {
		return nil, err
	}
	date, at, err := c.Feed.Moment(setup["date"], setup["at"])
	if err != nil {
		return nil, err
	}
	passengers := 0
	if setup["passengers"] != "" {
		if passengers, err = setup.Int("passengers", 1, mostPassengers); err != nil {
			return nil, err
		}
	}
	p := &Position{shift: s, dice: piece.NewDice(seed)}
	if err := p.startTraffic(date, at, passengers); err != nil {
		return nil, err
	}
	depot := grid.Cell(len(c.Stands) / 5) // a little way out of the crush
	for seat := range s.seats {
		p.figures[seat] = Figure{Spot: city.At(depot), Vehicle: OnFoot, trail: c.Stands[depot].Paths}
	}
	for i, kind := range itemKinds {
		p.items[i] = Item{kind, p.anyCorner()}
	}
	for range s.inspectors {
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

func newShift(c *city.City, setup turn.Setup) (*shift, error) {
	if len(c.Stands) < 2 {
		return nil, errors.New("the feed has no two stops near enough to each other to play between")
	}
	minutes, errLength := setup.Int("length", 1, 15)
	pace, errPace := setup.Int("pace", 1, 40)
	seats, err := info.Seated(setup)
	if err != nil {
		return nil, err
	}
	s := &shift{level: levels[setup["difficulty"]], city: c, seats: len(seats), ticks: minutes * minute, pace: pace}
	names := strings.Split(setup["names"], ",")
	if len(names) > len(s.names) {
		return nil, errors.New("names must be one name or two, with a comma between")
	}
	for seat, name := range names {
		if s.names[seat] = gtfs.Label(name); len([]rune(s.names[seat])) > longestName {
			return nil, fmt.Errorf("a name may have %d letters, and %.20q has more", longestName, name)
		}
	}
	return s, errors.Join(errLength, errPace)
}
