package ai

import (
	"math"

	"github.com/gridgame/gridgame/turn"
)

// An interval is the least and the greatest of some values. The zero value has none.
type interval struct {
	low, high float32
	set       bool
}

func (r *interval) include(x float32) {
	if !r.set {
		*r = interval{x, x, true}
	}
	r.low, r.high = min(r.low, x), max(r.high, x)
}

// width is never zero, so that a search explores while all its results are equal.
func (r interval) width() float32 {
	if r.high == r.low {
		return 1
	}
	return r.high - r.low
}

// rewards turns the end of a simulation into a number for each player. Payoffs and
// scores have no known bounds, so exploration is scaled by the rewards seen so far
// (min-max normalisation).
type rewards[P turn.Position[P, M], M turn.Move] struct {
	goal    goal
	seen    interval
	bounded bool // seen holds every reward that there can be

	// For a solo score, which is counted from that at the root to keep it precise.
	rootScore   int
	scores      interval
	firstResult int

	// For an evaluator, whose units are unknown too.
	evaluations  int
	meanAbsolute float32
}

func newRewards[P turn.Position[P, M], M turn.Move](root P, g goal, evaluates bool) rewards[P, M] {
	r := rewards[P, M]{goal: g}
	if g.aim == forScore {
		r.rootScore = any(root).(turn.Scorer).Score(0)
	}
	if g.aim == forWin && !evaluates {
		r.seen = interval{0, 1, true}
		r.bounded = true
	}
	return r
}

// note widens the interval of rewards to hold those of a path.
func (r *rewards[P, M]) note(path []visit) {
	if r.bounded {
		return
	}
	for _, v := range path {
		r.seen.include(v.reward)
	}
}

// fromOutcome gives 1 for a win, a half for a draw or an unfinished game, and 0 for a loss.
func fromOutcome(path []visit, outcome turn.Outcome) {
	for i := range path {
		path[i].reward = float32(1+outcome.For(path[i].mover)) / 2
	}
}

// fromEnd rewards the path for the position in which its playout stopped.
func (r *rewards[P, M]) fromEnd(path []visit, pos P, outcome turn.Outcome) {
	switch r.goal.aim {
	case forWin:
		fromOutcome(path, outcome)
	case forScore:
		r.fromScore(path, any(pos).(turn.Scorer).Score(0), outcome.For(0))
	case forPayoff:
		payer := any(pos).(turn.Payer)
		for i := range path {
			path[i].reward = (r.seen.low + r.seen.high) / 2
			if outcome.Over() {
				path[i].reward = float32(payer.Payoff(path[i].mover))
			}
		}
	}
}

// fromScore rewards a solo game. A better outcome counts for more than any score
// has so far, and while all outcomes are alike the reward is the score alone.
func (r *rewards[P, M]) fromScore(path []visit, score, result int) {
	if !r.scores.set {
		r.firstResult = result
	}
	gain := float32(score - r.rootScore)
	r.scores.include(gain)
	bonus := 4 * r.scores.width() * float32(result-r.firstResult)
	for i := range path {
		path[i].reward = gain + bonus
	}
}

// fromEvaluation rewards the path for an unfinished position that has the given
// value for the player to move, and the opposite for that player's rivals.
func (r *rewards[P, M]) fromEvaluation(path []visit, pos P, value int) {
	if r.goal.aim == forScore {
		r.fromScore(path, value, r.goal.usual)
		return
	}
	lead := float32(value)
	even := float32(0)
	if r.goal.aim == forWin {
		lead = r.squash(lead) / 2
		even = 0.5
	}
	for i := range path {
		path[i].reward = even - lead
		if turn.Partners(pos, path[i].mover, pos.ToMove()) {
			path[i].reward = even + lead
		}
	}
}

// squash brings an evaluation between -1 and 1, and one of the usual size to a half.
func (r *rewards[P, M]) squash(value float32) float32 {
	if value == 0 {
		return 0
	}
	size := max(value, -value)
	r.evaluations++
	r.meanAbsolute += (size - r.meanAbsolute) / float32(r.evaluations)
	return value / (size + r.meanAbsolute)
}

// score converts a mean reward for a [Report].
func (r *rewards[P, M]) score(mean float32) int {
	score := float64(mean)
	switch r.goal.aim {
	case forWin:
		score = 2000*score - 1000
	case forPayoff:
		score *= 1000
	case forScore:
		score += float64(r.rootScore)
	}
	return int(math.Round(score))
}
