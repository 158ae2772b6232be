package ai

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"time"

	"github.com/gridgame/gridgame/turn"
)

// maxPlayout is the length at which a random game is called a draw.
const maxPlayout = 10_000

// A tree is one thread of an MCTS.
type tree[P turn.Position[P, M], M turn.Move] struct {
	pool[M]
	root     *node[M]
	origin   turn.Scratch[P, M] // the position at the root
	work     turn.Scratch[P, M]
	hidden   bool // the game has chance or secrets, so nothing can be proven
	maxDepth int
	deepest  int
	path     []visit[M]
	source   rand.PCG
	budget   budget
}

type visit[M turn.Move] struct {
	node  *node[M]
	mover turn.Player
}

func newTree[P turn.Position[P, M], M turn.Move](bytes, maxDepth int, seed uint64) *tree[P, M] {
	return &tree[P, M]{pool: newPool[M](bytes), maxDepth: maxDepth, source: *rand.NewPCG(seed, 0)}
}

// moveTo puts the root at pos, keeping what is known about it if there is room
// to go on. It reports false if pos has too many moves.
func (t *tree[P, M]) moveTo(pos P) bool {
	_, t.hidden = any(pos).(turn.Redealer)
	if t.root != nil && !t.hidden && t.used < t.limit/2 && t.root.visits < maxVisits/2 {
		t.root = t.find(pos)
	} else {
		t.root = nil
	}
	t.origin.Load(pos)
	t.deepest = 0
	if t.root == nil {
		t.reset()
		t.root = new(node[M])
		t.work.Load(pos)
		t.expand(t.root)
	}
	return t.root.count > 0
}

// find looks for pos among the most visited nodes near the root.
func (t *tree[P, M]) find(pos P) *node[M] {
	const effort = 200
	type lead struct {
		node   *node[M]
		parent P
	}
	var leads []lead
	n, here := t.root, t.origin.Pos
	for range effort {
		if reflect.DeepEqual(here, pos) {
			return n
		}
		for i, children := 0, t.children(n); i < len(children); i++ {
			if children[i].count > 0 && len(leads) < 10*effort {
				leads = append(leads, lead{&children[i], here})
			}
		}
		if len(leads) == 0 || t.budget.expired(time.Now()) {
			break
		}
		next := 0
		for i, l := range leads {
			if l.node.visits > leads[next].node.visits {
				next = i
			}
		}
		n, here = leads[next].node, leads[next].parent.Clone()
		here.Play(n.move)
		leads = slices.Delete(leads, next, next+1)
	}
	return nil
}

// grow simulates until the budget is spent. With a proof it stops the other trees.
func (t *tree[P, M]) grow(stopAll, progress func()) {
	const interval = 100 * time.Millisecond
	reported := t.budget.polled
	for !t.root.proof.Over() && t.budget.step() {
		t.simulate()
		if progress != nil && t.budget.polled.Sub(reported) > interval {
			reported = t.budget.polled
			progress()
		}
	}
	if t.root.proof.Over() {
		stopAll()
	}
}

// simulate walks down the tree, plays on at random, and records the result.
func (t *tree[P, M]) simulate() {
	t.work.Load(t.origin.Pos)
	pos := t.work.Pos
	if t.hidden {
		t.work.Redeal(pos.ToMove(), t.source.Uint64())
	}
	n, path := t.root, t.path[:0]
	for n.count > 0 && !n.proof.Over() {
		child := t.choose(n)
		if child == nil {
			break
		}
		path = append(path, visit[M]{child, pos.ToMove()})
		pos.Play(child.move)
		// The more moves a position has, the more visits must justify listing them,
		// which keeps the memory for a simulation much the same in every game.
		if child.count == 0 && child.visits > uint32(n.count/4) && !child.proof.Over() && len(path) < t.maxDepth && t.used < t.limit {
			t.expand(child)
		}
		n = child
	}
	t.path, t.deepest = path, max(t.deepest, len(path))

	outcome := n.proof
	if !outcome.Over() {
		moves := t.playout()
		if outcome = pos.Outcome(); moves == 0 && !t.hidden {
			t.prove(outcome)
		}
	}
	t.root.visits++
	for _, v := range path {
		v.node.record(outcome, v.mover)
	}
}

// playout finishes the game in stages, so that a slow one cannot delay a stop.
func (t *tree[P, M]) playout() (moves int) {
	const stage = 128
	for {
		n := t.work.Playout(&t.source, stage)
		if moves += n; n < stage || moves >= maxPlayout || t.budget.expired(time.Now()) {
			return moves
		}
	}
}

// choose returns the most urgent child of n.
func (t *tree[P, M]) choose(n *node[M]) *node[M] {
	if t.hidden {
		return t.chooseDealt(n)
	}
	children, boldness, best := t.children(n), n.boldness(), uint64(0)
	for i := range children {
		best = max(best, children[i].urgency(boldness)<<32|uint64(i)) // no branch to mispredict
	}
	return &children[uint32(best)]
}

// chooseDealt is choose where the legal moves depend on the deal. It returns nil
// if there are none, or no room for a new one.
func (t *tree[P, M]) chooseDealt(n *node[M]) (best *node[M]) {
	children, boldness := t.children(n), n.boldness()
	for i, m := range t.work.Moves() {
		if i >= len(children) || children[i].move != m {
			i = slices.IndexFunc(children, func(c node[M]) bool { return c.move == m })
		}
		if i < 0 {
			if t.used >= t.limit || len(children) == maxChildren {
				return nil
			}
			grown := t.allot(n, len(children)+1)
			grown[copy(grown, children)] = node[M]{move: m}
			return &grown[len(children)]
		}
		if best == nil || children[i].urgency(boldness) > best.urgency(boldness) {
			best = &children[i]
		}
	}
	return best
}

// expand gives n a child for each move of the working position.
func (t *tree[P, M]) expand(n *node[M]) {
	moves := t.work.Moves()
	if len(moves) == 0 || len(moves) > maxChildren {
		return
	}
	children, shuffle := t.allot(n, len(moves)), uint32(t.source.Uint64())
	for i, m := range moves {
		shuffle = shuffle*1664525 + 1013904223 // untried moves take their turns in random order
		children[i] = node[M]{move: m, doubt: float32(1<<16 + shuffle>>16)}
	}
}

// prove marks the end of the path as the end of the game, and carries that up as
// far as it settles anything.
func (t *tree[P, M]) prove(outcome turn.Outcome) {
	t.path[len(t.path)-1].node.proof = outcome
	for i := len(t.path) - 1; i >= 0 && t.path[i].node.proof.Over(); i-- {
		parent := t.root
		if i > 0 {
			parent = t.path[i-1].node
		}
		parent.proof, parent.plies = settle(t.children(parent), t.path[i].mover)
	}
}

// line returns the expected play from a first move on.
func (t *tree[P, M]) line(n *node[M]) []string {
	line := []string{n.move.String()}
	t.work.Load(t.origin.Pos)
	for !t.hidden && n.count > 0 {
		t.work.Pos.Play(n.move)
		n = preferred(t.children(n), t.work.Pos.ToMove())
		line = append(line, n.move.String())
	}
	return line
}
