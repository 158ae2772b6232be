package cli

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/arena"
	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/screen"
	"github.com/gridgame/gridgame/turn"
)

func (p *Program[P, M]) arenaCommand() Command[P, M] {
	var config arena.Config
	var asJSON bool
	example := "-games 20 easy"
	if len(p.Spec.Game.Seats) > 1 {
		example += " random"
	}
	return Command[P, M]{
		Name: "arena", Usage: "[-games N] [-json] [-shard I/N] A [B]", Args: [2]int{1, 2}, Example: example, Heeds: "settings seed",
		Help: "Plays strategies against each other, or alone in a solo game. The seed is 1 unless given.",
		Flags: func(flags *flag.FlagSet) {
			flags.IntVar(&config.Games, "games", 100, "how many games to play")
			flags.IntVar(&config.Opening, "opening", 0, "random moves that begin each game (default 4, or 0 if it is solo or has chance or secrets)")
			flags.IntVar(&config.Workers, "jobs", 0, "games at once (default one a processor)")
			flags.BoolVar(&asJSON, "json", false, "print the result as JSON")
			flags.Func("shard", "play only part `I/N` of the games, I from 1", func(text string) error {
				_, err := fmt.Sscanf(text+"\n", "%d/%d\n", &config.Shard, &config.Shards)
				if err != nil || config.Shard < 1 || config.Shard > config.Shards {
					return errors.New("write it as I/N, with I from 1 to N")
				}
				return nil
			})
		},
		Run: func(ctx context.Context, c *Call[P, M]) error {
			result, err := c.runArena(ctx, config)
			if result.Games() > 0 || err == nil {
				c.printResult(result, asJSON)
			}
			return err
		},
	}
}

func (c *Call[P, M]) runArena(ctx context.Context, config arena.Config) (_ arena.Result, err error) {
	if config.Games < 1 {
		return arena.Result{}, game.Usagef("-games must be at least 1")
	}
	var makers [2]ai.Maker[P, M]
	for i, name := range c.Args {
		makers[i], err = c.Spec.Strategy(name)
		if err != nil {
			return arena.Result{}, err
		}
	}
	c.seat(len(c.Args))
	config.Setup, err = c.Spec.Configured(c.Setup, false)
	if err != nil {
		return arena.Result{}, err
	}
	seats, err := c.Spec.Game.Seated(config.Setup)
	if err != nil {
		return arena.Result{}, err
	}
	if want := min(len(seats), 2); len(c.Args) != want {
		return arena.Result{}, game.Usagef("arena takes %s for this game", [...]string{1: "one strategy", 2: "two strategies"}[want])
	}
	config.Seed = c.repeatableSeed()
	if !c.gaveFlag("opening") && len(seats) > 1 && !turn.Hides[P]() { // or all games would be alike
		config.Opening = 4
	}
	shown := time.Now()
	config.Progress = func(r arena.Result) {
		if time.Since(shown) > 2*time.Second {
			shown = time.Now()
			fmt.Fprintf(c.Err, "after %d games: %v\n", r.Games(), r)
		}
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	return arena.Run(ctx, c.Spec.Game, config, makers[0], makers[1])
}

func (c *Call[P, M]) printResult(r arena.Result, asJSON bool) {
	if !asJSON {
		fmt.Fprintf(c.Out, "%s, %d games: %v\n", strings.Join(c.Args, " against "), r.Games(), r)
		return
	}
	figures := map[string]float64{"games": float64(r.Games()), "wins": float64(r.Wins), "draws": float64(r.Draws), "losses": float64(r.Losses)}
	// JSON has no infinity, so an end of an interval that is not known is left out.
	estimate := func(name string, value, low, high float64) {
		for suffix, x := range map[string]float64{"": value, "Low": low, "High": high} {
			if !math.IsInf(x, 0) {
				figures[name+suffix] = math.Round(x*100)/100 + 0
			}
		}
	}
	if r.Rivals > 0 {
		elo, low, high := r.Elo()
		estimate("elo", elo, low, high)
	}
	for name, total := range r.Totals {
		low, high := r.Interval(name)
		estimate("mean"+screen.Capital(name), r.Mean(name), low, high)
		figures["total"+screen.Capital(name)] = float64(total)
	}
	json.NewEncoder(c.Out).Encode(figures)
}
