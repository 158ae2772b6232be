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

func readLayout(size grid.Size, start grid.Point, layout string, masked bool) (*Board, error) {
	bits := bitmap{cells: size.Area()}
	if i := strings.IndexFunc(layout, func(r rune) bool { return !strings.ContainsRune("0123456789abcdef", r) }); i >= 0 {
		return nil, fmt.Errorf("%.1q in the layout is not a hexadecimal digit", layout[i:])
	}
	if len(layout) != digits(bits.cells) {
		return nil, fmt.Errorf("the layout of a %v board has %d digits, not %d", size, digits(bits.cells), len(layout))
	}
	bits.bytes, _ = hex.DecodeString(layout + "0"[:len(layout)%2])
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

func (b *Board) bitmap() bitmap {
	bits := bitmap{make([]byte, (b.cells.Area()+7)/8), b.cells.Area()}
	for i, cell := range b.cells.Values {
		if cell == Mine {
			bits.bytes[i/8] |= 0x80 >> (i % 8)
		}
	}
	return bits
}

func (b bitmap) all(yield func(int) bool) {
	for i, eight := range b.bytes {
		for cell := 8 * i; eight != 0; cell, eight = cell+1, eight<<1 {
			if eight >= 0x80 && !yield(cell) {
				return
			}
		}
	}
}

// digits returns the length of the layout of so many cells.
func digits(cells int) int { return (cells + 3) / 4 }

func (b bitmap) String() string { return hex.EncodeToString(b.bytes)[:digits(b.cells)] }

// trim clears the bits past the last cell.
func (b bitmap) trim() { b.bytes[len(b.bytes)-1] &= 0xff << (8*len(b.bytes) - b.cells) }

// mask scrambles each half of the bytes by the other, and unmask undoes it.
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
		data = data[subtle.XORBytes(data, data, digest.Sum(nil)):]
	}
}
