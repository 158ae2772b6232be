package rules

import (
	"iter"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

// Queen is the queen of spades.
var Queen = piece.Spades.Card(piece.Queen)

// Points returns what cards cost whoever takes them.
func Points(cards grid.Set) int {
	points := (cards & piece.Hearts.Set()).Len()
	if Queen.In(cards) {
		points += queenPoints
	}
	return points
}

// A Trick is up to one card from each player.
type Trick struct {
	cards          [Seats]piece.Card // by seat
	leader, winner uint8
	n              uint8    // how many cards
	set            grid.Set // the same cards
}

// Len returns how many cards the trick has.
func (t *Trick) Len() int { return int(t.n) }

// Cards returns the trick's cards.
func (t *Trick) Cards() grid.Set { return t.set }

// Top returns the highest card of the suit led. The trick must have begun.
func (t *Trick) Top() piece.Card { return t.cards[t.winner] }

// Winner returns who played the top card.
func (t *Trick) Winner() turn.Player { return turn.Player(t.winner) }

// All yields who played which card, in order.
func (t *Trick) All() iter.Seq2[turn.Player, piece.Card] {
	return func(yield func(turn.Player, piece.Card) bool) {
		for i := range turn.Player(t.n) {
			player := left(turn.Player(t.leader), i)
			if !yield(player, t.cards[player]) {
				return
			}
		}
	}
}

func (t *Trick) add(player turn.Player, card piece.Card) {
	if t.n == 0 {
		t.leader = uint8(player)
	}
	if t.n == 0 || card > t.Top() && card.Suit() == t.Top().Suit() {
		t.winner = uint8(player)
	}
	t.cards[player] = card
	t.set |= card.Set()
	t.n++
}
