package turn

import (
	"cmp"
	"math"
	"math/bits"
	"reflect"
	"slices"
)

// A fieldHasher hashes a value by reflection, for games that have no Hash. The
// result depends on contents alone, never on addresses or map order, so a seeded
// search repeats. Functions and channels do not count.
type fieldHasher struct {
	sum     uint64
	visited map[reference]int // in the order met, so that cycles end
}

// A reference needs its type, since a struct and its first field share an address.
type reference struct {
	address uintptr
	of      reflect.Type
}

func (h *fieldHasher) hash(v reflect.Value) uint64 {
	h.sum = 0
	clear(h.visited)
	h.walk(reflect.Indirect(v))
	return h.sum
}

// add mixes in a word, by a multiplication whose two halves are folded together.
func (h *fieldHasher) add(word uint64) {
	const odd = 0x9e3779b97f4a7c15 // 2⁶⁴ divided by the golden ratio
	high, low := bits.Mul64((h.sum+odd)^word, odd)
	h.sum = (high ^ low) * odd
}

func (h *fieldHasher) walk(v reflect.Value) {
	switch kind := v.Kind(); {
	case v.CanInt():
		h.add(uint64(v.Int()))
	case v.CanUint():
		h.add(v.Uint())
	case v.CanFloat():
		h.add(math.Float64bits(v.Float()))
	case kind == reflect.Bool && v.Bool():
		h.add(1)
	case kind == reflect.Struct:
		for i := range v.NumField() {
			h.walk(v.Field(i))
		}
	case kind == reflect.Array || kind == reflect.Slice || kind == reflect.String:
		h.add(uint64(v.Len()))
		for i := range v.Len() {
			h.walk(v.Index(i))
		}
	case kind == reflect.Interface && !v.IsNil():
		h.walk(reflect.ValueOf(v.Elem().Type().String()))
		h.walk(v.Elem())
	case kind == reflect.Pointer && !v.IsNil():
		if h.enter(v) {
			h.walk(v.Elem())
		}
	case kind == reflect.Map && v.Len() > 0:
		if h.enter(v) {
			h.walkMap(v)
		}
	default: // false, nil or empty
		h.add(0)
	}
}

// enter reports whether what v refers to is yet to be hashed.
func (h *fieldHasher) enter(v reflect.Value) bool {
	if h.visited == nil {
		h.visited = map[reference]int{}
	}
	ref := reference{v.Pointer(), v.Type()}
	number, seen := h.visited[ref]
	if !seen {
		number = len(h.visited) + 1
		h.visited[ref] = number
	}
	h.add(uint64(number))
	return !seen
}

// walkMap takes the entries in the order of their keys' hashes.
func (h *fieldHasher) walkMap(v reflect.Value) {
	type entry struct {
		key   uint64
		value reflect.Value
	}
	var entries []entry
	var keys fieldHasher
	for key, value := range v.Seq2() {
		entries = append(entries, entry{keys.hash(key), value})
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.key, b.key) })
	h.add(uint64(len(entries)))
	for _, e := range entries {
		h.add(e.key)
		h.walk(e.value)
	}
}
