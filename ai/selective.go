package ai

import (
	"math"
	"math/bits"
)

// reduction is late-move reductions: by how many plies less deep to search a move that comes
// after some others. As usual it grows with the logarithms of both, and faster if the game has
// ordered the moves.
func (t *thread[P, M]) reduction(depth, tried int) int {
	divisor := 10
	if t.Candidates != nil {
		divisor = 6
	}
	return 1 + bits.Len(uint(depth))*bits.Len(uint(tried))/divisor
}

// tooLate is late-move pruning: near the horizon, only the first few Candidates are tried,
// unless all of those are hopeless. That takes a Lead to tell.
func (t *thread[P, M]) tooLate(depth, tried, best int) bool {
	const perPly, hopeless = 3, -20 // moves, and leads
	return tried > perPly*depth+2 && t.Selective && t.Candidates != nil && t.Lead > 0 && best > hopeless*t.Lead
}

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
