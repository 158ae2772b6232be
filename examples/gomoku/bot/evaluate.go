package bot

import (
	"github.com/gridgame/gridgame/turn"
)

// sure is the worth of a win that the search has yet to see.
const sure = 1_000_000

// A situation is which threats each player has in hand, apart from five: a bit for each.
const (
	situationBits = int(winning - doubleThree)
	situations    = 1 << (roles * situationBits)
)

func (b *board) situation() (bits int) {
	mine, theirs := &b.count[b.ToMove()], &b.count[b.ToMove().Other()]
	for t := doubleThree; t < winning; t++ {
		bits = bits<<2 | int(min(mine[t], 1))<<1 | int(min(theirs[t], 1))
	}
	return bits
}

// staticValue returns the lead of the player to move, as the board stands.
func (b *board) staticValue() int {
	return int(b.lead[b.ToMove()][b.tempo()] + b.ratings.situations[b.situation()])
}

func (b *board) tempo() int {
	if b.count[b.ToMove().Other()][unstoppable] > 0 {
		return defending
	}
	return free
}

// evaluate is like staticValue, but first plays out the fours that may decide the game: a short
// search for a victory by continuous fours (VCF).
func (b *board) evaluate() int {
	fours := 24 // bounded, so that a search can always stop in time
	return b.searchFours(&fours)
}

func (b *board) searchFours(fours *int) int {
	me := b.ToMove()
	switch {
	case b.outcome.Over():
		return sure * b.outcome.For(me)
	case b.count[me.Other()][winning] > 0:
		return b.bestOf(me.Other(), winning, -sure, fours)
	case b.count[me][pressing]+b.count[me][fourThree] > 0:
		return b.bestOf(me, pressing, b.staticValue(), fours)
	}
	return b.staticValue()
}

// bestOf tries to better a score on the points where who has at least a given threat.
func (b *board) bestOf(who turn.Player, least threat, score int, fours *int) int {
	var next board
	for word, points := range &b.fours[who] {
		for bit := range points.All() {
			at := 64*word + bit
			if b.ratings.of(b.stars[at][who]).threat < least {
				continue
			}
			if least < winning {
				if *fours == 0 || score == sure {
					return score
				}
				*fours--
			}
			next.CopyFrom(b)
			next.Play(b.moves[at])
			score = max(score, -next.searchFours(fours))
		}
	}
	return score
}
