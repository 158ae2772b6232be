package bot

import (
	"math"
	"slices"
	"testing"

	"github.com/gridgame/gridgame/grid"
)

func TestAdviceHoldsAgainstBruteForce(t *testing.T) {
	var proofs, counts, guesses int
	for _, pos := range smallGames(t, 12) {
		advice, err := Advise(t.Context(), pos)
		if err != nil || pos.CheckMove(advice.Move) != nil {
			t.Fatalf("%+v, %v", advice, err)
		}
		proves := func(numbers []grid.Point) bool {
			return risk(bruteForce(pos, numbers, advice.Counting), advice.Move.At) == 0
		}
		layouts := allLayouts(pos)
		least := 1.0
		covered, _ := cellsOf(pos)
		for cell := range covered.All() {
			least = min(least, risk(layouts, cell.Point()))
		}
		ok := math.Abs(advice.Risk-least) < 1e-9 && math.Abs(risk(layouts, advice.Move.At)-least) < 1e-9
		switch {
		case least > 0:
			guesses++
		case advice.Counting:
			counts++
			ok = ok && proves(advice.Numbers)
		default:
			proofs++
			ok = ok && proves(advice.Numbers)
			for i := range advice.Numbers {
				ok = ok && !proves(slices.Concat(advice.Numbers[:i], advice.Numbers[i+1:]))
			}
		}
		if !ok {
			t.Fatalf("%s, seeing %v: %+v, where the least risk is %v", pos.Board().ID(false), rows(pos), advice, least)
		}
	}
	if min(proofs, counts, guesses) == 0 {
		t.Errorf("met %d proofs, %d by counting and %d guesses", proofs, counts, guesses)
	}
}
