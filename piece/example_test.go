package piece_test

import (
	"fmt"
	"slices"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
)

type side int

const (
	red side = iota
	blue
)

func ExampleBoard() {
	var board piece.Board[side]
	var hand piece.Reserve[side]
	hand.Add(red, 9)

	hand.Take(red)
	board.Place(red, 0)
	board.Move(red, 0, 9)
	board.Flip(red, blue, grid.Cell(9).Set())

	owner, _ := board.At(9)
	fmt.Println(owner == blue, board.Of(red).Len(), hand.Left(red))
	// Output: true 0 8
}

func ExampleDice() {
	dice := piece.NewDice(7)
	saved := dice
	fmt.Println(dice.Roll(1000) == saved.Roll(1000))
	// Output: true
}

func ExampleBag() {
	dice := piece.NewDice(7)
	bag := piece.NewBag(3)
	round := []int{bag.Draw(&dice), bag.Draw(&dice), bag.Draw(&dice)}
	slices.Sort(round)
	fmt.Println(round)
	// Output: [0 1 2]
}

// In Go, a group is captured when no vacant point is next to it.
func ExampleWideBoard() {
	points := grid.Size{W: 19, H: 19}.WideSet()
	var board piece.WideBoard[side]
	board.Place(blue, grid.Pt(18, 0))
	board.Place(blue, grid.Pt(18, 1))

	for _, p := range []grid.Point{{X: 17, Y: 0}, {X: 17, Y: 1}, {X: 18, Y: 2}} {
		board.Place(red, p)
		group := board.Of(blue).Flood(grid.Pt(18, 0), grid.Sides)
		liberties := group.Grow(grid.Sides).Intersection(points).Difference(board.Occupied())
		if liberties.Empty() {
			board.RemoveAll(blue, group)
		}
		fmt.Println(p, "leaves", board.Of(blue).Len(), "stones with", slices.Collect(liberties.All()))
	}
	// Output:
	// r1 leaves 2 stones with [r2 s3]
	// r2 leaves 2 stones with [s3]
	// s3 leaves 0 stones with []
}
