package play

import (
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
)

// BenchmarkLineMode times a move or an undo, with the board that is drawn after it.
func BenchmarkLineMode(b *testing.B) {
	const lines = 1000
	input := strings.Repeat("f5\nundo\n", lines/2)
	for b.Loop() {
		gametest.Run(b, reversiApp(), input)
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N*lines), "ms/line")
}
