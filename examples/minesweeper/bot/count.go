package bot

import (
	"errors"
	"iter"
	"math"
)

// ErrTooHard is returned where exact chances would take too long.
var ErrTooHard = errors.New("the exact chances would take too long to work out")

var errNoLayout = errors.New("no layout fits the numbers")

// A census counts all the layouts that fit a field, and so finds the exact chance
// of a mine in each cell.
type census struct {
	sweep
	layouts  float64 // the logarithm of their number
	inland   int     // the unknown cells that touch no number
	ofInland odds    // for each of those

	// before[i] holds the weights of the first i stretches by their mines above the
	// least, and after those of all the rest, inland included, by the same count.
	before [][]float64
	after  []float64
	memory []float64
}

// maxWeights limits the memory and the time for joining stretches.
const maxWeights = 1 << 23

// odds are the weights of the layouts with a mine in a cell and without. Kept
// apart, they tell certainty from a chance that merely rounds to it.
type odds struct{ mined, clear float64 }

func (o *odds) add(weight float64, mines, cells int) {
	o.mined += weight * float64(mines)
	o.clear += weight * float64(cells-mines)
}

func (o odds) safety() float64 { return o.clear / (o.mined + o.clear) }

func (o odds) risk() float64 {
	if o.clear == 0 {
		return 1
	}
	return min(o.mined/(o.mined+o.clear), math.Nextafter(1, 0))
}

// of returns the odds of an unknown cell.
func (c *census) of(s spot) odds {
	if c.isInland(s) {
		return c.ofInland
	}
	return c.boxes[c.places[s]-1].odds
}

func (c *census) isInland(s spot) bool { return c.places[s] == 0 }

// groups yields the size and the odds of each box, and of the inland.
func (c *census) groups() iter.Seq2[int, odds] {
	return func(yield func(int, odds) bool) {
		for i := range c.boxes {
			if !yield(c.boxes[i].size, c.boxes[i].odds) {
				return
			}
		}
		if c.inland > 0 {
			yield(c.inland, c.ofInland)
		}
	}
}

// take counts the layouts and finds the odds.
func (c *census) take(f *field) error {
	err := c.count(f)
	if err == nil {
		c.share()
	}
	return err
}

// count finds only the number of layouts.
func (c *census) count(f *field) error {
	if f.deduceSingles(); f.broken || f.mines < 0 || f.mines > f.unknown {
		return errNoLayout
	}
	tilt := (float64(f.mines) + 0.5) / (float64(f.unknown-f.mines) + 0.5)
	if err := c.run(f, tilt); err != nil {
		return err
	}
	c.inland = f.unknown
	for i := range c.boxes {
		c.inland -= c.boxes[i].size
	}
	least, err := c.join()
	if err != nil {
		return err
	}
	return c.addInland(f.mines, least)
}

// join fills before, and returns the least number of mines on the rim.
func (c *census) join() (least int, err error) {
	length, need := 1, 1
	for _, st := range c.stretches {
		length += st.most - st.least
		if need += length * (st.ends.to - st.ends.from); need > maxWeights {
			return 0, ErrTooHard
		}
	}
	c.work += need
	c.memory = zeroed(c.memory, need)
	sums, free := c.memory[:1], c.memory[1:]
	sums[0] = 1
	c.before = append(c.before[:0], sums)
	for _, st := range c.stretches {
		ends, total := c.nodes[st.ends.from:st.ends.to], 0.0
		for _, end := range ends {
			total += end.ways
		}
		c.scale += math.Log(total)
		next := free[:len(sums)+st.most-st.least]
		for i := range ends {
			ends[i].ways /= total
			for k, weight := range sums {
				next[k+int(ends[i].mines)-st.least] += weight * ends[i].ways
			}
		}
		sums, free, least = next, free[len(next):], least+st.least
		c.before = append(c.before, sums)
	}
	return least, nil
}

// addInland weighs each number of mines on the rim by the ways to lay the rest.
func (c *census) addInland(mines, least int) error {
	rim, spare := c.before[len(c.stretches)], mines-least
	from, to := max(0, spare-c.inland), min(len(rim)-1, spare)
	if from > to {
		return errNoLayout
	}
	c.after = zeroed(c.after, len(rim))
	c.after[from] = logChoose(c.inland, spare-from) - float64(least+from)*math.Log(c.tilt)
	top := c.after[from]
	for k := from; k < to; k++ {
		c.after[k+1] = c.after[k] + math.Log(float64(spare-k)/(float64(c.inland-spare+k+1)*c.tilt))
		top = max(top, c.after[k+1])
	}
	var total float64
	c.ofInland = odds{}
	for k := from; k <= to; k++ {
		c.after[k] = math.Exp(c.after[k] - top)
		total += rim[k] * c.after[k]
		c.ofInland.add(rim[k]*c.after[k], spare-k, c.inland)
	}
	if total < 1e-150 { // so rare that some weights may have been rounded to nothing
		return ErrTooHard
	}
	c.layouts = c.scale + top + math.Log(total)
	return nil
}

// share tells each stretch what the others make of its numbers of mines, and so
// finds the odds of its boxes.
func (c *census) share() {
	for i := len(c.stretches) - 1; i >= 0; i-- {
		st := c.stretches[i]
		ends := c.nodes[st.ends.from:st.ends.to]
		for k, weight := range c.before[i] {
			var rest float64
			for e := range ends {
				after := c.after[k+int(ends[e].mines)-st.least]
				ends[e].ahead += weight * after
				rest += ends[e].ways * after
			}
			c.after[k] = rest
		}
		c.retrace(st)
	}
}

// conclude settles the cells that are the same in every layout, and reports
// whether there were any.
func (c *census) conclude(f *field) bool {
	before := f.unknown
	settle := func(s spot, o odds) {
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
	if c.inland > 0 && min(c.ofInland.mined, c.ofInland.clear) == 0 {
		for s := range f.unknowns() {
			settle(s, c.of(s))
		}
	}
	return f.unknown < before
}

// prove returns a cell that is certainly safe, if there is one. If not, and there
// is no error, the census is that of the field.
func (c *census) prove(f *field) (spot, bool, error) {
	for {
		if s, ok := f.deduce(); ok {
			return s, true, nil
		}
		f.trimRim()
		if err := c.take(f); err != nil || !c.conclude(f) {
			return 0, false, err
		}
	}
}

// safest returns the unknown cell that is least likely to be a mine.
func (c *census) safest(f *field) spot {
	return f.best(func(s spot) float64 { return c.of(s).safety() })
}

func logChoose(n, k int) float64 {
	logFactorial := func(n int) float64 {
		log, _ := math.Lgamma(float64(n + 1))
		return log
	}
	return logFactorial(n) - logFactorial(k) - logFactorial(n-k)
}
