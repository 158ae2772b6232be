package cli

import (
	"context"
	"fmt"
	"strconv"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/turn"
)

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
