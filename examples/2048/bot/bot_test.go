package bot

import (
	"testing"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/learn"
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

// BenchmarkTrain is TD(0) from scratch, on the two kinds of row and the three kinds of square.
func BenchmarkTrain(b *testing.B) {
	model := Model
	model.Tuples = []string{"a1 b1 c1 d1", "a2 b2 c2 d2", "a1 b1 a2 b2", "b1 c1 b2 c2", "b2 c2 b3 c3"}
	var moves int64
	for b.Loop() {
		weights, err := model.Train(b.Context(), learn.Config{Games: 5000, Threads: 1})
		if err != nil {
			b.Fatal(err)
		}
		moves += weights.Moves
	}
	b.ReportMetric(float64(moves)/b.Elapsed().Seconds(), "moves/s")
}
