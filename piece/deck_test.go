package piece_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
)

func ExampleDice_Redeal() {
	dice := piece.NewDice(7)
	mine := dice.Deal(piece.Deck, 5)
	yours := dice.Deal(piece.Deck&^mine, 5)

	// Imagine a deal in which I keep my cards and you have no spade.
	hands := []piece.Hand{
		{Cards: mine, Known: mine},
		{Cards: yours, Lacks: piece.Spades.Set()},
		{Cards: piece.Deck &^ mine &^ yours}, // the stock
	}
	dice.Redeal(hands)
	imagined := hands[1].Cards
	fmt.Println(hands[0].Cards == mine, imagined.Len(), (imagined & piece.Spades.Set()).Len())
	// Output: true 5 0
}

func TestCardsAreReadAsPeopleWriteThem(t *testing.T) {
	for cell := range piece.Deck.All() {
		card := piece.Card(cell)
		got, err := piece.ParseCard(strings.ToUpper(card.String()))
		if err != nil || got != card || card.Suit().Card(card.Rank()) != card || !card.In(card.Suit().Set()) {
			t.Errorf("%v: got %v, %v", card, got, err)
		}
	}
	for text, want := range map[string]string{"2c": "2c", "Th": "10h", "Q♠": "qs", "a♥\ufe0f": "ah"} {
		if got, err := piece.ParseCard(text); err != nil || got.String() != want {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "?", "1c", "11h", "c2", "q", "qsx"} {
		if got, err := piece.ParseCard(text); err == nil {
			t.Errorf("%q is read as %v", text, got)
		}
	}
}

// Saves hold only a seed, so a deal must never change.
func TestDealsRepeatInEveryRelease(t *testing.T) {
	dice := piece.NewDice(1)
	if got := dice.Deal(piece.Deck, 13); got != 0x100407a68510 {
		t.Errorf("got %#x", got)
	}
}

// deal returns hands of the given sizes.
func deal(dice *piece.Dice, deck grid.Set, sizes ...int) (hands []piece.Hand) {
	for _, size := range sizes {
		cards := dice.Deal(deck, size)
		hands = append(hands, piece.Hand{Cards: cards})
		deck &^= cards
	}
	return hands
}

func TestRedealFitsWhatIsKnownAndForgetsTheRest(t *testing.T) {
	dice := piece.NewDice(1)
	for seed := range uint64(3000) {
		sizes := make([]int, 1+dice.Roll(piece.MaxHands))
		for i := range sizes {
			sizes[i] = dice.Roll(64/len(sizes) + 1)
		}
		before := deal(&dice, math.MaxUint64, sizes...)
		var all grid.Set
		for i, hand := range before {
			before[i].Known = dice.Deal(hand.Cards, dice.Roll(sizes[i]/2+1))
			before[i].Lacks = dice.Deal(^hand.Cards, dice.Roll(65-sizes[i]))
			all |= hand.Cards
		}
		after := slices.Clone(before)
		first := piece.NewDice(seed)
		first.Redeal(after)
		for i, hand := range after {
			if hand.Cards.Len() != sizes[i] || hand.Cards&hand.Lacks != 0 || hand.Known&^hand.Cards != 0 || hand.Cards&^all != 0 {
				t.Fatalf("%x is redealt as %x", before, after)
			}
			all &^= hand.Cards
		}
		again := slices.Clone(before)
		second := piece.NewDice(seed)
		dice.Redeal(again)
		second.Redeal(again)
		if !slices.Equal(again, after) || first != second {
			t.Fatalf("one seed gives %x and %x", after, again)
		}
	}
}

// countDeals enumerates the ways to fill hands from pool.
func countDeals(pool grid.Set, hands []piece.Hand) (deals int) {
	if len(hands) == 0 {
		return 1
	}
	allowed := pool &^ hands[0].Lacks
	for cards := allowed; cards != 0; cards = (cards - 1) & allowed {
		if cards.Len() == hands[0].Cards.Len() {
			deals += countDeals(pool&^cards, hands[1:])
		}
	}
	return deals
}

// distance estimates the total variation distance between the redeals of three
// hands and a uniform choice among so many deals. Noise adds about 0.4/√rounds.
func distance(dice *piece.Dice, hands []piece.Hand, deals, rounds int) float64 {
	counts := map[[2]grid.Set]int{}
	for range deals * rounds {
		dice.Redeal(hands)
		counts[[2]grid.Set{hands[0].Cards, hands[1].Cards}]++
	}
	excess := 0
	for _, count := range counts {
		excess += max(0, count-rounds)
	}
	return float64(excess) / float64(deals*rounds)
}

func TestRedealIsUniformWithoutVoids(t *testing.T) {
	const pool = 1<<6 - 1
	dice := piece.NewDice(1)
	hands := deal(&dice, pool, 1, 2, 3)
	if got := distance(&dice, hands, countDeals(pool, hands), 4000); got > 0.01 {
		t.Errorf("the distance from uniform is %.3f", got)
	}
}

func TestRedealIsNearlyUniformWithVoids(t *testing.T) {
	const cases = 40
	dice := piece.NewDice(1)
	var mean, worst float64
	for done := 0; done < cases; {
		hands := deal(&dice, piece.Deck, 3, 3, 3)
		for i, hand := range hands {
			for suit := range piece.Spades + 1 {
				if hand.Cards&suit.Set() == 0 && dice.Roll(3) > 0 {
					hands[i].Lacks |= suit.Set()
				}
			}
		}
		deals := countDeals(hands[0].Cards|hands[1].Cards|hands[2].Cards, hands)
		if deals > 150 {
			continue // too few voids to be a hard case
		}
		got := distance(&dice, hands, deals, 400)
		mean += got / cases
		worst = max(worst, got)
		done++
	}
	t.Logf("the distance from uniform is %.3f on average and %.3f at worst", mean, worst)
	if mean > 0.05 || worst > 0.15 {
		t.Error("that is more than the comment on Redeal says")
	}
}

func TestImpossibleDealsPanic(t *testing.T) {
	dice := piece.NewDice(1)
	for name, call := range map[string]func(){
		"too many cards":      func() { dice.Deal(0b11, 3) },
		"too few cards":       func() { dice.Deal(0b11, -1) },
		"too many hands":      func() { dice.Redeal(make([]piece.Hand, piece.MaxHands+1)) },
		"a card fits no hand": func() { dice.Redeal([]piece.Hand{{Cards: 1, Lacks: 2}, {Cards: 2, Lacks: 2}}) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.HasPrefix(got, "piece: ") {
					t.Errorf("got %s", got)
				}
			}()
			call()
		})
	}
}

func TestRedealAllocatesNothing(t *testing.T) {
	dice := piece.NewDice(1)
	allocations := testing.AllocsPerRun(10, func() {
		dice.Redeal([]piece.Hand{{Cards: 0x0f, Lacks: 0x30}, {Cards: 0xf0}})
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

func BenchmarkRedeal(b *testing.B) {
	for voids := range 4 {
		b.Run(fmt.Sprint("voids=", voids), func(b *testing.B) {
			dice := piece.NewDice(1)
			hands := deal(&dice, piece.Deck, 8, 8, 8)
			for i := range voids {
				hands[i].Lacks = piece.Suit(i).Set()
			}
			for b.Loop() {
				dice.Redeal(hands)
			}
		})
	}
}
