package ai

import (
	"cmp"
	"math"

	"github.com/gridgame/gridgame/turn"
)

const (
	maxChildren = math.MaxUint16
	maxVisits   = 1 << 30

	// The constants of UCB1 and PUCT, for rewards from 0 to 1. The first is about
	// 1/√2, as in Kocsis and Szepesvári's UCT, and the second as in MuZero.
	ucbExploration  = 0.7
	puctExploration = 1.25

	// untried stands for 1/√0. It puts a move that has no visits before all others.
	untried = 1e15
)

// A node stands for a move in the tree of an MCTS, with the results of the games
// that went through it. The move itself is kept beside it, in the [pool], so that
// the work on nodes is not generic and compiles to tight loops.
type node struct {
	visits        uint32
	mean          float32 // of the mover's rewards
	invSqrtVisits float32 // kept to spare UCB1 a square root for each child
	prior         float32 // for PUCT

	first uint32 // where its children are in the pool
	count uint16
	plies uint8        // from here to the proven outcome
	proof turn.Outcome // with best play, if that is known
}

// selectUCB1 returns the index of the child with the highest upper confidence bound.
func (n *node) selectUCB1(children []node, rewards interval) int {
	// The bits of a float are close to its logarithm, and far cheaper.
	logVisits := float32(math.Float32bits(float32(n.visits+2))-math.Float32bits(1)) * (math.Ln2 / (1 << 23))
	exploration := ucbExploration * rewards.width() * float32(math.Sqrt(float64(logVisits)))
	best := int64(math.MinInt64)
	for i := range children {
		ucb := children[i].mean - rewards.low + exploration*children[i].invSqrtVisits
		// Positive floats sort as their bits do, and max has no branch to mispredict.
		best = max(best, int64(math.Float32bits(ucb))<<32|int64(i))
	}
	return int(uint32(best))
}

// selectPUCT is like selectUCB1, but explores moves in proportion to their priors.
// An untried move is taken to be as good as the tried ones are on average.
func (n *node) selectPUCT(children []node, rewards interval, mover turn.Player) (best int) {
	var all node
	for i := range children {
		all.merge(&children[i])
	}
	exploration := puctExploration * rewards.width() * float32(math.Sqrt(float64(all.visits+1)))
	highest := float32(math.Inf(-1))
	for i := range children {
		child := &children[i]
		mean := child.mean
		if child.visits == 0 {
			mean = all.mean
		}
		bound := mean + exploration*child.prior/float32(child.visits+1)
		if bound > highest && child.proof.For(mover) >= 0 {
			best, highest = i, bound
		}
	}
	return best
}

// leastVisitedOpen returns the unproven child with the fewest visits, or otherwise. A proven
// draw would else take all the visits, and moves that are as good would keep a poor mean. Only
// a third of its visits go to them, so that it stays the most visited unless one is better.
func leastVisitedOpen(children []node, otherwise int) int {
	least, fewest := otherwise, uint32(math.MaxUint32)
	for i := range children {
		if !children[i].proof.Over() && children[i].visits < fewest {
			least, fewest = i, children[i].visits
		}
	}
	return least
}

// merge adds what is known of other to n.
func (n *node) merge(other *node) {
	if other.visits > 0 {
		n.visits += other.visits
		n.mean += (other.mean - n.mean) * float32(other.visits) / float32(n.visits)
	}
	if other.proof.Over() {
		n.proof = other.proof
		n.plies = other.plies
	}
}

// A visit is a node on the path of a simulation, with who made its move and what
// the simulation gave them.
type visit struct {
	*node
	mover  turn.Player
	reward float32
}

// backpropagate counts a simulation in every node on its path.
func backpropagate(path []visit) {
	for _, v := range path {
		v.visits++
		invSqrtVisits := 1 / float32(math.Sqrt(float64(v.visits)))
		v.mean += (v.reward - v.mean) * invSqrtVisits * invSqrtVisits
		v.invSqrtVisits = invSqrtVisits
		if v.proof.For(v.mover) < 0 { // never to be selected again
			v.mean = 0
			v.invSqrtVisits = 0
		}
	}
}

// compareMoves is positive if a is the better move to play. Best is the quickest
// proven win, then the most visited that is not proven to lose, and last the
// longest defence.
func compareMoves(a, b *node, mover turn.Player) int {
	result := a.proof.For(mover)
	return cmp.Or(
		cmp.Compare(result, b.proof.For(mover)),
		-result*cmp.Compare(a.plies, b.plies),
		cmp.Compare(a.visits, b.visits),
		cmp.Compare(a.mean, b.mean),
	)
}

// preferred returns the index of the move to play.
func preferred(moves []node, mover turn.Player) (best int) {
	for i := range moves {
		if compareMoves(&moves[i], &moves[best], mover) > 0 {
			best = i
		}
	}
	return best
}

// settle returns the outcome that the proofs of the moves in a position force, or
// Playing, and in how many plies. This is the MCTS-Solver of Winands and others.
func settle(moves []node, mover turn.Player, teams bool) (turn.Outcome, uint8) {
	best := moves[preferred(moves, mover)]
	result := best.proof.For(mover)
	_, soleWinner := best.proof.Winner()
	if result <= 0 || !soleWinner && !teams {
		// A mover who may be able to choose who else wins settles nothing.
		for i := range moves {
			if proof := moves[i].proof; !proof.Over() || proof.For(mover) == result && proof != best.proof {
				return turn.Playing, 0
			}
		}
	}
	return best.proof, min(best.plies, math.MaxUint8-1) + 1
}
