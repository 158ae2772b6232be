package grid_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridgame/gridgame/grid"
)

func ExampleStack() {
	stack := grid.NewStack(3)
	stack.Push(0b101)
	stack.Fill(1, grid.Below(2))
	fmt.Println(stack.Height(), stack.FullRows().Len())
	stack.Remove(stack.FullRows())
	fmt.Println(stack.Height(), stack.Has(grid.Pt(1, 0)))
	// Output:
	// 2 1
	// 1 true
}

func TestStackAgreesWithAListOfRows(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for width := 1; width <= grid.MaxStackWidth; width++ {
		stack := grid.NewStack(width)
		rows := make([]grid.Bits, grid.MaxStackHeight)
		for range 200 {
			switch x, y := r.IntN(width), r.IntN(grid.MaxStackHeight); r.IntN(8) {
			case 0:
				removed := grid.Bits(r.Uint32() & r.Uint32() & r.Uint32())
				stack.Remove(removed)
				for _, y := range slices.Backward(slices.Collect(removed.All())) {
					rows = append(slices.Delete(rows, y, y+1), 0)
				}
			case 1:
				stack.Fill(x, grid.Bit(y))
				rows[y] |= grid.Bit(x)
			default:
				row := grid.Bits(r.Uint64()|r.Uint64()|r.Uint64()) & grid.Below(width)
				stack.Push(row)
				rows = slices.Insert(rows, 0, row)[:grid.MaxStackHeight]
			}
			var full, used grid.Bits
			for p := range (grid.Size{W: width, H: len(rows)}).Points() {
				if stack.Has(p) != rows[p.Y].Has(p.X) {
					t.Fatalf("width %d: %v differs", width, p)
				}
				if stack.Has(p) {
					used |= grid.Bit(p.Y)
				}
				if rows[p.Y].Len() == width {
					full |= grid.Bit(p.Y)
				}
			}
			if stack.FullRows() != full || stack.Height() != used.End() {
				t.Fatalf("width %d: full rows %b and height %d, want %b and %d", width, stack.FullRows(), stack.Height(), full, used.End())
			}
		}
		if !stack.Has(grid.Pt(-1, 0)) || !stack.Has(grid.Pt(width, grid.MaxStackHeight-1)) {
			t.Errorf("width %d: the walls are not filled", width)
		}
	}
}
