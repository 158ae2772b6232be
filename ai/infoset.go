package ai

import (
	"slices"

	"github.com/gridgame/gridgame/turn"
)

// infoSets holds the nodes of a search with chance or secrets. There a position's
// node does not hang under the move that led to it, but is looked up by what its
// mover can see. So a player in a simulation reacts to a die that has been thrown,
// and not to a choice that another has made in secret.
type infoSets[P turn.Position[P, M], M turn.Move] struct {
	nodes  map[infoKey]*node
	onPath []*node // those of the present simulation
	view   turn.Scratch[P, M]
	none   node // stands for any position at which the simulation leaves the tree
}

type infoKey struct {
	mover turn.Player
	view  uint64
}

// infoSet returns the node for the working position, which it adds if it is new.
func (t *tree[P, M]) infoSet() *node {
	sets := &t.sets
	pos := t.work.Pos
	if pos.Outcome().Over() {
		return &sets.none
	}
	key := infoKey{pos.ToMove(), sets.view.Key(pos, pos.ToMove())}
	n := sets.nodes[key]
	switch {
	case n == nil && t.used >= t.limit:
		return &sets.none
	case n == nil:
		if sets.nodes == nil {
			sets.nodes = map[infoKey]*node{}
		}
		n = t.single()
		sets.nodes[key] = n
	case slices.Contains(sets.onPath, n): // a cycle, which the same choices would never leave
		return &sets.none
	case n.count > 0 && !t.hasMovesOf(n): // two hashes have collided
		return &sets.none
	}
	sets.onPath = append(sets.onPath, n)
	return n
}

func (t *tree[P, M]) hasMovesOf(n *node) bool {
	_, moves := t.children(n)
	return slices.Equal(moves, t.work.Moves())
}
