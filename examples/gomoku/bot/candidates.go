package bot

import (
	"github.com/gridgame/gridgame/examples/gomoku/rules"
	"github.com/gridgame/gridgame/grid"
)

// breadth is the most moves that the search tries in one position.
const breadth = 12

// candidates appends the most urgent moves, leaving out those that are forbidden
// or ignore a threat.
func candidates(b *board, dst []rules.Move) []rules.Move {
	var best shortlist
	me, d, size := b.ToMove(), b.demand(), b.game.Size()
	for y := range size.H {
		for x, stars := range b.stars[y*size.W:][:size.W] {
			if stars == [2]star{} {
				continue
			}
			if urge := d.urge(stars[me], stars[me.Other()]); urge > 0 {
				m := rules.At(grid.Pt(x, y))
				best.offer(m, priority(urge, m, size))
			}
		}
	}
	if best.len == 0 { // there is no line that may be built on or blocked
		for _, m := range b.AppendMoves(dst[len(dst):]) {
			best.offer(m, b.priority(m))
		}
		best.len = 1
	}
	return append(dst, best.moves[:best.len]...)
}

// priority ranks any legal move: last of all the forbidden ones, and before them
// those that have no urge.
func (b *board) priority(m rules.Move) int {
	me, size := b.ToMove(), b.game.Size()
	stars := b.stars[size.Index(m.Point())]
	if stars[me]&forbidden != 0 {
		return 1
	}
	return priority(1+b.demand().urge(stars[me], stars[me.Other()]), m, size)
}

// priority puts the more central first among moves of equal urge.
func priority(urge int, m rules.Move, size grid.Size) int {
	d := m.Point().Sub(grid.Pt(size.W/2, size.H/2))
	return urge*rules.MaxSize*rules.MaxSize - d.X*d.X - d.Y*d.Y
}

// A shortlist keeps the moves of highest priority, in order. Priorities are positive.
type shortlist struct {
	moves      [breadth]rules.Move
	priorities [breadth]int
	len        int
}

func (s *shortlist) offer(m rules.Move, priority int) {
	if priority <= s.priorities[breadth-1] {
		return
	}
	i := min(s.len, breadth-1)
	for s.len = i + 1; i > 0 && s.priorities[i-1] < priority; i-- {
		s.moves[i], s.priorities[i] = s.moves[i-1], s.priorities[i-1]
	}
	s.moves[i], s.priorities[i] = m, priority
}

// A demand is what a move must do not to throw the game away: make a threat as
// great as attack, or take a point where the opponent has one as great as defence.
type demand struct{ attack, defence threat }

func (b *board) demand() demand {
	const ruledOut = threats
	switch mine, theirs := &b.count[b.ToMove()], &b.count[b.ToMove().Other()]; {
	case mine[winning] > 0:
		return demand{winning, ruledOut}
	case theirs[winning] > 0:
		return demand{ruledOut, winning}
	case mine[unstoppable] > 0:
		return demand{unstoppable, ruledOut}
	case theirs[unstoppable] > 0:
		// Whatever stops an open three takes a point on which it would become a four.
		return demand{forcing, forcing}
	}
	return demand{quiet, quiet}
}

// urge says how much a point with these stars asks to be played: not at all if it
// is forbidden, fails the demand or is part of no line.
func (d demand) urge(mine, theirs star) int {
	m, t := mine.rating(), theirs.rating()
	if m.threat < d.attack && t.threat < d.defence || mine&forbidden != 0 {
		return 0
	}
	return int(m.urge[mover]) + int(t.urge[waiter])
}
