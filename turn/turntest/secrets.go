package turntest

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"pgregory.net/rapid"

	"github.com/gridgame/gridgame/turn"
)

// CheckSecrets is [CheckWith] for a game with secrets. private returns what only
// one seat may see, such as its hand. The test then also fails if Redeal changes
// that for the viewer's own seat, or never changes it for some other.
//
// It cannot find a secret that is hidden only in part or only at times, or a deal
// that contradicts what has been played. Those need an invariant of your own.
func CheckSecrets[P turn.Position[P, M], M turn.Move, S any](t rapid.TB, game turn.Game[P, M], opts Options, private func(pos P, seat turn.Player) S, invariants ...Invariant[P, M]) {
	t.Helper()
	if !turn.HasSecrets[P](len(game.Seats)) {
		t.Fatalf("a game with secrets has several seats and Redeal, and is not ChanceOnly")
		return
	}
	type pair struct{ viewer, owner turn.Player }
	var pairs []pair
	hidden := map[pair]bool{}
	first := map[turn.Player]S{}
	varies := map[turn.Player]bool{}
	source := rand.NewPCG(0, 0)

	secrets := func(pos P, viewers []turn.Player) {
		for _, viewer := range viewers {
			dealt := redealt(pos, viewer, source.Uint64())
			for _, owner := range viewers {
				if owner == turn.Watcher {
					continue
				}
				truth := private(pos, owner)
				seen := private(dealt, owner)
				if owner == viewer {
					requireEqual(truth, seen, fmt.Sprintf("Redeal for %s changed what is their own to see", game.Seats[viewer]))
					continue
				}
				if _, ok := first[owner]; !ok {
					first[owner] = private(pos.Clone(), owner)
				}
				varies[owner] = varies[owner] || !equal(truth, first[owner])
				p := pair{viewer, owner}
				if !slices.Contains(pairs, p) {
					pairs = append(pairs, p)
				}
				hidden[p] = hidden[p] || !equal(truth, seen)
			}
		}
	}
	if !check(t, trial[P, M]{game: game, invariants: invariants, secrets: secrets}, opts) {
		return
	}
	// In any one position a secret may be deduced, so only never hiding it is a fault.
	for _, p := range pairs {
		if varies[p.owner] && !hidden[p] {
			t.Fatalf("Redeal for %s never changes what only %s may see", viewerName(game.Seats, p.viewer), game.Seats[p.owner])
			return
		}
	}
}

func viewerName(seats []string, viewer turn.Player) string {
	if viewer == turn.Watcher {
		return "a watcher"
	}
	return seats[viewer]
}

func redealt[P turn.Position[P, M], M turn.Move](pos P, viewer turn.Player, seed uint64) P {
	pos = pos.Clone()
	any(pos).(turn.Redealer).Redeal(viewer, seed)
	return pos
}

// checkViews holds Redeal to its contract for every viewer.
func (r trial[P, M]) checkViews(pos P, legal []M, seats []string, ply int) {
	var viewers []turn.Player
	for seat := range turn.Player(len(seats)) {
		viewers = append(viewers, seat)
	}
	_, watchable := any(pos).(turn.Watchable)
	if watchable {
		viewers = append(viewers, turn.Watcher)
	}
	_, chanceOnly := any(pos).(turn.ChanceOnly)
	source := rand.NewPCG(r.seed, uint64(ply))
	for _, viewer := range viewers {
		name := viewerName(seats, viewer)
		seed := source.Uint64()
		dealt := redealt(pos, viewer, seed)
		another := redealt(pos, viewer, source.Uint64())
		require(dealt.ToMove() == pos.ToMove() && !dealt.Outcome().Over(), "Redeal for %s changed whose turn it is, or ended the game", name)
		if viewer == max(pos.ToMove(), 0) {
			require(slices.Equal(dealt.AppendMoves(nil), legal), "Redeal for %s, who is to move, changed the legal moves", name)
		}
		requireEqual(dealt, redealt(another, viewer, seed), "Redeal keeps something of the deal before")
		if chanceOnly && viewer > 0 {
			requireEqual(redealt(pos, 0, seed), dealt, "the game is ChanceOnly, but Redeal depends on its viewer")
		}
		if watchable {
			requireEqual(turn.Seen(pos, turn.Watcher), turn.Seen(another, turn.Watcher), "a watcher sees something that "+name+" does not")
		}
		checkConcealer(pos, sample(legal, ply), viewer)
		if firstGame := len(r.notes.outcomes) == 0; firstGame || ply%16 == 1 {
			noteUnseen(r.notes, name, pos, dealt)
		}
	}
	if r.secrets != nil {
		r.secrets(pos, viewers)
	}
}

// checkConcealer requires that a public move can be told from the others.
func checkConcealer[P turn.Position[P, M], M turn.Move](pos P, moves []M, viewer turn.Player) {
	game, ok := any(pos).(turn.Concealer[M])
	if !ok || viewer == pos.ToMove() {
		return
	}
	var view turn.Scratch[P, M]
	seen := map[uint64]M{}
	for _, m := range moves {
		key := view.Key(after(pos, m), viewer)
		if other, alike := seen[key]; alike {
			require(game.Conceals(m, viewer) && game.Conceals(other, viewer), "player %d cannot tell %v from %v, but Conceals makes one public", viewer, m, other)
		}
		seen[key] = m
	}
}
