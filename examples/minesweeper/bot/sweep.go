package bot

import (
	"math"
	"math/bits"

	"github.com/gridgame/gridgame/grid"
)

// A sweep counts the ways to mine the frontier, by dynamic programming. It takes one
// component at a time, and goes along it box by box. Each box adds a layer of nodes to a
// graph, whose paths are the layouts. Partial layouts share a node if they have as many
// mines, and the numbers under way still need the same. The cost thus grows with the
// width of a component, and hardly with its length.
//
// The forward-backward algorithm on that graph then gives the odds of each box.
type sweep struct {
	components []component
	boxes      []box
	nodes      []node
	edges      []edge
	scale      float64 // the logarithm of what the weights have been divided by
	// work counts the cells, edges and weights of all runs so far. Limits on it, unlike
	// those on time, give the same result on a busy machine.
	work int

	bias    float64 // each mine multiplies a weight by this, to keep likely layouts in a float's range
	places  []int32 // by index: one more than a cell's box or a number's slot, or zero
	placed  []index // where places is not zero
	slots   [maxSlots]slot
	busy    grid.Set // the slots in use
	layer   int      // where the newest layer of nodes begins
	buckets []int32  // a hash table of that layer, with linear probing
}

// Limits on a sweep, which keep it to some tens of megabytes and a fraction of a second.
const (
	slotBits = 3 // a number that leaves a choice lacks at most seven
	slotMask = 1<<slotBits - 1
	maxSlots = 64 / slotBits
	maxEdges = 1 << 20
)

// A layer is rescaled when its weight is this far from 1, long before a float would overflow.
const maxDrift = 1e20

// Masks with 7 and 63 in this file change no value: they spare the compiler's checks of
// array bounds and shift counts.

// A component is a connected part of the frontier: its numbers share no cell with the rest.
type component struct {
	boxes       span
	ends        span // its last nodes, one for each number of mines
	least, most int  // mines
}

type span struct{ from, to int }

// A box is the cells that touch the very same numbers, and so are alike.
type box struct {
	cells   [8]index
	size    int
	touches grid.Set   // slots
	weights [8]float64 // by its number of mines: the ways to place them, times the bias of each
	edges   span
	odds    odds
}

// A slot holds a number from its first box to its last.
type slot struct {
	number        index
	unknownAround int // its cells that are yet to be swept
}

// A node stands for all the partial layouts that can be completed in the same ways.
type node struct {
	needed   uint64  // the mines that each slot's number still needs, in slotBits each
	mines    int32   // laid so far
	forward  float64 // the weight of the paths to here
	backward float64 // the weight of the paths on from here
}

// An edge lays some mines in a box.
type edge struct {
	from, to int32
	mines    uint8
}

// run sweeps a field on which single numbers leave nothing to deduce.
func (sw *sweep) run(f *field, bias float64) error {
	for _, s := range sw.placed {
		sw.places[s] = 0
	}
	if len(sw.places) != len(f.cells.Values) {
		sw.places = make([]int32, len(f.cells.Values))
	}
	sw.components = sw.components[:0]
	sw.boxes = sw.boxes[:0]
	sw.nodes = sw.nodes[:0]
	sw.edges = sw.edges[:0]
	sw.placed = sw.placed[:0]
	sw.bias = bias
	sw.scale = 0
	sw.busy = 0
	sw.work += len(f.frontier)
	for _, s := range f.frontier {
		if f.at(s).around != 0 && sw.places[s] == 0 {
			if err := sw.sweepComponent(f, s); err != nil {
				return err
			}
		}
	}
	return nil
}

// sweepComponent sweeps the component of a number.
func (sw *sweep) sweepComponent(f *field, first index) error {
	comp := component{boxes: span{from: len(sw.boxes)}, least: math.MaxInt}
	sw.layer = len(sw.nodes)
	sw.nodes = append(sw.nodes, node{forward: 1})
	sw.assignSlot(f, first)
	for sw.busy != 0 {
		// Finishing the number that is nearest to done keeps few under way.
		next := slot{unknownAround: math.MaxInt}
		for i := range sw.busy.All() {
			if sw.slots[i].unknownAround < next.unknownAround {
				next = sw.slots[i]
			}
		}
		from := len(sw.boxes)
		if !sw.makeBoxes(f, next.number) {
			return ErrTooHard
		}
		for i := from; i < len(sw.boxes); i++ {
			if err := sw.addLayer(&sw.boxes[i]); err != nil {
				return err
			}
		}
	}
	comp.boxes.to = len(sw.boxes)
	comp.ends = span{sw.layer, len(sw.nodes)}
	for _, end := range sw.nodes[sw.layer:] {
		comp.least, comp.most = min(comp.least, int(end.mines)), max(comp.most, int(end.mines))
	}
	sw.components = append(sw.components, comp)
	return nil
}

