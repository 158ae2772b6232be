package ai

import (
	"math/rand/v2"

	"github.com/gridgame/gridgame/turn"
)

// A goal is what a search plays for.
type goal int

const (
	forWin    goal = iota
	forPayoff      // of a turn.Payer
	forScore       // in a solo game, after the outcome
)

func goalOf[P turn.Position[P, M], M turn.Move](pos P) goal {
	if _, ok := any(pos).(turn.Payer); ok {
		return forPayoff
	}
	if _, ok := any(pos).(turn.Scorer); ok && solo(pos) {
		return forScore
	}
	return forWin
}

// solo reports whether seat 0 has the game to itself. A position does not say how
// many seats it has, so a few random games look for a sign of another.
func solo[P turn.Position[P, M], M turn.Move](pos P) bool {
	const games, moves = 8, 64
	if pos.ToMove() != 0 {
		return false
	}
	var game turn.Scratch[P, M]
	source := rand.NewPCG(0, 0)
	for range games {
		game.Load(pos)
		game.Redeal(0, source.Uint64())
		for i := 0; i < moves && game.Playout(source, 1) > 0; i++ {
			outcome := game.Pos.Outcome()
			otherWins := outcome.Winners() != nil && outcome != turn.Won(0)
			if game.Pos.ToMove() != 0 || otherWins {
				return false
			}
		}
	}
	return true
}
