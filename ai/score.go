package ai

import (
	"cmp"
	"math/bits"
	"math/rand/v2"

	"github.com/gridgame/gridgame/turn"
)

// The scale of alpha-beta's scores. A won game scores win, less its distance or
// plus its margin, so any score beyond decisive is a proven result.
const (
	win      = 4 * MaxScore
	decisive = 2 * MaxScore
	infinity = 6 * MaxScore
)

func abs(n int) int { return max(n, -n) }

// resultOf returns 1 for a score that is a proven win, -1 for a loss, and otherwise 0.
func resultOf(score int) int { return cmp.Compare(score/decisive, 0) }

// aimFor sets what the search plays for. A Margin from the author overrides it.
func (t *thread[P, M]) aimFor(g goal) {
	t.goal = g
	switch {
	case t.Margin != nil:
		t.goal = goal{aim: forWin}
		t.margin = t.Margin
	case g.aim == forPayoff:
		t.margin = func(pos P, p turn.Player) int { return any(pos).(turn.Payer).Payoff(p) }
	case g.aim == forScore:
		t.margin = func(pos P, p turn.Player) int { return any(pos).(turn.Scorer).Score(p) }
	default:
		t.margin = nil
	}
}

// evaluate scores an unfinished position for the player to move.
func (t *thread[P, M]) evaluate(f *frame[P, M]) int {
	value := t.evaluator(f.Pos)
	if t.Noise > 0 {
		key, hashed := f.Hash()
		if !hashed {
			key = uint64(t.budget.steps)
		}
		offset, _ := bits.Mul64(rand.NewPCG(key, t.base.config.Seed).Uint64(), 2*uint64(t.Noise)+1)
		value += int(offset) - t.Noise
	}
	return t.scaled(value)
}

// scaled turns a value in the evaluator's units into a score.
func (t *thread[P, M]) scaled(value int) int {
	value = max(-MaxScore, min(value, MaxScore))
	if t.hidden {
		return t.chance.scaled(value)
	}
	return value
}

// final scores a finished game for one side.
func (t *thread[P, M]) final(pos P, outcome turn.Outcome, ply int, mine bool) int {
	result := outcome.For(t.me)
	worth := win
	switch {
	case t.goal.aim == forPayoff:
		result = 0
	case t.goal.usual != 0: // only an unusual result counts, for a draw as much as for the opposite
		result = cmp.Compare(result, t.goal.usual)
	}
	if t.hidden {
		worth = averagedWin
	}
	score := result * (worth - ply)
	if t.margin != nil {
		score = result*worth + t.scaled(t.margin(pos, t.me))
	}
	if mine {
		return score
	}
	return -score
}

// shift counts the distance to a win or loss from plies further down. The table
// needs it from the position itself, and the search from the root.
func (t *thread[P, M]) shift(score, plies int) int {
	switch {
	case t.margin == nil && score > decisive:
		return score + plies
	case t.margin == nil && score < -decisive:
		return score - plies
	}
	return score
}
