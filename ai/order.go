package ai

import "github.com/gridgame/gridgame/turn"

// An ordering is the order in which the moves at one ply are tried.
type ordering[M turn.Move] struct {
	first   int // the index of the hash move, which is tried before the rest are ranked
	ranked  []rank
	killers [2]M // killer moves: the latest to refute a line at this ply
}

type rank struct{ index, priority int }

// insert keeps the moves sorted by priority, and among equals by index.
func (o *ordering[M]) insert(r rank) {
	i := len(o.ranked)
	o.ranked = append(o.ranked, r)
	for ; i > 0 && o.ranked[i-1].priority < r.priority; i-- {
		o.ranked[i] = o.ranked[i-1]
	}
	o.ranked[i] = r
}

// rankAsListed keeps the moves in their order, but for the hash move.
func (o *ordering[M]) rankAsListed(moves, hashMove int) {
	o.ranked = o.ranked[:0]
	for i := range moves {
		o.ranked = append(o.ranked, rank{index: i})
	}
	if hashMove < moves {
		moveToFront(o.ranked, hashMove)
	}
}

func (o *ordering[M]) addKiller(m M) {
	if o.killers[0] != m {
		o.killers = [2]M{m, o.killers[0]}
	}
}

// next returns the index of the move to try after some have been tried. The hash
// move, which was best last time, goes first and often makes it needless to rank
// the others.
func (t *thread[P, M]) next(ply, depth, tried, hashMove int, mine bool) int {
	f := &t.frames[ply]
	if tried == 0 {
		f.ranked = f.ranked[:0]
		f.first = hashMove
		if hashMove < len(f.moves) {
			return hashMove
		}
	}
	if len(f.ranked) == 0 {
		for i, m := range f.moves {
			if i != f.first {
				f.insert(rank{i, t.priority(ply, depth, m, mine)})
			}
		}
	}
	return f.ranked[len(f.ranked)-len(f.moves)+tried].index
}

// priority guesses how good a move is. Far from the horizon and among many moves,
// where a good guess saves most, it is worth asking the evaluator.
func (t *thread[P, M]) priority(ply, depth int, m M, mine bool) int {
	const far, many = 3, 4
	f := &t.frames[ply]
	switch {
	case t.Candidates != nil || t.budget.stopped:
		return 0
	case depth >= far && len(f.moves) >= many:
		t.budget.step()
		child := t.play(ply, m)
		if outcome := child.Pos.Outcome(); outcome.Over() {
			return t.final(child.Pos, outcome, ply+1, mine)
		}
		if t.onMySide(child.Pos) != mine {
			return -t.evaluate(child)
		}
		return t.evaluate(child)
	case m == f.killers[0]:
		return 2
	case m == f.killers[1]:
		return 1
	}
	return 0
}
