package piece_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
)

func ExampleRotor() {
	aside := []grid.Point{{X: 1}, {X: -1}}
	bar := piece.NewRotor(3, piece.Kicks{aside, aside, aside, aside}, grid.Pt(1, 0), grid.Pt(1, 1), grid.Pt(1, 2))
	stack := grid.NewStack(4)

	// Upright at the left wall, the bar needs a kick to turn.
	pose, _ := bar.Turn(&stack, piece.Pose{At: grid.Pt(0, 5)}, piece.Clockwise)
	shape := bar.Shape(pose.Facing)
	fmt.Println(slices.Collect(shape.Cells(shape.Fall(&stack, pose.At))))
	fmt.Println(len(slices.Collect(bar.Rests(&stack, pose, piece.Free))), "ways to land")
	// Output:
	// [a1 b1 c1]
	// 6 ways to land
}

// randomCase returns a piece with random cells and kicks, above a random stack.
func randomCase(r *rand.Rand) (*piece.Rotor, *grid.Stack, piece.Pose) {
	side := 1 + r.IntN(4)
	stack := grid.NewStack(4 + r.IntN(13))
	var kicks piece.Kicks
	for i := range 12 {
		kicks[i%4] = append(kicks[i%4], grid.Pt(r.IntN(5)-2, r.IntN(5)-2))
	}
	var cells []grid.Point
	for range 1 + r.IntN(5) {
		cells = append(cells, grid.Pt(r.IntN(side), r.IntN(side)))
	}
	for range r.IntN(28) {
		stack.Push(grid.Bits(r.Uint64() & r.Uint64()))
	}
	return piece.NewRotor(side, kicks, cells...), &stack, piece.Pose{At: grid.Pt(0, 28)}
}

func TestFitsAgreesWithCells(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		rotor, stack, _ := randomCase(r)
		shape := rotor.Shape(r.IntN(4))
		at := grid.Pt(r.IntN(20)-2, r.IntN(36)-2)
		inside := grid.Size{W: stack.Width(), H: grid.MaxStackHeight}
		want := true
		for p := range shape.Cells(at) {
			want = want && inside.Contains(p) && !stack.Has(p)
		}
		if shape.Fits(stack, at) != want {
			t.Fatalf("%v fits: %v, want %v", slices.Collect(shape.Cells(at)), !want, want)
		}
	}
}

func TestRestsAgreeWithSingleSteps(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	type rest struct {
		shape *piece.Shape
		at    grid.Point
	}
	for i := range 300 {
		rotor, stack, start := randomCase(r)
		reach := piece.Reach(i % 3)
		want := map[rest]bool{}
		seen := map[piece.Pose]bool{}
		var walk func(piece.Pose)
		walk = func(pose piece.Pose) {
			shape := rotor.Shape(pose.Facing)
			if seen[pose] || !shape.Fits(stack, pose.At) {
				return
			}
			fallen := shape.Fall(stack, pose.At)
			seen[pose], want[rest{shape, fallen}] = true, true
			if reach == piece.Heavy {
				pose.At = fallen
			}
			if reach == piece.Straight {
				return
			}
			for _, step := range []grid.Point{{X: -1}, {X: 1}, {Y: -1}} {
				walk(piece.Pose{Facing: pose.Facing, At: pose.At.Add(step)})
			}
			for _, spin := range []piece.Spin{piece.Clockwise, piece.Anticlockwise} {
				turned, _ := rotor.Turn(stack, pose, spin)
				walk(turned)
			}
		}
		walk(start)
		for n := 0; reach == piece.Straight && n < 4*stack.Width(); n++ {
			walk(piece.Pose{Facing: n % 4, At: grid.Pt(n/4, start.At.Y)})
		}
		got := map[rest]bool{}
		count := 0
		for pose := range rotor.Rests(stack, start, reach) {
			got[rest{rotor.Shape(pose.Facing), pose.At}] = true
			count++
		}
		if !maps.Equal(got, want) || count != len(want) {
			t.Fatalf("case %d, reach %d: %d rests, want %d", i, reach, count, len(want))
		}
	}
}
