package rules

import (
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
)

func BenchmarkPlayout(b *testing.B) { gametest.BenchmarkPlayout(b, Game) }
func BenchmarkMCTS(b *testing.B)    { gametest.BenchmarkMCTS(b, Game, 1) }
func BenchmarkPerft(b *testing.B)   { gametest.BenchmarkPerft(b, Game, 10) }

func TestPlayoutsAllocateNothing(t *testing.T) { gametest.PlayoutsAllocateNothing(t, Game) }
