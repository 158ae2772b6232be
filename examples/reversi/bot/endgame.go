package bot

import (
	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/reversi/rules"
	"github.com/gridgame/gridgame/grid"
)

// endgame is what the library's solver is told about Reversi.
var endgame = ai.Endgame[*rules.Position, rules.Move]{
	Remaining: func(pos *rules.Position) int { return empties(pos).Len() },
	Moves:     oddRegionsFirst,
	Cost:      mobility,
	Unit:      disc,
	Bounds:    bounds,
}

func empties(pos *rules.Position) grid.Set { return ^(pos.Discs(rules.Black) | pos.Discs(rules.White)) }

const corners grid.Set = 0x8100000000000081

var quadrants = [4]grid.Set{0x0f0f0f0f, 0xf0f0f0f0, 0x0f0f0f0f << 32, 0xf0f0f0f0 << 32}

// oddRegionsFirst is parity ordering: whoever moves first in a region with an odd number of
// empty squares tends to move last there too.
func oddRegionsFirst(pos *rules.Position, dst []rules.Move) []rules.Move {
	legal := pos.Legal()
	if legal&(legal-1) == 0 {
		return pos.AppendMoves(dst)
	}
	var odd grid.Set
	empty := empties(pos)
	for _, quadrant := range &quadrants {
		odd |= quadrant * grid.Set((empty&quadrant).Len()&1)
	}
	for _, squares := range [...]grid.Set{odd & corners, odd &^ corners, corners &^ odd, ^(odd | corners)} {
		for square := range (legal & squares).All() {
			dst = append(dst, rules.Move(square))
		}
	}
	return dst
}

// mobility counts the mover's moves, corners twice, and a little for the moves to come.
func mobility(pos *rules.Position) int {
	legal := pos.Legal()
	theirs := pos.Discs(pos.ToMove().Other())
	potential := theirs.Grow() & empties(pos)
	const move, moveToCome, corner = 2 * disc, disc / 2, disc // tuned on FFO 40 to 42
	return move*(legal.Len()+(legal&corners).Len()) + moveToCome*potential.Len() - corner*(theirs&corners).Len()
}

// bounds knows the result with one square left, and otherwise that the opponent keeps
// their stable discs (a stability cut-off).
func bounds(pos *rules.Position, target int) (low, high int) {
	mine, yours := pos.Discs(pos.ToMove()), pos.Discs(pos.ToMove().Other())
	empty := ^(mine | yours)
	if empty&(empty-1) == 0 {
		margin := lastMargin(mine, yours, empty.Nth(0))
		return margin, margin
	}
	// Few discs are stable while many squares are empty, so only a high target is worth the try.
	if target <= 64-2*yours.Len() || target < 2*empty.Len() {
		return -64, 64
	}
	return -64, 64 - 2*stable(yours, empty).Len()
}

// lastMargin plays out the last square, which someone can take.
func lastMargin(mine, yours grid.Set, square grid.Cell) int {
	lead := mine.Len() - yours.Len()
	if flipped := mine.Flanked(yours, square); flipped != 0 {
		return lead + 2*flipped.Len() + 1
	}
	return lead - 2*yours.Flanked(mine, square).Len() - 1
}

// stable returns discs that can never be flipped: on each axis their line is full, or they
// have the edge or another such disc beside them.
func stable(discs, empty grid.Set) (kept grid.Set) {
	const sides, ends grid.Set = 0x8181818181818181, 0xff000000000000ff
	// open spreads the empty squares along an axis, both ways, by doubling the step.
	open := func(step uint, left, right grid.Set) grid.Set {
		up, down := empty, empty
		for range 3 {
			up |= up << step & left
			down |= down >> step & right
			left &= left << step
			right &= right >> step
			step *= 2
		}
		return up | down
	}
	const notFirst, notLast = ^grid.Set(0x0101010101010101), ^grid.Set(0x8080808080808080)
	rows := sides | ^open(1, notFirst, notLast)
	columns := ends | ^open(8, ^grid.Set(0), ^grid.Set(0))
	rising := sides | ends | ^open(7, notLast, notFirst)
	falling := sides | ends | ^open(9, notFirst, notLast)
	for {
		more := discs & (rows | kept<<1 | kept>>1) & (columns | kept<<8 | kept>>8) & (rising | kept<<7 | kept>>7) & (falling | kept<<9 | kept>>9)
		if more == kept {
			return kept
		}
		kept = more
	}
}
