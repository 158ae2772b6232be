package turntest

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gridgame/gridgame/turn"
)

// shrink makes a failing game as short as it can, and describes it. It tries the
// seed 0, and drops runs of moves for as long as the game still fails.
func (r trial[P, M]) shrink(moves []M, err error) string {
	simpler := r
	simpler.seed = 0
	if played, failure := simpler.replay(moves); failure != nil {
		r = simpler
		moves = played
		err = failure
	}
	for _, width := range []int{32, 8, 2, 1, 2} {
		for i := len(moves) - width; i >= 0; i = min(i-max(1, width/2), len(moves)-width) {
			rest := slices.Delete(slices.Clone(moves), i, i+width)
			if played, failure := r.replay(rest); failure != nil {
				moves = played
				err = failure
			}
		}
	}
	return fmt.Sprintf("%v\nto see it: %s", err, r.flags(moves))
}

// replay runs the trial with the given moves, as far as they are legal.
func (r trial[P, M]) replay(moves []M) ([]M, error) {
	return r.run(func(ply int, legal []M) (m M, ok bool) {
		if ply >= len(moves) {
			return m, false
		}
		return moves[ply], slices.Contains(legal, moves[ply])
	})
}

func (r trial[P, M]) flags(moves []M) string {
	var flags strings.Builder
	for _, name := range slices.Sorted(maps.Keys(r.setup)) {
		fmt.Fprintf(&flags, "-%s %q ", name, r.setup[name])
	}
	return fmt.Sprintf("%s-seed %d -moves %q", &flags, r.seed, strings.Join(turn.Notation(moves), " "))
}
