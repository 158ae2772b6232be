package ai

import (
	"unsafe"

	"github.com/gridgame/gridgame/turn"
)

// A pool hands out runs of nodes and their moves from blocks, so that a growing
// tree is never copied and the garbage collector has nothing to follow.
type pool[M turn.Move] struct {
	blocks      []block[M]
	current     int // the block being filled
	used, limit int // in nodes
}

type block[M turn.Move] struct {
	nodes []node
	moves []M
	used  int
}

const (
	blockBits = 11
	blockSize = 1 << blockBits
)

func newPool[M turn.Move](bytes int) pool[M] {
	var m M
	return pool[M]{limit: bytes / int(unsafe.Sizeof(node{})+unsafe.Sizeof(m))}
}

func (p *pool[M]) children(n *node) ([]node, []M) {
	b := &p.blocks[n.first>>blockBits]
	start := int(n.first % blockSize)
	return b.nodes[start:][:n.count], b.moves[start:][:n.count]
}

// allot gives n room for count children, with whatever was there before in it.
func (p *pool[M]) allot(n *node, count int) ([]node, []M) {
	for ; ; p.current++ {
		if p.current == len(p.blocks) {
			size := max(count, min(p.limit, blockSize))
			p.blocks = append(p.blocks, block[M]{nodes: make([]node, size), moves: make([]M, size)})
		}
		b := &p.blocks[p.current]
		if b.used+count <= len(b.nodes) && b.used < blockSize {
			n.first = uint32(p.current<<blockBits | b.used)
			n.count = uint16(count)
			b.used += count
			p.used += count
			return p.children(n)
		}
		p.used += len(b.nodes) - b.used
	}
}

func (p *pool[M]) reset() {
	for i := range p.blocks {
		p.blocks[i].used = 0
	}
	p.current = 0
	p.used = 0
}

// single returns a new node that is no other's child.
func (p *pool[M]) single() *node {
	var parent node
	nodes, _ := p.allot(&parent, 1)
	nodes[0] = node{}
	p.used++ // its entry in the caller's map takes about as much again
	return &nodes[0]
}
