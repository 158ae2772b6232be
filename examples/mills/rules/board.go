package rules

import (
	"slices"
	"strings"

	"github.com/gridgame/gridgame/grid"
)

// Board is the 24 points and the lines between them, with a1 at the bottom left.
// It is for reading only.
var Board grid.Graph

const (
	points             = 24
	allPoints grid.Set = 1<<points - 1

	millsAcross = 8 // and as many down
	// downward is added to a point to stand for its mill down, and not its mill across,
	// so that one set holds both.
	downward = 32
)

// Move generation is by bitboards. A step is a move without its capture. The steps of
// each kind are numbered, so that a grid.Set can hold all those open to a player.
var (
	placements [64]Move         // by point
	flights    [points][64]Move // by the point left, then the point reached
	slides     [64]Move         // each of the 32 lines, both ways
)

var (
	leaving  grid.Relation // from a point to the slides that leave it
	reaching grid.Relation // from a point to the slides that reach it

	// To close a mill takes men on its two other points, the partners. These lead from
	// a first and from a second partner to the slides, and the points, that close it.
	closingSlides [2]grid.Relation
	closingPoints [2]grid.Relation
)

func init() {
	partners := drawBoard()
	numberSteps(&partners)
}

// drawBoard fills Board. It returns the two other points of each point's mill across
// and, at the point plus downward, those of its mill down.
func drawBoard() (partners [64][2]grid.Cell) {
	const (
		across = "a1 d1 g1 b2 d2 f2 c3 d3 e3 a4 b4 c4 e4 f4 g4 c5 d5 e5 b6 d6 f6 a7 d7 g7"
		down   = "a1 a4 a7 b2 b4 b6 c3 c4 c5 d1 d2 d3 d5 d6 d7 e3 e4 e5 f2 f4 f6 g1 g4 g7"
	)
	var cells []grid.Cell
	for name := range strings.FieldsSeq(across + " " + down) {
		point, _ := grid.ParsePoint(name)
		cells = append(cells, Board.Add(point))
	}
	for i, mill := range slices.Collect(slices.Chunk(cells, millSize)) {
		Board.Join(mill[0], mill[1], 1)
		Board.Join(mill[1], mill[2], 1)
		for j, c := range mill {
			if i >= millsAcross {
				c += downward
			}
			partners[c] = [2]grid.Cell{mill[(j+1)%millSize], mill[(j+2)%millSize]}
		}
	}
	return partners
}

// numberSteps fills the tables of steps, and the relations that lead to them.
func numberSteps(partners *[64][2]grid.Cell) {
	var starts, ends [points]grid.Set
	var slideSets, pointSets [2][points]grid.Set
	var slide grid.Cell
	for to := range allPoints.All() {
		placements[to] = Move{None, int8(to), None}
		for from := range allPoints.All() {
			flights[from][to] = Move{int8(from), int8(to), None}
		}
		for from := range Board.Neighbours(to) {
			slides[slide] = flights[from][to]
			starts[from] |= slide.Set()
			ends[to] |= slide.Set()
			mill := partners[to]
			if slices.Contains(mill[:], from) {
				mill = partners[to+downward] // a slide can close only the mill that it does not run along
			}
			slideSets[0][mill[0]] |= slide.Set()
			slideSets[1][mill[1]] |= slide.Set()
			slide++
		}
		for _, c := range []grid.Cell{to, to + downward} {
			pointSets[0][partners[c][0]] |= c.Set()
			pointSets[1][partners[c][1]] |= c.Set()
		}
	}
	leaving = grid.NewRelation(starts[:])
	reaching = grid.NewRelation(ends[:])
	for i := range 2 {
		closingSlides[i] = grid.NewRelation(slideSets[i][:])
		closingPoints[i] = grid.NewRelation(pointSets[i][:])
	}
}

// Completing returns the points, taken or not, that make a mill with two of men.
func Completing(men grid.Set) grid.Set {
	both := closingPoints[0].Of(men) & closingPoints[1].Of(men)
	return (both | both>>downward) & allPoints
}

// Slides returns, as a set of their numbers, the slides of men to vacant points,
// and those of them that close a mill.
func Slides(men, vacant grid.Set) (all, closing grid.Set) {
	all = leaving.Of(men) & reaching.Of(vacant)
	return all, all & closingSlides[0].Of(men) & closingSlides[1].Of(men)
}
