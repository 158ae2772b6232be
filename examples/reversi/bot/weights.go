package bot

// A weight is the worth of something on a board with 16, 40 and 64 discs.
type weight struct{ early, middle, late int16 }

// A tally is a sum of weights.
type tally struct{ early, middle, late int }

func (t *tally) add(n int, w weight) {
	t.early += n * int(w.early)
	t.middle += n * int(w.middle)
	t.late += n * int(w.late)
}

// at blends the two stages between which a board with so many empty squares lies.
func (t *tally) at(empty int) int {
	const span = 24
	if empty > span {
		return t.early + (t.middle-t.early)*max(0, 2*span-empty)/span
	}
	return t.middle + (t.late-t.middle)*(span-empty)/span
}
