package bot

import (
	"testing"

	"github.com/gridgame/gridgame/examples/tetris/rules"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
)

// BenchmarkGreedy times ai.Greedy with Dellacherie's features and straight drops.
func BenchmarkGreedy(b *testing.B) { benchmarkChooser(b, medium(), "straight") }

// BenchmarkHard times the hard level with no preview, where it has most to do.
func BenchmarkHard(b *testing.B) { benchmarkChooser(b, hard(), "free") }

func benchmarkChooser(b *testing.B, c chooser, reach string) {
	setup := turn.Setup{"size": "10x10", "pieces": "uniform", "preview": "0", "reach": reach}
	w := must(rules.Placements.Start(setup, 0))
	ctx := b.Context()
	for seed := uint64(1); b.Loop(); {
		w.Play(must(c.Choose(ctx, w)))
		if w.Outcome().Over() {
			w = must(rules.Placements.Start(setup, seed))
			seed++
		}
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "pieces/s")
}

// BenchmarkLoadHour times loading an hour of the hard level's play.
func BenchmarkLoadHour(b *testing.B) {
	data := must(persist.Marshal(solo(b, "hard", hour), persist.Meta{}))
	for b.Loop() {
		if _, _, err := persist.Unmarshal(rules.Game, data); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(len(data)), "bytes")
}
