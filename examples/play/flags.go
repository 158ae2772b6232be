package play

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
)

type commonFlags struct {
	moves, load, name string
	players           []string
	clock             turn.Clock
	plain             bool
	layout            record.Layout

	seeded  bool // the seed was chosen
	started bool // some flag describes a game, so there is no need for the menu
}

func (c *Call[P, M]) commonFlagSet() *flag.FlagSet {
	f, flags := &c.flags, flag.NewFlagSet(c.app.game.Name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	c.Setup = turn.Setup{}
	for _, s := range c.app.settings() {
		help := s.Help
		if s.Choices != nil {
			help += " (" + strings.Join(s.Choices, ", ") + ")"
		}
		if s.Default != "" {
			help += " (default " + s.Default + ")"
		}
		flags.Func(s.Name, help, func(value string) error { c.Setup[s.Name] = value; return nil })
	}
	flags.StringVar(&f.moves, "moves", "", "start after these `moves`")
	flags.StringVar(&f.load, "load", "", "start from a save or a record in `file`")
	flags.BoolFunc("each-line", "read a list of moves as one game a line", f.setLayout(record.EachLine))
	flags.BoolFunc("one-game", "read a list of moves as one game", f.setLayout(record.OneGame))
	flags.Uint64Var(&c.Seed, "seed", 0, "the `number` from which all chance comes (default random)")
	flags.StringVar(&f.name, "name", cmp.Or(os.Getenv("USER"), os.Getenv("USERNAME"), "player"), "your `name`, online and in score tables")
	flags.BoolVar(&f.plain, "plain", false, "use line mode, even on a terminal")
	flags.Func("players", "who has each seat: a `list` of human and strategies", func(list string) (err error) {
		f.players, err = c.app.parsePlayers(list)
		return err
	})
	flags.Func("clock", "each player's `time`, with any increment: 5m or 3m+2s", func(text string) (err error) {
		f.clock, err = turn.ParseClock(text)
		return err
	})
	if c.app.Flags != nil {
		c.app.Flags(flags)
	}
	return flags
}

func (f *commonFlags) setLayout(layout record.Layout) func(string) error {
	return func(value string) error {
		on, err := strconv.ParseBool(value)
		if !on {
			return err
		}
		if f.layout != record.AnyLayout && f.layout != layout {
			return errors.New("-each-line and -one-game exclude each other")
		}
		f.layout = layout
		return nil
	}
}

// settings returns those that a player may set.
func (a *App[P, M]) settings() []turn.Setting {
	return slices.DeleteFunc(slices.Clone(a.game.Settings), func(s turn.Setting) bool { return slices.Contains(a.Hidden, s.Name) })
}

// lasting returns what of a setup carries over to the next game.
func (a *App[P, M]) lasting(setup turn.Setup) turn.Setup {
	setup = maps.Clone(setup)
	maps.DeleteFunc(setup, func(name, _ string) bool { return slices.Contains(a.Once, name) })
	return setup
}

// settle works out what follows from the flags.
func (c *Call[P, M]) settle(flags *flag.FlagSet) (err error) {
	f := &c.flags
	flags.Visit(func(given *flag.Flag) {
		_, setting := c.Setup[given.Name]
		f.seeded = f.seeded || given.Name == "seed"
		f.started = f.started || setting || slices.Contains([]string{"moves", "load", "seed", "players", "clock"}, given.Name)
	})
	if !f.seeded {
		c.Seed = newSeed()
	}
	c.seat(len(f.players))
	_, err = c.app.configure(c.Setup, false)
	return err
}

// seat sets the number of seats, if the game lets it vary and no flag has.
func (c *Call[P, M]) seat(n int) {
	varies := slices.ContainsFunc(c.app.game.Settings, func(s turn.Setting) bool { return s.Name == turn.SeatsSetting })
	if varies && n > 0 && c.Setup[turn.SeatsSetting] == "" {
		c.Setup[turn.SeatsSetting] = strconv.Itoa(n)
	}
}

// newSeed stays below 2⁵³, so that any tool can read a save without rounding it.
func newSeed() uint64 { return rand.Uint64() >> 11 }

// configure returns the setup that a new game really has.
func (a *App[P, M]) configure(chosen turn.Setup, online bool) (turn.Setup, error) {
	setup := merged(chosen, nil)
	if a.Configure != nil {
		if err := a.Configure(setup, online); err != nil {
			return nil, err
		}
	}
	return a.game.Complete(setup)
}

func (a *App[P, M]) newMatch(chosen turn.Setup, seed uint64, clock turn.Clock, online bool) (*turn.Match[P, M], error) {
	setup, err := a.configure(chosen, online)
	if err != nil {
		return nil, err
	}
	match, err := a.game.NewMatch(setup, seed)
	if err != nil {
		return nil, err
	}
	match.Clock = clock
	if _, timed := match.Remaining(0); clock.Base != 0 && (!timed || realTime(match) != nil) {
		return nil, fmt.Errorf("a clock needs a game of turns for one or two players")
	}
	return match, nil
}

// Match returns the match that the common flags describe.
func (c *Call[P, M]) Match() (*turn.Match[P, M], error) {
	save, err := c.start(false)
	return save.Match, err
}

func (c *Call[P, M]) start(online bool) (save sitting[P, M], err error) {
	f := c.flags
	if f.load != "" {
		save, err = c.loadOne(f.load)
	} else {
		save.Match, err = c.app.newMatch(c.Setup, c.Seed, f.clock, online)
	}
	if err != nil {
		return save, err
	}
	if err := record.PlayList(background, save.Match, f.moves); err != nil {
		return save, fmt.Errorf("-moves: %w", err)
	}
	save.Assisted = save.Assisted || f.seeded || f.moves != ""
	return save, nil
}
