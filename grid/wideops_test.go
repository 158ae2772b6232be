package grid_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridgame/gridgame/grid"
)

var widest = grid.Size{W: grid.MaxWide, H: grid.MaxWide}

// where builds a set a point at a time. Comparing with it checks all four axes.
func where(member func(grid.Point) bool) (s grid.WideSet) {
	for p := range widest.Points() {
		if member(p) {
			s.Toggle(p)
		}
	}
	return s
}

// randomWideSets calls f with pairs of sets, from empty to full.
func randomWideSets(f func(a, b grid.WideSet, r *rand.Rand)) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 330 {
		a := where(func(grid.Point) bool { return r.IntN(10) < i%11 })
		b := where(func(grid.Point) bool { return r.IntN(2) == 0 })
		f(a, b, r)
	}
}

func randomPoint(r *rand.Rand) grid.Point { return widest.Point(r.IntN(widest.Area())) }

var stepLists = [][]grid.Point{nil, grid.Sides, grid.HexSides, grid.Around, {{X: 1, Y: 2}, {X: -2, Y: 1}, {X: 30}, {Y: -40}}}

func TestWideSetAlgebra(t *testing.T) {
	randomWideSets(func(a, b grid.WideSet, _ *rand.Rand) {
		if a.Union(b) != where(func(p grid.Point) bool { return a.Has(p) || b.Has(p) }) {
			t.Fatal("the union differs")
		}
		if a.Intersection(b) != where(func(p grid.Point) bool { return a.Has(p) && b.Has(p) }) {
			t.Fatal("the intersection differs")
		}
		if a.Difference(b) != where(func(p grid.Point) bool { return a.Has(p) && !b.Has(p) }) {
			t.Fatal("the difference differs")
		}
		if n := len(slices.Collect(a.All())); a.Len() != n || a.Empty() != (n == 0) {
			t.Fatalf("%d members, but Len is %d and Empty %v", n, a.Len(), a.Empty())
		}
	})
}

func TestWideSetPointsAndLines(t *testing.T) {
	randomWideSets(func(s, _ grid.WideSet, r *rand.Rand) {
		at := randomPoint(r)
		with, without := s, s
		with.Add(at)
		without.Remove(at)
		if with != where(func(p grid.Point) bool { return s.Has(p) || p == at }) {
			t.Fatalf("adding %v goes wrong", at)
		}
		if without != where(func(p grid.Point) bool { return s.Has(p) && p != at }) {
			t.Fatalf("removing %v goes wrong", at)
		}
		if s.Row(at.Y).Has(at.X) != s.Has(at) || s.Column(at.X).Has(at.Y) != s.Has(at) {
			t.Fatalf("the lines through %v differ", at)
		}
		if size := (grid.Size{W: at.X + 1, H: at.Y}); size.WideSet() != where(size.Contains) {
			t.Fatalf("the board of %v differs", size)
		}
	})
}

func TestWideShiftAgreesWithWalking(t *testing.T) {
	randomWideSets(func(s, _ grid.WideSet, r *rand.Rand) {
		far := grid.Pt(r.IntN(81)-40, r.IntN(81)-40)
		for _, step := range append([]grid.Point{{}, far, {X: math.MinInt}, {X: math.MaxInt}, {Y: 32}}, grid.Around...) {
			want := where(func(p grid.Point) bool { return widest.Contains(p.Sub(step)) && s.Has(p.Sub(step)) })
			if s.Shift(step) != want {
				t.Fatalf("%d points shifted by %v differ", s.Len(), step)
			}
		}
	})
}

func TestWideGrowAgreesWithWalking(t *testing.T) {
	randomWideSets(func(s, _ grid.WideSet, _ *rand.Rand) {
		for _, steps := range stepLists {
			want := s
			for p := range s.All() {
				for q := range widest.Neighbours(p, steps) {
					want.Add(q)
				}
			}
			if s.Grow(steps) != want {
				t.Fatalf("%d points grown by %v differ", s.Len(), steps)
			}
		}
	})
}

func TestWideFloodAgreesWithWalking(t *testing.T) {
	randomWideSets(func(s, _ grid.WideSet, r *rand.Rand) {
		for _, steps := range stepLists {
			start := randomPoint(r)
			var want grid.WideSet
			if s.Has(start) {
				for p := range widest.Flood(start, steps, func(_, to grid.Point) bool { return s.Has(to) }) {
					want.Add(p)
				}
			}
			if got := s.Flood(start, steps); got != want {
				t.Fatalf("from %v by %v: %d points, want %d", start, steps, got.Len(), want.Len())
			}
		}
	})
}

// BenchmarkWideSet works on a board of 19×19 that is two fifths full.
func BenchmarkWideSet(b *testing.B) {
	r := rand.New(rand.NewPCG(1, 2))
	size := grid.Size{W: 19, H: 19}
	stones := where(func(p grid.Point) bool { return size.Contains(p) && r.IntN(5) < 2 })
	vacant := size.WideSet().Difference(stones)
	starts := slices.Collect(stones.All())
	b.Run("Union", func(b *testing.B) {
		for b.Loop() {
			stones.Union(vacant)
		}
	})
	b.Run("Shift", func(b *testing.B) {
		for b.Loop() {
			stones.Shift(grid.Pt(1, -1))
		}
	})
	b.Run("Liberties", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			stones.Flood(starts[i%len(starts)], grid.Sides).Grow(grid.Sides).Intersection(vacant).Len()
		}
	})
}
