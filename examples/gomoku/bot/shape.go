package bot

import (
	"iter"
	"math/bits"
	"sync"

	"github.com/gridgame/gridgame/examples/gomoku/rules"
)

// A shape is what a new stone would make along one line. An open shape is one
// that can grow into a four with two ways to finish.
type shape uint8

// Some shapes are told apart by the number of points on which they grow into a better one.
const (
	nothing     shape = iota
	two               // grows into a closed three
	narrowTwo         // grows into an open three, on one or two points
	openTwo           // on three
	wideTwo           // on four or more
	three             // grows into a four, on two points
	wideThree         // on more
	brokenThree       // grows into an open four, on one point
	openThree         // on two
	four
	openFour
	five
	shapes = int(iota)
)

// A stretch is a piece of line as bits, with the point in question in the middle.
type stretch uint32

const (
	// A five reaches four points each way, and the next may make it too long.
	reach          = 5
	middle stretch = 1 << reach
	whole  stretch = 1<<(2*reach+1) - 1
	inner  stretch = whole >> 2 << 1
)

// run returns the length of the row through the middle, which s must hold.
func (s stretch) run() int {
	return bits.TrailingZeros32(^uint32(s>>reach)) + bits.LeadingZeros32(^uint32(s<<(32-reach)))
}

// A shapeTable holds the shape for every stretch under one rule.
type shapeTable [whole + 1][inner/2 + 1]shape

// at looks up a stretch by a player's own stones and the points barred to them.
func (c *shapeTable) at(own, barred stretch) *shape { return &c[(own|middle)&whole][barred&inner/2] }

var (
	freestyleShapes = sync.OnceValue(func() *shapeTable { return newShapeTable(false) })
	exactShapes     = sync.OnceValue(func() *shapeTable { return newShapeTable(true) })
	renjuShapes     = sync.OnceValue(func() *shapeTable { return newShapeTable(true).withOverlines() })
)

// shapeTables returns each player's table under a rule.
func shapeTables(rule rules.Rule) [2]*shapeTable {
	switch rule {
	case rules.Exact:
		return [2]*shapeTable{exactShapes(), exactShapes()}
	case rules.Renju:
		return [2]*shapeTable{rules.Black: renjuShapes(), rules.White: freestyleShapes()}
	}
	return [2]*shapeTable{freestyleShapes(), freestyleShapes()}
}

// newShapeTable works from the fullest stretches down, since each shape follows
// from those with a stone more.
func newShapeTable(exact bool) *shapeTable {
	c := new(shapeTable)
	for own := range subsets(whole &^ middle) {
		own |= middle
		run := own.run()
		for barred := range subsets(inner &^ own) {
			if run == 5 || run > 5 && !exact {
				*c.at(own, barred) = five
			} else {
				*c.at(own, barred) = c.unfinished(own, barred)
			}
		}
	}
	return c
}

// withOverlines files overlines as open fours, like two fours in a line, so that
// every foul shows in a star. The rules then tell them apart.
func (c *shapeTable) withOverlines() *shapeTable {
	for own := range subsets(whole &^ middle) {
		if (own | middle).run() <= 5 {
			continue
		}
		for barred := range subsets(inner &^ middle &^ own) {
			*c.at(own, barred) = openFour
		}
	}
	return c
}

// unfinished returns the shape of a stretch that is no five, from those with a stone more.
func (c *shapeTable) unfinished(own, barred stretch) shape {
	var ways [shapes]int // to each shape
	for vacant := inner &^ own &^ barred; vacant != 0; vacant &= vacant - 1 {
		ways[*c.at(own|vacant&-vacant, barred)]++
	}
	toOpenThree := ways[brokenThree] + ways[openThree]
	switch {
	case ways[five] > 0:
		return min(four+shape(ways[five]-1), openFour)
	case ways[openFour] > 0:
		return min(brokenThree+shape(ways[openFour]-1), openThree)
	case ways[four] > 2:
		return wideThree
	case ways[four] > 0:
		return three
	case toOpenThree > 0:
		return min(narrowTwo+shape(max(toOpenThree-2, 0)), wideTwo)
	case ways[three]+ways[wideThree] > 0:
		return two
	}
	return nothing
}

// subsets yields each subset of s before any of its own subsets.
func subsets(s stretch) iter.Seq[stretch] {
	return func(yield func(stretch) bool) {
		for sub := s; yield(sub) && sub != 0; {
			sub = (sub - 1) & s
		}
	}
}
