package ai

import "github.com/gridgame/gridgame/turn"

// A frame is the work at one ply of an alpha-beta search.
type frame[P turn.Position[P, M], M turn.Move] struct {
	turn.Scratch[P, M]
	moves   []M
	first   int // the index of the move that was tried before the rest were ranked
	order   []rank
	killers [2]M // the latest moves to refute a line at this ply
	line    []M  // the best play from here
}

type rank struct{ index, promise int }

// insert keeps the order by promise, and among equals by index.
func (f *frame[P, M]) insert(r rank) {
	i := len(f.order)
	for f.order = append(f.order, r); i > 0 && f.order[i-1].promise < r.promise; i-- {
		f.order[i] = f.order[i-1]
	}
	f.order[i] = r
}

func (f *frame[P, M]) remember(killer M) {
	if f.killers[0] != killer {
		f.killers = [2]M{killer, f.killers[0]}
	}
}

func (t *thread[P, M]) list(f *frame[P, M]) {
	if t.Candidates != nil {
		f.moves = t.Candidates(f.Pos, f.moves[:0])
	} else {
		f.moves = f.Pos.AppendMoves(f.moves[:0])
	}
}

// next returns the index of the move to try after some have been tried. The
// favourite, which was best last time, goes first and often makes it needless to
// rank the others.
func (t *thread[P, M]) next(ply, depth, tried, favourite int, mine bool) int {
	f := &t.frames[ply]
	if ply == 0 {
		for favourite = 0; f.moves[favourite] != t.line[0] && tried == 0; {
			favourite++
		}
	}
	if tried == 0 {
		f.order = f.order[:0]
		if f.first = favourite; favourite < len(f.moves) {
			return favourite
		}
	}
	if len(f.order) == 0 {
		for i, m := range f.moves {
			if i != f.first {
				f.insert(rank{i, t.promise(ply, depth, m, mine)})
			}
		}
	}
	return f.order[len(f.order)-len(f.moves)+tried].index
}

// promise guesses how good a move is. Far from the horizon and among many moves,
// where a good guess saves most, it is worth asking the evaluator.
func (t *thread[P, M]) promise(ply, depth int, m M, mine bool) int {
	const far, many = 3, 4
	switch f := &t.frames[ply]; {
	case t.Candidates != nil:
		return 0
	case depth >= far && len(f.moves) >= many && t.budget.step():
		child := t.play(ply, m)
		if outcome := child.Pos.Outcome(); outcome.Over() {
			return t.final(child.Pos, outcome, ply+1, mine)
		}
		if (child.Pos.ToMove() == t.me) != mine {
			return -t.guess(child)
		}
		return t.guess(child)
	case m == f.killers[0]:
		return 2
	case m == f.killers[1]:
		return 1
	}
	return 0
}
