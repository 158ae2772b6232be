package game

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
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

// learned is the strategy that plays by a file of weights.
const learned = "learned"

// LimitHelp shows what may follow a strategy's name.
const LimitHelp = "time=100ms, depth=6, sims=10000, threads=2, memory=64 (MB)"

// StrategyNames returns the levels, and then the other strategies.
func (s *Spec[P, M]) StrategyNames() []string {
	levels := []string{"hard", "medium", "easy"}
	return slices.SortedFunc(maps.Keys(s.Strategies), func(a, b string) int {
		return cmp.Or(cmp.Compare(slices.Index(levels, b), slices.Index(levels, a)), cmp.Compare(a, b))
	})
}

// StrategyHelp lists all that can be named as a strategy.
func (s *Spec[P, M]) StrategyHelp() string {
	names := s.StrategyNames()
	if !s.RealTime() {
		names = append(names, learned+":weights=FILE")
	}
	return strings.Join(names, ", ")
}

// LacksWeights reports whether a player, as from a save, names a file that has not been opened.
func (s *Spec[P, M]) LacksWeights(player string) bool {
	return slices.ContainsFunc(WeightsIn(player), func(path string) bool { return s.Learned[path] == nil })
}

// Opponents returns those that menus offer. The solver is left out, since it has no time limit.
func (s *Spec[P, M]) Opponents() []string {
	return slices.DeleteFunc(s.StrategyNames(), func(name string) bool { return name == "solve" })
}

// Strategy returns the strategy that a text such as "hard:time=100ms" names. Its
// limits override even those that a protocol asks for, and caps override both.
func (s *Spec[P, M]) Strategy(text string, caps ...ai.Option) (ai.Maker[P, M], error) {
	name, limits := splitStrategy(text)
	maker, err := s.maker(name, WeightsIn(text))
	if err != nil {
		return nil, err
	}
	typed, err := parseLimits(limits)
	if err != nil {
		return nil, err
	}
	return func(asked ...ai.Option) ai.Strategy[P, M] { return maker(slices.Concat(asked, typed, caps)...) }, nil
}

func (s *Spec[P, M]) maker(name string, weights []string) (ai.Maker[P, M], error) {
	maker, known := s.Strategies[name]
	switch {
	case known && weights == nil:
		return maker, nil
	case !known && name != learned:
		return nil, Usagef("there is no strategy %.20q; choose from %s", name, s.StrategyHelp())
	case name != learned || len(weights) != 1:
		return nil, Usagef("a player with weights is written learned:weights=FILE")
	}
	maker, known = s.Learned[weights[0]]
	if !known {
		return nil, Usagef("weights can be named only on the command line, as in -players human,learned:weights=FILE")
	}
	return maker, nil
}

// weightsLimit matches the one limit whose letter case and spaces count.
var weightsLimit = regexp.MustCompile(`(?i)([:,])\s*weights\s*=\s*([^,]*[^,\s])`)

// WeightsIn returns the files of weights that a strategy or a list of players names.
func WeightsIn(text string) (paths []string) {
	for _, match := range weightsLimit.FindAllStringSubmatch(text, -1) {
		paths = append(paths, match[2])
	}
	return paths
}

// Limited reports whether the text of a strategy says when its search is to stop.
func Limited(text string) bool {
	_, limits := splitStrategy(text)
	typed, _ := parseLimits(limits) // Strategy reports any error
	config, _ := ai.Configure(typed...)
	return config.Time != 0 || config.Depth != 0 || config.Sims != 0
}

// splitStrategy leaves out any weights.
func splitStrategy(text string) (name, limits string) {
	text = weightsLimit.ReplaceAllString(text, "$1")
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
	for _, part := range splitPlayers(list) {
		if len(players) > 0 && isLimit(part) {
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

// splitPlayers splits at commas and spaces, and turns all to lower case but the paths of weights.
func splitPlayers(list string) (parts []string) {
	for piece := range strings.SplitSeq(list, ",") {
		before, path, _ := strings.Cut(piece, "=")
		if WeightsIn(","+piece) == nil {
			parts = append(parts, strings.Fields(strings.ToLower(piece))...)
			continue
		}
		words := strings.Fields(strings.ToLower(strings.ReplaceAll(before, ": ", ":")))
		words[len(words)-1] += "=" + strings.TrimSpace(path)
		parts = append(parts, words...)
	}
	return parts
}

func isLimit(part string) bool {
	name, _, hasValue := strings.Cut(part, "=")
	return hasValue && !strings.Contains(name, ":")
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
