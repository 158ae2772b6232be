package piece

import (
	"slices"

	"github.com/gridgame/gridgame/grid"
)

// Deal returns n of the cards in deck, every such choice being as likely as
// another. It panics unless 0 ≤ n ≤ deck.Len().
func (d *Dice) Deal(deck grid.Set, n int) grid.Set {
	size := deck.Len()
	if n < 0 || n > size {
		panic("piece: Deal out of range")
	}
	if n == size {
		return deck
	}
	var buffer [64]uint8
	cards := buffer[:0]
	for card := range deck.All() {
		cards = append(cards, uint8(card))
	}
	var hand grid.Set
	for top := size - 1; top >= size-n; top-- { // Fisher–Yates, stopped after n cards
		i := d.Roll(top + 1)
		hand |= 1 << cards[i]
		cards[i] = cards[top]
	}
	return hand
}

// MaxHands is the most hands that [Dice.Redeal] takes.
const MaxHands = 8

// A Hand is a player's cards, or a pile such as the stock, with what an onlooker
// knows of it.
type Hand struct {
	Cards grid.Set
	// Known are cards that stay in the hand, if it has them.
	Known grid.Set
	// Lacks are cards that it cannot be dealt, such as a suit that it did not follow.
	Lacks grid.Set
}

// Redeal gathers the cards that are not Known, and deals each hand as many as it
// gave up, but none that it Lacks. Who held which of them has no effect on the
// result. It takes one pass and allocates nothing. It panics if there are more
// than [MaxHands] hands, or if no such deal exists.
//
// If no hand lacks anything, every deal is as likely as another. Otherwise that is
// nearly so: for three hands of three cards, with many voids, the total variation
// distance from uniform is about 0.05, and under 0.15 in the worst case tested.
func (d *Dice) Redeal(hands []Hand) {
	if len(hands) > MaxHands {
		panic("piece: Redeal has too many hands")
	}
	var deal redeal
	var lacked grid.Set
	for i, hand := range hands {
		if unknown := hand.Cards &^ hand.Known; unknown != 0 {
			deal.slots[deal.n] = slot{hand: i, need: unknown.Len(), lacks: hand.Lacks}
			deal.n++
			deal.pool |= unknown
			lacked |= hand.Lacks
			hands[i].Cards &^= unknown
		}
	}
	if restricted := deal.pool & lacked; restricted != 0 {
		deal.place(restricted, hands, d)
	}
	for _, s := range deal.slots[:deal.n] {
		cards := d.Deal(deal.pool, s.need)
		hands[s.hand].Cards |= cards
		deal.pool &^= cards
	}
}

// A redeal is a pool of cards on its way to the hands that need them.
type redeal struct {
	pool  grid.Set
	slots [MaxHands]slot
	n     int
}

// A slot is the room that is left in a hand.
type slot struct {
	hand, need int
	lacks      grid.Set
}

// A group is a set of slots, one bit each.
type group uint8

// place deals the cards that some hand lacks, in random order. It never reaches a
// dead end, since a group with no surplus gets every card that it may take.
func (r *redeal) place(cards grid.Set, hands []Hand, d *Dice) {
	var table [1 << MaxHands]int8
	surplus := table[:1<<r.n]
	for g := range surplus {
		surplus[g] = r.surplus(group(g))
	}
	for cards != 0 {
		card := cards.Pick(d.source.Uint64())
		takers := r.takers(card)
		candidates := takers
		for g, spare := range surplus {
			if spare == 0 && group(g)&takers != 0 {
				candidates &= group(g)
			}
		}
		i := r.choose(candidates, d)
		for g := range surplus {
			if group(g)&takers != 0 && g>>i&1 == 0 {
				surplus[g]--
			}
		}
		hands[r.slots[i].hand].Cards |= card.Set()
		r.slots[i].need--
		r.pool &^= card.Set()
		cards &^= card.Set()
	}
}

// surplus returns how many more cards of the pool a group may take than it needs.
// By Hall's theorem, a deal exists exactly while that is negative for no group.
func (r *redeal) surplus(g group) int8 {
	var allowed grid.Set
	need := 0
	for i := range grid.Set(g).All() {
		allowed |= r.pool &^ r.slots[i].lacks
		need += r.slots[i].need
	}
	if allowed.Len() < need {
		panic("piece: Redeal has no deal that fits")
	}
	return int8(allowed.Len() - need)
}

// takers returns the slots that do not lack a card.
func (r *redeal) takers(card grid.Cell) (takers group) {
	for i, s := range r.slots[:r.n] {
		takers |= group(^s.lacks>>uint(card)&1) << i
	}
	return takers
}

// choose draws a slot. Its weight is the share that it needs of the cards that it
// may take, which is about its chance of any one of them in a uniform deal.
func (r *redeal) choose(candidates group, d *Dice) int {
	var sums [MaxHands]int
	total := 0
	for i := range grid.Set(candidates).All() {
		s := r.slots[i]
		total += s.need << 20 / (r.pool &^ s.lacks).Len()
		sums[i] = total
	}
	roll := d.Roll(total)
	return slices.IndexFunc(sums[:], func(sum int) bool { return sum > roll })
}
