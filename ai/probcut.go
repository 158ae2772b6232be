package ai

import "math"

// probCut is Buro's Multi-ProbCut. A search to half the depth predicts the full one, so if it
// lands far outside the null window, the full one is skipped. Next to the horizon the
// evaluator is that prediction, which makes it futility pruning.
func (t *thread[P, M]) probCut(ply, depth, alpha, beta int, mine bool) (score int, cut bool) {
	if abs(alpha) >= decisive {
		return 0, false
	}
	static := t.evaluate(&t.frames[ply])
	// The same side is to move at both horizons, since an evaluator may favour the mover.
	shallow := depth/4*2 + depth%2
	if depth <= 2 {
		shallow = 0
	}
	// Scores drift like a random walk, by the root of the plies between.
	margin := int(float64(t.ProbCut) * math.Sqrt(float64(depth-shallow)))
	predict := func(target int) int {
		if shallow == 0 {
			return static
		}
		return t.search(ply, shallow, target-1, target, mine)
	}
	switch {
	case static >= beta && predict(beta+margin) >= beta+margin:
		score = beta
	case static <= alpha && predict(alpha-margin+1) <= alpha-margin:
		score = alpha
	default:
		return 0, false
	}
	t.evaluations++
	return score, true
}
