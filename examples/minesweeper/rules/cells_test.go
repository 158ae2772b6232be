package rules

import (
	"slices"
	"testing"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
)

func TestEveryVersionOfCellsMatchesAPlainGrid(t *testing.T) {
	size := grid.Size{W: 131, H: 127} // over two blocks, and ending inside a page
	dice := piece.NewDice(1)
	versions := []Cells{allCovered(size)}
	plain := []grid.Grid[Cell]{{Size: size, Values: slices.Repeat([]Cell{Covered}, size.Area())}}
	for range 20 {
		parent := dice.Roll(len(versions))
		next := versions[parent].edit()
		want := plain[parent].Clone()
		for i := range dice.Choose(1+dice.Roll(200), size.Area()) {
			want.Values[i] = Cell(dice.Roll(int(Flagged) + 1))
			next.set(i, want.Values[i])
		}
		versions = append(versions, next.Cells)
		plain = append(plain, want)
	}
	for v, cells := range versions {
		other := dice.Roll(len(versions))
		var differ []grid.Point
		for at := range size.Points() {
			if cells.At(at) != plain[v].At(at) {
				t.Fatalf("version %d shows %d at %v, want %d", v, cells.At(at), at, plain[v].At(at))
			}
			if plain[v].At(at) != plain[other].At(at) {
				differ = append(differ, at)
			}
		}
		if got := slices.Collect(cells.Diff(versions[other])); !slices.Equal(got, differ) {
			t.Errorf("versions %d and %d differ at %v, want %v", v, other, got, differ)
		}
	}
}
