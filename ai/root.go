package ai

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/gridgame/gridgame/turn"
)

// A rootMove is what an alpha-beta search knows of one of the moves to choose from.
type rootMove[M turn.Move] struct {
	line   []M // the move, and then the principal variation
	score  int
	atMost bool // the score is an upper bound
	solved bool // the score owes nothing to the evaluator
	visits int

	// The solver's tests leave only bounds in score, until they are done.
	estimate int     // the last score from before it began
	verdict  Verdict // if it has found that of every move
}

// moveTo puts the root at pos.
func (t *thread[P, M]) moveTo(pos P, g goal, seed uint64) error {
	f := &t.frames[0]
	t.me = pos.ToMove()
	f.Load(pos)
	f.Redeal(t.me, seed)
	t.teams, _ = any(f.Pos).(turn.Teams)
	t.aimFor(g)
	t.salt = (uint64(t.me)<<4 | uint64(t.goal.aim)<<2 | uint64(t.goal.usual+1)) * golden
	t.root = t.root[:0]
	if t.hidden {
		t.startExpectimax(seed)
	}
	t.depth = 0
	t.solution = solution{}
	t.unsolvable = nil
	t.longestGame = 0
	t.patience = forcedPatience

	t.list(0)
	for _, m := range f.moves {
		t.root = append(t.root, rootMove[M]{line: []M{m}})
	}
	if t.Shuffle {
		random := rand.New(rand.NewPCG(seed, 0))
		random.Shuffle(len(t.root), func(i, j int) { t.root[i], t.root[j] = t.root[j], t.root[i] })
	}
	if len(t.root) == 0 {
		return errors.New("ai: there is no move to try")
	}
	return nil
}

// run is iterative deepening, until the solver takes over. It calls progress after each step.
func (t *thread[P, M]) run(from int, progress func()) {
	config := &t.base.config
	for depth := from; depth <= cmp.Or(config.Depth, maxDepth); depth++ {
		if t.endInReach(depth) {
			t.solve(progress)
			return
		}
		var complete []rootMove[M]
		if config.MultiPV && depth > from {
			complete = slices.Clone(t.root)
		}
		unit := t.chance.unit
		t.searchRoot(depth)
		for t.hidden && !t.budget.stopped && t.rescale() {
			t.searchRoot(depth)
		}
		if t.budget.stopped {
			if complete != nil { // scores from two depths would not compare
				t.root = complete
				t.chance.unit = unit
			}
			return
		}
		if depth == from && t.Candidates == nil {
			sortByScore(t.root)
		}
		t.depth = depth
		progress()
		onlyMove := (config.Time != 0 || t.untimed) && len(t.root) == 1 && !config.MultiPV
		if !t.exact && (onlyMove || t.decided()) {
			return
		}
	}
}

// decided reports whether a deeper search could change nothing that is wanted.
func (t *thread[P, M]) decided() bool {
	if t.solution.done || !t.base.config.MultiPV && t.quickest(t.root[0]) {
		return true
	}
	return !slices.ContainsFunc(t.root, func(m rootMove[M]) bool { return !m.solved && !t.quickest(m) })
}

// quickest reports whether m wins or loses so soon that no deeper search can hasten it.
func (t *thread[P, M]) quickest(m rootMove[M]) bool {
	return t.margin == nil && win-abs(m.score) <= t.depth
}

// searchRoot scores each move in turn, and keeps the best so far in front.
func (t *thread[P, M]) searchRoot(depth int) {
	best := -infinity
	for i := range t.root {
		m := &t.root[i]
		alpha := best
		tried := i
		if t.base.config.MultiPV {
			alpha = -infinity
			tried = 0
		}
		steps := t.budget.steps
		evaluations := t.evaluations
		score := t.try(0, m.line[0], depth-1, tried, alpha, infinity, true)
		m.visits += t.budget.steps - steps
		if t.budget.stopped {
			return
		}
		m.score = score
		m.estimate = score
		m.atMost = score <= alpha
		m.solved = t.evaluations == evaluations
		m.line = m.line[:1:1] // the last depth's line may still be wanted
		if !m.atMost && !t.hidden {
			m.line = append(m.line, t.frames[1].line...)
		}
		if score > best {
			best = score
			moveToFront(t.root, i)
		}
	}
}

func moveToFront[T any](list []T, i int) {
	item := list[i]
	copy(list[1:], list[:i])
	list[0] = item
}

func sortByScore[M turn.Move](moves []rootMove[M]) {
	slices.SortStableFunc(moves, func(a, b rootMove[M]) int { return cmp.Compare(b.score, a.score) })
}
