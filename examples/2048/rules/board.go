package rules

import "github.com/gridgame/gridgame/grid"

// Size is that of the board, with a1 at the top left.
var Size = grid.Size{W: 4, H: 4}

// MaxExponent is that of the largest tile, 32768. Two such tiles do not merge.
const MaxExponent = 15

// A Board is a bitboard of the tiles, four bits to a cell in the order of
// [grid.Size.Index] from the lowest bits up: 0 for a vacant cell, and n for the tile 2ⁿ.
type Board uint64

const (
	cellBits = 4
	cellMask = 1<<cellBits - 1
	rowBits  = 4 * cellBits
)

// Exponent returns n if p holds the tile 2ⁿ, and 0 if it is vacant.
func (b Board) Exponent(p grid.Point) int { return int(b >> uint(cellBits*Size.Index(p)) & cellMask) }

// Tile returns the number on the tile at p, or 0.
func (b Board) Tile(p grid.Point) int {
	return (1 << b.Exponent(p)) &^ 1 // 2⁰ stands for no tile
}

// Largest returns the number on the largest tile.
func (b Board) Largest() (tile int) {
	for p := range Size.Points() {
		tile = max(tile, b.Tile(p))
	}
	return tile
}

// Vacancies returns the number of vacant cells.
func (b Board) Vacancies() int { return b.vacant().Len() }

// vacant returns the lowest bit of each vacant cell.
func (b Board) vacant() grid.Bits {
	b |= b >> 2
	b |= b >> 1
	return grid.Bits(^b & 0x1111_1111_1111_1111)
}

// Slide returns the afterstate of m, which is the board before the new tile comes,
// and the points that m scores. If m is not legal, that is b and none.
func (b Board) Slide(m Move) (after Board, points int) {
	if m >= Up {
		b = b.transposed()
	}
	direction := m & 1 // Up is Left on the transposed board, and Down is Right
	r0, r1, r2, r3 := b.rows()
	after = Board(r0.slid[direction]) | Board(r1.slid[direction])<<rowBits | Board(r2.slid[direction])<<(2*rowBits) | Board(r3.slid[direction])<<(3*rowBits)
	if m >= Up {
		after = after.transposed()
	}
	return after, pointUnit * (int(r0.points) + int(r1.points) + int(r2.points) + int(r3.points))
}

// moves returns those that change the board.
func (b Board) moves() grid.Bits {
	r0, r1, r2, r3 := b.rows()
	c0, c1, c2, c3 := b.transposed().rows()
	return grid.Bits(r0.movable | r1.movable | r2.movable | r3.movable | (c0.movable|c1.movable|c2.movable|c3.movable)<<Up)
}

func (b Board) rows() (r0, r1, r2, r3 *rowEntry) {
	return &rowTable[uint16(b)], &rowTable[uint16(b>>rowBits)], &rowTable[uint16(b>>(2*rowBits))], &rowTable[b>>(3*rowBits)]
}

// transposed turns columns into rows by two delta swaps: of the cells inside each
// 2×2 block, and then of the blocks.
func (b Board) transposed() Board {
	cells := (b ^ b>>12) & 0x0000_f0f0_0000_f0f0
	b ^= cells | cells<<12
	blocks := (b ^ b>>24) & 0x0000_0000_ff00_ff00
	return b ^ (blocks | blocks<<24)
}
