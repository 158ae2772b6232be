package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gridgame/gridgame/ai/learn"
	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/persist"
)

const fewGames = 1000

// training is what the flags of train ask for.
type training struct {
	learn.Config
	from, out string
}

func (p *Program[P, M]) trainCommand() Command[P, M] {
	var t training
	return Command[P, M]{
		Name: "train", Usage: "[-time 10m] [-games N] [-from FILE] -o FILE", Example: "-time 1m -o my.weights", Heeds: "settings seed",
		Help: "Learns to judge positions by self-play, for the strategy learned:weights=FILE. The seed is 1 unless given.",
		Flags: func(flags *flag.FlagSet) {
			flags.DurationVar(&t.Time, "time", 0, "how long to train, as 30s or 2h (default 10m, or no limit with -games)")
			flags.IntVar(&t.Games, "games", 0, "how many games to play")
			flags.StringVar(&t.from, "from", "", "go on from the weights in `file`")
			flags.StringVar(&t.out, "o", "", "the `file` to write, at each checkpoint and at the end")
			flags.IntVar(&t.Threads, "threads", 0, "games at once (default one a processor); with 1 and -games, a run repeats exactly")
			flags.IntVar(&t.Threads, "jobs", 0, "the same as -threads")
			flags.IntVar(&t.Sims, "sims", 0, "positions to search for each move, for fewer but better games (default one move ahead)")
			flags.Float64Var(&t.Lambda, "lambda", 0.5, "how much a position learns from the rest of its game, from 0 to 1")
		},
		Run: func(ctx context.Context, c *Call[P, M]) error {
			if err := c.completeTraining(&t); err != nil {
				return err
			}
			ctx, stop := untilSignal(ctx)
			defer stop()
			return c.train(ctx, t)
		},
	}
}

// completeTraining checks the flags, and fills in what they leave out.
func (c *Call[P, M]) completeTraining(t *training) (err error) {
	const usualTime = 10 * time.Minute
	switch {
	case t.out == "":
		return game.Usagef("train needs a file to write: -o FILE")
	case c.gaveFlag("time") && t.Time <= 0, c.gaveFlag("games") && t.Games <= 0:
		return game.Usagef("-time and -games must be above zero")
	case !c.gaveFlag("time") && !c.gaveFlag("games"):
		t.Time = usualTime
	}
	if err := t.Check(); err != nil {
		return game.Usagef("%w", err)
	}
	t.Seed = c.repeatableSeed()
	setup := c.Setup
	if t.from != "" {
		t.From, err = readWeights(t.from)
		if err != nil {
			return err
		}
		trained, err := t.From.TrainedOn(c.Spec.Game.Info)
		if err != nil {
			return fmt.Errorf("%s: %w", t.from, err)
		}
		setup = game.Merged(trained, setup)
	}
	t.Setup, err = c.Spec.Configured(setup, false)
	return err
}

func readWeights(path string) (*learn.Weights, error) {
	file, err := readFile(path)
	if err != nil {
		return nil, err
	}
	weights, err := learn.Decode(file.Data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return weights, nil
}

func (c *Call[P, M]) train(ctx context.Context, t training) error {
	model, err := c.Spec.ModelFor(t.Setup)
	if err != nil {
		return err
	}
	older, err := t.olderWeights()
	if err != nil {
		return err
	}
	checkpoints := 0
	t.Checkpoint = func(p learn.Progress) error {
		checkpoints++
		if checkpoints == 1 {
			if err := c.beginCurve(t, older); err != nil {
				return err
			}
		}
		fmt.Fprintln(c.Out, curveLine(p))
		return persist.WriteFile(t.out, p.Best.Encode())
	}
	weights, err := model.Train(ctx, t.Config)
	if err != nil {
		return err
	}
	fmt.Fprintf(c.Out, "Wrote %s, from %d games. The strategy learned:weights=FILE plays by it, and -from goes on from it.\n", t.out, weights.Games)
	if weights.Games < fewGames {
		fmt.Fprintln(c.Out, "Those are too few to learn much from. Train for longer, or give the game a quicker Model.")
	}
	return nil
}

// olderWeights returns those that the run would overwrite without going on from them. It
// refuses to overwrite anything else.
func (t *training) olderWeights() ([]byte, error) {
	file, err := readFile(t.out)
	if errors.Is(err, fs.ErrNotExist) {
		_, err := os.Stat(filepath.Dir(t.out))
		return nil, err
	}
	if err != nil || len(file.Data) == 0 {
		return nil, err
	}
	if _, err := learn.Decode(file.Data); errors.Is(err, learn.ErrNotWeights) {
		return nil, fmt.Errorf("will not replace %s: %w", t.out, err)
	}
	from, _ := os.Stat(t.from)
	out, _ := os.Stat(t.out)
	if os.SameFile(from, out) {
		return nil, nil
	}
	return file.Data, nil
}

func (c *Call[P, M]) beginCurve(t training, older []byte) error {
	if older != nil {
		backup := freeName(t.out + ".old")
		if err := persist.WriteFile(backup, older); err != nil {
			return err
		}
		fmt.Fprintf(c.Out, "The weights that were in %s are now in %s.\n", t.out, backup)
	}
	test := "with hardly any search"
	if seats, _ := c.Spec.Game.Seated(t.Setup); len(seats) > 1 {
		test += fmt.Sprintf(", against mcts:sims=%d", learn.RivalSims)
	}
	fmt.Fprintf(c.Out, "%8s %11s  %s\n", "time", "games", test)
	return nil
}

// freeName adds a number to a path if that is taken.
func freeName(path string) string {
	name := path
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprint(path, n)
	}
}

func curveLine(p learn.Progress) string {
	const width = 20
	line := fmt.Sprintf("%8v %11d  ", p.Elapsed.Round(time.Second), p.Games)
	test := p.Test
	if test.Games() == 0 {
		return line + "no test game ended in time"
	}
	filled := int(width * test.Share())
	result := fmt.Sprintf("%s%s %3.0f%%", strings.Repeat("#", filled), strings.Repeat(".", width-filled), 100*test.Share())
	if _, scored := test.Totals["score"]; scored && test.Rivals == 0 {
		result = fmt.Sprintf("mean score %.0f", test.Mean("score"))
	}
	if _, paid := test.Totals["payoff"]; paid {
		result += fmt.Sprintf(", mean payoff %.1f", test.Mean("payoff"))
	}
	return fmt.Sprintf("%s%s in %d games", line, result, test.Games())
}
