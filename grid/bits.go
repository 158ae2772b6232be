package grid

import (
	"iter"
	"math/bits"
)

// Bits holds numbers from 0 to 63, one bit each, so |, & and &^ are union,
// intersection and difference. It suits the rows that are filled in a column, or
// the kinds that are left in a bag. The places of a board go in a [Set].
type Bits uint64

// Bit returns the set of i alone. It panics unless i is from 0 to 63.
func Bit(i int) Bits { return singles[i] }

var singles = func() (sets [64]Bits) {
	for i := range sets {
		sets[i] = 1 << i
	}
	return sets
}()

// Below returns the numbers from 0 to n-1, for n from 0 to 63.
func Below(n int) Bits { return 1<<(n&63) - 1 }

// Has reports whether i is a member.
func (b Bits) Has(i int) bool { return b>>uint(i)&1 != 0 }

// Len returns the number of members.
func (b Bits) Len() int { return bits.OnesCount64(uint64(b)) }

// End returns one more than the highest member, or 0. Of a column, that is its height.
func (b Bits) End() int { return bits.Len64(uint64(b)) }

// All yields the members in order.
func (b Bits) All() iter.Seq[int] { return members[int](b) }

func members[T ~int](b Bits) iter.Seq[T] {
	return func(yield func(T) bool) {
		for rest := b; rest != 0 && yield(T(bits.TrailingZeros64(uint64(rest)))); {
			rest &= rest - 1
		}
	}
}

// Nth returns the n-th member, counting from zero, in constant time.
// It panics unless 0 ≤ n < Len.
func (b Bits) Nth(n int) int {
	counts := b.runningCounts()
	if uint64(n) >= counts>>56 {
		panic("grid: Nth out of range")
	}
	return b.nth(uint64(n), counts)
}

// Pick returns a member, each as likely as another if seed is uniformly random.
// It panics if b is empty.
func (b Bits) Pick(seed uint64) int {
	if b == 0 {
		panic("grid: Pick from an empty set")
	}
	n, _ := bits.Mul64(seed, uint64(b.Len()))
	return b.nth(n, b.runningCounts())
}

// The lowest and the highest bit of every byte.
const (
	lowBits  = 0x0101010101010101
	highBits = lowBits << 7
)

// runningCounts returns in byte i the number of members in bytes 0 to i.
func (b Bits) runningCounts() uint64 {
	b -= b >> 1 & 0x5555555555555555
	b = b&0x3333333333333333 + b>>2&0x3333333333333333
	return uint64((b + b>>4) & 0x0f0f0f0f0f0f0f0f * lowBits)
}

// nth compares n with all eight counts at once to find the member's byte.
func (b Bits) nth(n, counts uint64) int {
	beyond := (counts + (127-n)*lowBits) & highBits
	start := uint64(bits.TrailingZeros64(beyond)) & 56
	return int(start) + int(nthInByte[uint8(b>>start)][(n-counts<<8>>start)&7])
}

var nthInByte = func() (table [256][8]uint8) {
	for b := range table {
		n := 0
		for i := range Bits(b).All() {
			table[b][n] = uint8(i)
			n++
		}
	}
	return table
}()
