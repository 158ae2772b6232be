package rules

import (
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/turn"
)

// oneHand is Hearts as a search sees it.
var oneHand = turn.NewGame(Game.Info, func(setup turn.Setup, seed uint64) (*Position, error) {
	setup["to"] = "1"
	return Game.Start(setup, seed)
})

func BenchmarkPlayout(b *testing.B) { gametest.BenchmarkPlayout(b, oneHand) }
func BenchmarkMCTS(b *testing.B)    { gametest.BenchmarkMCTS(b, oneHand, 1) }
func BenchmarkPerft(b *testing.B)   { gametest.BenchmarkPerft(b, oneHand, 6) }

func TestPlayoutsAllocateNothing(t *testing.T) { gametest.PlayoutsAllocateNothing(t, Game) }
