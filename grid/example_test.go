package grid_test

import (
	"fmt"
	"slices"

	"github.com/gridgame/gridgame/grid"
)

func ExampleSize_Neighbours() {
	board := grid.Size{W: 3, H: 3}
	fmt.Println(slices.Collect(board.Neighbours(grid.Pt(0, 0), grid.Around)))
	fmt.Println(slices.Collect(board.Ray(grid.Pt(0, 0), grid.Diagonal.Step())))
	// Output:
	// [b1 a2 b2]
	// [b2 c3]
}

func ExampleSize_Flood() {
	walls := grid.New[bool](grid.Size{W: 4, H: 2})
	walls.Set(grid.Pt(2, 0), true)
	walls.Set(grid.Pt(1, 1), true)

	room := walls.Flood(grid.Pt(0, 0), grid.Sides, func(_, to grid.Point) bool { return !walls.At(to) })
	fmt.Println(slices.Collect(room))
	// Output: [a1 b1 a2]
}

func ExampleSet() {
	stones := grid.SetOf(grid.Pt(0, 0), grid.Pt(1, 1), grid.Pt(2, 2), grid.Pt(2, 0))
	for c := range stones.Runs(3).All() {
		fmt.Print(c.Point(), " ")
	}
	fmt.Println("of", stones.Len())
	// Output: a1 b2 c3 of 4
}

func ExampleSet_Flanks() {
	mine, yours := grid.SetOf(grid.Pt(0, 0)), grid.SetOf(grid.Pt(1, 0), grid.Pt(2, 0))
	square := mine.Flanks(yours).Nth(0)
	fmt.Println(square.Point(), "traps", mine.Flanked(yours, square).Len())
	// Output: d1 traps 2
}

func ExampleWideSet() {
	var stones grid.WideSet
	for x := 10; x < 15; x++ {
		stones.Toggle(grid.Pt(x, 20))
	}
	fmt.Println(stones.InRun(grid.Pt(12, 20), 5))
	fmt.Println(stones.Run(grid.Pt(12, 20), grid.Row))
	// Output:
	// true
	// k21 5
}

// In Hex, a player wins with a group that touches two opposite edges.
func ExampleWideSet_Flood() {
	const side = 3
	var stones grid.WideSet
	for _, p := range []grid.Point{{X: 1, Y: 0}, {X: 0, Y: 2}, {X: 0, Y: 1}} {
		stones.Add(p)
		group := stones.Flood(p, grid.HexSides)
		fmt.Println(p, group.Len(), group.Row(0) != 0 && group.Row(side-1) != 0)
	}
	// Output:
	// b1 1 false
	// a3 1 false
	// a2 3 true
}

func ExampleBits() {
	rows := grid.Below(3) | grid.Bit(5)
	fmt.Println(slices.Collect(rows.All()), rows.Has(4), rows.Nth(3), rows.End())
	// Output: [0 1 2 5] false 5 6
}
