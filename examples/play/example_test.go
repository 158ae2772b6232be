package play_test

import (
	"context"
	"os"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/examples/play"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

// A game and a function that describes its positions make a program. Its main
// calls Main; here Run has it replay a list of moves.
func Example() {
	app := play.New(toy.Nim, func(pile *toy.Pile, _ view.Context) view.Scene {
		return view.Scene{Status: strconv.Itoa(pile.Sticks) + " sticks"}
	})
	app.Run(context.Background(), []string{"replay", "-json", "-sticks", "5", "-"}, strings.NewReader("1. 1 2 2. 2"), os.Stdout, os.Stderr)
	// Output: {"game":"nim","ply":3,"status":"won","turn":"","winner":"first","winners":["first"]}
}
