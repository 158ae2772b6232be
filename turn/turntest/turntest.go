// Package turntest property-tests a game's rules in one call.
//
// [Check] plays random games and verifies the contract of package turn at every
// move. A failure is shrunk to a setup, a seed and a short list of moves, printed
// as flags for the game's program.
//
// [CheckSecrets] also holds Redeal to a statement of what is secret. [Perft],
// [Golden] and [Refuses] pin down particular rules, and [Positions] generates
// positions for properties of your own.
//
// Runs are seeded, so they repeat. The flags -rapid.seed=N and -rapid.checks=N
// give other games and more of them.
package turntest

import (
	"cmp"
	"flag"
	"maps"
	"math/rand/v2"
	"strconv"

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
//   - every optional interface agrees with the five methods, and Redeal with
//     itself for every viewer;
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
	check(t, trial[P, M]{game: game, invariants: invariants}, opts)
}

// check plays the games of a run, and reports whether all were sound.
func check[P turn.Position[P, M], M turn.Move](t rapid.TB, r trial[P, M], opts Options) bool {
	t.Helper()
	opts = opts.complete(r.game.Info)
	r.nothingHidden = opts.NothingHidden
	r.notes = &notes{outcomes: map[string]int{}, leads: map[bool]int{}, unseen: map[string]map[string]bool{}}
	source := rand.New(rand.NewPCG(rapidFlag("seed"), 0))
	for i := range rapidFlag("checks") {
		r.setup = opts.Setups[source.IntN(len(opts.Setups))]
		if i < uint64(len(opts.Setups)) {
			r.setup = opts.Setups[i]
		}
		r.seed = uint64(source.Uint32())
		moves, err := r.run(func(ply int, legal []M) (M, bool) {
			return legal[source.IntN(len(legal))], ply < cmp.Or(opts.MaxMoves, defaultMaxMoves)
		})
		if err != nil {
			t.Fatalf("%s", r.shrink(moves, err))
			return false
		}
	}
	t.Logf("%s", r.notes)
	if r.notes.leads[false] > 0 && r.notes.leads[true] == 0 {
		t.Errorf("Payoff never gives a winner more than a loser: it must be for the seat that it is asked about")
		return false
	}
	_, realTime := any(*new(P)).(turn.RealTime[M])
	if r.notes.noneEnded() && opts.MaxMoves == 0 && !realTime {
		t.Errorf("no game ended within %d moves; if that is right, set Options.MaxMoves", defaultMaxMoves)
		return false
	}
	return true
}

const defaultMaxMoves = 300

func (opts Options) complete(info turn.Info) Options {
	if len(opts.Setups) == 0 {
		opts.Setups = everyChoice(info.Settings)
	}
	return opts
}

// rapidFlag reads one of the flags that package rapid defines, and leaves it as it is.
func rapidFlag(name string) uint64 {
	n, _ := strconv.ParseUint(flag.Lookup("rapid."+name).Value.String(), 10, 64)
	return n
}

// Positions returns a generator of positions that random play reaches, the last of
// a game included, for use with [rapid.Check]. They shrink towards the start.
func Positions[P turn.Position[P, M], M turn.Move](game turn.Game[P, M], opts Options) *rapid.Generator[P] {
	opts = opts.complete(game.Info)
	return rapid.Custom(func(t *rapid.T) P {
		setup := rapid.SampledFrom(opts.Setups).Draw(t, "setup")
		match, err := game.NewMatch(setup, uint64(rapid.Uint32().Draw(t, "seed")))
		if err != nil {
			t.Fatal(err)
		}
		source := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "moves"), 0))
		for match.Ply() < cmp.Or(opts.MaxMoves, defaultMaxMoves) && !match.Outcome().Over() {
			legal := match.Position().AppendMoves(nil)
			if err := match.Play(legal[source.IntN(len(legal))]); err != nil {
				t.Fatal(err)
			}
		}
		return match.PositionAt(rapid.IntRange(0, match.Ply()).Draw(t, "ply"))
	})
}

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
