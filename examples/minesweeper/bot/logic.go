package bot

import "github.com/gridgame/gridgame/grid"

// deduceSingles is single-point deduction: it settles the cells around each number that
// has all its mines, or only just the room for them. Other numbers are queued for pairs.
func (f *field) deduceSingles() {
	for len(f.singles) > 0 {
		s := pop(&f.singles)
		c := f.at(s)
		needed := int(c.needed)
		unknown := c.unknownAround()
		switch {
		case needed < 0 || needed > unknown:
			f.contradiction = true
		case needed == 0 || needed == unknown:
			is := safe
			if needed > 0 {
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
func (f *field) deduce() (index, bool) {
	for {
		f.deduceSingles()
		if s, ok := f.nextSafe(); ok || len(f.pairs) == 0 {
			return s, ok
		}
		f.deducePair()
	}
}

// deduceAll is like deduce, but does not stop at a safe cell.
func (f *field) deduceAll() {
	f.deduceSingles()
	for len(f.pairs) > 0 {
		f.deducePair()
		f.deduceSingles()
	}
}

func (f *field) deducePair() {
	s := pop(&f.pairs)
	f.at(s).queued &^= inPairs
	if f.at(s).around != 0 && f.compare(s) {
		f.enqueue(s) // it may have more to tell with another
	}
}

// compare applies the set-difference rule to a and each number near it: if one of the two
// needs as many more mines than the other as it has cells of its own, those are mines,
// and the other's own cells are safe. It reports whether it has settled any.
//
// The neighbours of both are laid out in one 8×8 bitboard, with a at d4.
func (f *field) compare(a index) bool {
	const rowBits = 8
	corner := a - f.step(grid.Pt(margin, margin)) // of the numbers near a
	origin := corner + f.steps[0]                 // of the bitboard
	ofA := bitboards[f.at(a).around] << (margin*rowBits + margin)
	for y := range 2*margin + 1 {
		for x, b := range f.cells.Values[corner+f.step(grid.Pt(0, y)):][:2*margin+1] {
			if b.state != number || b.around == 0 {
				continue
			}
			ofB := bitboards[b.around] << ((y*rowBits + x) & 63) // the mask spares a check
			mines := ofA &^ ofB
			safes := ofB &^ ofA
			more := int(f.at(a).needed - b.needed)
			if more != mines.Len() {
				mines, safes = safes, mines
				more = -more
			}
			if more == mines.Len() && mines|safes != 0 {
				for c := range mines.All() {
					f.settle(origin+f.step(c.Point()), mine)
				}
				for c := range safes.All() {
					f.settle(origin+f.step(c.Point()), safe)
				}
				return true
			}
		}
	}
	return false
}

// bitboards turns a cell.around into a bitboard with the cell at b2.
var bitboards = func() (sets [256]grid.Set) {
	for mask := range sets {
		for i := range grid.Set(mask).All() {
			sets[mask] |= grid.SetOf(grid.Around[i].Add(grid.Pt(1, 1)))
		}
	}
	return sets
}()
