package game

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gridgame/gridgame/ai"
)

// The players that are no strategies.
const (
	Human  = "human"
	Remote = "remote" // a person who is yet to come
)

// LimitHelp shows what may follow a strategy's name.
const LimitHelp = "time=100ms, depth=6, sims=10000, threads=2, memory=64 (MB)"

// StrategyNames returns the levels, and then the other strategies.
func (s *Spec[P, M]) StrategyNames() []string {
	levels := []string{"hard", "medium", "easy"}
	return slices.SortedFunc(maps.Keys(s.Strategies), func(a, b string) int {
		return cmp.Or(cmp.Compare(slices.Index(levels, b), slices.Index(levels, a)), cmp.Compare(a, b))
	})
}

// Opponents returns those that menus offer. The solver is left out, since it has no time limit.
func (s *Spec[P, M]) Opponents() []string {
	return slices.DeleteFunc(s.StrategyNames(), func(name string) bool { return name == "solve" })
}

// Strategy returns the strategy that a text such as "hard:time=100ms" names. Its
// limits override even those that a protocol asks for, and caps override both.
func (s *Spec[P, M]) Strategy(text string, caps ...ai.Option) (ai.Maker[P, M], error) {
	name, limits := splitStrategy(text)
	maker, ok := s.Strategies[name]
	if !ok {
		return nil, Usagef("there is no strategy %.20q; choose from %s", name, strings.Join(s.StrategyNames(), ", "))
	}
	typed, err := parseLimits(limits)
	if err != nil {
		return nil, err
	}
	return func(asked ...ai.Option) ai.Strategy[P, M] { return maker(slices.Concat(asked, typed, caps)...) }, nil
}

// Limited reports whether the text of a strategy says when its search is to stop.
func Limited(text string) bool {
	_, limits := splitStrategy(text)
	typed, _ := parseLimits(limits) // Strategy reports any error
	config, _ := ai.Configure(typed...)
	return config.Time != 0 || config.Depth != 0 || config.Sims != 0
}

func splitStrategy(text string) (name, limits string) {
	name, limits, _ = strings.Cut(strings.ToLower(strings.ReplaceAll(text, " ", "")), ":")
	return name, limits
}

func parseLimits(limits string) (typed []ai.Option, err error) {
	for limit := range strings.FieldsFuncSeq(limits, func(r rune) bool { return r == ',' }) {
		opt, err := parseLimit(limit)
		if err == nil {
			_, err = ai.Configure(opt)
		}
		if err != nil {
			return nil, Usagef("bad limit %.30q: %w; limits look like %s", limit, err, LimitHelp)
		}
		typed = append(typed, opt)
	}
	return typed, nil
}

func parseLimit(limit string) (ai.Option, error) {
	const maxMegabytes = 2047
	name, value, _ := strings.Cut(limit, "=")
	if name == "time" {
		d, err := time.ParseDuration(value)
		return ai.Time(d), err
	}
	option, ok := map[string]func(int) ai.Option{
		"depth": ai.Depth, "sims": ai.Sims, "threads": ai.Threads,
		"memory": func(megabytes int) ai.Option { return ai.Memory(megabytes << 20) },
	}[name]
	if !ok {
		return nil, errors.New("there is no such limit")
	}
	n, err := strconv.Atoi(value)
	if err != nil {
		return nil, fmt.Errorf("%s must be a whole number", name)
	}
	if name == "memory" && (n < 1 || n > maxMegabytes) {
		return nil, fmt.Errorf("memory must be from 1 to %d MB, not %d", maxMegabytes, n)
	}
	return option(n), nil
}

// ParsePlayers reads a list in which commas part both the players and their limits.
func (s *Spec[P, M]) ParsePlayers(list string) (players []string, err error) {
	for _, part := range strings.FieldsFunc(strings.ToLower(list), func(r rune) bool { return r == ',' || r == ' ' }) {
		if len(players) > 0 && strings.Contains(part, "=") && !strings.Contains(part, ":") {
			players[len(players)-1] += "," + part
		} else {
			players = append(players, part)
		}
	}
	for _, player := range players {
		if player != Human && player != Remote {
			if _, err := s.Strategy(player); err != nil {
				return nil, fmt.Errorf("%w, or human", err)
			}
		}
	}
	return players, nil
}

// Opponent returns the usual computer player, or Human if the game has none.
func (s *Spec[P, M]) Opponent() string {
	if _, ok := s.Strategies["medium"]; ok {
		return "medium"
	}
	return append(s.Opponents(), Human)[0]
}

// Against returns the players of a game in which a person has the first of so many
// seats, and others has the rest.
func Against(others string, seats int) []string {
	players := slices.Repeat([]string{others}, seats)
	players[0] = Human
	return players
}
