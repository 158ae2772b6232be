package cli

import (
	"cmp"
	"errors"
	"flag"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/ai/learn"
	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/screen"
	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
)

// A Call is one run of a command, with the values of the common flags.
type Call[P turn.Position[P, M], M turn.Move] struct {
	*Program[P, M]
	screen.Choices
	Args     []string
	In       io.Reader
	Out, Err io.Writer

	stdout                io.Writer // Out as it was given, which may be a terminal
	moves, load, name, as string
	plain                 bool
	kinds                 map[string]string // of the common flags: the name that a command heeds each by
	learned               []*learn.Evaluator[P, M]
	given                 []string
}

// What commands heed.
const (
	// HeedsPosition is the flags that lead to a position.
	HeedsPosition = "settings seed moves load layout"
	heedsGame     = HeedsPosition + " players as clock name"
)

func (c *Call[P, M]) commonFlags() *flag.FlagSet {
	flags := flag.NewFlagSet(c.Spec.Game.Name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	if c.Flags != nil {
		c.Flags(flags)
	}
	c.Setup = turn.Setup{}
	c.kinds = map[string]string{}
	add := func(kind string, define func(*flag.FlagSet)) {
		addFlags(flags, func(more *flag.FlagSet) {
			define(more)
			more.VisitAll(func(f *flag.Flag) {
				if flags.Lookup(f.Name) == nil {
					c.kinds[f.Name] = cmp.Or(kind, f.Name)
				}
			})
		})
	}
	add("settings", func(flags *flag.FlagSet) { defineSettings(flags, c.Spec.Settings(), c.Setup) })
	add("", c.defineCommon)
	add("layout", func(flags *flag.FlagSet) {
		flags.BoolFunc("each-line", "read a list of moves as one game a line", c.setLayout(record.EachLine))
		flags.BoolFunc("one-game", "read a list of moves as one game", c.setLayout(record.OneGame))
	})
	if c.Delegate != nil { // they must parse, for the command to be known
		add("delegated", func(flags *flag.FlagSet) { defineSettings(flags, c.Delegate.Settings, turn.Setup{}) })
	}
	return flags
}

func defineSettings(flags *flag.FlagSet, settings []turn.Setting, setup turn.Setup) {
	for _, s := range settings {
		help := s.Help
		if s.Choices != nil {
			help += " (" + strings.Join(s.Choices, ", ") + ")"
		}
		if s.Default != "" {
			help += " (default " + s.Default + ")"
		}
		flags.Func(s.Name, help, func(value string) error {
			setup[s.Name] = value
			return nil
		})
	}
}

func (c *Call[P, M]) defineCommon(flags *flag.FlagSet) {
	flags.StringVar(&c.moves, "moves", "", "start after these `moves`")
	flags.StringVar(&c.load, "load", "", "start from a save or a record in `file`")
	flags.Uint64Var(&c.Seed, "seed", 0, "the `number` from which all chance comes (default random)")
	flags.StringVar(&c.name, "name", cmp.Or(os.Getenv("USER"), os.Getenv("USERNAME"), "player"), "your `name`, online and in score tables")
	flags.BoolVar(&c.plain, "plain", false, "use line mode, even on a terminal")
	flags.StringVar(&c.as, "as", "", "the `seat` that you play, by its name, in place of -players")
	flags.Func("players", "who has each seat: a `list` of human and strategies", func(list string) (err error) {
		c.Players, err = c.Spec.ParsePlayers(list)
		return err
	})
	flags.Func("clock", "each player's `time`, with any increment: 5m or 3m+2s", func(text string) (err error) {
		c.Clock, err = turn.ParseClock(text)
		return err
	})
}

func (c *Call[P, M]) setLayout(layout record.Layout) func(string) error {
	return func(value string) error {
		on, err := strconv.ParseBool(value)
		if !on {
			return err
		}
		if c.Layout != record.AnyLayout && c.Layout != layout {
			return errors.New("-each-line and -one-game exclude each other")
		}
		c.Layout = layout
		return nil
	}
}

// heeds reports whether a flag means anything to a command.
func (c *Call[P, M]) heeds(command Command[P, M], name string) bool {
	kind, common := c.kinds[name]
	return !common || slices.Contains(strings.Fields(command.Heeds), kind)
}

// gave reports whether a flag of any of some kinds was given.
func (c *Call[P, M]) gave(kinds string) bool {
	return slices.ContainsFunc(c.given, func(name string) bool { return slices.Contains(strings.Fields(kinds), c.kinds[name]) })
}

// gaveFlag reports whether a flag was given, by its own name.
func (c *Call[P, M]) gaveFlag(name string) bool { return slices.Contains(c.given, name) }

// repeatableSeed is 1 unless a seed was given, for runs that must repeat or be split.
func (c *Call[P, M]) repeatableSeed() uint64 {
	if c.Seeded {
		return c.Seed
	}
	return 1
}

// settle refuses a flag that would be ignored, and works out what follows from the rest.
func (c *Call[P, M]) settle(command Command[P, M], flags *flag.FlagSet) error {
	flags.Visit(func(f *flag.Flag) { c.given = append(c.given, f.Name) })
	for _, name := range c.given {
		if !c.heeds(command, name) {
			return game.Usagef("-%s means nothing to %s", name, cmp.Or(command.Name, "a game that you play"))
		}
	}
	switch {
	case c.gave("layout") && c.heeds(command, "load") && c.load == "":
		return game.Usagef("-each-line and -one-game need a file to -load")
	case c.as != "" && c.Players != nil:
		return game.Usagef("-as and -players exclude each other")
	}
	c.Seeded = c.gave("seed")
	if !c.Seeded {
		c.Seed = game.NewSeed(false)
	}
	if len(c.Players) > 1 || command.Name != "host" && command.Name != "join" { // which may name only their own
		c.seat(len(c.Players))
	}
	_, err := c.Spec.Configured(c.Setup, false)
	return err
}

// seat sets the number of seats, if the game lets it vary and no flag has.
func (c *Call[P, M]) seat(n int) {
	if c.Spec.SeatsVary() && n > 0 && c.Setup[turn.SeatsSetting] == "" {
		c.Setup[turn.SeatsSetting] = strconv.Itoa(n)
	}
}
