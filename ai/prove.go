package ai

import (
	"math"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/gridgame/gridgame/turn"
)

// The solver's effort on a position goes by how many moves remain. The figures were tuned
// on the solver's benchmarks.
const (
	tableFrom = 7  // it looks in the table, and plays every move to order them
	probeFrom = 10 // it looks up each of those too, and shares them among threads
	lookFrom  = 12 // with no Cost, it counts only the replies that do not lose at once
	judgeFrom = 13 // it asks the evaluator about each move
	judgeStep = 3  // and searches one ply deeper to do so, for every so many more
)

// A child is a move of the solver's, already played.
type child[P turn.Position[P, M], M turn.Move] struct {
	turn.Scratch[P, M]
	mine bool

	// The move that was last looked up in this place, which is often the same again.
	move    M
	history *[2]int
}

func (t *thread[P, M]) solverMoves(dst []M, pos P) []M {
	if t.Endgame.Moves != nil {
		return t.Endgame.Moves(pos, dst)
	}
	return t.appendMoves(dst, pos)
}

// test is a null-window search to the end of the game: it finds out whether the side to
// move in an unfinished position scores target or more. It returns a bound that says so,
// a lower one if they do and an upper one if not (fail-soft).
func (t *thread[P, M]) test(ply int, pos *turn.Scratch[P, M], target int, mine bool) int {
	if soonest := win - ply - 1; t.margin == nil { // mate distance pruning
		if target > soonest {
			return soonest
		}
		if target <= -soonest {
			return -soonest
		}
	} else if t.Endgame.Bounds != nil {
		low, high := t.Endgame.Bounds(pos.Pos, t.marginOf(target))
		if score := t.scoreOf(high); score < target {
			return score
		}
		if score := t.scoreOf(low); score >= target {
			return score
		}
	}
	if ply >= maxPly-1 {
		t.giveUp(errEndless)
		return 0
	}
	t.deepest = max(t.deepest, ply)
	f := &t.frames[ply]
	f.moves = t.solverMoves(f.moves[:0], pos.Pos)
	var remaining int
	if t.Endgame.Remaining != nil {
		remaining = t.Endgame.Remaining(pos.Pos)
	} else {
		remaining = max(min(t.deepest, win-abs(target))-ply, tableFrom)
	}
	if remaining >= tableFrom && len(f.moves) > 1 {
		return t.testWithTable(ply, pos, target, mine, remaining)
	}
	best := -infinity
	for i := 0; i < len(f.moves) && best < target; i++ {
		best = max(best, t.testMove(ply, pos, f.moves[i], target, mine))
	}
	return best
}

// testMove is test for one move, by the side that mine names.
func (t *thread[P, M]) testMove(ply int, pos *turn.Scratch[P, M], m M, target int, mine bool) int {
	next := &t.frames[ply+1].Scratch
	next.Load(pos.Pos)
	next.Pos.Play(m)
	if !t.budget.step() {
		return infinity // which ends every loop; the caller sees that the budget has stopped
	}
	if outcome := next.Pos.Outcome(); outcome.Over() {
		return t.final(next.Pos, outcome, ply+1, mine)
	}
	return t.testBelow(ply, next, target, mine, t.sideToMove(next.Pos))
}

func (t *thread[P, M]) testBelow(ply int, next *turn.Scratch[P, M], target int, mine, nextMine bool) int {
	if nextMine == mine {
		return t.test(ply+1, next, target, mine)
	}
	return -t.test(ply+1, next, 1-target, nextMine)
}

// sideToMove is onMySide for a game that must have only two seats.
func (t *thread[P, M]) sideToMove(pos P) bool {
	mover := pos.ToMove()
	if mover > 1 {
		t.giveUp(errManySeats)
	}
	return mover == t.me
}

// proven returns what the table proves of a position, if that settles the test.
func (t *thread[P, M]) proven(known entry, ply, target int) (int, bool) {
	score := t.shift(int(known.score), -ply)
	return score, known.settles(solved, score, target-1, target)
}

