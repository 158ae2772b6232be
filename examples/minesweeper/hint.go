package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/gridgame/gridgame/examples/minesweeper/bot"
	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/examples/play"
)

func hint(ctx context.Context, pos *rules.Position) (play.Hint[rules.Move], error) {
	advice, err := bot.Advise(ctx, pos)
	text := reason(advice)
	if advice.Move.Action == rules.Flag {
		text = "take the flag away; " + text
	}
	return play.Hint[rules.Move]{Move: advice.Move, Text: text, Evidence: advice.Numbers}, err
}

func reason(advice bot.Advice) string {
	names := make([]string, len(advice.Numbers))
	for i, at := range advice.Numbers {
		names[i] = at.String()
	}
	switch last := len(names) - 1; {
	case advice.Risk > 0:
		return fmt.Sprintf("no cell is sure to be safe; this is the least risky, with a %.3g%% chance of a mine", 100*advice.Risk)
	case advice.Counting:
		return "safe, by the marked numbers and the number of mines"
	case last < 0:
		return "the first click is safe"
	case last == 0:
		return "safe, by the number at " + names[0]
	default:
		return "safe, by the numbers at " + strings.Join(names[:last], ", ") + " and " + names[last]
	}
}
