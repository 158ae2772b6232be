// Package turntest property-tests a game's rules in one call.
//
// [Check] plays random games and verifies the contract of package turn at every
// move. A failure is shrunk to a setup, a seed and a short list of moves, printed
// as flags for the game's program.
//
// Runs are seeded, so they repeat. The flags -rapid.seed=N and -rapid.checks=N
// give other games and more of them.
package turntest

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"pgregory.net/rapid"

	"github.com/gridgame/gridgame/turn"
)

// An Invariant is a property of a game's own, to hold for every move played. It
// must leave the positions as they were.
type Invariant[P turn.Position[P, M], M turn.Move] = func(before P, m M, after P) error

// Options adjust [CheckWith].
type Options struct {
	// Setups are those to play. The default is every mix of the settings' choices.
	Setups []turn.Setup
	// MaxMoves is where a game is broken off. If it is not set, that is after 300
	// moves, and some game of turns must end before then.
	MaxMoves int
	// NothingHidden says that the seed decides only what all players see at the
	// start, so that the game needs no Redeal.
	NothingHidden bool
}

// Check plays random games, and fails t unless
//
//   - there are moves exactly while the game is not over;
//   - moves have distinct one-word notations that parse back;
//   - unlisted moves are refused and change nothing;
//   - only Play changes a position, and clones are independent;
//   - equal seeds give equal games, and a game that uses its seed redeals;
//   - undo, redo, branches, saving and loading give equal positions;
//   - every optional interface agrees with the five methods;
//   - the invariants hold.
//
// Positions are compared field by field, unexported ones included.
func Check[P turn.Position[P, M], M turn.Move](t rapid.TB, game turn.Game[P, M], invariants ...Invariant[P, M]) {
	t.Helper()
	CheckWith(t, game, Options{}, invariants...)
}

// CheckWith is [Check] with options.
func CheckWith[P turn.Position[P, M], M turn.Move](t rapid.TB, game turn.Game[P, M], opts Options, invariants ...Invariant[P, M]) {
	t.Helper()
	seedRapid()
	if opts.Setups == nil {
		opts.Setups = everyChoice(game.Settings)
	}
	maxMoves := cmp.Or(opts.MaxMoves, 300)
	outcomes, realTime := map[string]int{}, false
	rapid.Check(t, func(t *rapid.T) {
		r := trial[P, M]{game: game, invariants: invariants, nothingHidden: opts.NothingHidden, ended: func(pos P) {
			outcomes[pos.Outcome().String()]++
			_, realTime = any(pos).(turn.RealTime[M])
		}}
		r.setup = rapid.SampledFrom(opts.Setups).Draw(t, "setup")
		r.seed = uint64(rapid.Uint32().Draw(t, "seed"))
		source := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "moves"), r.seed))
		moves, err := r.run(func(ply int, legal []M) (m M, ok bool) {
			return legal[source.IntN(len(legal))], ply < maxMoves
		})
		if err != nil {
			moves, err = r.shrink(moves, err)
			t.Fatalf("%v\nto see it: %s", err, r.flags(moves))
		}
	})
	t.Logf("outcomes: %v", outcomes)
	if len(outcomes) == 1 && outcomes[turn.Playing.String()] > 0 && opts.MaxMoves == 0 && !realTime && !t.Failed() {
		t.Errorf("no game ended within %d moves; if that is right, set Options.MaxMoves", maxMoves)
	}
}

var seedRapid = sync.OnceFunc(func() {
	given := map[string]bool{}
	flag.Visit(func(f *flag.Flag) { given[f.Name] = true })
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.nofailfile": "true", "rapid.shrinktime": "2s"} {
		if !given[name] {
			_ = flag.Set(name, value) // rapid takes its settings in no other way
		}
	}
})

func everyChoice(settings []turn.Setting) []turn.Setup {
	setups := []turn.Setup{{}}
	for _, setting := range settings {
		if setting.Choices == nil {
			continue
		}
		var mixed []turn.Setup
		for _, setup := range setups {
			for _, choice := range setting.Choices {
				setup[setting.Name] = choice
				mixed = append(mixed, maps.Clone(setup))
			}
		}
		setups = mixed
	}
	return setups
}

// shrink drops moves, singly and in pairs, for as long as the game still fails.
func (r trial[P, M]) shrink(moves []M, err error) ([]M, error) {
	for _, width := range []int{32, 8, 2, 1, 2} {
		for i := len(moves) - width; i >= 0; i = min(i-max(1, width/2), len(moves)-width) {
			rest := slices.Delete(slices.Clone(moves), i, i+width)
			played, failure := r.run(func(ply int, legal []M) (m M, ok bool) {
				if ply >= len(rest) {
					return m, false
				}
				return rest[ply], slices.Contains(legal, rest[ply])
			})
			if failure != nil {
				moves, err = played, failure
			}
		}
	}
	return moves, err
}

func (r trial[P, M]) flags(moves []M) string {
	var flags strings.Builder
	for _, name := range slices.Sorted(maps.Keys(r.setup)) {
		fmt.Fprintf(&flags, "-%s %q ", name, r.setup[name])
	}
	return fmt.Sprintf("%s-seed %d -moves %q", &flags, r.seed, strings.Join(turn.Notation(moves), " "))
}
