// Package bot holds the computer players of Tetris. A chooser picks placements
// in [rules.Placements], and a player presses keys for it in the real game.
package bot

import (
	"math/rand/v2"
	"slices"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/tetris/rules"
)

type chooser = ai.Strategy[*rules.Well, rules.Placement]

// Choosers returns the strategies for the game of placements, by name.
func Choosers() map[string]ai.Maker[*rules.Well, rules.Placement] {
	return map[string]ai.Maker[*rules.Well, rules.Placement]{
		"easy": easy, "medium": medium, "hard": hard,
		"random": ai.Random[*rules.Well], "greedy": greedy, "alphabeta": alphaBeta, "mcts": mcts,
	}
}

// Players returns the strategies for the real game, by name.
func Players() map[string]ai.Maker[*rules.Position, rules.Move] {
	players := map[string]ai.Maker[*rules.Position, rules.Move]{}
	for name, chooser := range Choosers() {
		p := pace{think: 6, key: 3}
		switch name {
		case "easy":
			p = pace{think: 54, key: 14}
		case "medium":
			p = pace{think: 24, key: 8}
		}
		players[name] = drive(chooser, p)
	}
	return players
}

// easy misjudges each placement by up to two holes.
func easy(opts ...ai.Option) chooser {
	maxError := -2 * dellacherie.holes
	config, _ := ai.Configure(opts...) // Greedy reports what is wrong with them
	noise := rand.New(rand.NewPCG(config.Seed, 0))
	return ai.Greedy(func(w *rules.Well, m rules.Placement) int { return dellacherie.score(w, m) + noise.IntN(maxError) }, opts...)
}

func medium(opts ...ai.Option) chooser { return ai.Greedy(dellacherie.score, opts...) }

func greedy(opts ...ai.Option) chooser { return ai.Greedy(dt10.score, opts...) }

func hard(opts ...ai.Option) chooser {
	f := &lookahead{}
	f.greedy = ai.Greedy(f.score, opts...)
	return f
}

// alphaBeta tries only the likeliest placements, and judges a field by the best that
// the next piece can do in it. Like mcts it starts with limits that suit a tick.
func alphaBeta(opts ...ai.Option) chooser {
	var r ranker // a Well is no Hasher, so the search has one thread
	s := ai.AlphaBeta(r.best, slices.Concat([]ai.Option{ai.Depth(1)}, opts)...)
	s.Candidates = r.appendLikely
	return s
}

func mcts(opts ...ai.Option) chooser {
	return ai.MCTS[*rules.Well](slices.Concat([]ai.Option{ai.Sims(100), ai.Depth(20), ai.Memory(1 << 20)}, opts)...)
}
