package view_test

import (
	"fmt"

	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
)

// A board is a function from points to cells, so a large one costs only what is shown.
func ExampleBoard() {
	stones := map[grid.Point]view.Token{{X: 7, Y: 7}: view.Black}
	scene := view.Scene{
		Board: &view.Board{
			Size: grid.Size{W: 15, H: 15}, Style: view.Crossings,
			At: func(p grid.Point) view.Cell { return view.Cell{Token: stones[p]} },
		},
		Panels: []view.Panel{{Facts: []view.Fact{{Label: "Stones", Value: fmt.Sprint(len(stones))}}}},
	}
	fmt.Println(scene.Board.At(grid.Pt(7, 7)).Glyph)
	// Output: ●
}