func (t *thread[P, M]) testWithTable(ply int, pos *turn.Scratch[P, M], target int, mine bool, remaining int) int {
	f, steps := &t.frames[ply], t.budget.steps
	ordered := t.Endgame.Cost == nil && (t.Endgame.Moves != nil || t.Candidates != nil)
	best, bestIndex := -infinity, 0
	// Without knowledge, many moves lose at once, and finding the win is cheaper than a look in the table.
	winsFirst := !ordered && t.Endgame.Cost == nil
	if winsFirst {
		best, bestIndex = t.playChildren(ply, pos, target, mine, 0)
		if best >= target {
			return best
		}
	}
	key, hashed := t.keyOf(pos)
	known := entry{move: noMove}
	if hashed {
		known = t.table.load(key)
		if score, ok := t.proven(known, ply, target); ok {
			return score
		}
	}
	if known.depth < solved && (t.Endgame.Moves != nil || t.Likeness != nil) {
		known.move = noMove // it counts the moves of another list
	}
	switch {
	case ordered:
		f.ranked = f.ranked[:0]
		for i := range f.moves {
			f.ranked = append(f.ranked, rank{index: i})
		}
		if int(known.move) < len(f.ranked) {
			moveToFront(f.ranked, int(known.move))
		}
	case !winsFirst:
		best, bestIndex = t.playChildren(ply, pos, target, mine, remaining)
		fallthrough
	default:
		if best < target {
			t.rankChildren(ply, mine, remaining, int(known.move))
		}
	}

	// ABDADA: a move that another thread is at goes to the back of the queue, once.
	shared := t.busy != nil && remaining >= probeFrom && hashed
	for i, firstRound := 0, len(f.ranked); i < len(f.ranked) && best < target; i++ {
		index := f.ranked[i].index
		var claim *atomic.Uint64
		if shared && i > 0 {
			if score, ok := t.proven(t.table.load(key), ply, target); ok {
				return score
			}
			claim = t.busy.claim(key.exact + uint64(index)*golden)
			if claim == nil && i < firstRound {
				f.ranked = append(f.ranked, f.ranked[i])
				continue
			}
		}
		var score int
		if ordered {
			score = t.testMove(ply, pos, f.moves[index], target, mine)
		} else {
			c := &f.children[index]
			score = t.testBelow(ply, &c.Scratch, target, mine, c.mine)
		}
		if claim != nil {
			claim.Store(0)
		}
		if t.budget.stopped {
			return 0
		}
		if score > best {
			best, bestIndex = score, index
		}
	}
	if t.budget.stopped {
		return 0
	}

	work, bound := bits.Len(uint(t.budget.steps-steps)), atMost
	if best >= target {
		bound = atLeast
		known.move = uint16(min(bestIndex, noMove))
		if winsFirst {
			t.historyOf(f, bestIndex)[side(mine)] += work
		}
	}
	if hashed {
		t.table.store(key, entry{int32(t.shift(best, ply)), known.move, uint8(solved + work), bound})
	}
	return best
}

func side(mine bool) int {
	if mine {
		return 1
	}
	return 0
}

// historyOf returns the counts of a frame's move for the history heuristic.
func (t *thread[P, M]) historyOf(f *frame[P, M], index int) *[2]int {
	c, m := &f.children[index], f.moves[index]
	if c.history != nil && c.move == m {
		return c.history
	}
	c.move, c.history = m, t.history[m]
	if c.history == nil {
		c.history = new([2]int)
		t.history[m] = c.history
	}
	return c.history
}

// playChildren plays each move of the frame, and lists those that need a search. It
// returns the best score among the others, and stops at one that reaches target.
func (t *thread[P, M]) playChildren(ply int, pos *turn.Scratch[P, M], target int, mine bool, remaining int) (best, bestIndex int) {
	f := &t.frames[ply]
	if more := len(f.moves) - len(f.children); more > 0 {
		f.children = append(f.children, make([]child[P, M], more)...)
	}
	f.ranked = f.ranked[:0]
	best = -infinity
	for i, m := range f.moves {
		c := &f.children[i]
		c.Load(pos.Pos)
		c.Pos.Play(m)
		t.budget.step()
		score, settled := t.settleChild(ply, c, target, mine, remaining)
		switch {
		case !settled:
			f.ranked = append(f.ranked, rank{index: i})
		case score >= target:
			return score, i
		case score > best:
			best, bestIndex = score, i
		}
	}
	return best, bestIndex
}

