// Package bot holds the computer players of 2048, which search by expectimax.
// Options given to a level override its own limits.
package bot

import (
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/2048/rules"
)

// Easy looks at one move and the tile that follows it, and often misjudges.
func Easy(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	const noise = 8000 // points
	s := learned().AlphaBeta(append([]ai.Option{ai.Depth(1)}, opts...)...)
	s.Noise = noise
	return s
}

// Medium looks as far, and judges as well as it can.
func Medium(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return Expectimax(append([]ai.Option{ai.Depth(1)}, opts...)...)
}

// Hard looks three moves ahead, but for no more than a tenth of a second, since a
// game has thousands of moves.
func Hard(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return Expectimax(append([]ai.Option{ai.Depth(3), ai.Time(100 * time.Millisecond)}, opts...)...)
}

// Expectimax looks as far as its limits allow. With none it takes a second.
func Expectimax(opts ...ai.Option) ai.Strategy[*rules.Position, rules.Move] {
	return learned().Player(opts...)
}
