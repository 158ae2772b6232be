package play

import (
	"context"
	"flag"
	"io"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/turn"
)

// CommandLine is what a game adds to the usual flags and commands.
type CommandLine[P turn.Position[P, M], M turn.Move] struct {
	// Notes is a paragraph for -h to print after the commands.
	Notes string
	// Flags adds flags that are no settings, such as the names of files to read.
	Flags func(flags *flag.FlagSet)
	// Commands add to the usual commands, or replace those of the same name.
	Commands []Command[P, M]

	delegate     Program
	delegateWhen func(command string, args []string) bool
}

// A Command is a word that the program takes as its first argument.
type Command[P turn.Position[P, M], M turn.Move] struct {
	Name string
	// Usage shows its arguments, Help says what it does, and Example gives
	// arguments that work.
	Usage, Help, Example string
	// Args is the least and the most number of arguments after the flags.
	Args [2]int
	// Heeds names the common flags that it uses, parted by spaces, with "settings" for
	// all of the game's. The others are refused. By default they are those that
	// [Call.Match] uses.
	Heeds string
	// Flags adds its own flags to the common ones.
	Flags func(flags *flag.FlagSet)
	Run   func(ctx context.Context, call *Call[P, M]) error
}

// A Call is one run of a command.
type Call[P turn.Position[P, M], M turn.Move] struct {
	// Args are the arguments after the flags.
	Args     []string
	In       io.Reader
	Out, Err io.Writer
	// Setup and Seed are those of the common flags.
	Setup turn.Setup
	Seed  uint64

	match    func() (*turn.Match[P, M], error)
	strategy func(text string, caps ...ai.Option) (ai.Maker[P, M], error)
	readFile func(path string) (File, error)
}

// Match returns the match that the common flags describe.
func (c *Call[P, M]) Match() (*turn.Match[P, M], error) { return c.match() }

// ReadFile reads a file of up to persist.MaxSize, or standard input for "-".
func (c *Call[P, M]) ReadFile(path string) (File, error) { return c.readFile(path) }

// A Program is an [App] of any game.
type Program interface {
	Run(ctx context.Context, args []string, in io.Reader, out, errOut io.Writer) int
	settings() []turn.Setting
}

func (a *App[P, M]) settings() []turn.Setting { return a.spec().Settings() }

// Delegate hands a command over to the program of another game, with that game's flags,
// whenever when says so. It suits a real-time game that has a model of itself in turns.
func (a *App[P, M]) Delegate(to Program, when func(command string, args []string) bool) {
	a.delegate = to
	a.delegateWhen = when
}

// AddProtocol adds a command that lets other programs use a strategy as an engine.
func (a *App[P, M]) AddProtocol(name, help string, serve func(in io.Reader, out io.Writer, maker ai.Maker[P, M]) error) {
	var player string
	a.Commands = append(a.Commands, Command[P, M]{
		Name: name, Usage: "[-player STRATEGY]", Help: help, Example: "-player hard:time=300ms", Heeds: "seed",
		Flags: func(flags *flag.FlagSet) { flags.StringVar(&player, "player", "hard", "the `strategy` that plays") },
		Run: func(_ context.Context, c *Call[P, M]) error {
			maker, err := c.strategy(player)
			if err != nil {
				return err
			}
			return serve(c.In, c.Out, maker.With(ai.Seed(c.Seed)))
		},
	})
}
