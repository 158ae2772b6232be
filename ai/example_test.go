package ai_test

import (
	"context"
	"fmt"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

// In Nim the winning move leaves a multiple of four sticks.
func ExampleMCTS() {
	player := ai.MCTS[*toy.Pile]()
	fmt.Println(player.Choose(context.Background(), &toy.Pile{Sticks: 10}))
	// Output: 2 <nil>
}

func ExampleAlphaBeta() {
	knowNothing := func(*toy.Pile) int { return 0 }
	var report ai.Report
	player := ai.AlphaBeta(knowNothing, ai.Depth(12), ai.Watch(func(r ai.Report) { report = r }))
	m, _ := player.Choose(context.Background(), &toy.Pile{Sticks: 11})
	fmt.Println(m, report.Verdict, "in", len(report.Line))
	// Output: 3 win in 5
}

func ExampleGreedy() {
	player := ai.Greedy(func(_ *toy.Pile, m toy.Take) int { return int(m) })
	fmt.Println(player.Choose(context.Background(), &toy.Pile{Sticks: 10}))
	// Output: 3 <nil>
}

// A bot moves only in its turn, and never sees the dice to come.
func ExampleBot() {
	match, _ := toy.Pig.NewMatch(nil, 1)
	bots := []*ai.Bot[*toy.Sty, toy.Call]{
		ai.NewBot(ai.Random[*toy.Sty], 0, 1),
		ai.NewBot(ai.Random[*toy.Sty], 1, 1),
		ai.NewBot(ai.Random[*toy.Sty], 2, 1),
	}
	for !match.Outcome().Over() {
		m, _, _ := bots[match.Position().ToMove()].Move(context.Background(), match.Position())
		match.Play(m)
	}
	fmt.Println(match.Outcome())
	// Output: won
}
