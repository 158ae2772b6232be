package ai

import (
	"math"
	"math/bits"
	"sync/atomic"
)

// golden is 2⁶⁴ divided by the golden ratio. Multiplying by it spreads a number's bits.
const golden = 0x9e3779b97f4a7c15

// An entry is what an alpha-beta search found out about a position.
type entry struct {
	score int32
	move  uint16 // the index of the best move, or noMove
	depth uint8  // or solved
	bound bound
}

const (
	noMove = math.MaxUint16
	solved = math.MaxUint8 // the depth of a score that owes nothing to the evaluator
)

type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exactly = atLeast | atMost
)

// settles reports whether e makes a search to depth needless.
func (e entry) settles(depth, score, alpha, beta int) bool {
	return int(e.depth) >= depth && (e.bound&atLeast != 0 && score >= beta || e.bound&atMost != 0 && score <= alpha)
}

// A table is a transposition table of fixed size. Threads share it without locks:
// a slot holds its key XORed with its data, so one that two threads wrote half each
// matches no key.
type table struct {
	buckets [][2]slot // the first keeps the deepest entry of this age, the second the latest
	age     uint8
}

type slot struct{ check, data atomic.Uint64 }

func newTable(bytes int) table { return table{buckets: make([][2]slot, bytes/32)} }

func (t *table) bucket(key uint64) *[2]slot {
	i, _ := bits.Mul64(key*golden, uint64(len(t.buckets))) // mixed, in case the hash is a plain encoding
	return &t.buckets[i]
}

func (t *table) load(key uint64) entry {
	for i, bucket := 0, t.bucket(key); i < len(bucket); i++ {
		if data := bucket[i].data.Load(); bucket[i].check.Load()^data == key && data != 0 {
			return entry{int32(data >> 32), uint16(data >> 16), uint8(data >> 8), bound(data & 3)}
		}
	}
	return entry{move: noMove}
}

func (t *table) store(key uint64, e entry) {
	bucket, age := t.bucket(key), t.age<<2
	s := &bucket[0]
	if old := s.data.Load(); uint8(old)&^3 == age && uint8(old>>8) > e.depth && s.check.Load()^old != key {
		s = &bucket[1]
	}
	data := uint64(e.score)<<32 | uint64(e.move)<<16 | uint64(e.depth)<<8 | uint64(age) | uint64(e.bound)
	s.data.Store(data)
	s.check.Store(key ^ data)
}
