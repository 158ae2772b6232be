package ai

import "github.com/gridgame/gridgame/turn"

const (
	maxDepth = 120
	maxPly   = 2 * maxDepth
)

// A thread is one goroutine of an alpha-beta search. It is negamax: scores are for
// the side to move, there being two sides, the root player's team and everyone else.
type thread[P turn.Position[P, M], M turn.Move] struct {
	*Search[P, M]
	hidden bool // the game has chance or secrets

	me     turn.Player
	teams  turn.Teams // or nil
	goal   goal
	margin func(P, turn.Player) int // or nil
	salt   uint64                   // keeps apart the table's entries for other roots and scales
	chance expectimax[P, M]

	solution    solution
	scale       scale
	unsolvable  error
	longestGame int           // of some random ones from the root, or 0 if they are yet to be played
	deepest     int           // the furthest ply that the solver has reached
	history     map[M]*[2]int // for each side, how much work each move has refuted

	root        []rootMove[M] // the best first
	depth       int           // the last that was completed
	frames      [maxPly + 1]frame[P, M]
	budget      budget
	evaluations int // how many scores so far came from the evaluator
	patience    int // how many more leaves to examine for a forced reply
}

// A frame is the work at one ply.
type frame[P turn.Position[P, M], M turn.Move] struct {
	turn.Scratch[P, M]
	ordering[M]
	moves []M
	line  []M // the best play from here

	children []child[P, M] // for the solver

	redeals bool // chance is drawn anew for each move from here
	chances []chance
}

// keyOf returns what a position is remembered by, if it has a hash.
func (t *thread[P, M]) keyOf(pos *turn.Scratch[P, M]) (key, bool) {
	hash, hashed := pos.Hash()
	k := key{hash ^ t.salt, hash ^ t.salt}
	if t.Likeness != nil {
		k.loose = t.Likeness(pos.Pos) ^ t.salt
	}
	return k, hashed
}

// onMySide reports whether the player to move in pos is the root's, or a partner.
func (t *thread[P, M]) onMySide(pos P) bool {
	p := pos.ToMove()
	return p == t.me || t.teams != nil && t.teams.Team(p) == t.teams.Team(t.me)
}

// search returns the score of the unfinished position in frames[ply], where mine
// tells which side is to move. A score at or beyond alpha or beta is only a bound.
func (t *thread[P, M]) search(ply, depth, alpha, beta int, mine bool) int {
	if depth <= 0 || ply == maxPly {
		return t.quiesce(ply, depth, alpha, beta, mine)
	}
	f := &t.frames[ply]
	evaluations := t.evaluations
	principal := beta-alpha > 1
	key, hashed := t.keyOf(&f.Scratch)
	known := entry{move: noMove}
	if hashed {
		known = t.table.load(key)
		score := t.shift(int(known.score), -ply)
		if !principal && known.settles(depth, score, alpha, beta) {
			if known.depth < solved {
				t.evaluations++
			}
			return score
		}
	}
	if t.ProbCut > 0 && !principal {
		if score, cut := t.probCut(ply, depth, alpha, beta, mine); cut {
			return score
		}
	}
	t.list(ply)
	if t.Selective && len(f.moves) == 1 { // the one-reply extension
		depth++
	}

	best := -infinity
	bound := atMost
	for tried := range f.moves {
		if !principal && t.tooLate(depth, tried, best) {
			t.evaluations++
			break
		}
		index := t.next(ply, depth, tried, int(known.move), mine)
		score := t.try(ply, f.moves[index], depth-1, tried, alpha, beta, mine)
		if t.budget.stopped {
			return 0
		}
		best = max(best, score)
		if score <= alpha {
			continue
		}
		alpha = score
		bound = exactly
		known.move = uint16(min(index, noMove))
		if principal {
			f.line = append(append(f.line[:0], f.moves[index]), t.frames[ply+1].line...)
		}
		if score >= beta {
			bound = atLeast
			f.addKiller(f.moves[index])
			break
		}
	}
	if hashed {
		if t.evaluations == evaluations { // every line was followed to its end
			depth += solved
		}
		t.table.store(key, entry{int32(t.shift(best, ply)), known.move, uint8(depth), bound})
	}
	return best
}

// try returns the score of a move, of which tried others have gone before.
func (t *thread[P, M]) try(ply int, m M, depth, tried, alpha, beta int, mine bool) int {
	if t.hidden {
		return t.expect(ply, m, depth, tried, alpha, beta, mine)
	}
	t.play(ply, m)
	return t.searchChild(ply, depth, tried, alpha, beta, mine)
}

// searchChild scores the position in frames[ply+1] by principal variation search:
// all moves but the first are expected to be worse, so a null window tests that
// before a full search finds out by how much they are not.
func (t *thread[P, M]) searchChild(ply, depth, tried, alpha, beta int, mine bool) int {
	if !t.budget.step() {
		return 0
	}
	pos := t.frames[ply+1].Pos
	if outcome := pos.Outcome(); outcome.Over() {
		return t.final(pos, outcome, ply+1, mine)
	}
	childMine := t.onMySide(pos)
	below := func(depth, alpha, beta int) int {
		if childMine == mine {
			return t.search(ply+1, depth, alpha, beta, mine)
		}
		return -t.search(ply+1, depth, -beta, -alpha, childMine)
	}
	if tried > 0 && depth > 0 {
		solving := t.margin != nil && abs(alpha) > decisive // only the end can tell margins apart
		if t.Selective && tried > 2 && depth > 1 && !solving {
			if score := below(max(1, depth-t.reduction(depth, tried)), alpha, alpha+1); score <= alpha {
				return score
			}
		}
		if score := below(depth, alpha, alpha+1); score <= alpha || score >= beta {
			return score
		}
	}
	return below(depth, alpha, beta)
}

// child makes the frame after ply a copy of the position at ply.
func (t *thread[P, M]) child(ply int) *frame[P, M] {
	child := &t.frames[ply+1]
	child.Load(t.frames[ply].Pos)
	child.line = child.line[:0]
	return child
}

// play makes the frame after ply the position after m.
func (t *thread[P, M]) play(ply int, m M) *frame[P, M] {
	child := t.child(ply)
	child.Pos.Play(m)
	return child
}

func (t *thread[P, M]) appendMoves(dst []M, pos P) []M {
	if t.Candidates != nil {
		return t.Candidates(pos, dst)
	}
	return pos.AppendMoves(dst)
}

// list readies the frame at ply for trying its moves.
func (t *thread[P, M]) list(ply int) {
	f := &t.frames[ply]
	f.moves = t.appendMoves(f.moves[:0], f.Pos)
	if len(f.moves) == 1 {
		t.patience = forcedPatience
	}
	if t.hidden {
		f.redeals = t.mayRedeal(ply)
	}
}
