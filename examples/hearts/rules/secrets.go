package rules

import (
	"math"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

// Redeal implements [turn.Redealer]. It is the determinization that a search samples:
// it makes up the other hands, the cards that others passed among themselves, and the
// deals to come.
func (p *Position) Redeal(viewer turn.Player, seed uint64) {
	var hands [Seats]piece.Hand
	for seat := range turn.Player(Seats) {
		cards := p.hands[seat] | p.passed[seat]&^p.played[seat]
		hands[seat] = piece.Hand{Cards: cards, Known: p.known(viewer, seat), Lacks: p.voids[seat]}
	}
	p.dice = piece.NewDice(seed)
	p.dice.Redeal(hands[:])

	for seat := range turn.Player(Seats) {
		p.hands[seat] = hands[seat].Cards
		if !p.seesPassed(viewer, seat) {
			p.passed[seat] = p.dice.Deal(p.hands[seat]|p.played[seat], p.passed[seat].Len())
		}
		if p.passing {
			p.hands[seat] &^= p.passed[seat]
		}
	}
}

// known returns the cards that viewer would know to be with holder.
func (p *Position) known(viewer, holder turn.Player) (cards grid.Set) {
	if viewer == holder {
		return piece.Deck
	}
	if p.seesPassed(viewer, holder) {
		cards = p.passed[holder]
	}
	if !p.passing && p.Played() == 0 {
		cards |= twoOfClubs.Set() // whoever has it is to move
	}
	return cards
}

// seesPassed reports whether viewer knows the passed cards that are with holder.
func (p *Position) seesPassed(viewer, holder turn.Player) bool {
	gave := viewer != turn.Watcher && !p.passing && left(viewer, p.Direction()) == holder
	return viewer == holder || gave
}

// Watchable implements [turn.Watchable]. A watcher sees the cards played and no hand.
func (p *Position) Watchable() {}

// Conceals implements [turn.Concealer]: cards are passed face down.
func (p *Position) Conceals(Move, turn.Player) bool { return p.passing }

// Hash implements [turn.Hasher]. It leaves out the last trick, which is only shown.
func (p *Position) Hash() uint64 {
	const deckBits = 52 // a set of cards leaves the bits above these for a number
	dice := p.dice      // a roll of a copy stands for their state
	h := mix(uint64(dice.Roll(math.MaxInt32)), uint64(p.round<<16|p.target<<2|int(p.toMove)))
	h = mix(h, uint64(p.trick.Cards()))
	for seat := range Seats {
		h = mix(h, uint64(p.hands[seat])|uint64(p.scores[seat])<<deckBits)
		h = mix(h, uint64(p.played[seat])|uint64(p.points[seat])<<deckBits)
		h = mix(h, uint64(p.passed[seat]))
		h = mix(h, uint64(p.voids[seat]))
	}
	return h
}

// mix adds a word to a hash, by a multiplication and an xorshift.
func mix(h, word uint64) uint64 {
	const goldenRatio = 0x9e3779b97f4a7c15 // 2⁶⁴ divided by it, as in Fibonacci hashing
	h = (h ^ word) * goldenRatio
	return h ^ h>>32
}
