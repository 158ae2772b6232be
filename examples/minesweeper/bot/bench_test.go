package bot

import (
	"testing"

	"github.com/gridgame/gridgame/ai/arena"
	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// click starts a match and makes its first click.
func click(tb testing.TB, setup turn.Setup, seed uint64, at grid.Point) *rules.Position {
	tb.Helper()
	match, err := Game.NewMatch(setup, seed)
	if err == nil {
		err = match.Play(rules.Move{At: at})
	}
	if err != nil {
		tb.Fatalf("%v, seed %d, %v: %v", setup, seed, at, err)
	}
	return match.Position()
}

// benchmarkFirstClick times games up to their first click, which falls on every cell in turn.
func benchmarkFirstClick(b *testing.B, size grid.Size, mines string) {
	for seed := 0; b.Loop(); seed++ {
		click(b, turn.Setup{"size": size.String(), "mines": mines}, uint64(seed), size.Point(seed%size.Area()*7%size.Area()))
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "boards/s")
}

func BenchmarkGenerate(b *testing.B)      { benchmarkFirstClick(b, grid.Size{W: 30, H: 16}, "99") }
func BenchmarkGenerateDense(b *testing.B) { benchmarkFirstClick(b, grid.Size{W: 30, H: 16}, "170") }

// BenchmarkOpenAll times a click that lays and opens the whole of the largest board.
func BenchmarkOpenAll(b *testing.B) {
	for _, first := range []string{"noguess", "zero"} {
		b.Run(first, func(b *testing.B) {
			for b.Loop() {
				if !click(b, turn.Setup{"size": "1000x1000", "mines": "10", "first": first}, 1, grid.Pt(500, 500)).Outcome().Over() {
					b.Fatal("the click left cells covered")
				}
			}
		})
	}
}

// BenchmarkSolve times the expert games of the arena, half with each classic first click.
func BenchmarkSolve(b *testing.B) {
	for i, first := range []string{"safe", "zero"} {
		config := arena.Config{Games: (b.N + 1 - i) / 2, Setup: turn.Setup{"level": "expert", "first": first}, Seed: 1, Workers: 1}
		if _, err := arena.Run(b.Context(), Game, config, Hard, nil); err != nil && config.Games > 0 {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "games/s")
}
