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
)

// Steps are numbered, so that a grid.Set can hold all those open to a player.
var (
	placements [64]Move         // by point
	flights    [points][64]Move // by the point left, then the point reached
	slides     [64]Move         // each of the 32 lines, both ways
)

var (
	leaving, reaching grid.Relation // from points to slides
	// A mill needs two more men. For each, these lead from his point to the slides
	// that close the mill, and to the points that do: across, then 32 up for down.
	backsSlide, backsPoint [2]grid.Relation
)

func init() {
	const across, down = "a1 d1 g1 b2 d2 f2 c3 d3 e3 a4 b4 c4 e4 f4 g4 c5 d5 e5 b6 d6 f6 a7 d7 g7",
		"a1 a4 a7 b2 b4 b6 c3 c4 c5 d1 d2 d3 d5 d6 d7 e3 e4 e5 f2 f4 f6 g1 g4 g7"
	var cells []grid.Cell
	for name := range strings.FieldsSeq(across + " " + down) {
		point, _ := grid.ParsePoint(name)
		cells = append(cells, Board.Add(point))
	}
	var partners [64][2]grid.Cell // of a point across, and 32 up of a point down
	for i, mill := range slices.Collect(slices.Chunk(cells, 3)) {
		Board.Join(mill[0], mill[1], 1)
		Board.Join(mill[1], mill[2], 1)
		for j, c := range mill {
			partners[int(c)+i/8*32] = [2]grid.Cell{mill[(j+1)%3], mill[(j+2)%3]}
		}
	}

	var starts, ends [points]grid.Set
	var slideBacks, pointBacks [2][points]grid.Set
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
				mill = partners[to+32] // a slide can close only the mill that it does not run along
			}
			slideBacks[0][mill[0]] |= slide.Set()
			slideBacks[1][mill[1]] |= slide.Set()
			slide++
		}
		for _, c := range []grid.Cell{to, to + 32} {
			pointBacks[0][partners[c][0]] |= c.Set()
			pointBacks[1][partners[c][1]] |= c.Set()
		}
	}
	leaving, reaching = grid.NewRelation(starts[:]), grid.NewRelation(ends[:])
	for i := range 2 {
		backsSlide[i], backsPoint[i] = grid.NewRelation(slideBacks[i][:]), grid.NewRelation(pointBacks[i][:])
	}
}

// Completing returns the points, taken or not, that make a mill with two of men.
func Completing(men grid.Set) grid.Set {
	both := backsPoint[0].Of(men) & backsPoint[1].Of(men)
	return (both | both>>32) & allPoints
}

// Slides returns, as a set of their numbers, the slides of men to vacant points,
// and those of them that close a mill.
func Slides(men, vacant grid.Set) (all, closing grid.Set) {
	all = leaving.Of(men) & reaching.Of(vacant)
	return all, all & backsSlide[0].Of(men) & backsSlide[1].Of(men)
}
