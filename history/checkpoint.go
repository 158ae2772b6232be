package history

import "math"

// A snapshot is a copy of the state at the latest fork, which is where people
// who try one branch after another come back to.
type snapshot[S any] struct {
	at        nodeID
	state     S
	sinceCopy int
}

// keepCopies copies the state, which is that of node id, if one is due before a
// new command. Leaves are never copied, so Merge outdates nothing.
func (h *History[S, C]) keepCopies(id nodeID) {
	// Of n commands, one in 4√n gets a checkpoint. The cap on their number matters only when
	// many short branches cross the same gap.
	budget := int(math.Sqrt(float64(len(h.nodes))))
	switch n := &h.nodes[id]; {
	case n.checkpoint != 0:
	case h.sinceCopy >= 4*budget && len(h.checkpoints) <= budget:
		h.checkpoints = append(h.checkpoints, h.clone(h.state))
		n.checkpoint = int32(len(h.checkpoints))
		h.sinceCopy = 0
	case n.newest != root && h.fork.at != id:
		h.fork = snapshot[S]{id, h.clone(h.state), h.sinceCopy}
	}
}

// advance applies the next command of the line.
func (h *History[S, C]) advance() {
	h.depth++
	n := &h.nodes[h.line[h.depth]]
	h.apply(h.state, n.command)
	h.sinceCopy++
	if n.checkpoint != 0 {
		h.sinceCopy = 0
	}
}

// restore brings the state to a depth on the line. The state itself serves as the
// copy at depth held, which may be -1.
func (h *History[S, C]) restore(depth, held int) {
	from, nearest := h.nearestCopy(depth, held)
	if from != held {
		h.state = h.clone(nearest.state)
		h.sinceCopy = nearest.sinceCopy
	}
	h.depth = from
	for h.depth < depth {
		h.advance()
	}
}

// StateAt returns a copy of the state after depth commands of the current line,
// and stays where it is. It panics unless 0 ≤ depth ≤ Len.
func (h *History[S, C]) StateAt(depth int) S {
	h.extend(depth)
	from, nearest := h.nearestCopy(depth, h.depth)
	state := h.clone(nearest.state)
	for _, id := range h.line[from+1 : depth+1] {
		h.apply(state, h.nodes[id].command)
	}
	return state
}

// nearestCopy returns the last copy at or above a depth on the line, and its depth.
func (h *History[S, C]) nearestCopy(depth, held int) (int, snapshot[S]) {
	for ; depth != held; depth-- {
		id := h.line[depth]
		if i := h.nodes[id].checkpoint; i != 0 {
			return depth, snapshot[S]{at: id, state: h.checkpoints[i-1]}
		}
		if id == h.fork.at {
			return depth, h.fork
		}
	}
	return held, snapshot[S]{state: h.state}
}
