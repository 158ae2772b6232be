package bot

import (
	"math/bits"

	"github.com/gridgame/gridgame/examples/gomoku/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// A board is the position that is searched: a game, and what either player's
// stone would make on each of its points, kept up as stones are played.
type board struct {
	game rules.Position
	survey
	stars [rules.MaxSize * rules.MaxSize][2]star // by the point's index, then by player
}

// A survey is the part of a board that is the same size for every game.
type survey struct {
	shapes  [2]*catalogue
	inside  *grid.WideSet
	outcome turn.Outcome
	lead    [2]int            // each player's, were it their turn
	count   [2][threats]int16 // of each player's stars; that of quiet ones means nothing
}

func newBoard(pos *rules.Position) *board {
	b := &board{game: *pos, survey: survey{shapes: catalogues(pos.Rule()), inside: new(grid.WideSet), outcome: pos.Outcome()}}
	for p := range pos.Size().Points() {
		b.inside.Toggle(p)
	}
	for p := range pos.Size().Points() {
		if _, taken := pos.Stones().At(p); taken {
			b.review(p)
		}
	}
	b.markFouls()
	return b
}

func (b *board) ToMove() turn.Player   { return b.game.ToMove() }
func (b *board) Outcome() turn.Outcome { return b.outcome }
func (b *board) Hash() uint64          { return b.game.Hash() }
func (b *board) Clone() *board         { return new(*b) }

func (b *board) CopyFrom(src *board) {
	b.game, b.survey = src.game, src.survey
	copy(b.stars[:], src.points())
}

func (b *board) AppendMoves(dst []rules.Move) []rules.Move {
	if b.outcome.Over() {
		return dst
	}
	return b.game.AppendMoves(dst)
}

// Play ends the game as soon as its winner is certain, which saves the search up
// to three plies.
func (b *board) Play(m rules.Move) {
	b.game.Play(m)
	at := b.game.Size().Index(m.Point())
	b.set(at, rules.Black, 0)
	b.set(at, rules.White, 0)
	b.review(m.Point())
	trapped := b.markFouls()

	me := b.ToMove()
	mine, theirs := &b.count[me], &b.count[me.Other()]
	switch {
	case b.game.Outcome().Over():
		b.outcome = b.game.Outcome()
	case mine[winning] > 0, mine[unstoppable] > 0 && theirs[winning] == 0:
		b.outcome = turn.Won(me)
	case theirs[winning] > 1, trapped:
		b.outcome = turn.Won(me.Other())
	}
}

// points returns the stars of the points that this size of board has.
func (b *board) points() [][2]star { return b.stars[:b.game.Size().Area()] }

// review brings up to date the vacant points within reach of the stone on p.
func (b *board) review(p grid.Point) {
	size, stones := b.game.Size(), b.game.Stones()
	for axis := range grid.Axes {
		// Twice the reach holds the stretch of every such point. On a large board a
		// window wraps round, but only beyond the stretches that are looked up.
		black := stretch(stones.Of(rules.Black).Window(p, axis, 2*reach))
		white := stretch(stones.Of(rules.White).Window(p, axis, 2*reach))
		outside := ^stretch(b.inside.Window(p, axis, 2*reach))
		stride := axis.Step().Y*size.W + axis.Step().X
		first := size.Index(p) - reach*stride
		for vacant := whole &^ ((black | white | outside) >> reach); vacant != 0; vacant &= vacant - 1 {
			i := bits.TrailingZeros32(uint32(vacant))
			at := first + i*stride
			b.set(at, rules.Black, b.stars[at][rules.Black].with(axis, *b.shapes[rules.Black].at(black>>i, (white|outside)>>i)))
			b.set(at, rules.White, b.stars[at][rules.White].with(axis, *b.shapes[rules.White].at(white>>i, (black|outside)>>i)))
		}
	}
}

// markFouls brings Black's forbidden points up to date, and reports whether Black
// is trapped: White could make five on one of them.
func (b *board) markFouls() (trapped bool) {
	if b.game.Rule() != rules.Renju {
		return false
	}
	for at, stars := range b.points() {
		if !stars[rules.Black].rating().suspect {
			continue
		}
		black := stars[rules.Black] &^ forbidden
		if b.game.Foul(rules.At(b.game.Size().Point(at))) != rules.NoFoul {
			black |= forbidden
			trapped = trapped || stars[rules.White].rating().threat == winning
		}
		b.set(at, rules.Black, black)
	}
	return trapped
}

// overlook forgets what the opponent is building along an axis, short of a four.
func (b *board) overlook(axis grid.Axis) {
	them := b.ToMove().Other()
	for at, stars := range b.points() {
		if stars[them].along(axis) != five {
			b.set(at, them, stars[them].with(axis, nothing))
		}
	}
}

func (b *board) set(at int, who turn.Player, s star) {
	if old := &b.stars[at][who]; *old != s {
		b.replace(old, who, s)
	}
}

// replace is apart from set so that the test for no change, the usual case, is inlined.
func (b *board) replace(old *star, who turn.Player, s star) {
	was, is := old.rating(), s.rating()
	*old = s
	b.count[who][was.threat]--
	b.count[who][is.threat]++
	b.lead[who] += int(is.worth[mover] - was.worth[mover])
	b.lead[who.Other()] -= int(is.worth[waiter] - was.worth[waiter])
}
