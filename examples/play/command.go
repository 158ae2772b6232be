package play

import (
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

	"github.com/gridgame/gridgame/examples/play/internal/ui"
)

// Main runs the program with the process's arguments, and exits.
func (a *App[P, M]) Main() {
	os.Exit(a.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// Run runs the program and returns its exit status: 0 when done, 1 for bad input
// or a failure, and 2 for bad usage.
func (a *App[P, M]) Run(ctx context.Context, args []string, in io.Reader, out, errOut io.Writer) int {
	err := a.dispatch(ctx, args, &Call[P, M]{app: a, In: in, Out: out, Err: errOut})
	if err == nil {
		return 0
	}
	fmt.Fprintf(errOut, "%s: %s\n", a.game.Name, ui.Printable(err.Error()))
	if _, ok := errors.AsType[usageError](err); ok {
		fmt.Fprintf(errOut, "Run %s -h for help.\n", a.game.Name)
		return 2
	}
	return 1
}

type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func (a *App[P, M]) commands() []Command[P, M] {
	commands := []Command[P, M]{a.playCommand(), a.webCommand()}
	if a.playsOnline() {
		commands = append(commands, a.hostCommand(), a.joinCommand())
	}
	commands = append(commands, a.replayCommand(), a.bestCommand(), a.perftCommand(), a.arenaCommand())
	if a.Rank != nil {
		commands = append(commands, a.scoresCommand())
	}
	for _, own := range a.Commands {
		if i := slices.IndexFunc(commands, func(c Command[P, M]) bool { return c.Name == own.Name }); i >= 0 {
			commands[i] = own
		} else {
			commands = append(commands, own)
		}
	}
	return commands
}

func (a *App[P, M]) dispatch(ctx context.Context, args []string, call *Call[P, M]) error {
	commands := a.commands()
	command, flags := commands[0], call.commonFlagSet()
	// The common flags may stand on either side of the command's name.
	err := flags.Parse(args)
	if err == nil && flags.NArg() > 0 {
		name := flags.Arg(0)
		i := slices.IndexFunc(commands, func(c Command[P, M]) bool { return c.Name == name })
		switch {
		case name == "help":
			err = flag.ErrHelp
		case i < 0:
			return usagef("there is no command %q", name)
		default:
			if command = commands[i]; command.Flags != nil {
				command.Flags(flags)
			}
			err = flags.Parse(flags.Args()[1:])
		}
	}
	switch call.Args = flags.Args(); {
	case errors.Is(err, flag.ErrHelp):
		a.usage(call.Out, commands, flags)
		return nil
	case err != nil:
		return usageError{err}
	case len(call.Args) < command.Args[0] || len(call.Args) > command.Args[1]:
		return usagef("usage: %s %s %s (with any flags straight after %[2]s)", a.game.Name, command.Name, command.Usage)
	}
	if err := call.settle(flags); err != nil {
		return err
	}
	return command.Run(ctx, call)
}

func (a *App[P, M]) usage(w io.Writer, commands []Command[P, M], flags *flag.FlagSet) {
	fmt.Fprintf(w, "%s\n\nCommands:\n", a.Title)
	line := func(words ...string) string { return strings.Join(strings.Fields(strings.Join(words, " ")), " ") }
	for _, c := range commands {
		fmt.Fprintf(w, "  %s\n      %s\n      Example: %s\n", line(a.game.Name, c.Name, c.Usage), c.Help, line(a.game.Name, c.Name, c.Example))
	}
	if a.Notes != "" {
		fmt.Fprintf(w, "\n%s\n", a.Notes)
	}
	fmt.Fprintf(w, "\nA STRATEGY is one of %s,\nwith any limits after a colon: %s.\n\nFlags:\n", strings.Join(a.strategyNames(), ", "), limitHelp)
	flags.SetOutput(w)
	flags.PrintDefaults()
}

// untilSignal returns a context that ends when the process is asked to. Only
// commands with something to save or restore use it.
func untilSignal(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
}
