package ai

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gridgame/gridgame/turn"
)

// Solve returns a strategy that plays exactly, in a game for two with nothing hidden. It
// needs only the rules, though a [turn.Hasher] is far quicker, and finds the quickest
// win or the longest defence. It has no time limit unless it is given one; if it is
// stopped, its [Report] has the bounds that it has proven.
func Solve[P turn.Position[P, M], M turn.Move](opts ...Option) Strategy[P, M] {
	return AlphaBeta[P](nil, opts...).Solver()
}

// Solver turns the search into a strategy like [Solve] that uses all its knowledge. With
// a Margin it finds the widest win. Its evaluator only orders moves, and may be nil.
func (s *Search[P, M]) Solver() Strategy[P, M] {
	s.exact = true
	switch {
	case turn.Hides[P]():
		s.base.err = errors.New("a game with chance or secrets has no best move to prove, so it cannot be solved")
	case s.base.config.Depth != 0:
		s.base.err = errors.New("the solver looks to the end, so it takes no depth")
	}
	return s
}

// Endgame is knowledge for the exact solver. Every field is optional, and none may
// change pos.
type Endgame[P turn.Position[P, M], M turn.Move] struct {
	// Remaining returns about how many moves are left. With it, an alpha-beta search
	// turns to the solver when the end is in reach, and the solver spends on ordering
	// moves only what their subtrees are worth.
	Remaining func(pos P) int

	// Moves is for the solver what Candidates is for the search, and takes its place.
	// It must leave out no move that is better than all those it lists.
	Moves func(pos P, dst []M) []M

	// Cost guesses how much work it is to refute the player to move, in the evaluator's
	// units. Moves that lead to a low cost are tried first. By default it is the number
	// of replies.
	Cost func(pos P) int

	// Unit is what the evaluator gives for one point of Margin. With it, the first test is
	// for the margin that the evaluator expects.
	Unit int

	// Bounds returns the least and the greatest Margin with which the player to move can
	// end. Either helps only if it settles whether they can reach target. The game must
	// be won by the player whose margin is above zero.
	Bounds func(pos P, target int) (low, high int)
}

// solverLead is how much further the solver sees than a search with an evaluator, in the
// same time: its positions are cheaper, and its null windows narrower.
const solverLead = 12

func (t *thread[P, M]) endInReach(depth int) bool {
	if t.Endgame.Remaining == nil || t.evaluator == nil {
		return t.exact
	}
	unlimited := t.base.config.Depth == 0 && !t.hidden && t.goal.aim == forWin
	return (t.exact || unlimited) && depth > 1 && depth+solverLead > t.Endgame.Remaining(t.frames[0].Pos)
}

// A solution is what has been proven of the root's value.
type solution struct {
	begun, done bool
	low, high   int
}

var (
	errManySeats = errors.New("a game for more than two has no best move to prove, so it cannot be solved")
	errEndless   = fmt.Errorf("the game can go on for more than %d moves, which is too long to solve", maxPly)
)

func (t *thread[P, M]) giveUp(cause error) {
	t.unsolvable = cause
	t.budget.stopped = true
}

// solve finds the exact score of the best root move, or with MultiPV of each.
func (t *thread[P, M]) solve(progress func()) {
	t.budget.progress, t.budget.reported = progress, time.Now()
	t.deepest = 0
	t.solution.begun, t.solution.low, t.solution.high = true, -infinity, infinity
	if t.history == nil {
		t.history = map[M]*[2]int{}
	}
	for _, counts := range t.history {
		*counts = [2]int{}
	}
	if t.me > 1 {
		t.giveUp(errManySeats)
	}
	if t.base.config.MultiPV && t.margin != nil && t.goal == (goal{aim: forWin}) {
		t.settleResults()
	}
	t.narrow(t.root, &t.solution, progress)
	for i := 1; i < len(t.root) && t.base.config.MultiPV; i++ {
		t.narrow(t.root[i:i+1], &solution{}, func() {})
	}
	t.solution.done = t.solution.low >= t.solution.high && !(t.base.config.MultiPV && t.budget.stopped)
	for i := range t.root {
		if m := &t.root[i]; t.base.config.Watch != nil && m.solved && !m.atMost {
			m.line = t.principalVariation(m.line[0], m.score)
		}
	}
	if t.solution.done {
		t.depth = len(t.root[0].line)
	}
}

// settleResults finds whether each move wins, draws or loses, which takes a small part of
// the time that their margins do. It tells of none unless it can of all, so that they compare.
func (t *thread[P, M]) settleResults() {
	verdicts := make([]Verdict, len(t.root))
	for i, m := range t.root {
		reaches := func(target int) bool { return t.testMove(0, &t.frames[0].Scratch, m.line[0], target, true) >= target }
		switch {
		case reaches(decisive):
			verdicts[i] = Win
		case reaches(-decisive):
			verdicts[i] = Draw
		default:
			verdicts[i] = Loss
		}
		if t.budget.stopped {
			return
		}
	}
	for i := range t.root {
		t.root[i].verdict = verdicts[i]
	}
}

