package bot

import (
	"math/rand/v2"

	"github.com/gridgame/gridgame/examples/hearts/rules"
	"github.com/gridgame/gridgame/piece"
)

// playout is an ε-greedy playout policy. It plays as a careful beginner does, from the
// mover's own cards alone, but one card in eight at random, so that a search does not
// count on the others' habits.
func playout(pos *rules.Position, legal []rules.Move, r *rand.Rand) rules.Move {
	const randomEvery = 8
	if len(legal) == 1 {
		return legal[0]
	}
	if r.IntN(randomEvery) == 0 {
		return legal[r.IntN(len(legal))]
	}
	best := legal[0]
	most := priority(pos, legal[0])
	for _, card := range legal[1:] {
		if a := priority(pos, card); a > most {
			best = card
			most = a
		}
	}
	return best
}

// What is added to a card's rank. Only the order that these give matters.
const (
	heartDanger     = 2
	highSpadeDanger = 20  // above any heart
	queenDanger     = 50  // above all, whatever the rank
	duckBonus       = 100 // above any card that takes the trick
)

// priority ranks the legal cards: be rid of dangerous ones, and take no points.
func priority(pos *rules.Position, card rules.Move) int {
	trick := pos.Trick()
	switch {
	case pos.Passing():
		return danger(pos, card)
	case trick.Len() == 0:
		return -danger(pos, card)
	case card.Suit() != trick.Top().Suit() || card < trick.Top():
		return duckBonus + danger(pos, card) // it cannot take the trick
	case trick.Len() == rules.Seats-1 && card != rules.Queen:
		return card.Rank() // it takes the trick, however low it is
	}
	return -danger(pos, card)
}

// danger says how likely a card is to cost its holder points.
func danger(pos *rules.Position, card rules.Move) int {
	switch {
	case card == rules.Queen:
		return queenDanger
	case card > rules.Queen && !rules.Queen.In(pos.Played()):
		return highSpadeDanger + card.Rank() // the king and ace of spades can catch her
	case card.Suit() == piece.Hearts:
		return heartDanger + card.Rank()
	}
	return card.Rank()
}
