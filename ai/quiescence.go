package ai

// forcedPatience is how many leaves in a row are examined in vain for a forced
// reply before the search stops looking, until it meets one higher up. A game that
// has none then loses no time listing moves at the leaves.
const forcedPatience = 1000

// quiesce scores a position at or past the horizon, where depth is zero or less.
// It follows forced replies and noisy moves until the position is quiet.
func (t *thread[P, M]) quiesce(ply, depth, alpha, beta int, mine bool) int {
	f := &t.frames[ply]
	looks := t.Noisy != nil || t.patience > 0 && !t.hidden
	if -depth >= t.Quiescence || ply == maxPly || !looks {
		t.evaluations++
		return t.evaluate(f)
	}
	t.patience--
	t.list(ply)
	legal := len(f.moves)
	if legal > 1 {
		f.moves = f.moves[:0]
		if t.Noisy != nil {
			f.moves = t.Noisy(f.Pos, f.moves)
		}
	}

	best := -infinity
	if len(f.moves) < legal { // the mover may stand pat
		t.evaluations++
		best = t.evaluate(f)
	}
	for i := 0; i < len(f.moves) && best < beta && !t.budget.stopped; i++ {
		best = max(best, t.try(ply, f.moves[i], depth-1, 0, max(alpha, best), beta, mine))
	}
	return best
}
