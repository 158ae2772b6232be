//go:build !js

package play

import (
	"cmp"
	"context"
	"io"

	"github.com/gridgame/gridgame/examples/play/internal/cli"
	"github.com/gridgame/gridgame/turn"
)

// Run runs the program and returns its exit status: 0 when done, 1 for bad input
// or a failure, and 2 for bad usage.
func (a *App[P, M]) Run(ctx context.Context, args []string, in io.Reader, out, errOut io.Writer) int {
	return a.program().Run(ctx, args, in, out, errOut)
}

func (a *App[P, M]) program() *cli.Program[P, M] {
	program := &cli.Program[P, M]{Spec: a.spec(), Notes: a.Notes, Flags: a.Flags}
	for _, command := range a.Commands {
		program.Commands = append(program.Commands, command.wired())
	}
	if a.delegate != nil {
		program.Delegate = &cli.Delegate{Settings: a.delegate.settings(), When: a.delegateWhen, Run: a.delegate.Run}
	}
	return program
}

func (c Command[P, M]) wired() cli.Command[P, M] {
	run := func(ctx context.Context, inner *cli.Call[P, M]) error {
		call := &Call[P, M]{Args: inner.Args, In: inner.In, Out: inner.Out, Err: inner.Err, Setup: inner.Setup, Seed: inner.Seed}
		call.readFile = inner.ReadFile
		call.strategy = inner.Spec.Strategy
		call.match = func() (*turn.Match[P, M], error) {
			inner.Setup = call.Setup
			inner.Seed = call.Seed
			return inner.Match(ctx)
		}
		return c.Run(ctx, call)
	}
	return cli.Command[P, M]{
		Name: c.Name, Usage: c.Usage, Help: c.Help, Example: c.Example, Args: c.Args,
		Heeds: cmp.Or(c.Heeds, cli.HeedsPosition+" clock"), Flags: c.Flags, Run: run,
	}
}
