package bot

import (
	"math"
	"math/bits"

	"github.com/gridgame/gridgame/grid"
)

// A sweep counts the ways to mine the rim. It takes one stretch of linked numbers
// at a time and goes along it box by box. Ways that leave the numbers under way
// lacking the same, and have laid as many mines, end alike, so they share a node.
// The cost thus grows with the width of a stretch, and hardly with its length.
type sweep struct {
	stretches []stretch
	boxes     []box
	nodes     []node
	edges     []edge
	scale     float64 // the logarithm of what the weights have been divided by
	// work counts the cells, edges and weights of all runs so far. Limits on it, unlike
	// those on time, give the same result on a busy machine.
	work int

	tilt    float64 // each mine multiplies a weight by this, to keep likely ways in range
	places  []int32 // by spot: one more than a cell's box or a number's slot, or zero
	placed  []spot
	slots   [maxSlots]slot
	busy    grid.Set // the slots in use
	layer   int      // where the newest layer of nodes begins
	buckets []int32
}

// Limits on a sweep, which keep it to some tens of megabytes and a fraction of a second.
const (
	slotBits = 3 // a number that leaves a choice lacks at most seven
	maxSlots = 64 / slotBits
	maxEdges = 1 << 20
)

// A stretch is a part of the rim that shares no cell with the rest.
type stretch struct {
	boxes, ends span // ends are its last nodes, one for each number of mines
	least, most int  // mines
}

type span struct{ from, to int }

// A box is the cells that touch the very same numbers, and so are alike.
type box struct {
	cells   [8]spot
	size    int
	touches grid.Set // slots
	weights [8]float64
	edges   span
	odds    odds
}

// A slot holds a number from its first box to its last.
type slot struct {
	number spot
	room   int // its cells that are yet to be swept
}

type node struct {
	lacks       uint64 // by slot
	mines       int32
	ways, ahead float64 // the weight of the ways to here, and of those on from here
}

// An edge lays some mines in a box.
type edge struct {
	from, to int32
	mines    uint8
}

// run sweeps a field on which single numbers leave nothing to deduce.
func (w *sweep) run(f *field, tilt float64) error {
	for _, s := range w.placed {
		w.places[s] = 0
	}
	if len(w.places) != len(f.cells.Values) {
		w.places = make([]int32, len(f.cells.Values))
	}
	w.stretches, w.boxes, w.nodes, w.edges, w.placed = w.stretches[:0], w.boxes[:0], w.nodes[:0], w.edges[:0], w.placed[:0]
	w.tilt, w.scale, w.busy = tilt, 0, 0
	w.work += len(f.rim)
	for _, s := range f.rim {
		if f.at(s).around != 0 && w.places[s] == 0 {
			if err := w.follow(f, s); err != nil {
				return err
			}
		}
	}
	return nil
}

// follow sweeps the stretch of a number.
func (w *sweep) follow(f *field, first spot) error {
	st := stretch{boxes: span{from: len(w.boxes)}, least: math.MaxInt}
	w.layer = len(w.nodes)
	w.nodes = append(w.nodes, node{ways: 1})
	for w.admit(f, first); w.busy != 0; {
		// Finishing the number that is nearest to done keeps few under way.
		next := slot{room: 9}
		for i := range w.busy.All() {
			if w.slots[i].room < next.room {
				next = w.slots[i]
			}
		}
		from := len(w.boxes)
		if !w.pack(f, next.number) {
			return ErrTooHard
		}
		for i := from; i < len(w.boxes); i++ {
			if err := w.advance(&w.boxes[i]); err != nil {
				return err
			}
		}
	}
	st.boxes.to, st.ends = len(w.boxes), span{w.layer, len(w.nodes)}
	for _, end := range w.nodes[w.layer:] {
		st.least, st.most = min(st.least, int(end.mines)), max(st.most, int(end.mines))
	}
	w.stretches = append(w.stretches, st)
	return nil
}

// admit gives a number a slot, if one is free.
func (w *sweep) admit(f *field, s spot) bool {
	i := bits.TrailingZeros64(^uint64(w.busy))
	if i >= maxSlots {
		return false
	}
	w.busy |= 1 << i
	w.slots[i] = slot{s, f.at(s).room()}
	w.place(s, i)
	for n := w.layer; n < len(w.nodes); n++ {
		w.nodes[n].lacks |= uint64(f.at(s).lacks) << (slotBits * i)
	}
	return true
}

