// Package cli is a game's command line: its flags, its commands, and the wiring of
// rooms to front ends.
package cli

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/gridgame/gridgame/examples/play/internal/console"
	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/turn"
)

// A Program is a game with what it adds to the command line. See play.CommandLine.
type Program[P turn.Position[P, M], M turn.Move] struct {
	Spec     *game.Spec[P, M]
	Notes    string
	Flags    func(flags *flag.FlagSet)
	Commands []Command[P, M]
	Delegate *Delegate
	// FrontEnd, if set, takes the place of the one that suits the streams.
	FrontEnd *FrontEnd
}

// A FrontEnd serves a connection until it is closed.
type FrontEnd struct {
	Kind ui.Front
	Run  func(ui.Conn) error
}

// A Delegate is another game's program, which takes over some commands.
type Delegate struct {
	Settings []turn.Setting
	When     func(command string, args []string) bool
	Run      func(ctx context.Context, args []string, in io.Reader, out, errOut io.Writer) int
}

// A Command is a word that the program takes as its first argument. See play.Command.
type Command[P turn.Position[P, M], M turn.Move] struct {
	Name, Usage, Help, Example string
	Args                       [2]int
	// Heeds names the common flags that it uses, with "settings" for all of the game's.
	Heeds string
	Flags func(flags *flag.FlagSet)
	Run   func(ctx context.Context, call *Call[P, M]) error
}

// errDelegated is the error of a command line that is the delegate's to run.
var errDelegated = errors.New("delegated")

// Run returns the exit status: 0 when done, 1 for bad input or a failure, and 2 for bad usage.
func (p *Program[P, M]) Run(ctx context.Context, args []string, in io.Reader, out, errOut io.Writer) int {
	checked := &checkedWriter{w: out}
	err := p.dispatch(ctx, args, &Call[P, M]{Program: p, In: in, Out: checked, Err: errOut, stdout: out})
	err = cmp.Or(err, checked.err)
	switch {
	case err == nil:
		return 0
	case err == errDelegated:
		return p.Delegate.Run(ctx, args, in, out, errOut)
	case errors.Is(err, console.ErrFailed):
		return 1
	}
	name := p.Spec.Game.Name
	fmt.Fprintf(errOut, "%s: %s\n", name, ui.Printable(err.Error()))
	if _, ok := errors.AsType[game.UsageError](err); ok {
		fmt.Fprintf(errOut, "Run %s -h for help.\n", name)
		return 2
	}
	return 1
}

// A checkedWriter remembers its first failure, so that no command can overlook one.
type checkedWriter struct {
	w   io.Writer
	err error
}

func (c *checkedWriter) Write(data []byte) (int, error) {
	n, err := c.w.Write(data)
	c.err = cmp.Or(c.err, err)
	return n, err
}

func (p *Program[P, M]) commands() []Command[P, M] {
	commands := []Command[P, M]{
		p.playCommand(), p.webCommand(), p.hostCommand(), p.joinCommand(), p.serveCommand(), p.siteCommand(),
		p.gamesCommand(), p.replayCommand(), p.reviewCommand(), p.bestCommand(), p.perftCommand(), p.arenaCommand(),
	}
	if !p.Spec.RealTime() {
		commands = append(commands, p.trainCommand())
	}
	if p.Spec.Rank != nil {
		commands = append(commands, p.scoresCommand())
	}
	for _, own := range p.Commands {
		if i := slices.IndexFunc(commands, func(c Command[P, M]) bool { return c.Name == own.Name }); i >= 0 {
			commands[i] = own
		} else {
			commands = append(commands, own)
		}
	}
	return commands
}

func (p *Program[P, M]) dispatch(ctx context.Context, args []string, call *Call[P, M]) error {
	commands := p.commands()
	command := commands[0]
	flags := call.commonFlags()
	p.expectWeights(args)
	// The common flags may stand on either side of the command's name.
	err := flags.Parse(args)
	if err == nil && flags.NArg() > 0 {
		name := flags.Arg(0)
		i := slices.IndexFunc(commands, func(c Command[P, M]) bool { return c.Name == name })
		switch {
		case name == "help":
			err = flag.ErrHelp
		case i < 0:
			return game.Usagef("there is no command %q", name)
		default:
			command = commands[i]
			addFlags(flags, command.Flags)
			err = flags.Parse(flags.Args()[1:])
		}
	}
	call.Args = flags.Args()
	switch {
	case p.Delegate != nil && p.Delegate.When(command.Name, call.Args):
		return errDelegated
	case errors.Is(err, flag.ErrHelp):
		call.usage(commands, command, flags)
		return nil
	case err != nil:
		return game.Usagef("%w", err)
	case len(call.Args) < command.Args[0] || len(call.Args) > command.Args[1]:
		return game.Usagef("usage: %s %s %s (with any flags straight after %[2]s)", p.Spec.Game.Name, command.Name, command.Usage)
	}
	if err := call.settle(command, flags); err != nil {
		return err
	}
	if err := call.openWeights(); err != nil {
		return err
	}
	return command.Run(ctx, call)
}

// addFlags adds those that define makes, but leaves alone any name that a game has taken.
func addFlags(flags *flag.FlagSet, define func(*flag.FlagSet)) {
	if define == nil {
		return
	}
	var more flag.FlagSet
	define(&more)
	more.VisitAll(func(f *flag.Flag) {
		if flags.Lookup(f.Name) == nil {
			flags.Var(f.Value, f.Name, f.Usage)
		}
	})
}

func (c *Call[P, M]) usage(commands []Command[P, M], chosen Command[P, M], flags *flag.FlagSet) {
	name := c.Spec.Game.Name
	line := func(words ...string) string { return strings.Join(strings.Fields(strings.Join(words, " ")), " ") }
	fmt.Fprintf(c.Out, "%s\n\nCommands:\n", c.Spec.Title)
	for _, command := range commands {
		if chosen.Name == "" || chosen.Name == command.Name {
			fmt.Fprintf(c.Out, "  %s\n      %s\n      Example: %s\n", line(name, command.Name, command.Usage), command.Help, line(name, command.Name, command.Example))
		}
	}
	if c.Notes != "" {
		fmt.Fprintf(c.Out, "\n%s\n", c.Notes)
	}
	fmt.Fprintf(c.Out, "\nA STRATEGY is one of %s,\nwith any limits after a colon: %s.\n\nFlags:\n", c.Spec.StrategyHelp(), game.LimitHelp)
	var heeded flag.FlagSet
	flags.VisitAll(func(f *flag.Flag) {
		if c.heeds(chosen, f.Name) {
			heeded.Var(f.Value, f.Name, f.Usage)
			heeded.Lookup(f.Name).DefValue = f.DefValue
		}
	})
	heeded.SetOutput(c.Out)
	heeded.PrintDefaults()
}

// untilSignal returns a context that ends when the process is asked to. Only
// commands with something to save or restore use it.
func untilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
}
