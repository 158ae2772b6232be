// Package piece says what stands on a board, and what waits beside it.
//
// A [Board] holds the pieces of up to four owners on up to 64 cells, and a
// [WideBoard] those of two owners on a larger square. A [Reserve] counts pieces
// in hand. A [Rotor] turns a [Shape] and kicks it into place. [Dice] and a
// [Bag] bring chance that repeats exactly from a seed. Dice also deal a set of
// cards, such as a [Deck], and redeal each [Hand] to fit what is known of it.
//
// All of them are plain values: assignment copies them, so a position built of
// them is cloned by copying its struct. The type parameter O is the owner,
// usually turn.Player.
package piece

import "github.com/gridgame/gridgame/grid"

// MaxOwners is how many owners a [Board] or a [Reserve] tells apart.
const MaxOwners = 4

// A Board holds at most one piece on each of 64 cells: the squares of a board
// of up to 8×8, or the points of a small graph. The zero value is empty.
// Methods panic on a cell or an owner out of range.
type Board[O ~int] struct {
	owned [MaxOwners]grid.Set
}

// Of returns the cells of owner's pieces.
func (b *Board[O]) Of(owner O) grid.Set { return b.owned[owner] }

// Occupied returns the cells that hold a piece.
func (b *Board[O]) Occupied() grid.Set { return b.owned[0] | b.owned[1] | b.owned[2] | b.owned[3] }

// At returns the owner of the piece on c, if there is one.
func (b *Board[O]) At(c grid.Cell) (O, bool) {
	for owner, cells := range b.owned {
		if cells&c.Set() != 0 {
			return O(owner), true
		}
	}
	return 0, false
}

// Place puts a piece on c, which must be vacant.
func (b *Board[O]) Place(owner O, c grid.Cell) { b.owned[owner] |= c.Set() }

// Remove takes owner's piece off c.
func (b *Board[O]) Remove(owner O, c grid.Cell) { b.owned[owner] &^= c.Set() }

// Move takes owner's piece from one cell to another, which must be vacant.
func (b *Board[O]) Move(owner O, from, to grid.Cell) {
	b.owned[owner] = b.owned[owner]&^from.Set() | to.Set()
}

// Flip hands the pieces on cells, which must all be from's, to another owner.
func (b *Board[O]) Flip(from, to O, cells grid.Set) {
	b.owned[from] &^= cells
	b.owned[to] |= cells
}

// Hash returns a digest of the pieces and of extra, which is for the rest of
// the position, such as whose turn it is. It takes constant time.
func (b *Board[O]) Hash(extra uint64) uint64 {
	h := scramble(scramble(extra) ^ uint64(b.owned[0]))
	h = scramble(h ^ uint64(b.owned[1]))
	if b.owned[2]|b.owned[3] != 0 {
		h = scramble(scramble(h^uint64(b.owned[2])) ^ uint64(b.owned[3]))
	}
	return h
}
