package bot

import (
	"slices"
	"strings"

	"github.com/gridgame/gridgame/grid"
)

const (
	edgeSquares = 10     // as in the picture of a shape
	edgeStates  = 59_049 // three to that power
	edgeBits    = 16     // from one edge to the next, once gathered
)

// edges adds up the shapes in advance for every state of an edge, so that judging
// one takes a single look-up. A state is a number with a digit in base three for
// each square: 0 if empty, 1 for the player to move, 2 for the opponent.
type edges struct {
	gather  grid.Relation            // from squares to their places on the four edges, side by side
	ternary [1 << edgeSquares]uint16 // binary digits, read in base three
	worth   [edgeStates]weight
}

var edgeTable = newEdges()

func newEdges() *edges {
	e := &edges{}
	var places [64]grid.Set
	for place, name := range strings.Fields("b2 a1 b1 c1 d1 e1 f1 g1 h1 g2") {
		p, _ := grid.ParsePoint(name)
		for side := range 4 {
			places[grid.Square(p)] |= grid.Cell(side*edgeBits + place).Set()
			p = grid.Pt(7-p.Y, p.X) // a quarter turn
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
}

// add counts w for every state that goes on from the digits so far as marks allow,
// and against the same with the colours swapped.
func (e *edges) add(marks []byte, state, swapped int, w weight) {
	if len(marks) == 0 {
		own, other := &e.worth[state], &e.worth[swapped]
		*own = weight{own.early + w.early, own.middle + w.middle, own.late + w.late}
		*other = weight{other.early - w.early, other.middle - w.middle, other.late - w.late}
		return
	}
	for digit, mark := range []byte("-xo") {
		if marks[0] == mark || marks[0] == '.' {
			e.add(marks[1:], 3*state+digit, 3*swapped+(3-digit)%3, w)
		}
	}
}

// judge returns what the four edges are worth.
func (e *edges) judge(mine, yours grid.Set) (sum tally) {
	mine, yours = e.gather.Of(mine), e.gather.Of(yours)
	for range 4 {
		sum.add(1, e.worth[e.ternary[mine%(1<<edgeSquares)]+2*e.ternary[yours%(1<<edgeSquares)]])
		mine, yours = mine>>edgeBits, yours>>edgeBits
	}
	return sum
}
