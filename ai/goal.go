package ai

import (
	"math/rand/v2"

	"github.com/gridgame/gridgame/turn"
)

// An aim is what a search plays for.
type aim int

const (
	forWin    aim = iota
	forPayoff     // of a turn.Payer
	forScore      // in a solo game, after the outcome
)

// A goal is an aim, with what an unfinished game is expected to come to.
type goal struct {
	aim aim
	// usual is the result of a solo game that seems always to end the same way, and
	// otherwise 0. Such an end is neither a win to rush to nor a loss to put off.
	usual int
}

// goalOf takes the evaluator, which may be nil.
func goalOf[P turn.Position[P, M], M turn.Move](pos P, evaluate func(P) int) goal {
	if _, ok := any(pos).(turn.Payer); ok {
		return goal{aim: forPayoff}
	}
	if _, ok := any(pos).(turn.Scorer); !ok || pos.ToMove() != 0 {
		return goal{aim: forWin}
	}

	// A position does not say how many seats it has, so a few random games look for a
	// sign of another.
	const games, moves = 8, 500
	var game turn.Scratch[P, M]
	source := rand.NewPCG(0, 0)
	results := 0
	for range games {
		game.Load(pos)
		game.Redeal(0, source.Uint64())
		for n := 0; n < moves && game.Playout(source, 1) > 0; n++ {
			if game.Pos.ToMove() != 0 {
				return goal{aim: forWin}
			}
		}
		outcome := game.Pos.Outcome()
		if outcome.Winners() != nil && outcome != turn.Won(0) {
			return goal{aim: forWin}
		}
		results += outcome.For(0)
	}

	// An evaluation below the present score is no estimate of the final one. It is in
	// units of its own, beside which a loss must be the worst and a win the best.
	game.Load(pos)
	game.Redeal(0, 0)
	if evaluate != nil && evaluate(game.Pos) < any(game.Pos).(turn.Scorer).Score(0) {
		return goal{aim: forScore}
	}
	return goal{aim: forScore, usual: results / games}
}
