package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/examples/play"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/turn"
)

type match = turn.Match[*rules.Position, rules.Move]

// rank enters a win at one of the levels, in a table for its kind of first click.
func rank(m *match, _ turn.Player) (play.Ranking, bool) {
	pos := m.Position()
	i := slices.IndexFunc(rules.Levels, func(l rules.Level) bool { return l.Size == pos.Seen().Size && l.Mines == pos.Mines() })
	if i < 0 || m.Outcome() != turn.Won(0) || pos.First() == rules.Given || choseLayout(m) {
		return play.Ranking{}, false
	}
	took := m.Elapsed() - m.At(0).Took // the time starts with the first move
	clicks := pos.Board().Clicks()
	return play.Ranking{
		Table: fmt.Sprintf("%s, %s", rules.Levels[i].Name, pos.First()),
		Score: took.Milliseconds(),
		Text:  fmt.Sprintf("%s  3BV %d  3BV/s %s", view.ExactTime(took), clicks, rate(clicks, took)),
	}, true
}

// choseLayout reports whether the player typed a layout in place of the seed's own.
func choseLayout(m *match) bool {
	moves := m.Moves()
	i := slices.IndexFunc(moves, func(move rules.Move) bool { return move.Layout != "" })
	if i < 0 {
		return false
	}
	start, err := m.Game().Start(m.Setup(), m.Seed())
	if err != nil {
		return true
	}
	dealt, err := m.Game().Admit(start, rules.Move{At: moves[i].At})
	return err != nil || dealt != moves[i]
}

// rate returns clicks a second.
func rate(clicks int, took time.Duration) string {
	if took <= 0 {
		return "-"
	}
	return fmt.Sprintf("%.2f", float64(clicks)/took.Seconds())
}