// narrow closes in on the score of the best of some moves by null-window tests, and
// brings that move to the front.
func (t *thread[P, M]) narrow(moves []rootMove[M], s *solution, progress func()) {
	*s = solution{begun: true, low: -infinity, high: infinity}
	estimate, horizon := t.marginOf(moves[0].score), 0
	if abs(moves[0].score) < decisive {
		estimate /= cmp.Or(t.Endgame.Unit, infinity)
	}
	for tests := 0; s.low < s.high && !t.budget.stopped; tests++ {
		var target int
		if t.margin != nil {
			target = t.nextMargin(*s, estimate, tests)
		} else {
			target, horizon = t.nextDistance(*s, horizon)
		}
		score := t.testRoot(moves, target)
		switch {
		case t.budget.stopped:
			return
		case score >= target:
			s.low = score
		default:
			s.high = score
		}
		progress()
	}
	if s.low >= s.high {
		moves[0].score, moves[0].atMost, moves[0].solved = s.low, false, true
	}
}

// nextDistance returns the next score to test for where only the distance to the end
// counts. A test for a win within some horizon need look no further than that, so the
// horizon grows until the result is known, and bisection then finds the distance.
func (t *thread[P, M]) nextDistance(s solution, horizon int) (target, next int) {
	for horizon < maxPly {
		winIn := win - horizon
		switch {
		case s.low > 0 || s.high < 0:
			return (max(s.low, -win) + min(s.high, win) + 2) >> 1, horizon
		case horizon > 0 && s.high >= winIn:
			return winIn, horizon
		case horizon > 0 && s.low <= -winIn:
			return 1 - winIn, horizon
		}
		horizon += max(2, horizon/2)
	}
	t.giveUp(errEndless)
	return 0, horizon
}

// nextMargin is MTD(f): it tests at the estimate, and then just beyond the last bound. If
// that goes on for long it takes ever longer strides.
func (t *thread[P, M]) nextMargin(s solution, estimate, tests int) int {
	const patience = 6
	stride := 1 << min(max(tests-patience, 0), 20)
	low, high := t.marginOf(s.low), t.marginOf(s.high)
	target := estimate
	switch {
	case s.low > -infinity && s.high < infinity:
		target = (low + high + 2) >> 1
	case s.low > -infinity:
		target = low + stride
	case s.high < infinity:
		target = high + 1 - stride
	}
	// A margin may disagree with the result, but the test must still split the bounds.
	return max(s.low+1, min(t.scoreOf(target), s.high))
}

// scoreOf and marginOf convert between a margin and the score of a game that ends with it.
func (t *thread[P, M]) scoreOf(margin int) int {
	if t.goal.aim != forWin {
		return margin
	}
	return margin + cmp.Compare(margin, 0)*win
}

func (t *thread[P, M]) marginOf(score int) int { return score - resultOf(score)*win }

// testRoot finds out whether some move reaches target, and returns a bound on the best.
func (t *thread[P, M]) testRoot(moves []rootMove[M], target int) int {
	best := -infinity
	for i := range moves {
		m := &moves[i]
		if m.solved && m.atMost && m.score < target {
			best = max(best, m.score)
			continue
		}
		steps := t.budget.steps
		score := t.testMove(0, &t.frames[0].Scratch, m.line[0], target, true)
		m.visits += t.budget.steps - steps
		if t.budget.stopped {
			return 0
		}
		m.line = m.line[:1]
		m.score, m.atMost, m.solved = score, score < target, score < target
		if score >= target {
			moveToFront(moves, i)
			return score
		}
		best = max(best, score)
	}
	return best
}

// principalVariation returns a line that begins with m and keeps to its score, as far as
// the budget allows. Most of its tests are answered by the table.
func (t *thread[P, M]) principalVariation(m M, score int) (line []M) {
	var here turn.Scratch[P, M]
	here.Load(t.frames[0].Pos)
	for ply := 1; ; ply++ {
		line = append(line, m)
		here.Pos.Play(m)
		if here.Pos.Outcome().Over() {
			return line
		}
		mine, target := t.onMySide(here.Pos), score
		if !mine {
			target = -score
		}
		moves := t.solverMoves(nil, here.Pos)
		if key, hashed := t.keyOf(&here); hashed && t.Endgame.Moves == nil {
			hashMove := int(t.table.load(key).move) // read once, since another thread may replace it
			if hashMove < len(moves) {
				moveToFront(moves, hashMove)
			}
		}
		best := slices.IndexFunc(moves, func(m M) bool { return t.testMove(ply, &here, m, target, mine) >= target })
		if best < 0 || t.budget.stopped {
			return line
		}
		m = moves[best]
	}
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
	verdict, plies := verdictOf(resultOf(score)), win-abs(score)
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
