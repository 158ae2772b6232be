package ai

import (
	"cmp"
	"math"

	"github.com/gridgame/gridgame/turn"
)

const (
	maxChildren = math.MaxUint16
	maxVisits   = 1 << 30

	// exploration weighs what a move may be worth against what it has shown.
	exploration = 0.7
)

// A node stands for a move in the tree of an MCTS, with the results of the games
// that went through it. The move itself is kept beside it, in the [pool], so that
// the work on nodes is not generic and compiles to tight loops.
type node struct {
	visits uint32
	points uint32  // for the mover: two a win, one a draw
	doubt  float32 // 1/√visits; huge before the first visit, and zero for a proven loss

	first uint32 // where its children are in the pool
	count uint16
	proof turn.Outcome // with best play, if that is known
	plies uint8        // from here to that outcome
}

// mostUrgent returns the index of the child of n with the highest upper
// confidence bound.
func (n *node) mostUrgent(children []node) int {
	boldness, best := n.boldness(), uint64(0)
	for i := range children {
		// Positive floats sort as their bits do, and max has no branch to mispredict.
		best = max(best, uint64(math.Float32bits(children[i].urgency(boldness)))<<32|uint64(i))
	}
	return int(uint32(best))
}

func (n *node) urgency(boldness float32) float32 {
	return n.doubt * (float32(n.points)*n.doubt + boldness)
}

// boldness returns the weight of doubt among n's children, in points.
func (n *node) boldness() float32 {
	// The bits of a float are close to its logarithm, and far cheaper.
	log := float32(math.Float32bits(float32(n.visits+2))-math.Float32bits(1)) * (math.Ln2 / (1 << 23))
	return 2 * exploration * float32(math.Sqrt(float64(log)))
}

// A visit is a node on the path of a simulation, and who made its move.
type visit struct {
	*node
	mover turn.Player
}

// record counts a game in every node on its path.
func record(path []visit, outcome turn.Outcome) {
	for _, v := range path {
		v.visits++
		v.points += uint32(1 + outcome.For(v.mover))
		if v.doubt = 1 / float32(math.Sqrt(float64(v.visits))); v.proof.For(v.mover) < 0 {
			v.doubt = 0
		}
	}
}

// preferred returns the index of the move to play: the quickest proven win, or
// else the most tried that is not proven to lose, or else the longest defence.
func preferred(moves []node, mover turn.Player) (best int) {
	for i, n := range moves {
		result, rival := n.proof.For(mover), moves[best]
		if cmp.Or(
			cmp.Compare(result, rival.proof.For(mover)),
			-result*cmp.Compare(n.plies, rival.plies),
			cmp.Compare(n.visits, rival.visits),
			cmp.Compare(n.points, rival.points),
		) > 0 {
			best = i
		}
	}
	return best
}

// settle returns the outcome that the proofs of all the moves in a position
// force, or Playing, and in how many plies.
func settle(moves []node, mover turn.Player) (turn.Outcome, uint8) {
	best := moves[preferred(moves, mover)]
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
