package ai

import (
	"math/bits"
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

// A leader is the best move so far, by its index, and its score.
type leader struct{ index, score int }

// testWithTable is test far enough from the end for the table and move ordering to pay.
func (t *thread[P, M]) testWithTable(ply int, pos *turn.Scratch[P, M], target int, mine bool, remaining int) int {
	f := &t.frames[ply]
	steps := t.budget.steps
	order := t.solverOrder()
	best := leader{score: -infinity}
	// Without knowledge, many moves lose at once, and finding the win is cheaper than a look in the table.
	if order == winsFirst {
		best = t.playChildren(ply, pos, target, mine, 0)
		if best.score >= target {
			return best.score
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
	if order == byCost {
		best = t.playChildren(ply, pos, target, mine, remaining)
	}
	if order == asListed {
		f.rankAsListed(len(f.moves), int(known.move))
	} else if best.score < target {
		t.rankChildren(ply, mine, remaining, int(known.move))
	}

	// ABDADA: a move that another thread is at goes to the back of the queue, once.
	shared := t.busy != nil && remaining >= probeFrom && hashed
	firstRound := len(f.ranked)
	for i := 0; i < len(f.ranked) && best.score < target && !t.budget.stopped; i++ {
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
		if order == asListed {
			score = t.testMove(ply, pos, f.moves[index], target, mine)
		} else {
			c := &f.children[index]
			score = t.testBelow(ply, &c.Scratch, target, mine, c.mine)
		}
		if claim != nil {
			claim.Store(0)
		}
		if score > best.score {
			best = leader{index, score}
		}
	}
	if t.budget.stopped {
		return 0
	}

	work := bits.Len(uint(t.budget.steps - steps))
	bound := atMost
	if best.score >= target {
		bound = atLeast
		known.move = uint16(min(best.index, noMove))
		if order == winsFirst {
			t.historyOf(f, best.index)[side(mine)] += work
		}
	}
	if hashed {
		t.table.store(key, entry{int32(t.shift(best.score, ply)), known.move, uint8(solved + work), bound})
	}
	return best.score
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
