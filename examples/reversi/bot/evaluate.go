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

// naive counts discs, and a corner as ten.
func naive(pos *rules.Position) int {
	mine, yours := pos.Discs(pos.ToMove()), pos.Discs(pos.ToMove().Other())
	return disc * (mine.Len() - yours.Len() + 9*lead(mine, yours, corners))
}

// evaluate estimates the final lead of the player to move.
func evaluate(pos *rules.Position) int {
	mine, yours := pos.Discs(pos.ToMove()), pos.Discs(pos.ToMove().Other())
	myMoves, yourMoves := pos.Legal(), yours.Flanks(mine)
	empty := ^(mine | yours)
	safe := empty &^ (corners & empty).Grow()
	holes := empty &^ touching(empty)
	myReach, yourReach := (yours & inner).Grow(), (mine & inner).Grow()
	counts := [len(featureWeights)]int{
		1,
		empty.Len() % 2,
		mine.Len() - yours.Len(),
		choice(myMoves) - choice(yourMoves),
		choice(myMoves&safe) - choice(yourMoves&safe),
		lead(mine, yours, empty.Grow()),
		lead(myReach, yourReach, empty),
		lead(myReach, yourReach, safe),
		lead(myMoves, yourMoves, holes),
		(myMoves & corners).Len(),
		(yourMoves & corners).Len(),
		lead(mine, yours, likeC2),
		lead(mine, yours, likeC3),
	}

	const span = 24 // discs from one stage to the next
	progress := max(0, 2*span-empty.Len())
	stage, part := progress/span, progress%span
	now, next := edgeTable().judge(mine, yours, stage)
	for i, n := range &counts {
		now, next = now+n*int(featureWeights[i][stage]), next+n*int(featureWeights[i][stage+1])
	}
	return now + (next-now)*part/span
}

func lead(mine, yours, among grid.Set) int { return (mine & among).Len() - (yours & among).Len() }

// choice grows ever more slowly: a second move is worth far more than a tenth.
func choice(moves grid.Set) int { return int(math.Sqrt(float64(16 * moves.Len()))) }

// touching returns the squares next to any of s, but for that square itself.
func touching(s grid.Set) grid.Set {
	beside := s&^0x8080808080808080<<1 | s&^0x0101010101010101>>1
	return beside | (beside|s)<<8 | (beside|s)>>8
}
