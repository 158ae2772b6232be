package rules

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
)

var (
	twoOfClubs = piece.Clubs.Card(2)
	penalties  = piece.Hearts.Set() | Queen.Set()
)

// restrictions returns two sets that the next card must come from, as far as the hand
// allows: what must be led or followed, and what is safe for this trick.
func (p *Position) restrictions() (required, safe grid.Set) {
	played := p.Played()
	switch {
	case played == 0:
		return twoOfClubs.Set(), piece.Deck
	case played == p.trick.Cards(): // the first trick
		return piece.Clubs.Set(), piece.Deck &^ penalties
	case p.trick.Len() > 0:
		return p.trick.Top().Suit().Set(), piece.Deck
	case played&piece.Hearts.Set() == 0: // hearts are not yet broken
		return piece.Deck &^ piece.Hearts.Set(), piece.Deck
	}
	return piece.Deck, piece.Deck
}

// Legal returns the cards that may be played or set aside now.
func (p *Position) Legal() grid.Set {
	hand := p.hands[p.toMove]
	if p.passing {
		return hand
	}
	required, safe := p.restrictions()
	return cmp.Or(hand&required, hand&safe, hand)
}

// AppendMoves appends the legal cards, by suit and rank.
func (p *Position) AppendMoves(dst []Move) []Move {
	for card := range p.Legal().All() {
		dst = append(dst, Move(card))
	}
	return dst
}

// PlayRandom implements [turn.Sampler].
func (p *Position) PlayRandom(seed uint64) (Move, bool) {
	if p.outcome.Over() {
		return 0, false
	}
	card := Move(p.Legal().Pick(seed))
	p.Play(card)
	return card, true
}

// ParseMove reads the name of a card.
func (p *Position) ParseMove(text string) (Move, error) { return piece.ParseCard(text) }

// CheckMove says why a card is not legal, from only what its player can see.
func (p *Position) CheckMove(card Move) error {
	hand := p.hands[p.toMove]
	required, _ := p.restrictions()
	switch {
	case card.In(p.Legal()):
		return nil
	case p.passing && card.In(p.passed[p.toMove]):
		return fmt.Errorf("you have already chosen %v to pass", card)
	case !card.In(hand):
		return fmt.Errorf("you do not hold %v", card)
	case p.Played() == 0:
		return fmt.Errorf("the first lead must be %v", twoOfClubs)
	case p.trick.Len() == 0:
		return errors.New("you cannot lead a heart before one has been played")
	case hand&required != 0:
		return fmt.Errorf("you must follow suit: %v were led", p.trick.Top().Suit())
	}
	return errors.New("you cannot play a heart or the queen of spades on the first trick")
}
