// Package history gives undo, redo and branches to anything that is changed by
// commands.
//
// Commands need no inverse. A [History] goes back by copying an earlier state
// and applying the commands since. Of n commands it keeps about √n copies, and
// replays about 4√n commands at most to reach any point.
package history

import "slices"

// A History holds a state of type S and the tree of commands that led to it and
// on from it. One path from the start to a leaf is the current line: Undo, Redo
// and Seek move along it. A History is not safe for concurrent use.
type History[S, C any] struct {
	apply func(S, C)
	clone func(S) S

	state S
	depth int
	nodes []node[C]
	line  []nodeID // from the root; it is extended to a leaf only when needed

	checkpoints []S
	sinceCopy   int // commands between the state and the checkpoint above it
	fork        snapshot[S]
}

type nodeID int32

// root is also the ID that stands for no child or sibling.
const root nodeID = 0

type node[C any] struct {
	command       C
	parent        nodeID
	newest, older nodeID // its newest child, and its next older sibling
	checkpoint    int32  // one more than an index into checkpoints, or zero
}

// New returns a history that starts at state and takes it over. S is a pointer
// or the like: apply changes a state in place, the same way every time, and
// clone returns a copy that shares nothing that apply changes.
func New[S, C any](state S, apply func(S, C), clone func(S) S) *History[S, C] {
	return &History[S, C]{
		apply: apply, clone: clone, state: state,
		nodes:       []node[C]{{checkpoint: 1}},
		line:        []nodeID{root},
		checkpoints: []S{clone(state)},
	}
}

// State returns the current state, for reading only, until the history changes.
func (h *History[S, C]) State() S { return h.state }

// Depth returns how many commands lead to the current state.
func (h *History[S, C]) Depth() int { return h.depth }

// Len returns how many commands the current line has, undone ones included.
func (h *History[S, C]) Len() int {
	h.extend(len(h.nodes))
	return len(h.line) - 1
}

// At returns command i of the current line, counting from zero. It panics
// unless 0 ≤ i < Len.
func (h *History[S, C]) At(i int) C {
	h.extend(i + 1)
	return h.nodes[h.line[1:][i]].command
}

// Do applies c. Commands that were undone stay behind as a branch.
func (h *History[S, C]) Do(c C) {
	parent := h.line[h.depth]
	id := nodeID(len(h.nodes))
	h.keepCopies(parent)
	h.nodes = append(h.nodes, node[C]{command: c, parent: parent, older: h.nodes[parent].newest})
	h.nodes[parent].newest = id
	h.line = append(h.line[:h.depth+1], id)
	h.advance()
}

// Merge applies c without a step of its own, as an editor joins typed letters:
// the last command is replaced by both, which must do what the two do in turn.
// It panics at the start, or if there is something to redo.
func (h *History[S, C]) Merge(c, both C) {
	if !h.CanUndo() || h.CanRedo() {
		panic("history: Merge away from the end of a line")
	}
	h.nodes[h.line[h.depth]].command = both
	h.apply(h.state, c)
}

// Amend replaces the last command by c, which must do the same to the state and
// differ only in what is noted with it. It panics at the start.
func (h *History[S, C]) Amend(c C) {
	if !h.CanUndo() {
		panic("history: Amend at the start")
	}
	h.nodes[h.line[h.depth]].command = c
}

// CanUndo reports whether a command leads to the current state.
func (h *History[S, C]) CanUndo() bool { return h.depth > 0 }

// CanRedo reports whether a command leads on from the current state.
func (h *History[S, C]) CanRedo() bool { return h.nodes[h.line[h.depth]].newest != root }

// Undo goes back one command and reports whether there was one.
func (h *History[S, C]) Undo() bool { return h.Seek(h.depth - 1) }

// Redo goes forward one command and reports whether there was one.
func (h *History[S, C]) Redo() bool { return h.Seek(h.depth + 1) }

// Seek goes to the state after depth commands of the current line. If there is
// no such state it reports false and stays.
func (h *History[S, C]) Seek(depth int) bool {
	h.extend(depth)
	if depth < 0 || depth >= len(h.line) {
		return false
	}
	h.restore(depth, h.depth)
	return true
}

// Branches returns the commands that have been done after depth commands of the
// current line, oldest first. It panics unless 0 ≤ depth ≤ Len.
func (h *History[S, C]) Branches(depth int) []C {
	h.extend(depth)
	var commands []C
	for _, id := range h.children(h.line[depth]) {
		commands = append(commands, h.nodes[id].command)
	}
	return commands
}

// Follow redoes branch i of the current state, making it the current line. If
// there is no such branch it reports false and stays.
func (h *History[S, C]) Follow(i int) bool {
	children := h.children(h.line[h.depth])
	if i < 0 || i >= len(children) {
		return false
	}
	if next := h.depth + 1; next == len(h.line) || h.line[next] != children[i] {
		h.line = append(h.line[:next], children[i])
	}
	h.advance()
	return true
}

func (h *History[S, C]) children(parent nodeID) (ids []nodeID) {
	for id := h.nodes[parent].newest; id != root; id = h.nodes[id].older {
		ids = append(ids, id)
	}
	slices.Reverse(ids)
	return ids
}

// extend lengthens the line by newest children, to depth or as far as it goes.
func (h *History[S, C]) extend(depth int) {
	for len(h.line) <= depth {
		next := h.nodes[h.line[len(h.line)-1]].newest
		if next == root {
			return
		}
		h.line = append(h.line, next)
	}
}
