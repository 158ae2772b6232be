package ai

import (
	"time"

	"github.com/gridgame/gridgame/turn"
)

// maxPlayout is the length at which a playout is called a draw.
const maxPlayout = 10_000

// finish plays on from where a simulation left the tree, and rewards its path.
func (t *tree[P, M]) finish() {
	moves := t.playout()
	pos := t.work.Pos
	outcome := pos.Outcome()
	if evaluate := t.knowledge.Evaluate; evaluate != nil && !outcome.Over() {
		t.rewards.fromEvaluation(t.path, pos, evaluate(pos))
		return
	}
	if moves == 0 && t.proves {
		t.prove(outcome)
	}
	t.rewards.fromEnd(t.path, pos, outcome)
}

// playout returns how many moves it made. It goes in stages, so that a slow game
// cannot delay a stop.
func (t *tree[P, M]) playout() (moves int) {
	const stage = 128
	for {
		var n int
		if t.knowledge.Playout == nil && t.knowledge.Evaluate == nil {
			n = t.work.Playout(&t.source, stage)
		} else {
			n = t.guidedPlayout(moves, stage)
		}
		moves += n
		if n < stage || moves >= maxPlayout || t.budget.expired(time.Now()) {
			return moves
		}
	}
}

// guidedPlayout makes up to limit more moves in a playout that has a policy or a cut-off.
func (t *tree[P, M]) guidedPlayout(made, limit int) int {
	k := &t.knowledge
	pos := t.work.Pos
	for n := range limit {
		// Only the searcher's turns are evaluated, since with more than two sides
		// one rival's prospects say little about the searcher's.
		if k.Evaluate != nil && made+n >= k.Cutoff && (pos.Outcome().Over() || turn.Partners(pos, pos.ToMove(), t.me)) {
			return n
		}
		if !t.playoutMove() {
			return n
		}
	}
	return limit
}

func (t *tree[P, M]) playoutMove() bool {
	if t.knowledge.Playout == nil {
		return t.work.Playout(&t.source, 1) == 1
	}
	legal := t.work.Moves()
	if len(legal) == 0 {
		return false
	}
	t.work.Pos.Play(t.knowledge.Playout(t.work.Pos, legal, t.random))
	return true
}
