package turn

// viewSeed is the seed of every view. Since it is fixed, positions that a seat
// cannot tell apart are redealt into the very same one.
const viewSeed = 0

// Seen returns a copy of pos with nothing in it that viewer cannot see. Hidden
// things are still there, but made up: they say nothing of the true ones. Once
// the game is over, all may be seen.
//
// The viewer is a seat, or [Watcher] if [CanWatch] allows it.
func Seen[P Position[P, M], M Move](pos P, viewer Player) P {
	seen := pos.Clone()
	if dealer, ok := any(seen).(Redealer); ok && !pos.Outcome().Over() {
		redeal(dealer, viewer, viewSeed)
	}
	return seen
}

func redeal(dealer Redealer, viewer Player, seed uint64) {
	if viewer == Watcher {
		if _, ok := dealer.(Watchable); !ok {
			viewer = 0 // in a game without secrets, any seat's view is everyone's
		}
	}
	dealer.Redeal(viewer, seed)
}

// Hides reports whether positions of type P hold anything that a player cannot
// see, be it secrets or only the dice to come.
func Hides[P Position[P, M], M Move]() bool {
	var pos P
	_, ok := any(pos).(Redealer)
	return ok
}

// HasSecrets reports whether, in a game for so many seats, one seat may know what
// another does not.
func HasSecrets[P Position[P, M], M Move](seats int) bool {
	var pos P
	_, chanceOnly := any(pos).(ChanceOnly)
	return Hides[P]() && !chanceOnly && seats > 1
}

// CanWatch reports whether there is a view for a [Watcher] before the game is over.
func CanWatch[P Position[P, M], M Move](seats int) bool {
	var pos P
	_, watchable := any(pos).(Watchable)
	return watchable || !HasSecrets[P](seats)
}

// Secret reports whether viewer must not be told that the move made in pos is m,
// as with a sealed bid or a card passed face down. That is so if some other move,
// in a position that viewer cannot tell from pos, would leave viewer seeing the
// same. It tries a few dozen deals to find one, unless the game is a [Concealer].
//
// No move is secret from its own player, or once it has ended the game.
func Secret[P Position[P, M], M Move](pos P, m M, viewer Player) bool {
	const (
		deals    = 48
		maxTries = 5000 // after which no further deal is begun
	)
	if mover(pos, m) == viewer || !HasSecrets[P](2) {
		return false
	}
	if game, ok := any(pos).(Concealer[M]); ok {
		return game.Conceals(m, viewer)
	}
	var deal, next, view Scratch[P, M]
	next.Load(pos)
	next.Pos.Play(m)
	if next.Pos.Outcome().Over() {
		return false
	}
	seen := view.Key(next.Pos, viewer)

	// The true position goes first. Its dice fall as they did for m, which those of
	// a few dozen deals might never do.
	deal.Load(pos)
	for seed, tries := uint64(1), 0; seed <= deals && tries < maxTries; seed++ {
		for _, other := range deal.Moves() {
			if other == m || mover(deal.Pos, other) != mover(pos, m) {
				continue
			}
			tries++
			next.Load(deal.Pos)
			next.Pos.Play(other)
			if view.Key(next.Pos, viewer) == seen {
				return true
			}
		}
		deal.Redeal(viewer, seed)
	}
	return false
}

// mover returns whose move m is in pos.
func mover[P Position[P, M], M Move](pos P, m M) Player {
	if rt, ok := any(pos).(RealTime[M]); ok {
		return rt.Mover(m)
	}
	return pos.ToMove()
}
