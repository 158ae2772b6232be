package bot

import "github.com/gridgame/gridgame/grid"

// deduceSingles settles the cells around each number that has all its mines, or
// only just the room for them.
func (f *field) deduceSingles() {
	for len(f.singles) > 0 {
		s := pop(&f.singles)
		c := f.at(s)
		switch lacks, room := int(c.lacks), c.room(); {
		case lacks < 0 || lacks > room:
			f.broken = true
		case lacks == 0 || lacks == room:
			is := safe
			if lacks > 0 {
				is = mine
			}
			for q := range f.neighbours(s, c.around) {
				f.settle(q, is)
			}
		case c.queued&inPairs == 0:
			c.queued |= inPairs
			f.pairs = append(f.pairs, s)
		}
		c.queued &^= inSingles
	}
}

// deduce goes on to pairs of numbers, until it has a safe cell or nothing follows.
func (f *field) deduce() (spot, bool) {
	for {
		f.deduceSingles()
		if s, ok := f.nextSafe(); ok || len(f.pairs) == 0 {
			return s, ok
		}
		f.deducePair()
	}
}

// deduceAll does not stop at a safe cell.
func (f *field) deduceAll() {
	for f.deduceSingles(); len(f.pairs) > 0; f.deduceSingles() {
		f.deducePair()
	}
}

func (f *field) deducePair() {
	s := pop(&f.pairs)
	if f.at(s).queued &^= inPairs; f.at(s).around != 0 && f.compare(s) {
		f.review(s) // it may have more to tell with another
	}
}

// compare looks for a number near a such that one of the two lacks as many more
// mines than the other as it has cells of its own. Those are then mines, and the
// other's own cells are safe.
func (f *field) compare(a spot) bool {
	corner := a - f.step(grid.Pt(margin, margin))
	ofA := squares[f.at(a).around] << (margin*8 + margin)
	for y := range 2*margin + 1 {
		for x, b := range f.cells.Values[corner+f.step(grid.Pt(0, y)):][:2*margin+1] {
			if b.state != number || b.around == 0 {
				continue
			}
			ofB := squares[b.around] << ((y*8 + x) & 63)
			mines, safes, more := ofA&^ofB, ofB&^ofA, int(f.at(a).lacks-b.lacks)
			if more != mines.Len() {
				mines, safes, more = safes, mines, -more
			}
			if more == mines.Len() && mines|safes != 0 {
				for c := range mines.All() {
					f.settle(corner+f.steps[0]+f.step(c.Point()), mine)
				}
				for c := range safes.All() {
					f.settle(corner+f.steps[0]+f.step(c.Point()), safe)
				}
				return true
			}
		}
	}
	return false
}

// squares turns a cell.around into the squares around b2, so that the neighbours
// of two cells can be laid over each other.
var squares = func() (sets [256]grid.Set) {
	for mask := range sets {
		for i := range grid.Set(mask).All() {
			sets[mask] |= grid.SetOf(grid.Around[i].Add(grid.Pt(1, 1)))
		}
	}
	return sets
}()
