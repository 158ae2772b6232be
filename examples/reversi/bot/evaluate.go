package bot

import (
	"math"

	"github.com/gridgame/gridgame/examples/reversi/rules"
	"github.com/gridgame/gridgame/grid"
)

const (
	corners grid.Set = 0x8100000000000081
	inner   grid.Set = 0x007e7e7e7e7e7e00
	likeC2  grid.Set = 0x0024420000422400
	likeC3  grid.Set = 0x0000240000240000
)

// disc is what the evaluators give for a lead of one disc.
const disc = 100

// naive counts discs, a corner as ten, and one next to an empty corner against its owner.
func naive(pos *rules.Position) int {
	mine, yours := pos.Discs(pos.ToMove()), pos.Discs(pos.ToMove().Other())
	risky := (corners &^ (mine | yours)).Grow()
	return disc * (mine.Len() - yours.Len() + 9*lead(mine, yours, corners) - 3*lead(mine, yours, risky))
}

// evaluate estimates the final lead of the player to move. Its weights, and the
// choice of shapes, are a least-squares fit to 20,000 games of the bot against itself.
func evaluate(pos *rules.Position) int {
	mine, yours := pos.Discs(pos.ToMove()), pos.Discs(pos.ToMove().Other())
	myMoves, yourMoves := pos.Legal(), yours.Flanks(mine)
	empty := ^(mine | yours)
	safe := empty &^ (corners & empty).Grow()
	holes := empty &^ touching(empty)
	myReach, yourReach := (yours & inner).Grow(), (mine & inner).Grow()

	sum := edgeTable.judge(mine, yours)
	sum.add(1, weight{-175, -334, -111})         // having the move
	sum.add(empty.Len()%2, weight{-90, -11, 98}) // having the last, if nobody passes
	sum.add(mine.Len()-yours.Len(), weight{0, -6, 81})
	sum.add(choice(myMoves)-choice(yourMoves), weight{-28, 88, 33})
	sum.add(choice(myMoves&safe)-choice(yourMoves&safe), weight{122, 46, 41})
	sum.add(lead(mine, yours, empty.Grow()), weight{-81, -116, -133}) // the frontier
	sum.add(lead(myReach, yourReach, empty), weight{71, 62, 149})     // moves to come
	sum.add(lead(myReach, yourReach, safe), weight{-28, -33, -209})
	sum.add(lead(myMoves, yourMoves, holes), weight{175, 326, 524})
	sum.add((myMoves & corners).Len(), weight{239, 426, 248})
	sum.add((yourMoves & corners).Len(), weight{-139, -328, -156})
	sum.add(lead(mine, yours, likeC2), weight{-94, -8, 32})
	sum.add(lead(mine, yours, likeC3), weight{56, 58, -80})
	return sum.at(empty.Len())
}

func lead(mine, yours, among grid.Set) int { return (mine & among).Len() - (yours & among).Len() }

// choice grows ever more slowly: a second move is worth far more than a tenth.
func choice(moves grid.Set) int { return int(math.Sqrt(float64(16 * moves.Len()))) }

// touching returns the squares that have a neighbour in s.
func touching(s grid.Set) grid.Set {
	beside := s.Shift(grid.Pt(1, 0)) | s.Shift(grid.Pt(-1, 0))
	return beside | (beside|s)<<8 | (beside|s)>>8
}
