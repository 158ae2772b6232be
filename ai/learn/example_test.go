package learn_test

import (
	"context"
	"fmt"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/learn"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

// Nim is won by leaving a multiple of four sticks, which self-play finds out.
func Example() {
	model := learn.Model[*toy.Pile, toy.Take]{
		Game:         toy.Nim,
		Features:     func(pos *toy.Pile, _ turn.Player, dst []int) []int { return append(dst, pos.Sticks) },
		FeatureCount: 22,
	}
	weights, _ := model.Train(context.Background(), learn.Config{Games: 5000, Lambda: 0.5, Threads: 1})
	evaluator, _ := model.Load(weights)
	fmt.Println(evaluator.Player(ai.Depth(1)).Choose(context.Background(), &toy.Pile{Sticks: 19}))
	// Output: 3 <nil>
}
