package ai

import (
	"cmp"
	"reflect"
	"slices"
	"time"
)

// find looks for pos among the most visited nodes near the root, best first, so
// that the tree below it can be used again. It returns nil if it finds none.
func (t *tree[P, M]) find(pos P) *node {
	const maxCompared, maxOpen = 200, 2000
	type candidate struct {
		node   *node
		parent P
		move   M
	}
	var open []candidate
	n := t.root
	here := t.origin.Pos
	for range maxCompared {
		if reflect.DeepEqual(here, pos) {
			return n
		}
		children, moves := t.children(n)
		for i := range children {
			if children[i].count > 0 && len(open) < maxOpen {
				open = append(open, candidate{&children[i], here, moves[i]})
			}
		}
		if len(open) == 0 || t.budget.expired(time.Now()) {
			break
		}
		next := slices.MaxFunc(open, func(a, b candidate) int { return cmp.Compare(a.node.visits, b.node.visits) })
		open = slices.DeleteFunc(open, func(c candidate) bool { return c.node == next.node })
		n = next.node
		here = next.parent.Clone()
		here.Play(next.move)
	}
	return nil
}
