package piece

import (
	"iter"
	"math/bits"
	"math/rand/v2"

	"github.com/gridgame/gridgame/grid"
)

// Dice is a source of chance to keep inside a position. A copy goes on to roll
// the same numbers, and a seed gives the same numbers on every machine and in
// every release, so saves can rely on it.
type Dice struct {
	source rand.PCG
}

// NewDice returns the dice for a seed.
func NewDice(seed uint64) Dice {
	var d Dice
	d.source.Seed(seed, scramble(seed))
	return d
}

// Roll returns a number from 0 to n-1. It panics unless n is positive.
func (d *Dice) Roll(n int) int {
	if n <= 0 {
		panic("piece: Roll needs at least one side")
	}
	face, _ := bits.Mul64(d.source.Uint64(), uint64(n))
	return int(face)
}

// Choose yields k distinct numbers from 0 to n-1, every such choice being as
// likely as another. It panics unless 0 ≤ k ≤ n.
func (d *Dice) Choose(k, n int) iter.Seq[int] {
	if k < 0 || k > n {
		panic("piece: Choose out of range")
	}
	return func(yield func(int) bool) {
		chosen := make([]grid.Bits, n/64+1)
		for top := n - k; top < n; top++ { // Floyd's sampling: one roll a number
			i := d.Roll(top + 1)
			if chosen[i/64].Has(i % 64) {
				i = top
			}
			chosen[i/64] |= grid.Bit(i % 64)
			if !yield(i) {
				return
			}
		}
	}
}

// A Bag deals the kinds 0 to n-1 in random order, and fills again when empty.
type Bag[K ~int | ~uint8] struct {
	full, left grid.Bits
}

// NewBag returns a bag of n kinds. It panics unless n is from 1 to 64.
func NewBag[K ~int | ~uint8](n K) Bag[K] {
	return Bag[K]{full: grid.Bit(int(n)-1)<<1 - 1}
}

// Draw takes a kind out. The order is not settled beforehand, so a bag hides
// nothing that the dice do not.
func (b *Bag[K]) Draw(d *Dice) K {
	if b.left == 0 {
		b.left = b.full
	}
	kind := b.left.Nth(d.Roll(b.left.Len()))
	b.left &^= grid.Bit(kind)
	return K(kind)
}
