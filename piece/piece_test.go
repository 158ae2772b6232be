package piece_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
)

// Saves hold only a seed, so these numbers may never change.
func TestChanceIsTheSameForEver(t *testing.T) {
	dice := piece.NewDice(42)
	bag := piece.NewBag(7)
	got := append([]int{dice.Roll(6), dice.Roll(1000), bag.Draw(&dice), bag.Draw(&dice)}, slices.Collect(dice.Choose(3, 480))...)
	if want := []int{3, 221, 5, 2, 112, 138, 381}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestChooseIsEven(t *testing.T) {
	dice := piece.NewDice(1)
	counts := map[[2]int]int{}
	for range 10_000 {
		counts[[2]int(slices.Sorted(dice.Choose(2, 5)))]++
	}
	for pair, n := range counts {
		if len(counts) != 10 || pair[0] == pair[1] || n < 880 || n > 1120 {
			t.Errorf("%v came %d times, among %d pairs", pair, n, len(counts))
		}
	}
}

func TestBagDealsEachKindOnceARound(t *testing.T) {
	dice := piece.NewDice(1)
	for _, kinds := range []int{1, 7, 64} {
		bag := piece.NewBag(kinds)
		for range 20 {
			var drawn grid.Bits
			for range kinds {
				drawn |= grid.Bit(bag.Draw(&dice))
			}
			if drawn.Len() != kinds {
				t.Fatalf("a round of %d held %d kinds", kinds, drawn.Len())
			}
		}
	}
}

func TestHashesTellBoardsApart(t *testing.T) {
	hashes := map[uint64]bool{}
	for a := range grid.Cell(64) {
		for b := range a {
			for owners := range 16 {
				var board piece.Board[int]
				board.Place(owners/4, a)
				board.Place(owners%4, b)
				hashes[board.Hash(0)] = true
				hashes[board.Hash(1)] = true
			}
		}
	}
	if want := 64 * 63 / 2 * 16 * 2; len(hashes) != want {
		t.Errorf("%d hashes for %d boards", len(hashes), want)
	}
}

func TestWideBoardFillsUpInAnyOrder(t *testing.T) {
	size := grid.Size{W: grid.MaxWide, H: 7}
	r := rand.New(rand.NewPCG(1, 2))
	var random, ordered piece.WideBoard[int]
	for range size.Area() {
		p := random.PickVacant(size, r.Uint64())
		random.Place(p.X%2, p)
	}
	for p := range size.Points() {
		ordered.Place(p.X%2, p)
	}
	if random != ordered || random.Hash() == 0 {
		t.Errorf("the boards differ, with hashes %x and %x", random.Hash(), ordered.Hash())
	}
}

func TestWideBoardForgetsWhatIsRemoved(t *testing.T) {
	size := grid.Size{W: grid.MaxWide, H: grid.MaxWide}
	r := rand.New(rand.NewPCG(1, 2))
	var got, want piece.WideBoard[int]
	var taken grid.WideSet
	for p := range size.Points() {
		if r.IntN(2) == 0 {
			taken.Add(p)
		}
		owner := r.IntN(3)
		if owner == 2 {
			continue
		}
		got.Place(owner, p)
		if owner == 0 || !taken.Has(p) {
			want.Place(owner, p)
		}
	}
	got.RemoveAll(1, taken)
	if got != want || got.Occupied().Len() != want.Len() {
		t.Errorf("%d pieces with hash %x, want %d with %x", got.Len(), got.Hash(), want.Len(), want.Hash())
	}
}

func TestHashTellsWordsAndTheirOrderApart(t *testing.T) {
	hashes := map[uint64]bool{}
	for a := range 64 {
		for b := range 64 {
			hashes[piece.Hash(1<<a, 1<<b)] = true
		}
	}
	if len(hashes) != 64*64 {
		t.Errorf("%d hashes for %d pairs", len(hashes), 64*64)
	}
}
