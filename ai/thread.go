package ai

import (
	"cmp"
	"math/bits"
	"math/rand/v2"

	"github.com/gridgame/gridgame/turn"
)

const (
	maxDepth = 120
	maxPly   = 2 * maxDepth

	// A won game scores win, less its distance or plus its margin.
	win      = 4 * MaxScore
	decisive = 2 * MaxScore
	infinity = 6 * MaxScore
)

// A thread is one goroutine of an alpha-beta search. Scores are for the side to
// move, there being two sides: the player at the root, and everyone else.
type thread[P turn.Position[P, M], M turn.Move] struct {
	*Search[P, M]
	me      turn.Player
	salt    uint64 // keeps apart the table's entries for other roots and deals
	dealt   bool
	frames  [maxPly + 1]frame[P, M]
	budget  budget
	guesses int // how many scores so far came from the evaluator

	// The best found at the root.
	line         []M
	score, depth int
	exact        bool
}

// moveTo puts the root at a deal of pos, and reports whether it has a move to try.
func (t *thread[P, M]) moveTo(pos P, seed uint64, dealt bool) bool {
	root := &t.frames[0]
	root.Load(pos)
	root.Redeal(pos.ToMove(), seed)
	t.me, t.dealt = pos.ToMove(), dealt
	if t.salt = uint64(t.me) * 0x9e3779b97f4a7c15; dealt {
		t.salt = seed
	}
	t.list(root)
	t.line, t.score, t.depth, t.exact = append(t.line[:0], root.moves[:min(1, len(root.moves))]...), 0, 0, false
	return len(root.moves) > 0
}

// deepen searches to greater and greater depths, calling progress after each.
func (t *thread[P, M]) deepen(from int, progress func()) {
	for depth := from; depth <= cmp.Or(t.Depth, maxDepth); depth++ {
		t.guesses = 0
		t.search(0, depth, -infinity, infinity, true)
		if t.budget.stopped {
			return
		}
		t.depth, t.exact = depth, t.guesses == 0
		progress()
		quickest := t.Margin == nil && win-max(t.score, -t.score) <= depth
		forced := t.Time != 0 && len(t.frames[0].moves) == 1
		if t.exact || quickest || forced {
			return
		}
	}
}

// search returns the score of the unfinished position in frames[ply], where mine
// tells which side is to move. A score at or beyond alpha or beta is only a bound.
func (t *thread[P, M]) search(ply, depth, alpha, beta int, mine bool) int {
	f := &t.frames[ply]
	if depth <= 0 || ply == maxPly {
		t.guesses++
		return t.guess(f)
	}
	guesses, principal := t.guesses, beta-alpha > 1
	key, hashed := f.Hash()
	known := entry{move: noMove}
	if hashed {
		key ^= t.salt
		known = t.table.load(key)
		if score := t.shift(int(known.score), -ply); !principal && known.settles(depth, score, alpha, beta) {
			if known.depth != solved {
				t.guesses++
			}
			return score
		}
	}
	t.list(f)
	if t.Selective && len(f.moves) == 1 && ply > 0 {
		depth++
	}

	best, bound := -infinity, atMost
	for tried := range f.moves {
		index := t.next(ply, depth, tried, int(known.move), mine)
		score := t.try(ply, f.moves[index], depth-1, tried, alpha, beta, mine)
		if t.budget.stopped {
			return 0
		}
		if best = max(best, score); score <= alpha {
			continue
		}
		alpha, bound, known.move = score, exactly, uint16(min(index, noMove))
		if principal {
			f.line = append(append(f.line[:0], f.moves[index]), t.frames[ply+1].line...)
		}
		if ply == 0 {
			t.line, t.score = append(t.line[:0], f.line...), score
		}
		if score >= beta {
			bound = atLeast
			f.remember(f.moves[index])
			break
		}
	}
	if hashed {
		if t.guesses == guesses {
			depth = solved
		}
		t.table.store(key, entry{int32(t.shift(best, ply)), known.move, uint8(depth), bound})
	}
	return best
}

// try returns the score of a move. All but the first are expected to be worse, so
// a cheap search tests that before a full one finds out by how much they are not.
func (t *thread[P, M]) try(ply int, m M, depth, tried, alpha, beta int, mine bool) int {
	if !t.budget.step() {
		return 0
	}
	child := t.play(ply, m)
	if outcome := child.Pos.Outcome(); outcome.Over() {
		return t.final(child.Pos, outcome, ply+1, mine)
	}
	childMine := child.Pos.ToMove() == t.me
	below := func(depth, alpha, beta int) int {
		if childMine == mine {
			return t.search(ply+1, depth, alpha, beta, mine)
		}
		return -t.search(ply+1, depth, -beta, -alpha, childMine)
	}
	if tried > 0 && depth > 0 {
		solving := t.Margin != nil && max(alpha, -alpha) > decisive // only the end can tell margins apart
		if t.Selective && tried > 2 && depth > 1 && !solving {
			reduction := 1 + bits.Len(uint(depth))*bits.Len(uint(tried))/10
			if score := below(max(1, depth-reduction), alpha, alpha+1); score <= alpha {
				return score
			}
		}
		if score := below(depth, alpha, alpha+1); score <= alpha || score >= beta {
			return score
		}
	}
	return below(depth, alpha, beta)
}

// play makes the frame after ply the position after m.
func (t *thread[P, M]) play(ply int, m M) *frame[P, M] {
	child := &t.frames[ply+1]
	child.Load(t.frames[ply].Pos)
	child.Pos.Play(m)
	child.line = child.line[:0]
	return child
}

// guess scores an unfinished position for the player to move.
func (t *thread[P, M]) guess(f *frame[P, M]) int {
	score := t.evaluate(f.Pos)
	if t.Noise > 0 {
		key, hashed := f.Hash()
		if !hashed {
			key = uint64(t.budget.steps)
		}
		offset, _ := bits.Mul64(rand.NewPCG(key, t.Seed).Uint64(), 2*uint64(t.Noise)+1)
		score += int(offset) - t.Noise
	}
	return max(-MaxScore, min(score, MaxScore))
}

// final scores a finished game for one side.
func (t *thread[P, M]) final(pos P, outcome turn.Outcome, ply int, mine bool) int {
	score := outcome.For(t.me) * (win - ply)
	if t.Margin != nil {
		score = outcome.For(t.me)*win + max(-MaxScore, min(t.Margin(pos, t.me), MaxScore))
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
	case t.Margin == nil && score > decisive:
		return score + plies
	case t.Margin == nil && score < -decisive:
		return score - plies
	}
	return score
}

func (t *thread[P, M]) findings() Report {
	r := Report{Line: turn.Notation(t.line), Score: t.score, Depth: t.depth}
	result := max(-1, min(t.score/decisive, 1))
	if t.Margin != nil {
		r.Score -= result * win
	}
	if !t.dealt && (t.exact || result != 0) {
		r.Verdict = verdictOf(result)
	}
	return r
}
