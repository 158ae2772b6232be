package rules

import (
	"crypto/sha1"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/grid"
)

// Layout returns the mines in hexadecimal, row by row, high bit first.
func (b *Board) Layout() string { return b.bitmap().String() }

// readLayout is the inverse of [Board.Layout], which may have been masked.
func readLayout(size grid.Size, start grid.Point, layout string, masked bool) (*Board, error) {
	bits := bitmap{cells: size.Area()}
	if i := strings.IndexFunc(layout, func(r rune) bool { return !strings.ContainsRune("0123456789abcdef", r) }); i >= 0 {
		return nil, fmt.Errorf("%.1q in the layout is not a hexadecimal digit", layout[i:])
	}
	if len(layout) != digits(bits.cells) {
		return nil, fmt.Errorf("the layout of a %v board has %d digits, not %d", size, digits(bits.cells), len(layout))
	}
	padding := strings.Repeat("0", len(layout)%2)
	bits.bytes, _ = hex.DecodeString(layout + padding) // the digits were checked above
	bits.trim()
	if bits.String() != layout {
		return nil, errors.New("the layout goes on past the last cell")
	}
	if masked {
		bits.unmask()
	}
	switch board := NewBoard(size, start, bits.all); {
	case board.mines == 0:
		return nil, errors.New("the layout needs at least 1 mine")
	case board.At(start) == Mine:
		return nil, fmt.Errorf("the first click, %v, is on a mine", start)
	default:
		return board, nil
	}
}

// A bitmap has a bit for each cell, the high bit of a byte first.
type bitmap struct {
	bytes []byte
	cells int
}

const highBit = 0x80

func (b *Board) bitmap() bitmap {
	bits := bitmap{make([]byte, (b.cells.Area()+7)/8), b.cells.Area()}
	for i, cell := range b.cells.Values {
		if cell == Mine {
			bits.bytes[i/8] |= highBit >> (i % 8)
		}
	}
	return bits
}

// all yields the cells whose bit is set.
func (b bitmap) all(yield func(int) bool) {
	for i, rest := range b.bytes {
		for cell := 8 * i; rest != 0; cell++ {
			if rest&highBit != 0 && !yield(cell) {
				return
			}
			rest <<= 1
		}
	}
}

// digits returns the length of the layout of so many cells.
func digits(cells int) int { return (cells + 3) / 4 }

func (b bitmap) String() string { return hex.EncodeToString(b.bytes)[:digits(b.cells)] }

// trim clears the bits past the last cell.
func (b bitmap) trim() { b.bytes[len(b.bytes)-1] &= 0xff << (8*len(b.bytes) - b.cells) }

// mask hides the mines as Simon Tatham's Mines does, by a two-round Feistel network:
// each half of the bytes is scrambled by the other. unmask undoes it.
func (b bitmap) mask() {
	front, back := b.bytes[:len(b.bytes)/2], b.bytes[len(b.bytes)/2:]
	scramble(front, back)
	scramble(back, front)
	b.trim()
}

func (b bitmap) unmask() {
	front, back := b.bytes[:len(b.bytes)/2], b.bytes[len(b.bytes)/2:]
	scramble(back, front)
	b.trim()
	scramble(front, back)
}

// scramble XORs data with the SHA-1 digests of key+"0", key+"1" and so on.
func scramble(data, key []byte) {
	keyed := sha1.New()
	keyed.Write(key)
	for block := 0; len(data) > 0; block++ {
		digest, _ := keyed.(hash.Cloner).Clone() // or the key would be hashed anew for each block
		digest.Write([]byte(strconv.Itoa(block)))
		n := subtle.XORBytes(data, data, digest.Sum(nil))
		data = data[n:]
	}
}
