package bot

import (
	"cmp"
	"context"
	"math"
	"slices"
)

// A guesser chooses a cell when none is certainly safe. It looks one move ahead, for the
// best secondary safety: the chance of surviving both the guess and the move after it.
type guesser struct {
	endgame    endgame
	field      field // as it would be after a guess
	counter    counter
	candidates []candidate
}

type candidate struct {
	index  index
	safety float64
	// openness counts the unknown neighbours, and those in the interior many times over.
	// The higher it is, the less likely is the cell's number to settle anything.
	openness int
}

// interiorWeight is what a neighbour in the interior adds to openness: more than all the
// neighbours on the frontier can.
const interiorWeight = 9

// What a field is worth after a guess, in chances of surviving the next move. These are
// heuristics: a safe cell is worth more than 1, since opening it also tells something.
const (
	oneSafeCell   = 1.03
	manySafeCells = 1.05
	secondBest    = 0.2 // the weight of the second safest cell, where the next move is a guess too
)

// Limits on the guesses that are weighed.
const (
	maxCandidates = 20
	maxInterior   = 4                    // of the candidates
	maxOpenness   = 6*interiorWeight - 1 // of those: five neighbours in the interior, as at an edge
	leastSafety   = 0.88                 // as a share of the best
	maxLookahead  = 1 << 18              // work for one move, in edges of the sweep
	cellsPerEdge  = 16                   // that are copied in the time of one edge
)

// choose returns the guess for a field that c has analysed. It falls back on safest.
func (g *guesser) choose(ctx context.Context, f *field, c *counter, safest index) index {
	if s, ok := g.endgame.solve(f, c); ok {
		return s
	}
	if s, ok := f.fiftyFifty(); ok {
		return s
	}
	best := safest
	top := 0.0
	work := 0
	for _, guess := range g.shortlist(f, c, leastSafety*c.of(safest).safety()) {
		work += len(c.edges) + f.cells.Area()/cellsPerEdge
		if work > maxLookahead || ctx.Err() != nil {
			break
		}
		if worth := g.evaluate(f, c, guess, top); worth > top {
			best = guess.index
			top = worth
		}
	}
	return best
}

// shortlist returns the guesses worth weighing, safest first.
func (g *guesser) shortlist(f *field, c *counter, least float64) []candidate {
	list := g.candidates[:0]
	for s := range f.unknowns() {
		guess := candidate{index: s, safety: c.of(s).safety()}
		for q := range f.neighbours(s, f.at(s).around) {
			if c.isInterior(q) {
				guess.openness += interiorWeight
			} else {
				guess.openness++
			}
		}
		if guess.safety >= least && (!c.isInterior(s) || guess.openness <= maxOpenness) {
			list = append(list, guess)
		}
	}
	slices.SortFunc(list, func(a, b candidate) int {
		return cmp.Or(cmp.Compare(b.safety, a.safety), cmp.Compare(a.openness, b.openness), cmp.Compare(a.index, b.index))
	})
	interior := 0
	g.candidates = slices.DeleteFunc(list, func(guess candidate) bool {
		if !c.isInterior(guess.index) {
			return false
		}
		interior++
		return interior > maxInterior
	})
	return g.candidates[:min(len(g.candidates), maxCandidates)]
}

// evaluate goes through the numbers that a guess may show, and returns the chance of
// surviving it and the move after. It returns zero once that cannot exceed toBeat.
func (g *guesser) evaluate(f *field, c *counter, guess candidate, toBeat float64) (worth float64) {
	const rounding = 1e-9
	left := guess.safety // the chance of the numbers that are yet to be tried
	cell := *f.at(guess.index)
	for mines := 0; mines <= cell.unknownAround() && left > rounding; mines++ {
		if worth+left*manySafeCells <= toBeat {
			return 0
		}
		g.field.copyFrom(f)
		g.field.reveal(guess.index, mines-int(cell.needed))
		if g.counter.count(&g.field) != nil {
			continue
		}
		chance := math.Exp(g.counter.logLayouts - c.logLayouts)
		if chance > guess.safety-rounding && len(g.field.safe) == 0 {
			return 0 // its number is known beforehand, so it tells nothing
		}
		worth += chance * g.secondarySafety()
		left -= chance
	}
	return worth
}

// secondarySafety returns the worth of the field after a guess, whose layouts are counted.
func (g *guesser) secondarySafety() float64 {
	f := &g.field
	c := &g.counter
	safeCells := len(f.safe)
	if safeCells > 1 || f.unknown == f.mines {
		return manySafeCells
	}
	c.computeOdds()
	var first, second float64 // the safety of the two safest cells
	for cells, o := range c.groups() {
		if o.mined == 0 {
			safeCells += cells
		}
		for range min(cells, 2) {
			second = max(second, min(first, o.safety()))
			first = max(first, o.safety())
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

// fiftyFifty looks for an unavoidable 50/50: two cells with at most one mine that no other
// cell can ever tell apart. Waiting cannot make them safer, and opening one may tell
// something.
func (f *field) fiftyFifty() (index, bool) {
	for _, n := range f.frontier {
		if f.at(n).needed != 1 {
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
func (f *field) canTell(a, b index) bool {
	for _, step := range f.steps {
		q := a + step
		if is := f.at(q).state; is != mine && is != blank && q != b && !slices.Contains(f.steps[:], q-b) {
			return true
		}
	}
	return false
}
