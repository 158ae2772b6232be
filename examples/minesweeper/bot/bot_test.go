package bot

import (
	"context"
	"errors"
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/arena"
	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

func TestEachLevelWinsMoreThanTheOneBelow(t *testing.T) {
	config := arena.Config{Games: 600, Setup: turn.Setup{"level": "expert", "first": "zero"}, Seed: 7, Workers: 1}
	below := 0
	for i, level := range []ai.Maker[*rules.Position, rules.Move]{Greedy, Easy, Medium, Hard} {
		result, err := arena.Run(t.Context(), Game, config, level, nil)
		if err != nil || result.Wins <= below {
			t.Fatalf("level %d wins %d games, and the one below %d: %v", i, result.Wins, below, err)
		}
		below = result.Wins
	}
	if below < 300 {
		t.Errorf("hard wins only %d of %d games", below, config.Games)
	}
}

// bestPlay returns in how many layouts of a small board opening a cell wins, by
// trying every way to go on.
func bestPlay(layouts []grid.Set, covered grid.Set, cell grid.Cell) (wins int) {
	var byNumber [9][]grid.Set
	for _, mines := range layouts {
		if n := (mines & around(cell.Point())).Len(); !mines.Has(cell) {
			byNumber[n] = append(byNumber[n], mines)
		}
	}
	covered &^= cell.Set()
	for _, rest := range byNumber {
		best := min(len(rest), 1)
		for next := range covered.All() {
			if best < len(rest) {
				best = max(best, bestPlay(rest, covered, next))
			}
		}
		wins += best
	}
	return wins
}

func TestHardPlaysEndgamesPerfectly(t *testing.T) {
	hard := Hard()
	endgames := 0
	for _, pos := range smallGames(t, 500) {
		covered, _ := cellsOf(pos)
		if covered.Len() > 9 {
			continue
		}
		m, err := hard.Choose(t.Context(), pos)
		if err := errors.Join(err, pos.CheckMove(m)); err != nil {
			t.Fatal(err)
		}
		layouts := allLayouts(pos)
		if risk(layouts, m.At) == 0 {
			continue
		}
		endgames++
		wins := bestPlay(layouts, covered, grid.Square(m.At))
		for cell := range covered.All() {
			if other := bestPlay(layouts, covered, cell); other > wins {
				t.Fatalf("%s, seeing %v: %v wins in %d layouts, but %v in %d", pos.Board().ID(false), rows(pos), m, wins, cell.Point(), other)
			}
		}
	}
	if endgames < 50 {
		t.Errorf("met only %d endgames", endgames)
	}
}

func TestChoiceIgnoresTheMinesAndSurvivesLackOfTime(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, pos := range safeGames(t, turn.Setup{"level": "intermediate", "first": "safe"}, 3) {
		dealt := pos.Clone()
		dealt.Redeal(0, 5)
		m, _ := Hard().Choose(t.Context(), pos)
		if other, err := Hard().Choose(t.Context(), dealt); err != nil || other != m {
			t.Fatalf("%v became %v, %v after a redeal", m, other, err)
		}
		if m, err := Hard().Choose(ended, pos); err != nil || pos.CheckMove(m) != nil {
			t.Fatalf("with no time: %v, %v", m, err)
		}
	}
}
