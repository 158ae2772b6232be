package bot

import (
	"errors"
	"iter"
	"math"
)

// ErrTooHard is returned where exact chances would take too long.
var ErrTooHard = errors.New("the exact chances would take too long to work out")

var errNoLayout = errors.New("no layout fits the numbers")

// A counter does model counting: it counts all the layouts that fit a field, and so
// finds the exact chance of a mine in each cell. The sweep counts each component of the
// frontier by its number of mines. Those counts are convolved, and the interior takes the
// mines that are left, in a binomial number of ways.
type counter struct {
	sweep
	logLayouts   float64 // the logarithm of the number of layouts
	interior     int     // how many unknown cells touch no number
	interiorOdds odds    // for each of those

	// before[i][k] is the weight of the ways in which the first i components hold k mines
	// more than their least. after[k] is the weight of the ways to complete those.
	before [][]float64
	after  []float64
	memory []float64 // that before is cut from
}

const (
	// maxWeights limits the memory and the time of the convolution.
	maxWeights = 1 << 23
	// minWeight is the square root of the smallest float64, roughly. In a smaller total,
	// some products may have underflowed to zero, which would pass for certainty.
	minWeight = 1e-150
)

// odds are the weights of the layouts with a mine in a cell and without. Kept
// apart, they tell certainty from a chance that merely rounds to it.
type odds struct{ mined, clear float64 }

// add counts layouts of some weight, which put mines into so many cells that are alike.
func (o *odds) add(weight float64, mines, cells int) {
	o.mined += weight * float64(mines)
	o.clear += weight * float64(cells-mines)
}

func (o odds) safety() float64 { return o.clear / (o.mined + o.clear) }

// risk is 1 only if the mine is certain.
func (o odds) risk() float64 {
	if o.clear == 0 {
		return 1
	}
	return min(o.mined/(o.mined+o.clear), math.Nextafter(1, 0))
}

// of returns the odds of an unknown cell.
func (c *counter) of(s index) odds {
	if c.isInterior(s) {
		return c.interiorOdds
	}
	return c.boxes[c.places[s]-1].odds
}

func (c *counter) isInterior(s index) bool { return c.places[s] == 0 }

// groups yields the size and the odds of each box, and of the interior.
func (c *counter) groups() iter.Seq2[int, odds] {
	return func(yield func(int, odds) bool) {
		for i := range c.boxes {
			if !yield(c.boxes[i].size, c.boxes[i].odds) {
				return
			}
		}
		if c.interior > 0 {
			yield(c.interior, c.interiorOdds)
		}
	}
}

// analyse counts the layouts and finds the odds.
func (c *counter) analyse(f *field) error {
	err := c.count(f)
	if err == nil {
		c.computeOdds()
	}
	return err
}

// count finds only the number of layouts.
func (c *counter) count(f *field) error {
	f.deduceSingles()
	if f.contradiction || f.mines < 0 || f.mines > f.unknown {
		return errNoLayout
	}
	// The odds of a mine in an average cell. The halves keep them from zero and infinity.
	bias := (float64(f.mines) + 0.5) / (float64(f.unknown-f.mines) + 0.5)
	if err := c.run(f, bias); err != nil {
		return err
	}
	c.interior = f.unknown
	for i := range c.boxes {
		c.interior -= c.boxes[i].size
	}
	least, err := c.convolve()
	if err != nil {
		return err
	}
	return c.addInterior(f.mines, least)
}

// convolve fills before by convolving the components' weights, and returns the least number
// of mines on the frontier.
func (c *counter) convolve() (least int, err error) {
	length := 1 // of the latest row of before
	need := 1   // of all its rows
	for _, comp := range c.components {
		length += comp.most - comp.least
		need += length * (comp.ends.to - comp.ends.from)
		if need > maxWeights {
			return 0, ErrTooHard
		}
	}
	c.work += need
	c.memory = zeroed(c.memory, need)
	sums := c.memory[:1]
	free := c.memory[1:]
	sums[0] = 1
	c.before = append(c.before[:0], sums)
	for _, comp := range c.components {
		ends := c.nodes[comp.ends.from:comp.ends.to]
		total := 0.0
		for _, end := range ends {
			total += end.forward
		}
		c.scale += math.Log(total)
		next := free[:len(sums)+comp.most-comp.least]
		for i := range ends {
			ends[i].forward /= total
			for k, weight := range sums {
				next[k+int(ends[i].mines)-comp.least] += weight * ends[i].forward
			}
		}
		sums = next
		free = free[len(next):]
		least += comp.least
		c.before = append(c.before, sums)
	}
	return least, nil
}

