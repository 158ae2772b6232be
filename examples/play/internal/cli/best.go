package cli

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/play/internal/files"
	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/turn"
)

func (p *Program[P, M]) bestCommand() Command[P, M] {
	var asJSON, all bool
	var wanted int
	return Command[P, M]{
		Name: "best", Usage: "[-json] [-all] STRATEGY", Args: [2]int{1, 1}, Example: "hard:time=500ms", Heeds: HeedsPosition,
		Help: "Prints the move that a strategy chooses, and then its figures; with -load, for each game of the file.",
		Flags: func(flags *flag.FlagSet) {
			flags.BoolVar(&asJSON, "json", false, "print a line of JSON")
			flags.BoolVar(&all, "all", false, "give the figures of every move, the best first")
			flags.IntVar(&wanted, "game", 0, "take only game `N` of the file to -load")
		},
		Run: func(ctx context.Context, c *Call[P, M]) error {
			maker, err := c.Spec.Strategy(c.Args[0])
			if err != nil {
				return err
			}
			if all {
				maker = maker.With(ai.MultiPV())
			}
			return c.eachMatch(ctx, wanted, func(match *turn.Match[P, M]) error {
				ctx, stop := untilSignal(ctx)
				defer stop()
				m, report, err := c.search(ctx, maker, match)
				if err != nil {
					return err
				}
				if asJSON {
					err = json.NewEncoder(c.Out).Encode(answerOf(m, report, all))
				} else {
					c.printAnswer(m, report, all)
				}
				if ctx.Err() != nil {
					return errInterrupted
				}
				return err
			})
		},
	}
}

var errInterrupted = errors.New("interrupted")

// eachMatch calls f with the match that the common flags describe, or with each that the
// file to load has, or with the one that is wanted. An interrupt ends it, and is no failure.
func (c *Call[P, M]) eachMatch(ctx context.Context, wanted int, f func(*turn.Match[P, M]) error) error {
	var err error
	if c.load == "" {
		err = c.givenMatch(ctx, wanted, f)
	} else {
		err = c.loadedMatches(ctx, wanted, f)
	}
	if err == errInterrupted {
		return nil
	}
	return err
}

func (c *Call[P, M]) givenMatch(ctx context.Context, wanted int, f func(*turn.Match[P, M]) error) error {
	if wanted != 0 {
		return game.Usagef("-game needs a file to -load")
	}
	match, err := c.Match(ctx)
	if err != nil {
		return err
	}
	return f(match)
}

func (c *Call[P, M]) loadedMatches(ctx context.Context, wanted int, f func(*turn.Match[P, M]) error) error {
	file, err := c.ReadFile(c.load)
	if err != nil {
		return err
	}
	use := func(g files.Game[P, M]) error {
		if err := c.agree(g.Match); err != nil {
			return err
		}
		if err := c.playMoves(ctx, g.Match); err != nil {
			return err
		}
		return f(g.Match)
	}
	return c.eachGame(ctx, file, wanted, use)
}

// search returns the strategy's move and its last report. The solver's progress goes to
// standard error, since it may take hours.
func (c *Call[P, M]) search(ctx context.Context, maker ai.Maker[P, M], match *turn.Match[P, M]) (move string, last ai.Report, err error) {
	const quiet = 2 * time.Second
	if match.Outcome().Over() {
		return "", last, turn.ErrOver
	}
	shown := time.Now()
	watch := ai.Watch(func(r ai.Report) {
		last = r
		if r.Bounds != "" && time.Since(shown) >= quiet {
			shown = time.Now()
			fmt.Fprintln(c.Err, r)
		}
	})
	pos := match.Position()
	m, ok, err := ai.NewBot(maker.With(watch, ai.Setup(match.Setup())), max(pos.ToMove(), 0), c.Seed).Move(ctx, pos)
	if err == nil && !ok && !c.Spec.RealTime() {
		err = turn.ErrOver
	}
	if err != nil {
		return "", last, err
	}
	return m.String(), last, nil
}

func (c *Call[P, M]) printAnswer(move string, report ai.Report, all bool) {
	fmt.Fprintln(c.Out, move)
	if report.Line != nil {
		fmt.Fprintln(c.Out, report)
	}
	for i := 0; i < len(report.Moves) && all; i++ {
		fmt.Fprintln(c.Out, " ", report.Moves[i])
	}
}

// An answer is what best -json prints.
type answer struct {
	Move    string     `json:"move"`
	Verdict ai.Verdict `json:"verdict"`
	Score   int        `json:"score"`
	Nodes   int        `json:"nodes"`
	Line    []string   `json:"line"`
	Plies   int        `json:"plies,omitempty"`
	Bounds  string     `json:"bounds,omitempty"`
	Moves   []answer   `json:"moves,omitempty"`
}

func answerOf(move string, r ai.Report, all bool) answer {
	a := answer{Move: move, Verdict: r.Verdict, Score: r.Score, Nodes: r.Nodes, Line: r.Line, Plies: r.Plies, Bounds: r.Bounds}
	if len(a.Line) == 0 || a.Line[0] != move {
		a.Line = []string{move}
	}
	if !all {
		return a
	}
	if r.Moves == nil { // the strategy gives no figures
		a.Moves = []answer{a}
	}
	for _, m := range r.Moves {
		a.Moves = append(a.Moves, answer{Move: m.Line[0], Verdict: m.Verdict, Score: m.Score, Nodes: m.Visits, Line: m.Line, Plies: m.Plies})
	}
	return a
}
