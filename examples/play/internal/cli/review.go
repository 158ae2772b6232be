package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/review"
	"github.com/gridgame/gridgame/examples/play/internal/files"
	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/turn"
)

func (p *Program[P, M]) reviewCommand() Command[P, M] {
	var asJSON bool
	var wanted int
	var player string
	return Command[P, M]{
		Name: "review", Usage: "[-json] [-game N] [-player STRATEGY] FILE", Args: [2]int{1, 1}, Example: "game.json",
		Heeds: "settings seed layout",
		Help:  "Judges each move of a game, and names the better one.",
		Flags: func(flags *flag.FlagSet) {
			flags.BoolVar(&asJSON, "json", false, "print a line of JSON for each move")
			flags.IntVar(&wanted, "game", 0, "take game `N` of the file")
			flags.StringVar(&player, "player", "", "the `strategy` that judges (default hard)")
		},
		Run: func(ctx context.Context, c *Call[P, M]) error {
			if c.Spec.RealTime() {
				return errors.New("only a game of turns can be reviewed")
			}
			g, err := c.oneGame(ctx, c.Args[0], wanted)
			if err != nil {
				return err
			}
			if g.Match.Len() == 0 {
				return errors.New("there is no move to review")
			}
			judge, err := c.judge(player, g.Match)
			if err != nil {
				return err
			}
			ctx, stop := untilSignal(ctx)
			defer stop()
			return c.review(ctx, g.Match, judge, asJSON)
		},
	}
}

// oneGame returns game number wanted of a file, or its only one if that is 0.
func (c *Call[P, M]) oneGame(ctx context.Context, path string, wanted int) (g files.Game[P, M], err error) {
	file, err := c.ReadFile(path)
	if err != nil {
		return g, err
	}
	if wanted == 0 {
		g, err = c.reader().Only(ctx, file)
	} else {
		g, _, err = c.reader().Nth(ctx, file, wanted)
	}
	if err != nil {
		return g, err
	}
	return g, cmp.Or(c.agree(g.Match), c.agreeOnSeed(g.Match))
}

type judge[P turn.Position[P, M], M turn.Move] func(ctx context.Context, pos P, m M) (review.Judgement, error)

// judge gives the usual time for each move, unless the player has limits of its own.
func (c *Call[P, M]) judge(player string, match *turn.Match[P, M]) (judge[P, M], error) {
	usual := ai.Time(game.ReviewTime(match.Len()))
	scale := c.Spec.Scale(match)
	setup := ai.Setup(match.Setup())
	if player == "" {
		return func(ctx context.Context, pos P, m M) (review.Judgement, error) {
			return c.Spec.Judge(ctx, pos, m, usual, scale, setup)
		}, nil
	}
	maker, err := c.Spec.Strategy(player)
	if err != nil {
		return nil, err
	}
	if !game.Limited(player) {
		maker = maker.With(usual)
	}
	return func(ctx context.Context, pos P, m M) (review.Judgement, error) {
		return review.Judge(ctx, maker.With(scale, setup), pos, m)
	}, nil
}

// review prints each move as it is judged, so an interrupt loses nothing.
func (c *Call[P, M]) review(ctx context.Context, match *turn.Match[P, M], judge judge[P, M], asJSON bool) error {
	marks := make([]map[review.Mark]int, len(match.Seats()))
	for seat := range marks {
		marks[seat] = map[review.Mark]int{}
	}
	pos := match.PositionAt(0)
	for i := range match.Len() {
		step := match.At(i)
		j, err := judge(ctx, pos, step.Move)
		if ctx.Err() != nil {
			return fmt.Errorf("stopped after %d of %d moves", i, match.Len())
		}
		if err != nil {
			return err
		}
		pos.Play(step.Move)
		marks[step.By][j.Mark]++
		if asJSON {
			err = json.NewEncoder(c.Out).Encode(struct {
				Ply int `json:"ply"`
				review.Judgement
			}{i + 1, j})
		} else {
			j.Move = c.Spec.Label(step.Move)
			_, err = fmt.Fprintln(c.Out, ui.Printable(judgementLine(i+1, match.Seats()[step.By], j)))
		}
		if err != nil {
			return err
		}
	}
	for seat := 0; seat < len(marks) && !asJSON; seat++ {
		count := marks[seat]
		fmt.Fprintf(c.Out, "%s: blunders %d, mistakes %d, inaccuracies %d\n", match.Seats()[seat], count[review.Blunder], count[review.Mistake], count[review.Inaccuracy])
	}
	return nil
}

func judgementLine(ply int, seat string, j review.Judgement) string {
	line := fmt.Sprintf("%3d. %-8s %-10s expects %3.0f%%", ply, seat, j.Move+j.Mark.Sign(), 100*j.Expected)
	if j.Mark != review.Sound {
		line += fmt.Sprintf("  %s: %s was %.0f%% better", j.Mark, j.Best, 100*j.Loss)
	}
	return line
}
