package grid_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridgame/gridgame/grid"
)

func TestNamesParseBack(t *testing.T) {
	for p, want := range map[grid.Point]string{{}: "a1", {X: 25, Y: 8}: "z9", {X: 26}: "aa1", {X: 701}: "zz1", {X: 999, Y: 999}: "all1000"} {
		if got, err := grid.ParsePoint(want); p.String() != want || got != p || err != nil {
			t.Errorf("%#v is %v; %s is %#v, error %v", p, p, want, got, err)
		}
	}
	for _, name := range []string{"", "a", "1", "a0", "a-1", "a+1", "a1b", "ä1", "aaaaaaaaaaaaaaaa1", "a99999999999999999999"} {
		if p, err := grid.ParsePoint(name); err == nil {
			t.Errorf("%q parsed as %v", name, p)
		}
	}
}

func TestParseSize(t *testing.T) {
	for _, text := range []string{"30x16", "30X16", "30 × 16"} {
		if got, err := grid.ParseSize(text); got != (grid.Size{W: 30, H: 16}) || err != nil {
			t.Errorf("%q: %v, error %v", text, got, err)
		}
	}
	for _, text := range []string{"30", "x", "-1x2", "3x4x5"} {
		if got, err := grid.ParseSize(text); err == nil {
			t.Errorf("%q parsed as %v", text, got)
		}
	}
}

func TestFloodYieldsEachPointOnceNearestFirst(t *testing.T) {
	size := grid.Size{W: 70, H: 9}
	start := grid.Pt(3, 4)
	seen := map[grid.Point]bool{}
	last := 0
	for p := range size.Flood(start, grid.Sides, func(_, to grid.Point) bool { return to.X != 66 }) {
		d := p.Sub(start)
		if distance := max(d.X, -d.X) + max(d.Y, -d.Y); seen[p] || distance < last {
			t.Fatalf("%v comes twice, or too late", p)
		} else {
			seen[p] = true
			last = distance
		}
	}
	if len(seen) != 66*9 {
		t.Errorf("reached %d points, want %d", len(seen), 66*9)
	}
}

func TestMisusePanics(t *testing.T) {
	g := grid.New[int](grid.Size{W: 3, H: 3})
	for name, misuse := range map[string]func(){
		"At past the end of a row": func() { g.At(grid.Pt(3, 0)) },
		"Set before its start":     func() { g.Set(grid.Pt(-1, 1), 0) },
		"Square":                   func() { grid.Square(grid.Pt(8, 0)) },
		"Cell.Set":                 func() { grid.Cell(64).Set() },
		"Bit":                      func() { grid.Bit(-1) },
		"Size.WideSet":             func() { grid.Size{W: grid.MaxWide + 1, H: 1}.WideSet() },
		"Nth":                      func() { grid.Set(5).Nth(2) },
		"Pick":                     func() { grid.Set(0).Pick(1) },
		"Flanked":                  func() { grid.Set(0).Flanked(0, 64) },
		"WideSet":                  func() { new(grid.WideSet).Toggle(grid.Pt(grid.MaxWide, 0)) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			misuse()
		})
	}
}

var eight = grid.Size{W: 8, H: 8}

func randomSets(f func(a, b grid.Set, r *rand.Rand)) {
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 3000 {
		taken := grid.Set(r.Uint64() | r.Uint64())
		owner := grid.Set(r.Uint64())
		if i%2 == 0 {
			owner &= grid.Set(r.Uint64() & r.Uint64())
		}
		f(taken&owner, taken&^owner, r)
	}
}

func TestNthAndPick(t *testing.T) {
	randomSets(func(a, b grid.Set, _ *rand.Rand) {
		for _, s := range []grid.Set{a, b, ^grid.Set(0)} {
			for n, c := range slices.Collect(s.All()) {
				if seed := ^uint64(0)/uint64(s.Len())*uint64(n) + 1<<32; s.Nth(n) != c || s.Pick(seed) != c {
					t.Fatalf("%#x: member %d is %d, but Nth gives %d and Pick %d", s, n, c, s.Nth(n), s.Pick(seed))
				}
			}
		}
	})
}

func TestFlanksAgreeWithWalking(t *testing.T) {
	randomSets(func(mine, other grid.Set, _ *rand.Rand) {
		var flanks grid.Set
		for c := range (^(mine | other)).All() {
			var flanked grid.Set
			for _, step := range grid.Around {
				var line grid.Set
				for p := range eight.Ray(c.Point(), step) {
					if mine.Has(grid.Square(p)) {
						flanked |= line
					}
					line |= grid.SetOf(p)
					if !other.Has(grid.Square(p)) {
						break
					}
				}
			}
			if got := mine.Flanked(other, c); got != flanked {
				t.Fatalf("%#x against %#x at %v: flanked %#x, want %#x", mine, other, c.Point(), got, flanked)
			}
			if flanked != 0 {
				flanks |= c.Set()
			}
		}
		if got := mine.Flanks(other); got != flanks {
			t.Fatalf("%#x against %#x: flanks %#x, want %#x", mine, other, got, flanks)
		}
	})
}

func TestShiftGrowAndRelation(t *testing.T) {
	around := make([]grid.Set, 64)
	for p := range eight.Points() {
		around[grid.Square(p)] = grid.SetOf(slices.Collect(eight.Neighbours(p, grid.Around))...)
	}
	touching := grid.NewRelation(around)
	randomSets(func(s, _ grid.Set, r *rand.Rand) {
		step := grid.Pt(r.IntN(19)-9, r.IntN(19)-9)
		shifted := grid.Set(0)
		for c := range s.All() {
			if p := c.Point().Add(step); eight.Contains(p) {
				shifted |= grid.SetOf(p)
			}
		}
		if s.Shift(step) != shifted || s.Grow() != s|touching.Of(s) {
			t.Fatalf("%#x: shifted by %v to %#x, grown to %#x", s, step, s.Shift(step), s.Grow())
		}
	})
}

func TestBothKindsOfSetAgreeOnRuns(t *testing.T) {
	randomSets(func(_, s grid.Set, r *rand.Rand) {
		corner := grid.Pt(r.IntN(2)*(grid.MaxWide-8), r.IntN(2)*(grid.MaxWide-8))
		n := 2 + r.IntN(6)
		var wide grid.WideSet
		for c := range s.All() {
			wide.Toggle(corner.Add(c.Point()))
		}
		for p := range eight.Points() {
			if got := wide.InRun(corner.Add(p), n); got != s.Runs(n).Has(grid.Square(p)) {
				t.Fatalf("%#x at %v: a run of %d is %v in the wide set", s, p, n, got)
			}
		}
	})
}

func BenchmarkFlood(b *testing.B) {
	for _, side := range []int{30, 1000, 3000} {
		size := grid.Size{W: side, H: side}
		b.Run(size.String(), func(b *testing.B) {
			cells := 0
			for b.Loop() {
				for range size.Flood(grid.Pt(side/3, side/2), grid.Around, func(_, _ grid.Point) bool { return true }) {
					cells++
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(cells), "ns/cell")
		})
	}
}
