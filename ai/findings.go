package ai

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/gridgame/gridgame/turn"
)

// report turns what alpha-beta or the solver knows of the root into a Report.
func (t *thread[P, M]) report() Report {
	ranked := slices.Clone(t.root)
	sortByScore(ranked[1:])
	moves := make([]MoveReport, len(ranked))
	for i, m := range ranked {
		moves[i] = t.describe(m)
		if t.base.config.MultiPV {
			moves[i].Verdict = cmp.Or(m.verdict, moves[i].Verdict)
			moves[i].Expected = t.expected(m, moves[i].Verdict)
		}
	}
	report := reportOn(moves)
	report.Depth = t.depth
	if (t.solution.begun || t.exact) && !t.solution.done {
		report.Bounds = t.describeBounds()
	}
	if report.Verdict == Draw && !t.decided() {
		report.Verdict = Unknown // another move may yet win
	}
	return report
}

// expected goes by proofs only if every move has one that compares, and otherwise by the evaluator.
func (t *thread[P, M]) expected(m rootMove[M], verdict Verdict) float64 {
	midProof := t.solution.begun && !t.solution.done && m.verdict == Unknown
	switch {
	case t.hidden:
		return t.scale.expected(float64(m.score) / t.chance.unit)
	case t.goal.aim == forWin && verdict != Unknown && !midProof:
		return verdict.expected()
	case t.solution.done:
		return t.scale.expected(float64(m.score))
	}
	return t.scale.expected(float64(m.estimate))
}

func (t *thread[P, M]) describe(m rootMove[M]) MoveReport {
	r := MoveReport{Line: turn.Notation(m.line), Visits: m.visits}
	result := resultOf(m.score)
	// The solver's tests leave a bound in a move's score, from below unless it is marked solved.
	atLeast := t.solution.begun && !m.solved
	noQuickWin := t.solution.begun && m.atMost && result > 0 && t.margin == nil
	switch {
	case t.hidden:
		r.Score = int(math.Round(float64(m.score) / t.chance.unit))
		r.AtMost = m.atMost
	case atLeast && result > 0: // the win is proven, but not its size
		r.Score = min(max(t.marginOf(m.score), 0), MaxScore)
		r.Verdict = Win
	case atLeast && result < 0, noQuickWin: // which says nothing yet
	default:
		r.Score, r.Plies = t.describeScore(m)
		r.AtMost = m.atMost
		r.Verdict = t.verdictOn(m)
	}
	return r
}

// describeScore takes the result out of a score, which leaves a margin, an estimate or a distance.
func (t *thread[P, M]) describeScore(m rootMove[M]) (score, plies int) {
	result := resultOf(m.score)
	switch {
	case t.margin != nil:
		return t.marginOf(m.score), 0
	case result == 0:
		return m.score, 0
	case m.atMost:
		return result * MaxScore, 0
	}
	return result * MaxScore, win - abs(m.score)
}

// verdictOn returns what a score proves. An upper bound can prove only a loss.
func (t *thread[P, M]) verdictOn(m rootMove[M]) Verdict {
	result := resultOf(m.score)
	switch {
	case t.goal.aim == forPayoff || t.goal.usual != 0: // the search does not play for the result
		return Unknown
	case result < 0:
		return Loss
	case m.atMost:
		return Unknown
	case result > 0:
		return Win
	case m.solved:
		return Draw
	}
	return Unknown
}

func (t *thread[P, M]) describeBounds() string {
	var bounds []string
	if s := t.solution; s.begun && s.low > -infinity {
		bounds = append(bounds, t.describeBound(s.low, "at least", Loss))
	}
	if s := t.solution; s.begun && s.high < infinity {
		bounds = append(bounds, t.describeBound(s.high, "at most", Win))
	}
	return cmp.Or(strings.Join(bounds, ", "), "nothing is proven yet")
}

// describeBound takes the verdict that the bound can only put off.
func (t *thread[P, M]) describeBound(score int, side string, distant Verdict) string {
	verdict := verdictOf(resultOf(score))
	plies := win - abs(score)
	switch {
	case t.margin != nil:
		return fmt.Sprintf("%s a margin of %d", side, t.marginOf(score))
	case verdict == Draw:
		return side + " a draw"
	case verdict == distant:
		return fmt.Sprintf("no %s within %d plies", verdict, plies-1)
	}
	return fmt.Sprintf("a %s within %d plies", verdict, plies)
}
