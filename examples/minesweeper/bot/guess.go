package bot

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// A guesser chooses a cell when none is certainly safe.
type guesser struct {
	ending     ending
	field      field // as it would be after a guess
	census     census
	candidates []candidate
}

type candidate struct {
	spot   spot
	safety float64
	// vagueness grows with the unknown cells around, those inland above all. A number
	// there is less likely to settle anything.
	vagueness int
}

// What a field is worth after a guess, in chances of surviving the next move.
const (
	oneSafeCell   = 1.03
	manySafeCells = 1.05
	secondBest    = 0.2 // its share, where the next move is a guess too
)

// Limits on the guesses that are weighed.
const (
	maxCandidates = 20
	maxInland     = 4
	maxVagueness  = 53      // inland: five inland neighbours and any on the rim
	leastSafety   = 0.88    // as a share of the best
	maxForesight  = 1 << 18 // in edges of the census, for each guess
)

// choose returns the guess for a field with its census. It falls back on safest.
func (g *guesser) choose(ctx context.Context, f *field, c *census, safest spot) spot {
	if s, ok := g.ending.solve(f, c); ok {
		return s
	}
	if s, ok := f.tossUp(); ok {
		return s
	}
	best, top, work := safest, 0.0, 0
	for _, guess := range g.shortlist(f, c, leastSafety*c.of(safest).safety()) {
		if work += len(c.edges) + f.cells.Area()/16; work > maxForesight || ctx.Err() != nil {
			break
		}
		if worth := g.weigh(f, c, guess, top); worth > top {
			best, top = guess.spot, worth
		}
	}
	return best
}

// shortlist returns the guesses worth weighing, safest first.
func (g *guesser) shortlist(f *field, c *census, least float64) []candidate {
	list := g.candidates[:0]
	for s := range f.unknowns() {
		guess := candidate{spot: s, safety: c.of(s).safety()}
		for q := range f.neighbours(s, f.at(s).around) {
			if guess.vagueness++; c.isInland(q) {
				guess.vagueness += 8
			}
		}
		if guess.safety >= least && (!c.isInland(s) || guess.vagueness <= maxVagueness) {
			list = append(list, guess)
		}
	}
	slices.SortFunc(list, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.safety, a.safety), cmp.Compare(a.vagueness, b.vagueness), cmp.Compare(a.spot, b.spot))
	})
	inland := 0
	g.candidates = slices.DeleteFunc(list, func(guess candidate) bool {
		if !c.isInland(guess.spot) {
			return false
		}
		inland++
		return inland > maxInland
	})
	return g.candidates[:min(len(g.candidates), maxCandidates)]
}

// weigh goes through the numbers that a guess may show, and returns the chance of
// surviving it and the move after. It returns zero once that cannot exceed toBeat.
func (g *guesser) weigh(f *field, c *census, guess candidate, toBeat float64) (worth float64) {
	const rounding = 1e-9
	left, cell := guess.safety, *f.at(guess.spot)
	for mines := 0; mines <= cell.room() && left > rounding; mines++ {
		if worth+left*manySafeCells <= toBeat {
			return 0
		}
		g.field.copyFrom(f)
		g.field.reveal(guess.spot, mines-int(cell.lacks))
		if g.census.count(&g.field) != nil {
			continue
		}
		chance := math.Exp(g.census.layouts - c.layouts)
		if chance > guess.safety-rounding && len(g.field.safe) == 0 {
			return 0 // its number is known beforehand, so it tells nothing
		}
		worth += chance * g.prospect()
		left -= chance
	}
	return worth
}

// prospect returns the worth of the field after a guess, whose layouts are counted.
func (g *guesser) prospect() float64 {
	f, c := &g.field, &g.census
	safeCells := len(f.safe)
	if safeCells > 1 || f.unknown == f.mines {
		return manySafeCells
	}
	c.share()
	var first, second float64
	for cells, o := range c.groups() {
		if o.mined == 0 {
			safeCells += cells
		}
		for range min(cells, 2) {
			first, second = max(first, o.safety()), max(second, min(first, o.safety()))
		}
	}
	switch {
	case safeCells > 1:
		return manySafeCells
	case safeCells == 1:
		return oneSafeCell
	}
	return first + secondBest*(second-first)
}

// tossUp looks for two cells with at most one mine that no other cell can ever
// tell apart. Waiting cannot make them safer, and opening one may tell something.
func (f *field) tossUp() (spot, bool) {
	for _, n := range f.rim {
		if f.at(n).lacks != 1 {
			continue
		}
		for a := range f.neighbours(n, f.at(n).around) {
			for b := range f.neighbours(n, f.at(n).around) {
				if a < b && !f.canTell(a, b) && !f.canTell(b, a) {
					return a, true
				}
			}
		}
	}
	return 0, false
}

// canTell reports whether some other cell, open now or later, touches a but not b.
func (f *field) canTell(a, b spot) bool {
	for _, step := range f.steps {
		q := a + step
		if is := f.at(q).state; is != mine && is != blank && q != b && !slices.Contains(f.steps[:], q-b) {
			return true
		}
	}
	return false
}
