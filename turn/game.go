package turn

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A Game is all that saves, the network, the test kit and a user interface need
// to know of a game.
type Game[P Position[P, M], M Move] struct {
	Info

	// Prepare, if set, may replace a legal move by a fuller one before a match
	// plays and records it. It is the place for what a search decides, such as a
	// layout that needs no guessing: saves hold the result, so they outlive the
	// search that made it.
	Prepare func(pos P, m M) (M, error)

	// Migrate, if set, lets saves outlive a rise in Version. It rewrites a game
	// that was saved under the given version so that it replays under the next,
	// and is called once for each version in between.
	Migrate func(version int, saved *Transcript) error

	start func(Setup, uint64) (P, error)
}

// Info is the part of a [Game] that does not depend on its types.
type Info struct {
	// Name is one word in lower case.
	Name string
	// Version goes up when a change to the rules would replay a save differently.
	// Older saves then need [Game.Migrate].
	Version int
	// Seats names the players. If there is a setting called [SeatsSetting], only
	// that many of them play.
	Seats []string
	// Settings are the choices to make before a game starts.
	Settings []Setting
}

// SeatsSetting names the setting, if a game has it, for the number of players.
const SeatsSetting = "seats"

// A Setting is one choice to make before a game starts.
type Setting struct {
	Name, Default, Help string
	// Choices lists the values allowed. Without it the game checks the value.
	Choices []string
}

// A Setup gives settings their values, by name. Those left out have their defaults.
type Setup map[string]string

// Int returns the value of a setting that must be a number from lo to hi.
func (s Setup) Int(name string, lo, hi int) (int, error) {
	n, err := strconv.Atoi(s[name])
	if err != nil || n < lo || n > hi {
		return 0, fmt.Errorf("%s must be a number from %d to %d, not %.20q", name, lo, hi, s[name])
	}
	return n, nil
}

// NewGame returns the game whose first position is made by start. That function
// is given a value for every setting, and takes all its chance from the seed.
func NewGame[P Position[P, M], M Move](info Info, start func(setup Setup, seed uint64) (P, error)) Game[P, M] {
	return Game[P, M]{Info: info, start: start}
}

// Start returns the first position for a setup, which may be nil, and a seed.
func (g Game[P, M]) Start(setup Setup, seed uint64) (P, error) {
	setup, err := g.Complete(setup)
	if err == nil {
		_, err = g.Seated(setup)
	}
	if err != nil {
		var none P
		return none, err
	}
	return g.start(setup, seed)
}

// Admit checks a move and returns what is to be played for it: the move itself,
// unless Prepare replaces it.
func (g Game[P, M]) Admit(pos P, m M) (M, error) {
	err := Check(pos, m)
	if err != nil || g.Prepare == nil {
		return m, err
	}
	m, err = g.Prepare(pos, m)
	if err != nil {
		return m, err
	}
	return m, Check(pos, m)
}

// Complete returns a setup with a value for every setting. It refuses settings
// and choices that the game does not have.
func (info Info) Complete(setup Setup) (Setup, error) {
	given := Setup{}
	full := Setup{}
	for name, value := range setup {
		given[strings.ToLower(name)] = strings.TrimSpace(value)
	}
	for _, s := range info.Settings {
		value := cmp.Or(given[strings.ToLower(s.Name)], s.Default)
		delete(given, strings.ToLower(s.Name))
		if s.Choices != nil {
			i := slices.IndexFunc(s.Choices, func(c string) bool { return strings.EqualFold(c, value) })
			if i < 0 {
				return nil, fmt.Errorf("%s must be one of %s, not %.20q", s.Name, strings.Join(s.Choices, ", "), value)
			}
			value = s.Choices[i]
		}
		full[s.Name] = value
	}
	if unknown := slices.Sorted(maps.Keys(given)); unknown != nil {
		return nil, fmt.Errorf("%s has no setting %.20q", info.Name, unknown[0])
	}
	return full, nil
}

// Seated returns the names of the seats that play under a setup. It refuses a
// number of seats that the game does not have.
func (info Info) Seated(setup Setup) ([]string, error) {
	if len(info.Seats) < 1 || len(info.Seats) > MaxSeats {
		return nil, fmt.Errorf("%s must name from 1 to %d seats, not %d", info.Name, MaxSeats, len(info.Seats))
	}
	setup, err := info.Complete(setup)
	if err != nil {
		return nil, err
	}
	if _, varies := setup[SeatsSetting]; !varies {
		return info.Seats, nil
	}
	n, err := setup.Int(SeatsSetting, 1, len(info.Seats))
	return info.Seats[:n], err
}
