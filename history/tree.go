package history

import (
	"fmt"
	"slices"
)

// A Tree is a whole history laid out flat, for saving.
type Tree[C any] struct {
	// Lines holds every command once. The first line starts at the beginning.
	Lines []Line[C]
	// The current line is the one that ends with Lines[Current], and the current
	// state is Depth commands from the beginning.
	Current, Depth int
}

// A Line is a run of commands that branches from an earlier line, Parent, at
// Depth commands from the beginning.
type Line[C any] struct {
	Parent, Depth int
	Commands      []C
}

// Tree returns all the commands, and the current place among them.
func (h *History[S, C]) Tree() Tree[C] {
	type place struct{ line, depth int32 }
	places := make([]place, len(h.nodes))
	lines := []Line[C]{{}}
	for i, n := range h.nodes[1:] {
		at := places[n.parent]
		if n.older != root {
			lines = append(lines, Line[C]{Parent: int(at.line), Depth: int(at.depth)})
			at.line = int32(len(lines) - 1)
		}
		lines[at.line].Commands = append(lines[at.line].Commands, n.command)
		places[i+1] = place{at.line, at.depth + 1}
	}
	end := h.Len()
	return Tree[C]{lines, int(places[h.line[end]].line), h.depth}
}

// Rebuild fills a new history from a tree whose commands are in some other form
// T, such as text. Each goes through decode, with the state that it applies to
// and the commands already done there, so that it can be checked. After an error
// the history is of no use.
func Rebuild[S, C, T any](h *History[S, C], tree Tree[T], decode func(state S, stored T, siblings []C) (C, error)) error {
	if len(h.nodes) > 1 {
		panic("history: Rebuild needs a new history")
	}
	// A line's commands get consecutive IDs, so its start says where they all are.
	starts := make([]nodeID, len(tree.Lines))
	nodeAt := func(line, depth int) (nodeID, bool) {
		if depth == 0 {
			return root, true
		}
		offset := depth - tree.Lines[line].Depth
		return starts[line] + nodeID(offset), 0 < offset && offset <= len(tree.Lines[line].Commands)
	}
	for i, line := range tree.Lines {
		switch {
		case i == 0 && line.Depth != 0:
			return fmt.Errorf("line 0 must start at the beginning")
		case i == 0:
		case line.Parent < 0 || line.Parent >= i || len(line.Commands) == 0:
			return fmt.Errorf("line %d must have a step and branch from an earlier line", i)
		default:
			id, ok := nodeAt(line.Parent, line.Depth)
			if !ok || line.Depth < tree.Lines[line.Parent].Depth {
				return fmt.Errorf("line %d branches after step %d, which is not on line %d", i, line.Depth, line.Parent)
			}
			h.jump(id, line.Depth, line.Depth)
		}
		starts[i] = nodeID(len(h.nodes) - 1)
		for _, stored := range line.Commands {
			c, err := decode(h.state, stored, h.Branches(h.depth))
			if err != nil {
				return fmt.Errorf("line %d, step %d: %w", i, h.depth+1, err)
			}
			h.Do(c)
		}
	}
	if tree.Current >= 0 && tree.Current < len(tree.Lines) {
		current := tree.Lines[tree.Current]
		if end := current.Depth + len(current.Commands); tree.Depth >= 0 && tree.Depth <= end {
			id, _ := nodeAt(tree.Current, end)
			h.jump(id, end, tree.Depth)
			return nil
		}
	}
	return fmt.Errorf("the current place, step %d of line %d, does not exist", tree.Depth, tree.Current)
}

// jump makes the line pass through node id, which is at the given depth, and
// goes to depth stop on it.
func (h *History[S, C]) jump(id nodeID, depth, stop int) {
	var path []nodeID
	for ; depth >= len(h.line) || h.line[depth] != id; depth-- {
		path = append(path, id)
		id = h.nodes[id].parent
	}
	held := h.depth
	if len(path) > 0 {
		slices.Reverse(path)
		h.line = append(h.line[:depth+1], path...)
		if held > depth {
			held = -1
		}
	}
	h.restore(stop, held)
}
