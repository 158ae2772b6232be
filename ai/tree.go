package ai

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/gridgame/gridgame/turn"
)

// A tree is one thread of an MCTS.
type tree[P turn.Position[P, M], M turn.Move] struct {
	pool[M]
	knowledge Knowledge[P, M]
	maxDepth  int
	hidden    bool // the game has chance or secrets
	teams     bool

	root    *node
	origin  turn.Scratch[P, M] // the position at the root
	me      turn.Player
	proves  bool // a position always leads to the same outcome, which is all that counts
	rewards rewards[P, M]
	sets    infoSets[P, M]
	deepest int
	budget  budget

	work   turn.Scratch[P, M] // the position of the present simulation
	path   []visit
	source rand.PCG
	random *rand.Rand // on source, for the playout policy
}

func newTree[P turn.Position[P, M], M turn.Move](k Knowledge[P, M], bytes, maxDepth int, seed uint64) *tree[P, M] {
	t := &tree[P, M]{pool: newPool[M](bytes), knowledge: k, maxDepth: maxDepth, hidden: turn.Hides[P]()}
	_, t.teams = any(t.origin.Pos).(turn.Teams)
	t.source.Seed(seed, 0)
	t.random = rand.New(&t.source)
	return t
}

// moveTo puts the root at pos, keeping what is known about it if there is room to go on.
func (t *tree[P, M]) moveTo(pos P, g goal) error {
	proves := !t.hidden && g.aim == forWin
	if proves && t.proves && t.used < t.limit/2 && t.root.visits < maxVisits>>8 {
		t.root = t.find(pos)
	} else {
		t.root = nil
	}
	t.proves = proves
	t.me = pos.ToMove()
	t.deepest = 0
	t.origin.Load(pos)
	if t.root == nil {
		t.reset()
		clear(t.sets.nodes)
		t.deal()
		t.rewards = newRewards(t.work.Pos, g, t.knowledge.Evaluate != nil)
		t.root = new(node)
		t.expand(t.root)
	}
	if t.root.count == 0 {
		return fmt.Errorf("ai: MCTS handles from 1 to %d moves in a position", maxChildren)
	}
	return nil
}

// grow simulates until the budget is spent. With a proof it stops the other trees.
func (t *tree[P, M]) grow(stopAll, progress func()) {
	const interval = 100 * time.Millisecond
	due := time.Now().Add(interval)
	for !t.root.proof.Over() && t.budget.step() {
		t.simulate()
		if progress != nil && t.budget.polled.After(due) {
			due = t.budget.polled.Add(interval)
			progress()
		}
	}
	if t.root.proof.Over() {
		stopAll()
	}
}

// deal starts a simulation, with all that is hidden drawn anew (determinisation).
func (t *tree[P, M]) deal() {
	t.work.Load(t.origin.Pos)
	if t.hidden {
		t.work.Redeal(t.me, t.source.Uint64())
	}
}

// simulate is one round of selection, expansion, playout and backpropagation.
func (t *tree[P, M]) simulate() {
	t.deal()
	proof := t.descend()
	t.deepest = max(t.deepest, len(t.path))
	if proof.Over() {
		fromOutcome(t.path, proof)
	} else {
		t.finish()
	}
	t.rewards.note(t.path)
	t.root.visits++
	backpropagate(t.path)
}

// descend plays down the tree as far as it goes, and returns the proof that
// stopped it, if one did.
func (t *tree[P, M]) descend() turn.Outcome {
	pos := t.work.Pos
	path := t.path[:0]
	n := t.root
	t.sets.onPath = t.sets.onPath[:0]
	for n.count > 0 && !n.proof.Over() {
		children, moves := t.children(n)
		mover := pos.ToMove()
		var i int
		if t.knowledge.Prior == nil {
			i = n.selectUCB1(children, t.rewards.seen)
		} else {
			i = n.selectPUCT(children, t.rewards.seen, mover)
		}
		if children[i].proof.Over() && n == t.root && n.visits%3 == 0 {
			i = leastVisitedOpen(children, i)
		}
		path = append(path, visit{node: &children[i], mover: mover})
		pos.Play(moves[i])

		next := &children[i]
		if len(path) >= t.maxDepth {
			n = next
			break
		}
		if t.hidden {
			next = t.infoSet()
		}
		// The more moves a position has, the more visits must justify listing them,
		// which keeps the memory for a simulation much the same in every game.
		if next.count == 0 && next.visits > uint32(n.count/4) && !next.proof.Over() && t.used < t.limit {
			t.expand(next)
		}
		n = next
	}
	t.path = path
	for _, set := range t.sets.onPath {
		set.visits++
	}
	return n.proof
}

// expand gives n a child for each move of the working position.
func (t *tree[P, M]) expand(n *node) {
	legal := t.work.Moves()
	if len(legal) == 0 || len(legal) > maxChildren {
		return
	}
	children, moves := t.allot(n, len(legal))
	copy(moves, legal)
	shuffle := uint32(t.source.Uint64())
	for i := range children {
		// A linear congruential generator puts the untried moves in random order.
		shuffle = shuffle*1664525 + 1013904223
		children[i] = node{invSqrtVisits: untried * float32(1<<16+shuffle>>16)}
	}
	if t.knowledge.Prior != nil {
		t.setPriors(children, moves)
	}
}

// setPriors makes the priors add up to one. No move is ruled out altogether.
func (t *tree[P, M]) setPriors(children []node, moves []M) {
	const least = 1e-9
	var sum float32
	for i, m := range moves {
		children[i].prior = least
		if weight := t.knowledge.Prior(t.work.Pos, m); weight > least {
			children[i].prior = float32(min(weight, 1/least))
		}
		sum += children[i].prior
	}
	for i := range children {
		children[i].prior /= sum
	}
}

// prove marks the end of the path as the end of the game, and carries that up as
// far as it settles anything.
func (t *tree[P, M]) prove(outcome turn.Outcome) {
	t.path[len(t.path)-1].proof = outcome
	for i := len(t.path) - 1; i >= 0 && t.path[i].proof.Over(); i-- {
		parent := t.root
		if i > 0 {
			parent = t.path[i-1].node
		}
		children, _ := t.children(parent)
		parent.proof, parent.plies = settle(children, t.path[i].mover, t.teams)
	}
}
