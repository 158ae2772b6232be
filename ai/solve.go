package ai

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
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
	// Remaining returns about how many moves are left. It tells an alpha-beta search when to
	// turn to the solver, which otherwise it guesses from random games, and the solver then
	// spends on ordering moves only what their subtrees are worth.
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

// How many plies further the solver sees than a search with an evaluator, in the same time:
// its positions are cheaper, and its null windows narrower. A guess at the end gets less credit.
const (
	solverLead  = 10
	guessedLead = 6
)

// endInReach reports whether the solver is to take over from a search to depth.
func (t *thread[P, M]) endInReach(depth int) bool {
	remaining := t.Endgame.Remaining
	open := t.base.config.Depth == 0 && !t.hidden && t.goal.aim == forWin
	switch {
	case t.exact && (remaining == nil || t.evaluator == nil):
		return true
	case depth == 1 || !t.exact && !open:
		return false
	case remaining != nil:
		return depth+solverLead > remaining(t.frames[0].Pos)
	case depth < guessedLead: // the search is quick enough so far
		return false
	}
	if t.longestGame == 0 {
		t.longestGame = t.longestRandomGame()
	}
	return depth+guessedLead > t.longestGame
}

// longestRandomGame guesses how many moves remain. It is vast if one of the games goes on
// for long, or has a third seat.
func (t *thread[P, M]) longestRandomGame() (longest int) {
	const games, long = 32, 48
	source := rand.NewPCG(0, 0)
	for range games {
		game := t.child(0)
		for plies := 1; !game.Pos.Outcome().Over(); plies++ {
			if plies == long || game.Pos.ToMove() > 1 {
				return infinity
			}
			game.Playout(source, 1)
			longest = max(longest, plies)
		}
	}
	return longest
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
	t.budget.progress = progress
	t.budget.reported = time.Now()
	t.deepest = 0
	t.solution = solution{begun: true, low: -infinity, high: infinity}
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
			steps := t.budget.steps
			m.line = t.principalVariation(m.line[0], m.score)
			m.visits += t.budget.steps - steps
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
	estimate := t.marginOf(moves[0].score)
	if abs(moves[0].score) < decisive {
		estimate /= cmp.Or(t.Endgame.Unit, infinity)
	}
	horizon := 0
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
		moves[0].score = s.low
		moves[0].atMost = false
		moves[0].solved = true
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
		m.score = score
		m.atMost = score < target
		m.solved = m.atMost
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
		mine := t.onMySide(here.Pos)
		target := score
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
