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
	dice, bag := piece.NewDice(7), piece.NewBag(3)
	round := []int{bag.Draw(&dice), bag.Draw(&dice), bag.Draw(&dice)}
	slices.Sort(round)
	fmt.Println(round)
	// Output: [0 1 2]
}