// rankChildren sorts those that need a search, with the hash move first.
func (t *thread[P, M]) rankChildren(ply int, mine bool, remaining, hashMove int) {
	f := &t.frames[ply]
	open := f.ranked
	f.ranked = f.ranked[:0]
	for _, r := range open {
		r.priority = math.MaxInt
		if r.index != hashMove && len(open) > 1 {
			r.priority = t.childPriority(ply, r.index, mine, remaining)
		}
		f.insert(r)
	}
}

// settleChild tries to score a child with no search: it may be the end of the game, or in
// the table (enhanced transposition cut-off).
func (t *thread[P, M]) settleChild(ply int, c *child[P, M], target int, mine bool, remaining int) (int, bool) {
	if outcome := c.Pos.Outcome(); outcome.Over() {
		return t.final(c.Pos, outcome, ply+1, mine), true
	}
	c.mine = t.sideToMove(c.Pos)
	if remaining < probeFrom {
		return 0, false
	}
	key, hashed := t.keyOf(&c.Scratch)
	if !hashed {
		return 0, false
	}
	if c.mine == mine {
		return t.proven(t.table.load(key), ply+1, target)
	}
	score, ok := t.proven(t.table.load(key), ply+1, 1-target)
	return -score, ok
}

// childPriority puts first the moves that leave the least to refute ("fastest first"), and
// far from the end, those that a shallow search likes.
func (t *thread[P, M]) childPriority(ply, index int, mine bool, remaining int) (priority int) {
	f := &t.frames[ply]
	c := &f.children[index]
	if t.Endgame.Cost == nil {
		const reply = 1 << 22 // against a history count
		replies := 0
		switch {
		case c.mine == mine:
		case remaining >= lookFrom:
			replies = t.safeReplies(ply, c)
		default:
			replies = len(c.Moves())
		}
		return min(t.historyOf(f, index)[side(mine)], reply-1) - reply*min(replies, 500)
	}
	if c.mine != mine {
		priority = -t.Endgame.Cost(c.Pos)
	}
	if remaining >= judgeFrom && t.evaluator != nil {
		t.frames[ply+1].Load(c.Pos)
		estimate := t.search(ply+1, (remaining-judgeFrom)/judgeStep, -infinity, infinity, c.mine)
		if c.mine != mine {
			estimate = -estimate
		}
		priority += estimate
	}
	return priority
}

// safeReplies counts the moves from a child that do not lose at once, or is vast if one wins.
func (t *thread[P, M]) safeReplies(ply int, c *child[P, M]) (safe int) {
	reply, answer := &t.frames[ply+1].Scratch, &t.frames[ply+2].Scratch
	replier := c.Pos.ToMove()
	for _, m := range c.Moves() {
		reply.Load(c.Pos)
		reply.Pos.Play(m)
		if reply.Pos.Outcome().For(replier) > 0 {
			return infinity
		}
		loses := slices.ContainsFunc(reply.Moves(), func(m M) bool {
			answer.Load(reply.Pos)
			answer.Pos.Play(m)
			return answer.Pos.Outcome().For(replier) < 0
		})
		if !loses {
			safe++
		}
	}
	return safe
}

// A busySet holds the hashes of the positions that threads are searching.
type busySet [1 << 10]atomic.Uint64

// claim returns the slot to clear afterwards, or nil if the position is busy.
func (b *busySet) claim(hash uint64) *atomic.Uint64 {
	slot := &b[hash*golden>>54]
	if slot.Swap(hash) == hash {
		return nil
	}
	return slot
}