// assignSlot gives a number a slot, if one is free.
func (sw *sweep) assignSlot(f *field, s index) bool {
	i := bits.TrailingZeros64(^uint64(sw.busy))
	if i >= maxSlots {
		return false
	}
	sw.busy |= 1 << i
	sw.slots[i] = slot{s, f.at(s).unknownAround()}
	sw.place(s, i)
	for n := sw.layer; n < len(sw.nodes); n++ {
		sw.nodes[n].needed |= uint64(f.at(s).needed) << (slotBits * i)
	}
	return true
}

func (sw *sweep) place(s index, i int) {
	sw.places[s] = int32(i + 1)
	sw.placed = append(sw.placed, s)
}

// makeBoxes sorts the remaining cells of a number into boxes. It reports false if the
// slots run out.
func (sw *sweep) makeBoxes(f *field, around index) bool {
	from := len(sw.boxes)
	for s := range f.neighbours(around, f.at(around).around) {
		if sw.places[s] != 0 {
			continue
		}
		var touches grid.Set
		for q := range f.neighbours(s, ^f.at(s).around) {
			if f.at(q).state != number {
				continue
			}
			if sw.places[q] == 0 && !sw.assignSlot(f, q) {
				return false
			}
			touches |= 1 << ((sw.places[q] - 1) & 63)
		}
		i := from
		for i < len(sw.boxes) && sw.boxes[i].touches != touches {
			i++
		}
		if i == len(sw.boxes) {
			sw.boxes = append(sw.boxes, box{touches: touches})
		}
		b := &sw.boxes[i]
		b.cells[b.size] = s
		b.size++
		sw.place(s, i)
	}
	return true
}

// addLayer makes the next layer of nodes, with every number of mines that b can take.
func (sw *sweep) addLayer(b *box) error {
	var each uint64 // what one mine takes from node.lacks
	for i := range b.touches.All() {
		each |= 1 << (slotBits * uint(i) & 63)
		sw.slots[i].unknownAround -= b.size
		if sw.slots[i].unknownAround == 0 {
			sw.busy &^= i.Set()
		}
	}
	b.weights[0] = 1
	for k := range min(b.size, 7) {
		b.weights[k+1] = b.weights[k] * sw.bias * float64(b.size-k) / float64(k+1)
	}
	from, to := sw.layer, len(sw.nodes)
	bound := (to - from) * (b.size + 1)
	if len(sw.edges)+bound > maxEdges {
		return ErrTooHard
	}
	sw.work += bound
	sw.layer = to
	b.edges.from = len(sw.edges)
	sw.buckets = zeroed(sw.buckets, 2<<bits.Len(uint(bound-1))) // a power of two, at most half full
	var total float64
	for n := from; n < to; n++ {
		old := sw.nodes[n]
		least, most := 0, b.size
		for i := range b.touches.All() {
			needed := int(old.needed >> (slotBits * uint(i) & 63) & slotMask)
			least, most = max(least, needed-sw.slots[i].unknownAround), min(most, needed)
		}
		for k := least; k <= most; k++ {
			next := sw.find(old.needed-uint64(k)*each, old.mines+int32(k))
			forward := old.forward * b.weights[k&7]
			sw.nodes[next].forward += forward
			total += forward
			sw.edges = append(sw.edges, edge{int32(n), next, uint8(k)})
		}
	}
	b.edges.to = len(sw.edges)
	if len(sw.nodes) == to {
		return errNoLayout
	}
	if total < 1/maxDrift || total > maxDrift {
		sw.rescale(b, total)
	}
	return nil
}

// rescale divides the newest layer, which b made, to keep it within a float's range.
func (sw *sweep) rescale(b *box, by float64) {
	for k := range b.weights {
		b.weights[k] /= by
	}
	for n := sw.layer; n < len(sw.nodes); n++ {
		sw.nodes[n].forward /= by
	}
	sw.scale += math.Log(by)
}

// find returns a node of the newest layer, which it makes if there is none.
func (sw *sweep) find(needed uint64, mines int32) int32 {
	const minesShift = 43 // above the slots that are usually in use
	key := needed ^ uint64(mines)<<minesShift
	hash, _ := bits.Mul64(key*goldenRatio, uint64(len(sw.buckets)))
	for i := int(hash); ; i = (i + 1) & (len(sw.buckets) - 1) {
		n := sw.buckets[i]
		if n == 0 { // an empty bucket, as node 0 starts a component and is in no layer
			sw.buckets[i] = int32(len(sw.nodes))
			sw.nodes = append(sw.nodes, node{needed: needed, mines: mines})
			return sw.buckets[i]
		}
		if sw.nodes[n].needed == needed && sw.nodes[n].mines == mines {
			return n
		}
	}
}

// backwardPass is the backward pass over a component whose last nodes have their weights. It
// sets the odds of its boxes.
func (sw *sweep) backwardPass(comp component) {
	for i := comp.boxes.to - 1; i >= comp.boxes.from; i-- {
		b := &sw.boxes[i]
		var o odds
		for _, e := range sw.edges[b.edges.from:b.edges.to] {
			from := &sw.nodes[e.from]
			backward := b.weights[e.mines&7] * sw.nodes[e.to].backward
			from.backward += backward
			o.add(from.forward*backward, int(e.mines), b.size)
		}
		b.odds = o
	}
}