func (w *sweep) place(s spot, i int) {
	w.places[s], w.placed = int32(i+1), append(w.placed, s)
}

// pack sorts the remaining cells of a number into boxes. It reports false if the
// slots run out.
func (w *sweep) pack(f *field, around spot) bool {
	from := len(w.boxes)
	for s := range f.neighbours(around, f.at(around).around) {
		if w.places[s] != 0 {
			continue
		}
		var touches grid.Set
		for q := range f.neighbours(s, ^f.at(s).around) {
			if f.at(q).state != number {
				continue
			}
			if w.places[q] == 0 && !w.admit(f, q) {
				return false
			}
			touches |= 1 << ((w.places[q] - 1) & 63)
		}
		i := from
		for i < len(w.boxes) && w.boxes[i].touches != touches {
			i++
		}
		if i == len(w.boxes) {
			w.boxes = append(w.boxes, box{touches: touches})
		}
		b := &w.boxes[i]
		b.cells[b.size] = s
		b.size++
		w.place(s, i)
	}
	return true
}

// advance makes the next layer of nodes, with every number of mines that b can take.
func (w *sweep) advance(b *box) error {
	var each uint64 // what a mine takes from the numbers
	for i := range b.touches.All() {
		each |= 1 << (slotBits * uint(i) & 63)
		if w.slots[i].room -= b.size; w.slots[i].room == 0 {
			w.busy &^= i.Set()
		}
	}
	b.weights[0] = 1
	for k := range min(b.size, 7) {
		b.weights[k+1] = b.weights[k] * w.tilt * float64(b.size-k) / float64(k+1)
	}
	from, to := w.layer, len(w.nodes)
	bound := (to - from) * (b.size + 1)
	if len(w.edges)+bound > maxEdges {
		return ErrTooHard
	}
	w.work += bound
	w.layer, b.edges.from = to, len(w.edges)
	w.buckets = zeroed(w.buckets, 2<<bits.Len(uint(bound-1)))
	var total float64
	for n := from; n < to; n++ {
		old := w.nodes[n]
		least, most := 0, b.size
		for i := range b.touches.All() {
			lacks := int(old.lacks >> (slotBits * uint(i) & 63) & 7)
			least, most = max(least, lacks-w.slots[i].room), min(most, lacks)
		}
		for k := least; k <= most; k++ {
			next, ways := w.find(old.lacks-uint64(k)*each, old.mines+int32(k)), old.ways*b.weights[k&7]
			w.nodes[next].ways += ways
			total += ways
			w.edges = append(w.edges, edge{int32(n), next, uint8(k)})
		}
	}
	if b.edges.to = len(w.edges); len(w.nodes) == to {
		return errNoLayout
	}
	if total < 1e-20 || total > 1e20 {
		w.rescale(b, total)
	}
	return nil
}

// rescale divides the newest layer, which b made, to keep it within a float's range.
func (w *sweep) rescale(b *box, by float64) {
	for k := range b.weights {
		b.weights[k] /= by
	}
	for n := w.layer; n < len(w.nodes); n++ {
		w.nodes[n].ways /= by
	}
	w.scale += math.Log(by)
}

// find returns a node of the newest layer, which it makes if there is none.
func (w *sweep) find(lacks uint64, mines int32) int32 {
	hash, _ := bits.Mul64((lacks^uint64(mines)<<43)*0x9e3779b97f4a7c15, uint64(len(w.buckets)))
	for i := int(hash); ; i = (i + 1) & (len(w.buckets) - 1) {
		n := w.buckets[i]
		if n == 0 { // which is the start of a stretch, and in no layer
			w.buckets[i] = int32(len(w.nodes))
			w.nodes = append(w.nodes, node{lacks: lacks, mines: mines})
			return w.buckets[i]
		}
		if w.nodes[n].lacks == lacks && w.nodes[n].mines == mines {
			return n
		}
	}
}

// retrace goes back along a stretch whose ends have their weights ahead, and sets
// the odds of its boxes.
func (w *sweep) retrace(st stretch) {
	for i := st.boxes.to - 1; i >= st.boxes.from; i-- {
		b := &w.boxes[i]
		var o odds
		for _, e := range w.edges[b.edges.from:b.edges.to] {
			from, ahead := &w.nodes[e.from], b.weights[e.mines&7]*w.nodes[e.to].ahead
			from.ahead += ahead
			o.add(from.ways*ahead, int(e.mines), b.size)
		}
		b.odds = o
	}
}
