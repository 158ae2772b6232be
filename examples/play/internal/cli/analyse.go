package cli

import (
	"context"
	"fmt"
	"strconv"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/turn"
)

func (p *Program[P, M]) bestCommand() Command[P, M] {
	return Command[P, M]{
		Name: "best", Usage: "STRATEGY", Args: [2]int{1, 1}, Example: "hard:time=500ms", Heeds: HeedsPosition,
		Help: "Prints the move that a strategy chooses, and then its figures.",
		Run: func(ctx context.Context, c *Call[P, M]) error {
			maker, err := c.Spec.Strategy(c.Args[0])
			if err != nil {
				return err
			}
			match, err := c.Match(ctx)
			if err != nil {
				return err
			}
			if match.Outcome().Over() {
				return turn.ErrOver
			}
			ctx, stop := untilSignal(ctx)
			defer stop()
			var figures string
			pos := match.Position()
			bot := ai.NewBot(maker.With(ai.Watch(func(r ai.Report) { figures = r.String() + "\n" })), max(pos.ToMove(), 0), c.Seed)
			m, ok, err := bot.Move(ctx, pos)
			if err != nil {
				return err
			}
			if !ok && !c.Spec.RealTime() {
				return turn.ErrOver
			}
			_, err = fmt.Fprintf(c.Out, "%v\n%s", m, figures)
			return err
		},
	}
}

func (p *Program[P, M]) perftCommand() Command[P, M] {
	const maxDepth = 1000
	return Command[P, M]{
		Name: "perft", Usage: "DEPTH", Args: [2]int{1, 1}, Example: "3", Heeds: HeedsPosition,
		Help: "Counts the positions after exactly DEPTH moves.",
		Run: func(ctx context.Context, c *Call[P, M]) error {
			depth, err := strconv.Atoi(c.Args[0])
			if err != nil || depth < 0 || depth > maxDepth {
				return game.Usagef("the depth must be a number from 0 to %d, not %.20q", maxDepth, c.Args[0])
			}
			match, err := c.Match(ctx)
			if err != nil {
				return err
			}
			if err := c.agreeOnSeed(match); err != nil {
				return err
			}
			_, err = fmt.Fprintln(c.Out, turn.Perft(match.Position(), depth))
			return err
		},
	}
}