// addInterior weighs each number of mines on the frontier by the ways to lay the rest.
func (c *counter) addInterior(mines, least int) error {
	frontier := c.before[len(c.components)]
	spare := mines - least
	from, to := max(0, spare-c.interior), min(len(frontier)-1, spare)
	if from > to {
		return errNoLayout
	}
	// The binomials are far beyond a float's range, so they are worked out as logarithms,
	// each from the one before, and scaled by the largest. They also take the bias out again.
	c.after = zeroed(c.after, len(frontier))
	c.after[from] = logChoose(c.interior, spare-from) - float64(least+from)*math.Log(c.bias)
	top := c.after[from]
	for k := from; k < to; k++ {
		c.after[k+1] = c.after[k] + math.Log(float64(spare-k)/(float64(c.interior-spare+k+1)*c.bias))
		top = max(top, c.after[k+1])
	}
	var total float64
	c.interiorOdds = odds{}
	for k := from; k <= to; k++ {
		c.after[k] = math.Exp(c.after[k] - top)
		total += frontier[k] * c.after[k]
		c.interiorOdds.add(frontier[k]*c.after[k], spare-k, c.interior)
	}
	if total < minWeight {
		return ErrTooHard
	}
	c.logLayouts = c.scale + top + math.Log(total)
	return nil
}

// computeOdds finds the odds of every box, after count. Going from the last component to the
// first, it gives each final node the weight of the ways to mine the rest of the board.
func (c *counter) computeOdds() {
	for i := len(c.components) - 1; i >= 0; i-- {
		comp := c.components[i]
		ends := c.nodes[comp.ends.from:comp.ends.to]
		for k, weight := range c.before[i] {
			var rest float64
			for e := range ends {
				after := c.after[k+int(ends[e].mines)-comp.least]
				ends[e].backward += weight * after
				rest += ends[e].forward * after
			}
			c.after[k] = rest
		}
		c.backwardPass(comp)
	}
}

// settleCertain settles the cells that are the same in every layout, and reports
// whether there were any.
func (c *counter) settleCertain(f *field) bool {
	before := f.unknown
	settle := func(s index, o odds) {
		if o.mined == 0 {
			f.settle(s, safe)
		} else if o.clear == 0 {
			f.settle(s, mine)
		}
	}
	for i := range c.boxes {
		for _, s := range c.boxes[i].cells[:c.boxes[i].size] {
			settle(s, c.boxes[i].odds)
		}
	}
	if c.interior > 0 && min(c.interiorOdds.mined, c.interiorOdds.clear) == 0 {
		for s := range f.unknowns() {
			settle(s, c.of(s))
		}
	}
	return f.unknown < before
}

// findSafe returns a cell that is certainly safe, if there is one. If not, and there
// is no error, c holds the odds for the field as it now stands.
func (c *counter) findSafe(f *field) (index, bool, error) {
	for {
		if s, ok := f.deduce(); ok {
			return s, true, nil
		}
		f.trimFrontier()
		if err := c.analyse(f); err != nil || !c.settleCertain(f) {
			return 0, false, err
		}
	}
}

// safest returns the unknown cell that is least likely to be a mine.
func (c *counter) safest(f *field) index {
	return f.best(func(s index) float64 { return c.of(s).safety() })
}

// logChoose returns the logarithm of the binomial coefficient.
func logChoose(n, k int) float64 {
	logFactorial := func(n int) float64 {
		log, _ := math.Lgamma(float64(n + 1))
		return log
	}
	return logFactorial(n) - logFactorial(k) - logFactorial(n-k)
}
