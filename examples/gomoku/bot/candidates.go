package bot

import (
	"cmp"
	"math"
	"slices"

	"github.com/gridgame/gridgame/ai/learn"
	"github.com/gridgame/gridgame/examples/gomoku/rules"
	"github.com/gridgame/gridgame/grid"
)

// The search tries at most so many moves in a position, and only those whose urgency, a
// logarithm of the odds that it is the best move, is near the highest.
const (
	breadth    = 40
	urgencyGap = 12 * learn.Unit
)

// candidates appends the most urgent moves, leaving out those that are forbidden
// or ignore a threat.
func candidates(b *board, dst []rules.Move) []rules.Move {
	var buffer [maxPoints]ranked
	moves, highest := b.rank(&buffer)
	if len(moves) == 0 { // there is no line that may be built on or blocked
		return append(dst, slices.MaxFunc(b.AppendMoves(dst[len(dst):]), b.compare))
	}
	if b.count[b.ToMove().Other()][unstoppable] == 0 { // every defence must be tried
		moves = nearHighest(moves, highest)
	}
	for i := range moves { // an insertion sort, which is quickest for so few
		m := moves[i]
		for ; i > 0 && moves[i-1] < m; i-- {
			moves[i] = moves[i-1]
		}
		moves[i] = m
	}
	for _, m := range moves[:min(len(moves), breadth)] {
		dst = append(dst, b.moves[m.point()])
	}
	return dst
}

// A ranked move has its urgency in the high bits, and the index of its point in the low ones.
type ranked int32

const pointBits = 10

func (r ranked) point() int { return int(r & (1<<pointBits - 1)) }

// rank lists the moves that meet the demand.
func (b *board) rank(buffer *[maxPoints]ranked) (moves []ranked, highest ranked) {
	me, d := b.ToMove(), b.demand()
	moves = buffer[:0]
	highest = math.MinInt32
	for word := range (len(b.points()) + 63) / 64 {
		points := b.inLine[word]
		if d.attack >= forcing {
			points = b.fours[rules.Black][word] | b.fours[rules.White][word]
		}
		for bit := range points.All() {
			at := 64*word + bit
			if urgency, ok := d.urgency(b.stars[at][me], b.stars[at][me.Other()]); ok {
				m := ranked(urgency<<pointBits | at)
				moves = append(moves, m)
				highest = max(highest, m)
			}
		}
	}
	return moves, highest
}

// nearHighest filters in place, with no branch to mispredict.
func nearHighest(moves []ranked, highest ranked) []ranked {
	least := highest - urgencyGap<<pointBits
	kept := 0
	for _, m := range moves {
		moves[kept] = m
		kept += int(uint32(least-m) >> 31) // the sign bit
	}
	return moves[:kept]
}

func (b *board) compare(m, other rules.Move) int {
	return cmp.Compare(b.priority(m), b.priority(other))
}

// priority ranks any legal move. Last come the forbidden ones, and before them those that
// fail the demand. Among equals, the more central is first.
func (b *board) priority(m rules.Move) int {
	const pointless = 4 * math.MinInt16 // below any urgency that is learned
	mine, theirs := b.starsAt(m)
	d := b.demand()
	urgency, ok := d.urgency(mine, theirs)
	switch {
	case mine&forbidden != 0:
		urgency = 2 * pointless
	case !ok:
		urgency = pointless
	}
	size := b.game.Size()
	off := m.Point().Sub(grid.Pt(size.W/2, size.H/2))
	return urgency*maxPoints - off.X*off.X - off.Y*off.Y
}

// A demand is what a move must do not to throw the game away: make a threat as
// great as attack, or take a point where the opponent has one as great as defence.
type demand struct {
	ratings         *ratings
	attack, defence threat
	danger          threat // the gravest that the opponent has in hand
}

func (b *board) demand() demand {
	const ruledOut = threats
	mine, theirs := &b.count[b.ToMove()], &b.count[b.ToMove().Other()]
	d := demand{ratings: b.ratings}
	for _, t := range [...]threat{forcing, pressing, doubleThree, fourThree, unstoppable} {
		if theirs[t] > 0 {
			d.danger = t
		}
	}
	switch {
	case mine[winning] > 0:
		d.attack, d.defence = winning, ruledOut
	case theirs[winning] > 0:
		d.attack, d.defence = ruledOut, winning
	case mine[unstoppable] > 0:
		d.attack, d.defence = unstoppable, ruledOut
	case mine[fourThree] > 0 && b.cannotCounter(b.ToMove().Other()):
		d.attack, d.defence = fourThree, ruledOut
	case mine[doubleThree] > 0 && b.cannotCounter(b.ToMove().Other()):
		d.attack, d.defence = doubleThree, ruledOut
	case theirs[unstoppable] > 0:
		// Whatever stops an open three takes a point on which it would become a four.
		d.attack, d.defence = forcing, forcing
	}
	return d
}

// urgency says how much a point with these stars asks to be played. It is not to be played
// at all if it is forbidden, fails the demand or is part of no line.
func (d *demand) urgency(mine, theirs star) (urgency int, ok bool) {
	m, t := d.ratings.of(mine), d.ratings.of(theirs)
	if m.threat < d.attack && t.threat < d.defence || mine&forbidden != 0 || mine|theirs == 0 {
		return 0, false
	}
	return int(m.urgency[mover]) + int(t.urgency[waiter]) + int(d.ratings.answers[d.answer(m, t)]), true
}

// An answer is how a move meets the danger: with what threat, and by taking away which.
const answers = int(threats) * int(threats) * int(threats)

func (d *demand) answer(mine, theirs *rating) int {
	return (int(d.danger)*int(threats)+int(mine.threat))*int(threats) + int(theirs.threat)
}
