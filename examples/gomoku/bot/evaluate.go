package bot

import (
	"github.com/gridgame/gridgame/examples/gomoku/rules"
	"github.com/gridgame/gridgame/turn"
)

const (
	tempo = 170     // the worth of having the move
	sure  = 100_000 // the worth of a win that the search has yet to see

	clearLead = 6 * tempo // is shown as three quarters of a win; a judgement, not a fit
)

// glance returns the lead of the player to move, as the board stands.
func glance(b *board) int { return tempo + b.lead[b.ToMove()] }

// evaluate is like glance, but first plays out the fours that may decide the game.
func evaluate(b *board) int {
	fours := 24 // bounded, so that a search can always stop in time
	return settle(b, &fours)
}

func settle(b *board, fours *int) int {
	switch me := b.ToMove(); {
	case b.outcome.Over():
		return sure * b.outcome.For(me)
	case b.count[me.Other()][winning] > 0:
		return bestOf(b, me.Other(), winning, -sure, fours)
	case b.count[me][pressing] > 0:
		return bestOf(b, me, pressing, glance(b), fours)
	}
	return glance(b)
}

// bestOf tries to better a score on the points where who has a given threat.
func bestOf(b *board, who turn.Player, t threat, score int, fours *int) int {
	var next board
	for at, stars := range b.points() {
		if stars[who].rating().threat != t {
			continue
		}
		if t == pressing {
			if *fours--; *fours < 0 || score == sure {
				break
			}
		}
		next.CopyFrom(b)
		next.Play(rules.At(b.game.Size().Point(at)))
		score = max(score, -settle(&next, fours))
	}
	return score
}
