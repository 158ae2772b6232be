package ai

import (
	"cmp"
	"math"
	"unsafe"

	"github.com/gridgame/gridgame/turn"
)

const (
	maxChildren = math.MaxUint16
	maxVisits   = 1 << 30

	// exploration weighs what a move may be worth against what it has shown.
	exploration = 0.7
)

// A node is a move in the tree of an MCTS, with the results of the games that
// went through it.
type node[M turn.Move] struct {
	visits uint32
	points uint32  // for the mover: two a win, one a draw
	doubt  float32 // 1/√visits; huge before the first visit, and zero for a proven loss

	first uint32 // where its children are in the pool
	count uint16
	proof turn.Outcome // with best play, if that is known
	plies uint8        // from here to that outcome
	move  M
}

// urgency is the upper confidence bound of n, as an integer that sorts the same.
func (n *node[M]) urgency(boldness float32) uint64 {
	return uint64(math.Float32bits(n.doubt * (float32(n.points)*n.doubt + boldness)))
}

// boldness returns the weight of doubt among n's children, in points.
func (n *node[M]) boldness() float32 {
	// The bits of a float are close to its logarithm, and far cheaper.
	log := float32(math.Float32bits(float32(n.visits+2))-math.Float32bits(1)) * (math.Ln2 / (1 << 23))
	return 2 * exploration * float32(math.Sqrt(float64(log)))
}

// record counts a game for the player who made n's move.
func (n *node[M]) record(outcome turn.Outcome, mover turn.Player) {
	n.visits++
	n.points += uint32(1 + outcome.For(mover))
	n.doubt = 1 / float32(math.Sqrt(float64(n.visits)))
	if n.proof.For(mover) < 0 {
		n.doubt = 0
	}
}

// preferred returns the move to play: the quickest proven win, or else the most
// tried move that is not proven to lose, or else the longest defence.
func preferred[M turn.Move](moves []node[M], mover turn.Player) *node[M] {
	best := &moves[0]
	for i := range moves {
		n := &moves[i]
		result := n.proof.For(mover)
		if cmp.Or(
			cmp.Compare(result, best.proof.For(mover)),
			-result*cmp.Compare(n.plies, best.plies),
			cmp.Compare(n.visits, best.visits),
			cmp.Compare(n.points, best.points),
		) > 0 {
			best = n
		}
	}
	return best
}

// settle returns the outcome that the proofs of all the moves in a position
// force, or Playing, and in how many plies.
func settle[M turn.Move](moves []node[M], mover turn.Player) (turn.Outcome, uint8) {
	best := preferred(moves, mover)
	if result := best.proof.For(mover); result <= 0 {
		for i := range moves {
			// A loser who can choose between two winners settles nothing.
			if proof := moves[i].proof; !proof.Over() || proof.For(mover) == result && proof != best.proof {
				return turn.Playing, 0
			}
		}
	}
	return best.proof, min(best.plies, math.MaxUint8-1) + 1
}

// A pool hands out runs of nodes from blocks, so that a growing tree is never
// copied and the garbage collector has nothing to follow.
type pool[M turn.Move] struct {
	blocks      [][]node[M]
	block       int // the one being filled
	used, limit int // in nodes
}

const blockBits = 11

func newPool[M turn.Move](bytes int) pool[M] {
	return pool[M]{limit: bytes / int(unsafe.Sizeof(node[M]{}))}
}

func (p *pool[M]) children(n *node[M]) []node[M] {
	return p.blocks[n.first>>blockBits][n.first&(1<<blockBits-1):][:n.count]
}

// allot gives n room for count children, with whatever was there before in it.
func (p *pool[M]) allot(n *node[M], count int) []node[M] {
	for ; ; p.block++ {
		if p.block == len(p.blocks) {
			p.blocks = append(p.blocks, make([]node[M], 0, max(count, min(p.limit, 1<<blockBits))))
		}
		block := p.blocks[p.block]
		if start := len(block); start+count <= cap(block) && start < 1<<blockBits {
			p.blocks[p.block] = block[:start+count]
			p.used += count
			n.first, n.count = uint32(p.block<<blockBits|start), uint16(count)
			return p.children(n)
		}
		p.used += cap(block) - len(block)
	}
}

func (p *pool[M]) reset() {
	for i := range p.blocks {
		p.blocks[i] = p.blocks[i][:0]
	}
	p.block, p.used = 0, 0
}
