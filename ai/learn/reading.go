package learn

import (
	"encoding/binary"
	"fmt"
	"math/bits"
)

// A reading is what a network sees of one position. Positions that are read one after
// another differ in few cells, so it keeps its indices and changes them only for those.
type reading struct {
	cells, last []uint8  // padded to whole words
	indices     []uint64 // of the tuples' images, four to a word
	filled      int      // how many cells are not zero
	features    []int
	set         int // of tables
}

func (n *network) newReading() reading {
	padded := (n.Cells + 7) &^ 7
	return reading{cells: make([]uint8, padded), last: make([]uint8, padded), indices: make([]uint64, len(n.tables))}
}

// update brings the indices up to date with the cells.
func (r *reading) update(n *network) {
	for first := 0; first < len(r.cells); first += 64 {
		for changed := differences(r.cells[first:], r.last[first:]); changed != 0; changed &= changed - 1 {
			cell := first + bits.TrailingZeros64(changed)
			is, was := int(r.cells[cell]), int(r.last[cell])
			if is >= n.Values {
				panic(fmt.Sprintf("learn: cell %d is %d, but Values is %d", cell, is, n.Values))
			}
			r.filled += min(is, 1) - min(was, 1)
			addMultiple(r.indices, n.powers[cell], uint64(is-was))
		}
	}
	copy(r.last, r.cells)
}

// addMultiple may borrow from one index to the next, but every borrow is repaid once all
// the cells are in.
func addMultiple(words, powers []uint64, times uint64) {
	words = words[:len(powers)]
	for i, power := range powers {
		words[i] += times * power
	}
}

// differences returns a bit for each of the first 64 bytes in which a and b differ.
func differences(a, b []uint8) (mask uint64) {
	const (
		low7   = 0x7f7f7f7f7f7f7f7f
		gather = 0x0002040810204081 // moves the top bit of each byte into the top byte
	)
	for i := 0; i < min(len(a), 64); i += 8 {
		x := binary.LittleEndian.Uint64(a[i:]) ^ binary.LittleEndian.Uint64(b[i:])
		nonzero := (x&low7 + low7 | x) &^ low7
		mask |= nonzero * gather >> 56 << (i & 63)
	}
	return mask
}

// appendWeights appends the numbers of the weights that make up the reading's value.
func (r *reading) appendWeights(dst []int32, n *network) []int32 {
	first := int32(r.set * n.weights)
	for i, word := range r.indices {
		for _, table := range &n.tables[i] {
			if table != 0 {
				dst = append(dst, first+n.weightOf[table+int32(uint16(word))])
			}
			word >>= 16
		}
	}
	for _, feature := range r.features {
		dst = append(dst, first+firstFeature+int32(feature))
	}
	return dst
}
