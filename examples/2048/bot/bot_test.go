package bot

import (
	"testing"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/2048/rules"
	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/grid"
)

type maker = ai.Maker[*rules.Position, rules.Move]

func meanScore(t *testing.T, level maker, games int) int {
	total := 0
	for seed := range uint64(games) {
		pos, _ := rules.Game.Start(nil, seed)
		player := ai.NewBot(level, 0, seed)
		for !pos.Outcome().Over() {
			m, _, err := player.Move(t.Context(), pos)
			if err != nil {
				t.Fatal(err)
			}
			pos.Play(m)
		}
		total += pos.Score(0)
	}
	return total / games
}

func TestEachLevelOutscoresTheOneBelow(t *testing.T) {
	below := 0
	for i, level := range []maker{ai.Random[*rules.Position], Easy, Medium} {
		mean := meanScore(t, level, 3)
		if mean < below*5/4 {
			t.Errorf("level %d scores %d, and the one below %d", i, mean, below)
		}
		below = mean
	}
}

func TestTheDepthIsTheCallers(t *testing.T) {
	pos := gametest.Play(t, rules.Game, nil, "left up").Position()
	for i, level := range []maker{Easy, Medium, Hard, Expectimax} {
		var report ai.Report
		_, err := level(ai.Depth(4), ai.Time(time.Minute), ai.Watch(func(r ai.Report) { report = r })).Choose(t.Context(), pos)
		if err != nil || report.Depth != 4 {
			t.Errorf("level %d: %v, with error %v", i+1, report, err)
		}
	}
}

func TestOnlyALineThatTurnsIsOutOfOrder(t *testing.T) {
	for row, want := range map[rules.Board]int{0x4321: 0, 0x1234: 0, 0x2222: 0, 0x1241: 14, 0x3003: 8} {
		if got := disorder(row, grid.Pt(0, 0), grid.Row.Step()); got != want {
			t.Errorf("%04x: %d, want %d", row, got, want)
		}
	}
}
