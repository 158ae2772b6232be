package rules

// A rowEntry says what the moves Left and Right do to one row of a [Board].
type rowEntry struct {
	slid    [2]uint16 // the row after each
	quarter uint16    // of the points, which are the same for both
	ways    uint16    // a bit for each that changes the row
}

// rowTable has an entry for every row. It takes about a millisecond to fill.
var rowTable [1 << 16]rowEntry

func init() {
	for i := range rowTable {
		row := uint16(i)
		slid, points := slideLeft(row)
		entry, mirror := &rowTable[row], &rowTable[reversed(row)]
		entry.quarter = uint16(points / 4)
		entry.slid[Left] = slid
		mirror.slid[Right] = reversed(slid)
		if slid != row {
			entry.ways |= 1 << Left
			mirror.ways |= 1 << Right
		}
	}
}

// slideLeft is the rule of the game: tiles close up, and each merges at most once.
func slideLeft(row uint16) (slid uint16, points int) {
	var end uint    // the bit at which the next tile goes
	var open uint16 // the tile before that, if it may still merge
	for ; row != 0; row >>= 4 {
		tile := row & 15
		switch {
		case tile == 0:
		case tile == open && tile < MaxExponent:
			slid += 1 << (end - 4)
			points += 2 << tile
			open = 0
		default:
			slid |= tile << end
			end += 4
			open = tile
		}
	}
	return slid, points
}

func reversed(row uint16) uint16 { return row<<12 | row<<4&0x0f00 | row>>4&0x00f0 | row>>12 }
