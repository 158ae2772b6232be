package bot

import (
	"testing"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/2048/rules"
	"github.com/gridgame/gridgame/examples/internal/gametest"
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
		for _, depth := range []int{1, 2} {
			var report ai.Report
			watch := ai.Watch(func(r ai.Report) { report = r })
			_, err := level(ai.Depth(depth), ai.Time(time.Minute), watch).Choose(t.Context(), pos)
			if err != nil || report.Depth != depth {
				t.Errorf("level %d at depth %d: %v, with error %v", i+1, depth, report, err)
			}
		}
	}
}

func TestOnlyALineThatTurnsIsOutOfOrder(t *testing.T) {
	for l, want := range map[line]int{{2, 4, 8, 16}: 0, {16, 8, 4, 2}: 0, {4, 4, 4, 4}: 0, {2, 16, 4, 2}: 14, {8, 0, 0, 16}: 8} {
		if got := l.disorder(); got != want {
			t.Errorf("%v: %d, want %d", l, got, want)
		}
	}
}
