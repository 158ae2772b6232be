package bot

import (
	"cmp"
	"context"
	"slices"

	"github.com/gridgame/gridgame/examples/minesweeper/rules"
	"github.com/gridgame/gridgame/grid"
)

// Advice is a cell to open, and why.
type Advice struct {
	// Move opens the cell, or takes a flag off it.
	Move rules.Move
	// Risk is its chance of a mine, and zero only if it is certainly safe.
	Risk float64
	// Numbers are those that prove it safe.
	Numbers []grid.Point
	// Counting tells that no proof is near. It then takes all the numbers beside
	// covered cells, and the number of mines.
	Counting bool
}

// Limits on the search for a short proof.
const (
	maxTargets   = 24         // safe cells to try
	maxReach     = 12         // steps from a safe cell to the numbers that prove it
	maxProofWork = 40_000_000 // in the units of sweep.work: under a second
)

// Advise returns a safe cell with a short proof, or else the least risky one. It
// may return [ErrTooHard].
func Advise(ctx context.Context, pos *rules.Position) (Advice, error) {
	var tr tracker
	var c counter
	tr.update(pos)
	if pos.Opened() == 0 {
		return Advice{Move: tr.open(opening(pos))}, nil
	}
	tr.deduceAll()
	_, ok, err := c.findSafe(&tr.field)
	if err != nil {
		return Advice{}, err
	}
	if !ok {
		s := c.safest(&tr.field)
		return Advice{Move: tr.open(tr.point(s)), Risk: c.of(s).risk()}, nil
	}

	targets := tr.safe[:min(len(tr.safe), maxTargets)]
	p := prover{seen: tr.seen}
	var best Advice
	for reach := 1; reach <= maxReach && best.Numbers == nil; reach++ {
		for _, s := range targets {
			proof := p.shortProof(ctx, tr.point(s), reach)
			if proof != nil && (best.Numbers == nil || len(proof) < len(best.Numbers)) {
				best = Advice{Move: tr.open(tr.point(s)), Numbers: proof}
			}
		}
	}
	if best.Numbers == nil {
		best = Advice{Move: tr.open(tr.point(targets[0])), Counting: true}
		for at := range tr.seen.Points() {
			if p.isFrontierNumber(at) {
				best.Numbers = append(best.Numbers, at)
			}
		}
	}
	return best, nil
}

// A prover tries what follows from a few numbers alone.
type prover struct {
	seen  rules.Cells
	field field
	sweep sweep
}

// shortProof returns numbers within reach of target that prove it safe, with none
// to spare unless it must stop early, or nil if there are none.
func (p *prover) shortProof(ctx context.Context, target grid.Point, reach int) (numbers []grid.Point) {
	window := grid.Size{W: 2*reach + 1, H: 2*reach + 1}
	for offset := range window.Points() {
		if at := target.Add(offset).Sub(grid.Pt(reach, reach)); p.isFrontierNumber(at) {
			numbers = append(numbers, at)
		}
	}
	if p.mustStop(ctx) || !p.proves(numbers, target, reach) {
		return nil
	}
	// Drop each number that the proof can do without, the farthest first.
	slices.SortStableFunc(numbers, func(a, b grid.Point) int { return cmp.Compare(distance(a, target), distance(b, target)) })
	for i := len(numbers) - 1; i >= 0 && !p.mustStop(ctx); i-- {
		if fewer := slices.Concat(numbers[:i], numbers[i+1:]); p.proves(fewer, target, reach) {
			numbers = fewer
		}
	}
	slices.SortFunc(numbers, func(a, b grid.Point) int { return cmp.Compare(p.seen.Index(a), p.seen.Index(b)) })
	return numbers
}

func (p *prover) mustStop(ctx context.Context) bool {
	return p.sweep.work > maxProofWork || ctx.Err() != nil
}

// isFrontierNumber reports whether at is a number next to a covered cell.
func (p *prover) isFrontierNumber(at grid.Point) bool {
	if !p.seen.Contains(at) || p.covered(at) {
		return false
	}
	return slices.ContainsFunc(grid.Around, func(step grid.Point) bool { return p.covered(at.Add(step)) })
}

func (p *prover) covered(at grid.Point) bool {
	return p.seen.Contains(at) && p.seen.At(at) >= rules.Covered
}

// proves reports whether a mine at target contradicts the numbers, on a field that is
// just large enough to hold their neighbours.
func (p *prover) proves(numbers []grid.Point, target grid.Point, reach int) bool {
	f := &p.field
	window := grid.Size{W: 2*reach + 3, H: 2*reach + 3}
	corner := target.Sub(grid.Pt(reach+1, reach+1))
	f.reset(window, 0)
	p.sweep.work += window.Area()
	for offset := range window.Points() {
		if !p.covered(corner.Add(offset)) {
			f.settle(f.index(offset), blank)
		}
	}
	f.settle(f.index(target.Sub(corner)), mine)
	for _, at := range numbers {
		f.reveal(f.index(at.Sub(corner)), int(p.seen.At(at)))
	}
	f.deduceSingles()
	return f.contradiction || p.sweep.run(f, 1) == errNoLayout
}

// distance returns the Chebyshev distance: the steps between two cells, diagonals allowed.
func distance(a, b grid.Point) int { return max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y) }
