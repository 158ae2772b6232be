package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/examples/gomoku/rules"
	"github.com/gridgame/gridgame/examples/play"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

var (
	psqHeader = regexp.MustCompile(`(?i)piskvorky\W*(\d+)\s*x\s*(\d+)`)
	psqMove   = regexp.MustCompile(`^(\d{1,4}) (\d{1,4})( -?\d+)?$`)
	psqLeague = regexp.MustCompile(`(?i)^[012] .*(renju|standard|caro)`)
	psqWord   = regexp.MustCompile(`[^\s,;"|]+`)
)

// readPSQ reads a game as the Piskvork manager writes it: a header, a line for each
// move, and a trailer. Its rows count from the top. Gomocup ends the trailer with a
// result, which is not to be trusted, and the name of the league.
func readPSQ(file play.File) ([]play.Record, error) {
	header := psqHeader.FindStringSubmatchIndex(file.Text[:min(len(file.Text), 1024)])
	if header == nil && strings.EqualFold(filepath.Ext(file.Name), ".psq") {
		return nil, errors.New(`a .psq file begins with a line such as "Piskvorky 15x15, 11:11, 0"`)
	}
	if header == nil || strings.HasPrefix(strings.TrimSpace(file.Text), "{") {
		return nil, nil
	}
	size, err := grid.ParseSize(file.Text[header[2]:header[5]])
	if err != nil || size.W != size.H {
		return nil, errors.New("the board in the header must be square")
	}
	record := play.Record{Setup: turn.Setup{"size": strconv.Itoa(size.W)}}
	lines := strings.Split(file.Text, "\n")
	first := 1 + strings.Count(file.Text[:header[0]], "\n")
	trailer := 0
	for i := first; i < len(lines); i++ {
		line := strings.Join(psqWord.FindAllString(lines[i], -1), " ")
		if league := psqLeague.FindStringSubmatch(line); league != nil {
			record.Setup[leagueKey] = strings.ToLower(league[1])
		}
		move := psqMove.FindStringSubmatch(line)
		switch {
		case line == "":
		case move == nil && trailer == 0:
			trailer = i + 1
		case move == nil:
		case trailer != 0:
			return nil, fmt.Errorf("line %d is not a move, though moves follow it: write x,y,milliseconds", trailer)
		default:
			x, _ := strconv.Atoi(move[1])
			y, _ := strconv.Atoi(move[2])
			p := grid.Pt(x-1, size.H-y)
			if !size.Contains(p) {
				return nil, fmt.Errorf("line %d: %d,%d is off the %v board", i+1, x, y, size)
			}
			record.Moves = append(record.Moves, p.String())
		}
	}
	return []play.Record{record}, nil
}

// leagueKey carries a record's league to ruleFromLeague. A record that set the rule
// itself would override -rule.
const leagueKey = "league"

// ruleFromLeague replaces the league in a setup by its rule, unless one was chosen.
func ruleFromLeague(setup turn.Setup, _ bool) error {
	league := setup[leagueKey]
	delete(setup, leagueKey)
	if setup["rule"] != "" {
		return nil
	}
	switch league {
	case "renju":
		setup["rule"] = rules.Renju.String()
	case "standard":
		setup["rule"] = rules.Exact.String()
	case "caro":
		return errors.New("the rule of Caro is not supported: give -rule to play the moves under another")
	}
	return nil
}
