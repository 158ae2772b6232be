package bot

import (
	"math/rand/v2"

	"github.com/gridgame/gridgame/examples/hearts/rules"
	"github.com/gridgame/gridgame/piece"
)

// playout plays as a careful beginner does, from the mover's own cards alone. One
// card in so many is random, so that a search does not count on the others' habits.
func playout(pos *rules.Position, legal []rules.Move, r *rand.Rand) rules.Move {
	const randomEvery = 8
	if len(legal) == 1 {
		return legal[0]
	}
	if r.IntN(randomEvery) == 0 {
		return legal[r.IntN(len(legal))]
	}
	best, most := legal[0], appeal(pos, legal[0])
	for _, card := range legal[1:] {
		if a := appeal(pos, card); a > most {
			best, most = card, a
		}
	}
	return best
}

// appeal ranks the legal cards: be rid of dangerous ones, and take no points.
func appeal(pos *rules.Position, card rules.Move) int {
	trick := pos.Trick()
	switch {
	case pos.Passing():
		return danger(pos, card)
	case trick.Len() == 0:
		return -danger(pos, card)
	case card.Suit() != trick.Top().Suit() || card < trick.Top():
		return 100 + danger(pos, card) // it cannot take the trick
	case trick.Len() == rules.Seats-1 && card != rules.Queen:
		return card.Rank() // it takes the trick, however low it is
	}
	return -danger(pos, card)
}

// danger says how likely a card is to cost its holder points.
func danger(pos *rules.Position, card rules.Move) int {
	switch {
	case card == rules.Queen:
		return 50
	case card > rules.Queen && !rules.Queen.In(pos.Played()):
		return 20 + card.Rank() // the king and ace of spades can catch her
	case card.Suit() == piece.Hearts:
		return 2 + card.Rank()
	}
	return card.Rank()
}
