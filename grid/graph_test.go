package grid_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridgame/gridgame/grid"
)

func ExampleGraph_PathsTo() {
	var g grid.Graph
	home := g.Add(grid.Pt(0, 0))
	bridge := g.Add(grid.Pt(1, 1))
	work := g.Add(grid.Pt(2, 0))
	g.Join(home, work, 9)
	g.Join(home, bridge, 3)
	g.Join(bridge, work, 4)

	paths := g.PathsTo(work)
	fmt.Println(paths.Distance(home))
	for c := range paths.From(home) {
		fmt.Println(g.Point(c))
	}
	// Output:
	// 7 true
	// a1
	// b2
	// c1
}

func TestGraphKeepsItsPointsAndLines(t *testing.T) {
	var g grid.Graph
	a := g.Add(grid.Pt(3, -4))
	b := g.Add(grid.Pt(0, 0))
	apart := g.Add(grid.Pt(9, 9))
	g.Join(a, b, 7)
	g.Join(b, a, 5)
	if again := g.Add(grid.Pt(3, -4)); again != a || g.Len() != 3 {
		t.Errorf("adding a point again gave cell %d of %d", again, g.Len())
	}
	if c, ok := g.Cell(g.Point(b)); !ok || c != b {
		t.Errorf("Cell(Point(b)) = %d, %v", c, ok)
	}
	if _, ok := g.Cell(grid.Pt(1, 1)); ok {
		t.Error("found a cell that was never added")
	}
	if got := maps.Collect(g.Neighbours(b)); !maps.Equal(got, map[grid.Cell]int{a: 5}) {
		t.Errorf("the neighbours of b are %v", got)
	}
	if length, ok := g.Length(a, b); !ok || length != 5 {
		t.Errorf("Length = %d, %v; want the shorter line", length, ok)
	}
	if _, ok := g.Length(a, apart); ok {
		t.Error("found a line that was never drawn")
	}
}

func TestGraphRefusesNegativeLines(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	var g grid.Graph
	g.Join(g.Add(grid.Pt(0, 0)), g.Add(grid.Pt(1, 0)), -1)
}

// relax finds the distances to the goals in the slow and obvious way.
func relax(g *grid.Graph, goals []grid.Cell) map[grid.Cell]int {
	distances := map[grid.Cell]int{}
	for _, goal := range goals {
		distances[goal] = 0
	}
	for range g.Len() {
		for from, d := range maps.Clone(distances) {
			for to, length := range g.Neighbours(from) {
				if old, ok := distances[to]; !ok || d+length < old {
					distances[to] = d + length
				}
			}
		}
	}
	return distances
}

func TestPathsAreShortest(t *testing.T) {
	source := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var g grid.Graph
		for x := range 1 + source.IntN(40) {
			g.Add(grid.Pt(x, 0))
		}
		pick := func() grid.Cell { return grid.Cell(source.IntN(g.Len())) }
		for range source.IntN(3 * g.Len()) {
			g.Join(pick(), pick(), source.IntN(20))
		}
		goals := []grid.Cell{pick(), pick()}[:source.IntN(3)]
		paths := g.PathsTo(goals...)
		distances := relax(&g, goals)
		for c := range grid.Cell(g.Len()) {
			want, reachable := distances[c]
			got, ok := paths.Distance(c)
			path := slices.Collect(paths.From(c))
			walked := 0
			for i := 1; i < len(path); i++ {
				length, _ := g.Length(path[i-1], path[i])
				walked += length
			}
			switch {
			case ok != reachable, ok && got != want:
				t.Fatalf("distance %d, %v; want %d, %v", got, ok, want, reachable)
			case !ok && (path != nil || paths.Next(c) != c):
				t.Fatalf("a path %v where there is no way", path)
			case ok && (walked != want || path[0] != c || !slices.Contains(goals, path[len(path)-1])):
				t.Fatalf("the path %v from %d to %v is %d long, want %d", path, c, goals, walked, want)
			}
		}
	}
}

func BenchmarkPathsTo(b *testing.B) {
	var g grid.Graph
	size := grid.Size{W: 50, H: 50}
	source := rand.New(rand.NewPCG(1, 2))
	for p := range size.Points() {
		for q := range size.Neighbours(p, grid.Sides[:2]) {
			g.Join(g.Add(p), g.Add(q), 1+source.IntN(100))
		}
	}
	b.ReportAllocs()
	for b.Loop() {
		g.PathsTo(0)
	}
}
