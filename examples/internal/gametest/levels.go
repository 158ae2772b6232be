package gametest

import (
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/arena"
	"github.com/gridgame/gridgame/turn"
)

// Quick limits a level to a few thousand positions, so that its play repeats.
func Quick[P turn.Position[P, M], M turn.Move](level ai.Maker[P, M]) ai.Maker[P, M] {
	return func(opts ...ai.Option) ai.Strategy[P, M] {
		return level(append(opts, ai.Sims(4000), ai.Memory(1<<16))...)
	}
}

// Ladder fails the test unless each level, made [Quick], clearly beats the one before.
func Ladder[P turn.Position[P, M], M turn.Move](t *testing.T, game turn.Game[P, M], levels ...ai.Maker[P, M]) {
	t.Helper()
	for i, level := range levels[1:] {
		result, err := arena.Run(t.Context(), game, arena.Config{Games: 20, Opening: 2}, Quick(level), Quick(levels[i]))
		if err != nil || result.Share() < 0.75 {
			t.Errorf("level %d: %v, with error %v", i+1, result, err)
		}
	}
}

// ObeyOptions fails the test unless each level searches to the depth that it is
// given, and opens in several ways as its seed varies.
func ObeyOptions[P turn.Position[P, M], M turn.Move](t *testing.T, pos P, levels ...ai.Maker[P, M]) {
	t.Helper()
	const depth = 3
	for i, level := range levels {
		chosen := map[M]bool{}
		for seed := range uint64(20) {
			var report ai.Report
			m, err := Quick(level)(ai.Depth(depth), ai.Seed(seed), ai.Watch(func(r ai.Report) { report = r })).Choose(t.Context(), pos)
			chosen[m] = true
			if err != nil || report.Depth != depth {
				t.Fatalf("level %d: %v, with error %v", i+1, report, err)
			}
		}
		if len(chosen) < 3 {
			t.Errorf("level %d plays only %v", i+1, chosen)
		}
	}
}

// Search measures how many positions a second a level visits, after some moves.
func Search[P turn.Position[P, M], M turn.Move](b *testing.B, game turn.Game[P, M], level ai.Maker[P, M], moves string) {
	const nodes = 200_000
	pos := Play(b, game, nil, moves).Position()
	level() // loads any weights
	for b.Loop() {
		if _, err := level(ai.Sims(nodes)).Choose(b.Context(), pos); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N)*nodes/b.Elapsed().Seconds(), "nodes/s")
}
