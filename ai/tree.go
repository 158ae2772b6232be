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
	root     *node
	origin   turn.Scratch[P, M] // the position at the root
	work     turn.Scratch[P, M]
	hidden   bool // the game has chance or secrets, so nothing can be proven
	maxDepth int
	deepest  int
	path     []visit
	source   rand.PCG
	budget   budget
}

func newTree[P turn.Position[P, M], M turn.Move](bytes, maxDepth int, seed uint64) *tree[P, M] {
	return &tree[P, M]{pool: newPool[M](bytes), maxDepth: maxDepth, source: *rand.NewPCG(seed, 0)}
}

// moveTo puts the root at pos, keeping what is known about it if there is room
// to go on. It reports false if pos has too many moves.
func (t *tree[P, M]) moveTo(pos P) bool {
	_, t.hidden = any(pos).(turn.Redealer)
	if t.root != nil && !t.hidden && t.used < t.limit/2 && t.root.visits < maxVisits>>8 {
		t.root = t.find(pos)
	} else {
		t.root = nil
	}
	t.origin.Load(pos)
	t.deepest = 0
	if t.root == nil {
		t.reset()
		t.root = new(node)
		t.work.Load(pos)
		t.expand(t.root)
	}
	return t.root.count > 0
}

// find looks for pos among the most visited nodes near the root.
func (t *tree[P, M]) find(pos P) *node {
	const effort = 200
	type lead struct {
		node   *node
		parent P
		move   M
	}
	var leads []lead
	n, here := t.root, t.origin.Pos
	for range effort {
		if reflect.DeepEqual(here, pos) {
			return n
		}
		children, moves := t.children(n)
		for i := range children {
			if children[i].count > 0 && len(leads) < 10*effort {
				leads = append(leads, lead{&children[i], here, moves[i]})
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
		here.Play(leads[next].move)
		leads = slices.Delete(leads, next, next+1)
	}
	return nil
}

// grow simulates until the budget is spent. With a proof it stops the other trees.
func (t *tree[P, M]) grow(stopAll, progress func()) {
	const interval = 100 * time.Millisecond
	for due := time.Now().Add(interval); !t.root.proof.Over() && t.budget.step(); {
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

// simulate walks down the tree, plays on at random, and records the result.
func (t *tree[P, M]) simulate() {
	t.work.Load(t.origin.Pos)
	pos := t.work.Pos
	if t.hidden {
		t.work.Redeal(pos.ToMove(), t.source.Uint64())
	}
	n, path := t.root, t.path[:0]
	for n.count > 0 && !n.proof.Over() {
		child, move := t.choose(n)
		if child == nil {
			break
		}
		path = append(path, visit{child, pos.ToMove()})
		pos.Play(move)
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
	record(path, outcome)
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

// choose returns the most urgent child of n, and its move.
func (t *tree[P, M]) choose(n *node) (*node, M) {
	if t.hidden {
		return t.chooseDealt(n)
	}
	children, moves := t.children(n)
	i := n.mostUrgent(children)
	return &children[i], moves[i]
}

// chooseDealt is choose where the legal moves depend on the deal. It returns nil
// if there are none, or no room for a new one.
func (t *tree[P, M]) chooseDealt(n *node) (best *node, move M) {
	children, moves := t.children(n)
	boldness := n.boldness()
	for i, m := range t.work.Moves() {
		if i >= len(moves) || moves[i] != m {
			i = slices.Index(moves, m)
		}
		if i < 0 {
			if t.used >= t.limit || len(moves) == maxChildren {
				return nil, m
			}
			moreChildren, moreMoves := t.allot(n, len(moves)+1)
			moreChildren[copy(moreChildren, children)], moreMoves[copy(moreMoves, moves)] = node{}, m
			return &moreChildren[len(moves)], m
		}
		if best == nil || children[i].urgency(boldness) > best.urgency(boldness) {
			best, move = &children[i], m
		}
	}
	return best, move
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
		shuffle = shuffle*1664525 + 1013904223 // untried moves take their turns in random order
		children[i] = node{doubt: float32(1<<16 + shuffle>>16)}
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
		parent.proof, parent.plies = settle(children, t.path[i].mover)
	}
}

// line returns the expected play, beginning with the root's child i.
func (t *tree[P, M]) line(i int) (line []string) {
	t.work.Load(t.origin.Pos)
	for children, moves := t.children(t.root); ; i = preferred(children, t.work.Pos.ToMove()) {
		line = append(line, moves[i].String())
		if t.hidden || children[i].count == 0 {
			return line
		}
		t.work.Pos.Play(moves[i])
		children, moves = t.children(&children[i])
	}
}
