package piece

import "math/bits"

// Hash returns a digest of a position that is kept in plain numbers, with no
// [Board]. It is the same on every machine.
func Hash(words ...uint64) (h uint64) {
	for _, word := range words {
		h = scramble(h ^ word)
	}
	return h
}

// scramble spreads every bit of x over the whole result. It multiplies and folds, as wyhash
// does; the constants are arbitrary odd numbers, which saves rely on.
func scramble(x uint64) uint64 {
	hi, lo := bits.Mul64(x^0xa0761d6478bd642f, 0x9e3779b97f4a7c15)
	x = (hi ^ lo) * 0xd6e8feb86659fd93
	return x ^ x>>32
}
