package bot

import (
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/arena"
	"github.com/gridgame/gridgame/examples/hearts/rules"
	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/turn"
)

var (
	random    maker = ai.Random[*rules.Position]
	quickHard       = Hard.With(ai.Sims(1000))
)

// points returns the mean that a takes in a hand against three of b.
func points(t *testing.T, hands int, a, b maker) float64 {
	t.Helper()
	result, err := arena.Run(t.Context(), rules.Game, arena.Config{Games: hands, Setup: turn.Setup{"to": "1"}, Seed: 1}, a, b)
	if err != nil {
		t.Fatal(err)
	}
	return result.Mean("score")
}

func TestHardTakesFewPointsFromRandomPlayers(t *testing.T) {
	if got := points(t, 40, quickHard, random); got > 3 {
		t.Errorf("%.1f points a hand", got)
	}
}

func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	const even = 6.5
	levels := []maker{random, Easy, Medium, quickHard}
	for i, level := range levels[1:] {
		if got := points(t, 120, level, levels[i]); got > even-0.5 {
			t.Errorf("level %d takes %.1f points a hand", i+1, got)
		}
	}
}

func TestLevelsPlayAlikeWhateverTheTarget(t *testing.T) {
	short := gametest.Play(t, rules.Game, turn.Setup{"to": "1"}, "").Position().Clone()
	long := gametest.Play(t, rules.Game, nil, "").Position().Clone()
	for seed := uint64(0); !short.Outcome().Over(); seed++ {
		want, _ := Medium(ai.Seed(seed)).Choose(t.Context(), short)
		got, err := Medium(ai.Seed(seed)).Choose(t.Context(), long)
		if err != nil || got != want {
			t.Fatalf("ply %d: got %v, %v; want %v", seed, got, err, want)
		}
		short.Play(got)
		long.Play(got)
	}
	if _, err := Medium().Choose(t.Context(), short); err != turn.ErrOver {
		t.Errorf("after the end: %v", err)
	}
}

// BenchmarkHard times a whole hand, since a redeal costs more as voids appear.
func BenchmarkHard(b *testing.B) {
	sims := 0
	for b.Loop() {
		pos, _ := rules.Game.Start(turn.Setup{"to": "1"}, 1)
		var last ai.Report
		hard := quickHard(ai.Watch(func(r ai.Report) { last = r }))
		for !pos.Outcome().Over() {
			card, err := hard.Choose(b.Context(), pos)
			if err != nil {
				b.Fatal(err)
			}
			pos.Play(card)
			sims += int(last.Nodes)
		}
	}
	b.ReportMetric(float64(sims)/b.Elapsed().Seconds(), "sims/s")
}
