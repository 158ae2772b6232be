package ai

import (
	"math"
	"slices"

	"github.com/gridgame/gridgame/turn"
)

// How the solver orders moves depends on what it has been told.
type solverOrder int

const (
	winsFirst solverOrder = iota // nothing: it plays each move, and counts the replies
	byCost                       // it plays each move, and asks Endgame.Cost
	asListed                     // the game lists them in a good order
)

func (t *thread[P, M]) solverOrder() solverOrder {
	switch {
	case t.Endgame.Cost != nil:
		return byCost
	case t.Endgame.Moves != nil || t.Candidates != nil:
		return asListed
	}
	return winsFirst
}

func side(mine bool) int {
	if mine {
		return 1
	}
	return 0
}

// historyOf returns the counts of a frame's move for the history heuristic.
func (t *thread[P, M]) historyOf(f *frame[P, M], index int) *[2]int {
	c := &f.children[index]
	m := f.moves[index]
	if c.history != nil && c.move == m {
		return c.history
	}
	c.move = m
	c.history = t.history[m]
	if c.history == nil {
		c.history = new([2]int)
		t.history[m] = c.history
	}
	return c.history
}

// playChildren plays each move of the frame, and lists those that need a search. It
// returns the best among the others, and stops at one that reaches target.
func (t *thread[P, M]) playChildren(ply int, pos *turn.Scratch[P, M], target int, mine bool, remaining int) leader {
	f := &t.frames[ply]
	if more := len(f.moves) - len(f.children); more > 0 {
		f.children = append(f.children, make([]child[P, M], more)...)
	}
	f.ranked = f.ranked[:0]
	best := leader{score: -infinity}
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
			return leader{i, score}
		case score > best.score:
			best = leader{i, score}
		}
	}
	return best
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
	switch {
	case t.Endgame.Cost == nil && (t.evaluator == nil || t.Lead == 0):
		const reply, mostReplies = 1 << 22, 500 // any history count is worth less than a reply
		history := min(t.historyOf(f, index)[side(mine)], reply-1)
		return history - reply*min(t.replies(ply, c, mine, remaining), mostReplies)
	case t.Endgame.Cost == nil:
		const mostReplies = 16
		return t.estimate(ply, c, mine, 0) - t.Lead/2*min(t.replies(ply, c, mine, remaining), mostReplies)
	case c.mine != mine:
		priority = -t.Endgame.Cost(c.Pos)
	}
	if remaining >= judgeFrom && t.evaluator != nil {
		priority += t.estimate(ply, c, mine, (remaining-judgeFrom)/judgeStep)
	}
	return priority
}

// estimate searches a child to a depth, and returns its score for the side that mine names.
func (t *thread[P, M]) estimate(ply int, c *child[P, M], mine bool, depth int) int {
	t.frames[ply+1].Load(c.Pos)
	score := t.search(ply+1, depth, -infinity, infinity, c.mine)
	if c.mine != mine {
		return -score
	}
	return score
}

// replies counts the opponent's moves from a child, and far from the end only the safe ones.
func (t *thread[P, M]) replies(ply int, c *child[P, M], mine bool, remaining int) int {
	switch {
	case c.mine == mine:
		return 0
	case remaining >= lookFrom:
		return t.safeReplies(ply, c)
	}
	return c.Count()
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
