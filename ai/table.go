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
	depth uint8  // or solved and more, the more work it took
	bound bound
}

const (
	noMove = math.MaxUint16
	solved = 128 // beyond any depth: marks a score that owes nothing to the evaluator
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

// proven reports whether e claims more than an estimate.
func (e entry) proven() bool { return e.depth >= solved || abs(int(e.score)) > decisive }

// A key names a position. The two differ only where a search has a Likeness.
type key struct{ exact, loose uint64 }

// A table is a transposition table of bounded size. Threads share it without locks:
// a slot holds its key XORed with its data, so one that two threads wrote half each
// matches no key.
type table struct {
	buckets [][2]slot // the first keeps the deepest entry of this age, the second the latest
	limit   int       // of buckets
	room    int       // how many more stores of this search make it grow, or 0 at the limit
	age     uint8
}

type slot struct{ check, data atomic.Uint64 }

const (
	bucketBytes = 32
	// A table starts small, and doubles whenever one search has filled it. That spares
	// memory, and keeps a short search in the processor's cache.
	firstBuckets = 64 << 10 / bucketBytes
)

// newTable makes one that is shared whole, since it could not grow under other threads.
func newTable(bytes int, shared bool) table {
	t := table{limit: bytes / bucketBytes}
	if shared {
		t.resize(t.limit)
	} else {
		t.resize(firstBuckets)
	}
	return t
}

// nextSearch lets the entries so far be replaced.
func (t *table) nextSearch() {
	t.age++
	t.resize(len(t.buckets))
}

func (t *table) index(key uint64) int {
	i, _ := bits.Mul64(key*golden, uint64(len(t.buckets))) // mixed, in case the hash is a plain encoding
	return int(i)
}

func (t *table) bucket(key uint64) *[2]slot { return &t.buckets[t.index(key)] }

// shrink gives up all but what the processor's cache holds, for a search that has no use for
// the last one's entries. It is not for a table that is shared.
func (t *table) shrink() {
	const cached = 512 << 10 / bucketBytes
	t.resize(min(cached, len(t.buckets)))
}

func (t *table) resize(buckets int) {
	buckets = min(buckets, t.limit)
	if buckets > cap(t.buckets) {
		larger := make([][2]slot, buckets)
		copy(larger, t.buckets)
		t.buckets = larger
	}
	t.buckets = t.buckets[:buckets]
	t.room = 0
	if buckets < t.limit {
		t.room = 2 * buckets
	}
}

// grow doubles the table. No entry moves down, so it works from the top.
func (t *table) grow() {
	old := len(t.buckets)
	t.resize(2 * old)
	for i := old - 1; i >= 0; i-- {
		for n := range t.buckets[i] {
			from := &t.buckets[i][n]
			data := from.data.Load()
			check := from.check.Load()
			if j := t.index(check ^ data); j > i && uint8(data)&^3 == t.age<<2 {
				from.data.Store(0)
				t.buckets[j][n].data.Store(data)
				t.buckets[j][n].check.Store(check)
			}
		}
	}
}

func (t *table) load(k key) entry {
	bucket := t.bucket(k.loose)
	for i := range bucket {
		data := bucket[i].data.Load()
		if check := bucket[i].check.Load() ^ data; (check == k.exact || check == k.loose) && data != 0 {
			e := entry{int32(data >> 32), uint16(data >> 16), uint8(data >> 8), bound(data & 3)}
			if check != k.exact && e.proven() { // of a position whose two keys are the same
				return entry{move: e.move}
			}
			return e
		}
	}
	return entry{move: noMove}
}

func (t *table) store(k key, e entry) {
	if t.room == 1 {
		t.grow()
	} else if t.room > 0 {
		t.room--
	}
	check := k.loose
	if e.proven() {
		check = k.exact
	}
	bucket := t.bucket(k.loose)
	age := t.age << 2
	s := &bucket[0]
	if old := s.data.Load(); uint8(old)&^3 == age && uint8(old>>8)%solved > e.depth%solved && s.check.Load()^old != check {
		s = &bucket[1]
	}
	data := uint64(e.score)<<32 | uint64(e.move)<<16 | uint64(e.depth)<<8 | uint64(age) | uint64(e.bound)
	s.data.Store(data)
	s.check.Store(check ^ data)
}
