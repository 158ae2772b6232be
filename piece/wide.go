package piece

import "github.com/gridgame/gridgame/grid"

// A WideBoard holds the pieces of two owners on a board of up to [grid.MaxWide]
// a side. The zero value is empty. Methods panic on a point or an owner out of
// range.
type WideBoard[O ~int] struct {
	count int
	hash  uint64
	owned [2]grid.WideSet
}

// keys are for Zobrist hashing: a random number for each owner and point, XORed in and out.
var keys = func() (keys [2][32][32]uint64) {
	for i := range 2 * 32 * 32 {
		keys[i>>10][i>>5&31][i&31] = scramble(uint64(i))
	}
	return keys
}()

// Of returns the points of owner's pieces, for reading only.
func (b *WideBoard[O]) Of(owner O) *grid.WideSet { return &b.owned[owner] }

// Len returns the number of pieces.
func (b *WideBoard[O]) Len() int { return b.count }

// At returns the owner of the piece on p, if there is one.
func (b *WideBoard[O]) At(p grid.Point) (O, bool) {
	if b.owned[1].Has(p) {
		return 1, true
	}
	return 0, b.owned[0].Has(p)
}

// Occupied returns the points that hold a piece.
func (b *WideBoard[O]) Occupied() grid.WideSet { return b.owned[0].Union(b.owned[1]) }

// Row returns the columns of row y that hold a piece.
func (b *WideBoard[O]) Row(y int) grid.Bits { return b.owned[0].Row(y) | b.owned[1].Row(y) }

// Place puts a piece on p, which must be vacant.
func (b *WideBoard[O]) Place(owner O, p grid.Point) {
	b.owned[owner].Toggle(p)
	b.hash ^= keys[owner][p.Y][p.X]
	b.count++
}

// Remove takes owner's piece off p, if there is one.
func (b *WideBoard[O]) Remove(owner O, p grid.Point) {
	if b.owned[owner].Has(p) {
		b.owned[owner].Toggle(p)
		b.hash ^= keys[owner][p.Y][p.X]
		b.count--
	}
}

// RemoveAll takes owner's pieces off the given points.
func (b *WideBoard[O]) RemoveAll(owner O, points grid.WideSet) {
	for p := range points.All() {
		b.Remove(owner, p)
	}
}

// PickVacant returns a vacant point of a board of the given size, each as likely
// as another if seed is uniformly random. It panics if the board is full.
func (b *WideBoard[O]) PickVacant(size grid.Size, seed uint64) grid.Point {
	// Rejection sampling beats counting the points until the board is nearly full.
	for {
		p := grid.Pt(int(seed>>32*uint64(size.W)>>32), int(uint64(uint32(seed))*uint64(size.H)>>32))
		if b.Row(p.Y&31)>>(p.X&31)&1 == 0 {
			return p
		}
		if b.count >= size.Area() {
			panic("piece: PickVacant on a full board")
		}
		seed = seed*6364136223846793005 + 1442695040888963407 // Knuth's MMIX generator, which visits every seed
	}
}

// Hash returns a digest of the pieces, which is kept up as they come and go.
func (b *WideBoard[O]) Hash() uint64 { return b.hash }
