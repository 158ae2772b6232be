package turntest

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
)

// A trial is one game under test. Its checks panic with a fault, which run turns
// into an error, as it does any panic of the game's own.
type trial[P turn.Position[P, M], M turn.Move] struct {
	game          turn.Game[P, M]
	invariants    []Invariant[P, M]
	setup         turn.Setup
	seed          uint64
	nothingHidden bool
	notes         *notes
	secrets       func(pos P, viewers []turn.Player) // a further check, or nil
}

type fault struct{ error }

func require(ok bool, format string, args ...any) {
	if !ok {
		panic(fault{fmt.Errorf(format, args...)})
	}
}

func must[T any](value T, err error) T {
	require(err == nil, "%w", err)
	return value
}

var everyField = cmp.Options{cmp.Exporter(func(reflect.Type) bool { return true }), cmpopts.EquateEmpty()}

func equal[T any](a, b T) bool {
	return reflect.DeepEqual(a, b) || cmp.Equal(a, b, everyField) // the first is much the quicker
}

func requireEqual[T any](want, got T, complaint string) {
	if !equal(want, got) {
		require(false, "%s (-want +got):\n%s", complaint, cmp.Diff(want, got, everyField))
	}
}

// culprit returns where the panic that is being recovered began.
func culprit() string {
	calls := make([]uintptr, 32)
	frames := runtime.CallersFrames(calls[:runtime.Callers(3, calls)])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if !strings.HasPrefix(frame.Function, "runtime.") {
			return fmt.Sprintf(", at %s:%d", frame.File, frame.Line)
		}
	}
	return ""
}

// sample returns a few of the moves, different ones at each ply.
func sample[M turn.Move](moves []M, ply int) (some []M) {
	stride := len(moves)/8 + 1
	for i := ply % stride; i < len(moves); i += stride {
		some = append(some, moves[i])
	}
	return some
}

// run plays the moves that pick gives, and returns those up to the first fault.
func (r trial[P, M]) run(pick func(ply int, legal []M) (M, bool)) (played []M, err error) {
	defer func() {
		switch p := recover().(type) {
		case nil:
		case fault:
			err = p.error
		default:
			err = fmt.Errorf("panic: %v%s", p, culprit())
		}
	}()
	match := must(r.game.NewMatch(r.setup, r.seed))
	twin := must(r.game.Start(r.setup, r.seed)) // played beside the match, and never cloned from it
	otherSeed := must(r.game.Start(r.setup, r.seed+1))
	_, redeals := any(twin).(turn.Redealer)
	if redeals && !r.nothingHidden && !equal(twin, otherSeed) {
		viewer := max(twin.ToMove(), 0)
		require(!equal(redealt(twin, viewer, 1), redealt(twin, viewer, 2)), "the game depends on its seed, but Redeal ignores its own")
	}
	seedless := !redeals && !r.nothingHidden
	var positions []P
	var earlier []M
	for {
		pos := match.Position()
		ply := len(played)
		requireEqual(twin, pos, "equal seeds gave different games")
		if seedless {
			requireEqual(pos, otherSeed, "the game depends on its seed, so it must be a turn.Redealer")
		}
		before := pos.Clone()
		requireEqual(pos, before, "a clone differs from its original")
		positions = append(positions, before)

		legal := checkMoves(match, earlier)
		requireEqual(twin, pos, "listing, parsing or refusing a move changed the position")
		if len(legal) > 0 {
			after(pos, legal[ply%len(legal)])
			requireEqual(twin, pos, "playing on a clone changed the original")
		}
		checkOptional(pos, legal, positions, uint64(ply)+r.seed)
		checkGoals(pos, positions[0], len(match.Seats()), r.notes)
		if redeals && len(legal) > 0 {
			r.checkViews(pos, legal, match.Seats(), ply)
		}
		if len(legal) == 0 {
			break
		}
		earlier = append(earlier, sample(legal, ply)...)
		m, ok := pick(ply, legal)
		if !ok {
			break
		}
		played = append(played, m)
		err := match.Play(m)
		require(err == nil, "the listed move %v was refused: %w", m, err)
		requireEqual(twin, before, "playing on the original changed a clone")
		m = match.At(ply).Move
		twin.Play(m)
		if seedless {
			otherSeed.Play(m)
		}
		for _, invariant := range r.invariants {
			err := invariant(before, m, match.Position())
			require(err == nil, "after %v: %w", m, err)
		}
	}
	r.notes.outcomes[match.Outcome().String()]++
	checkHistory(match, positions)
	return played, nil
}

// checkMoves tests the list of moves and returns it. Moves that were legal earlier
// serve as the ones to refuse.
func checkMoves[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], earlier []M) []M {
	pos := match.Position()
	ply := match.Ply()
	legal := pos.AppendMoves(nil)
	outcome := pos.Outcome()
	require(outcome.Over() == (len(legal) == 0), "the outcome is %v, but there are %d moves", outcome, len(legal))
	var zero M
	require(slices.Equal(pos.AppendMoves([]M{zero}), append([]M{zero}, legal...)), "AppendMoves must keep dst and list the moves in the same order each time")

	seated := func(p turn.Player) bool { return p >= 0 && int(p) < len(match.Seats()) }
	_, realTime := any(pos).(turn.RealTime[M])
	for _, winner := range outcome.Winners() {
		require(seated(winner), "the winner, player %d, has no seat", winner)
	}
	if !outcome.Over() {
		require(realTime && pos.ToMove() == turn.Anyone || !realTime && seated(pos.ToMove()), "player %d cannot be to move", pos.ToMove())
	}

	names := make(map[string]bool, len(legal))
	for _, m := range legal {
		name := strings.ToLower(m.String())
		if name == "" || strings.ContainsFunc(name, unicode.IsSpace) || names[name] {
			require(false, "the notation %q is not a single word of its own", m)
		}
		names[name] = true
	}
	for _, m := range sample(legal, ply) {
		parsed, err := turn.Parse(pos, strings.ToUpper(m.String()))
		require(err == nil && parsed == m, "%v does not parse back: got %v, error %v", m, parsed, err)
	}
	for _, m := range append(sample(earlier, ply), earlier[max(0, len(earlier)-8):]...) {
		if !slices.Contains(legal, m) {
			require(match.Play(m) != nil, "the unlisted move %v was accepted", m)
		}
	}
	require(!outcome.Over() || errors.Is(match.Play(zero), turn.ErrOver), "a move was accepted after the end")
	return legal
}

// checkHistory adds a branch to a played match, and walks it and a loaded copy.
func checkHistory[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], positions []P) {
	last := match.Ply()
	if fork := last / 2; fork < last {
		original := match.At(fork).Move
		match.Seek(fork)
		moves := match.Position().AppendMoves(nil)
		require(match.Play(moves[len(moves)-1]) == nil && match.Undo(), "cannot branch after an undo")
		require(match.Play(original) == nil && match.Len() == last, "the old line was lost after an undo")
	}
	loaded, _, err := persist.Unmarshal(match.Game(), must(persist.Marshal(match, persist.Meta{})))
	require(err == nil, "a save does not load: %w", err)
	requireEqual(match.Tree(), loaded.Tree(), "saving and loading changed the moves")
	for _, m := range []*turn.Match[P, M]{match, loaded} {
		for ply := last; ply >= 0; ply -= 1 + ply/8 {
			require(m.Seek(ply), "cannot go to ply %d", ply)
			requireEqual(positions[ply], m.Position(), "undo or loading gave a different position")
		}
		for m.Redo() {
			requireEqual(positions[m.Ply()], m.Position(), "redo gave a different position")
		}
	}
}
