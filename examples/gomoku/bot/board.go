package bot

import (
	"math/bits"

	"github.com/gridgame/gridgame/examples/gomoku/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

const maxPoints = rules.MaxSize * rules.MaxSize

// A pointSet holds points by their index.
type pointSet [(maxPoints + 63) / 64]grid.Bits

func (s *pointSet) add(at int)    { s[uint(at)/64] |= 1 << (at & 63) }
func (s *pointSet) remove(at int) { s[uint(at)/64] &^= 1 << (at & 63) }

// A board is the position that is searched: a game, and what either player's
// stone would make on each of its points, kept up as stones are played.
type board struct {
	game rules.Position
	summary
	stars [maxPoints][2]star // by the point's index, then by player
}

// A summary is the part of a board that is the same size for every game.
type summary struct {
	ratings *ratings
	shapes  [2]*shapeTable
	inside  *grid.WideSet
	moves   []rules.Move // by the index of their point
	outcome turn.Outcome
	lead    [2][tempos]int32  // each player's, were it their turn
	count   [2][threats]int16 // of each player's stars; that of quiet ones means nothing

	inLine pointSet    // where a stone has ever been able to make a shape
	fours  [2]pointSet // where each player's would make a four or more
}

func newBoard(pos *rules.Position, r *ratings) *board {
	b := &board{game: *pos, summary: summary{ratings: r, shapes: shapeTables(pos.Rule()), inside: new(grid.WideSet), outcome: pos.Outcome()}}
	for p := range pos.Size().Points() {
		b.inside.Toggle(p)
		b.moves = append(b.moves, rules.At(p))
	}
	for p := range pos.Size().Points() {
		if _, taken := pos.Stones().At(p); taken {
			b.updateLines(p)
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
	b.game = src.game
	b.summary = src.summary
	copy(b.stars[:], src.points())
}

func (b *board) AppendMoves(dst []rules.Move) []rules.Move {
	if b.outcome.Over() {
		return dst
	}
	return b.game.AppendMoves(dst)
}

// Play ends the game as soon as its winner is certain, which saves the search up
// to five plies.
func (b *board) Play(m rules.Move) {
	b.game.Play(m)
	at := b.game.Size().Index(m.Point())
	b.set(at, rules.Black, 0)
	b.set(at, rules.White, 0)
	b.updateLines(m.Point())
	trapped := b.markFouls()
	b.outcome = b.decided()
	if trapped && !b.outcome.Over() {
		b.outcome = turn.Won(rules.White)
	}
}

// decided returns the outcome if the threats on the board make it certain.
func (b *board) decided() turn.Outcome {
	me := b.ToMove()
	mine, theirs := &b.count[me], &b.count[me.Other()]
	switch {
	case b.game.Outcome().Over():
		return b.game.Outcome()
	case mine[winning] > 0, mine[unstoppable] > 0 && theirs[winning] == 0:
		return turn.Won(me)
	case theirs[winning] > 1:
		return turn.Won(me.Other())
	case mine[fourThree]+mine[doubleThree] > 0 && b.cannotCounter(me.Other()):
		return turn.Won(me)
	}
	return turn.Playing
}

// cannotCounter reports whether a player has no four with which to answer a double threat.
// In Renju, White may be saved by Black's fouls all the same.
func (b *board) cannotCounter(who turn.Player) bool {
	count := &b.count[who]
	fours := count[forcing] + count[pressing] + count[fourThree] + count[unstoppable] + count[winning]
	return fours == 0 && (who == rules.Black || b.game.Rule() != rules.Renju)
}

// starsAt returns the stars on a point, of the player to move and of the other.
func (b *board) starsAt(m rules.Move) (mine, theirs star) {
	stars := &b.stars[b.game.Size().Index(m.Point())]
	return stars[b.ToMove()], stars[b.ToMove().Other()]
}

// points returns the stars of the points that this size of board has.
func (b *board) points() [][2]star { return b.stars[:b.game.Size().Area()] }

// updateLines brings up to date the vacant points within reach of the stone on p.
func (b *board) updateLines(p grid.Point) {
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
		if !b.ratings.of(stars[rules.Black]).suspect {
			continue
		}
		black := stars[rules.Black] &^ forbidden
		if b.game.Foul(rules.At(b.game.Size().Point(at))) != rules.NoFoul {
			black |= forbidden
			trapped = trapped || b.ratings.of(stars[rules.White]).threat == winning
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
	if b.stars[at][who] != s {
		b.replace(at, who, s)
	}
}

// replace is apart from set so that the test for no change, the usual case, is inlined.
func (b *board) replace(at int, who turn.Player, s star) {
	was, is := b.ratings.of(b.stars[at][who]), b.ratings.of(s)
	b.stars[at][who] = s
	b.inLine.add(at)
	own, other := &b.lead[who], &b.lead[who.Other()]
	own[free] += int32(is.value[free][mover]) - int32(was.value[free][mover])
	own[defending] += int32(is.value[defending][mover]) - int32(was.value[defending][mover])
	other[free] += int32(is.value[free][waiter]) - int32(was.value[free][waiter])
	other[defending] += int32(is.value[defending][waiter]) - int32(was.value[defending][waiter])
	if is.threat == was.threat {
		return
	}
	b.count[who][was.threat]--
	b.count[who][is.threat]++
	b.fours[who].remove(at)
	if is.threat >= forcing {
		b.fours[who].add(at)
	}
}
