package play

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/turn"
)

// The players that are no strategies.
const (
	human = "human"
	away  = "remote"
)

const limitHelp = "time=100ms, depth=6, sims=10000, threads=2, memory=64 (MB)"

func (a *App[P, M]) strategyNames() []string {
	levels := []string{"hard", "medium", "easy"}
	return slices.SortedFunc(maps.Keys(a.Strategies), func(x, y string) int {
		return cmp.Or(cmp.Compare(slices.Index(levels, y), slices.Index(levels, x)), cmp.Compare(x, y))
	})
}

// Strategy returns the strategy that a text such as "hard:time=100ms" names.
func (a *App[P, M]) Strategy(text string) (ai.Maker[P, M], error) {
	name, limits, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(text, " ", "")), ":")
	maker, ok := a.Strategies[name]
	if !ok {
		return nil, usagef("there is no strategy %.20q; choose from %s", name, strings.Join(a.strategyNames(), ", "))
	}
	var opts []ai.Option
	for limit := range strings.FieldsFuncSeq(limits, func(r rune) bool { return r == ',' }) {
		opt, err := parseLimit(limit)
		if err == nil {
			_, err = ai.Configure(opt)
		}
		if err != nil {
			return nil, usagef("bad limit %.30q: %w; limits look like %s", limit, err, limitHelp)
		}
		opts = append(opts, opt)
	}
	// What a person typed overrides even what a protocol asks for.
	return func(asked ...ai.Option) ai.Strategy[P, M] { return maker(slices.Concat(asked, opts)...) }, nil
}

func parseLimit(limit string) (ai.Option, error) {
	name, value, _ := strings.Cut(limit, "=")
	if name == "time" {
		d, err := time.ParseDuration(value)
		return ai.Time(d), err
	}
	option, ok := map[string]func(int) ai.Option{
		"depth": ai.Depth, "sims": ai.Sims, "threads": ai.Threads,
		"memory": func(megabytes int) ai.Option { return ai.Memory(max(0, min(megabytes, 2047)) << 20) },
	}[name]
	if !ok {
		return nil, fmt.Errorf("there is no such limit")
	}
	n, err := strconv.Atoi(value)
	if err != nil {
		return nil, fmt.Errorf("%s must be a whole number", name)
	}
	return option(n), nil
}

// parsePlayers reads a list in which commas part both the players and their limits.
func (a *App[P, M]) parsePlayers(list string) (players []string, err error) {
	for _, part := range strings.FieldsFunc(strings.ToLower(list), func(r rune) bool { return r == ',' || r == ' ' }) {
		if len(players) > 0 && strings.Contains(part, "=") && !strings.Contains(part, ":") {
			players[len(players)-1] += "," + part
		} else {
			players = append(players, part)
		}
	}
	for _, player := range players {
		if player != human && player != away {
			if _, err := a.Strategy(player); err != nil {
				return nil, fmt.Errorf("%w, or human", err)
			}
		}
	}
	return players, nil
}

// defaultPlayers seats a person against the computer, or people all round.
func (a *App[P, M]) defaultPlayers(seats int, computer bool) []string {
	players := slices.Repeat([]string{human}, seats)
	if _, ok := a.Strategies["medium"]; ok && computer {
		copy(players[1:], slices.Repeat([]string{"medium"}, seats))
	}
	return players
}

// SetLevels sets the strategies easy, medium and hard.
func (a *App[P, M]) SetLevels(easy, medium, hard ai.Maker[P, M]) {
	a.Strategies["easy"], a.Strategies["medium"], a.Strategies["hard"] = easy, medium, hard
}

// SetEvaluator makes the three levels from a function that says how good a position
// is for the player to move, and adds the strategy alphabeta.
//
// The levels are [ai.AlphaBeta] to depth 2, to depth 4 and for a second, which in a
// game of chance is expectimax. In a game that may have secrets they are [ai.MCTS]
// with the evaluator, for 30 simulations, 1,000 and a second.
func (a *App[P, M]) SetEvaluator(evaluate func(pos P) int) {
	var search ai.Maker[P, M] = func(opts ...ai.Option) ai.Strategy[P, M] {
		s := ai.AlphaBeta(evaluate, opts...)
		s.Shuffle = true // so that it does not play the same game every time
		return s
	}
	a.Strategies["alphabeta"] = search
	if turn.HasSecrets[P](len(a.game.Seats)) {
		a.setMCTSLevels(ai.Knowledge[P, M]{Evaluate: evaluate, Cutoff: 8}.MCTS)
		return
	}
	second := ai.Time(time.Second)
	a.SetLevels(search.With(ai.Depth(2), second), search.With(ai.Depth(4), second), search)
}

func (a *App[P, M]) setMCTSLevels(mcts ai.Maker[P, M]) {
	a.SetLevels(mcts.With(ai.Sims(30)), mcts.With(ai.Sims(1000)), mcts)
}

// AddProtocol adds a command that lets other programs use a strategy as an engine.
func (a *App[P, M]) AddProtocol(name, help string, serve func(in io.Reader, out io.Writer, maker ai.Maker[P, M]) error) {
	var player string
	a.Commands = append(a.Commands, Command[P, M]{
		Name: name, Usage: "[-player STRATEGY]", Help: help, Example: "-player hard:time=300ms",
		Flags: func(flags *flag.FlagSet) { flags.StringVar(&player, "player", "hard", "the `strategy` that plays") },
		Run: func(_ context.Context, c *Call[P, M]) error {
			maker, err := a.Strategy(player)
			if err != nil {
				return err
			}
			return serve(c.In, c.Out, maker.With(ai.Seed(c.Seed)))
		},
	})
}
