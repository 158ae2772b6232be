package bot

import (
	"slices"
	"strings"
	"sync"

	"github.com/gridgame/gridgame/grid"
)

const (
	edgeSquares = 10     // as in the picture of a shape
	edgeStates  = 59_049 // three to that power
	edgeBits    = 16
)

// edges adds up the shapes in advance for every state of an edge, so that judging
// one takes a single look-up. A state is a number with a digit in base three for
// each square: 0 if empty, 1 for the player to move, 2 for the opponent.
type edges struct {
	gather  grid.Relation // from squares to their places on the four edges, side by side
	ternary [1 << edgeSquares]uint16
	worth   [edgeStates]weight
}

var edgeTable = sync.OnceValue(func() *edges {
	e := &edges{}
	var places [64]grid.Set
	for place := range edgeSquares {
		p := grid.Pt(place-1, 0)
		if place == 0 || place == edgeSquares-1 {
			p = grid.Pt(max(1, place-3), 1)
		}
		for side := range 4 {
			places[grid.Square(p)] |= grid.Cell(side*edgeBits + place).Set()
			p = grid.Pt(7-p.Y, p.X)
		}
	}
	e.gather = grid.NewRelation(places[:])
	for bits := range e.ternary {
		e.ternary[bits] = 3*e.ternary[bits/2] + uint16(bits%2)
	}
	for _, s := range shapes {
		marks := []byte(strings.ReplaceAll(s.picture, " ", ""))
		for range 2 {
			e.add(marks, 0, 0, s.weight)
			slices.Reverse(marks)
		}
	}
	return e
})

// add credits w to every state that goes on from the digits of state as marks
// allow, and debits it to the same with the colours swapped.
func (e *edges) add(marks []byte, state, swapped int, w weight) {
	if len(marks) == 0 {
		for stage := range w {
			e.worth[state][stage] += w[stage]
			e.worth[swapped][stage] -= w[stage]
		}
		return
	}
	for digit, mark := range []byte("-xo") {
		if marks[0] == mark || marks[0] == '.' {
			e.add(marks[1:], 3*state+digit, 3*swapped+(3-digit)%3, w)
		}
	}
}

// judge returns what the four edges are worth at a stage and at the next.
func (e *edges) judge(mine, yours grid.Set, stage int) (now, next int) {
	mine, yours = e.gather.Of(mine), e.gather.Of(yours)
	for range 4 {
		w := &e.worth[e.ternary[mine%(1<<edgeSquares)]+2*e.ternary[yours%(1<<edgeSquares)]]
		now, next = now+int(w[stage]), next+int(w[stage+1])
		mine, yours = mine>>edgeBits, yours>>edgeBits
	}
	return now, next
}
