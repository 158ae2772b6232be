package main

import (
	"fmt"
	"maps"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
)

var dialect = record.Dialect{Variants: ruleNames, SGF: 4, Setup: sgfSetup, Move: sgfMove}

var (
	freestyle = turn.Setup{"rule": "freestyle"}
	exact     = turn.Setup{"rule": "exact"}
	renju     = turn.Setup{"rule": "renju"}
)

// ruleNames are what records call the rules. The numbers are those of Gomocup, and
// editors that were made for Go write its rules whatever the game.
var ruleNames = map[string]turn.Setup{
	"freestyle": freestyle, "free": freestyle, "0": freestyle,
	"standard": exact, "exact": exact, "1": exact,
	"renju": renju, "rif": renju, "4": renju,
	"": nil, "gomoku": nil, "japanese": nil, "chinese": nil,
}

func sgfSetup(properties record.Properties) (turn.Setup, error) {
	rule, known := ruleNames[strings.ToLower(properties.Get("RU"))]
	if !known {
		return nil, fmt.Errorf("the rule RU[%.20s] is none of Freestyle, Standard and Renju", properties.Get("RU"))
	}
	setup := turn.Setup{}
	maps.Copy(setup, rule)
	if size := properties.Get("SZ"); size != "" {
		columns, rows, both := strings.Cut(size, ":")
		if both && rows != columns {
			return nil, fmt.Errorf("the board SZ[%.20s] must be square", size)
		}
		setup["size"] = columns
	}
	return setup, nil
}

// sgfMove turns the board over, as SGF counts its rows from the top.
func sgfMove(value string, setup turn.Setup) string {
	size, _ := strconv.Atoi(setup["size"])
	x, y, ok := record.Point(value)
	if !ok || y >= size {
		return value
	}
	return grid.Pt(x, size-1-y).String()
}
