package rules

// A rowEntry says what the moves Left and Right do to one row of a [Board].
type rowEntry struct {
	slid    [2]uint16 // the row after each
	points  uint16    // the points, which are the same for both, in units of pointUnit
	movable uint16    // a bit for each that changes the row
}

// pointUnit divides the points of any merge. Dividing by it makes a row's fit 16 bits.
const pointUnit = 4

// rowTable is a lookup table with an entry for every row. It takes about a millisecond to fill.
var rowTable [1 << rowBits]rowEntry

func init() {
	for i := range rowTable {
		row := uint16(i)
		slid, points := slideLeft(row)
		entry := &rowTable[row]
		mirror := &rowTable[reversed(row)]
		entry.points = uint16(points / pointUnit)
		entry.slid[Left] = slid
		mirror.slid[Right] = reversed(slid)
		if slid != row {
			entry.movable |= 1 << Left
			mirror.movable |= 1 << Right
		}
	}
}

// slideLeft is the rule of the game: tiles close up, and each merges at most once.
func slideLeft(row uint16) (slid uint16, points int) {
	var end uint    // the bit at which the next tile goes
	var open uint16 // the tile before that, if it may still merge
	for ; row != 0; row >>= cellBits {
		tile := row & cellMask
		switch {
		case tile == 0:
		case tile == open && tile < MaxExponent:
			slid += 1 << (end - cellBits)
			points += 2 << tile
			open = 0
		default:
			slid |= tile << end
			end += cellBits
			open = tile
		}
	}
	return slid, points
}

// reversed returns a row with its four cells in the opposite order.
func reversed(row uint16) uint16 { return row<<12 | row<<4&0x0f00 | row>>4&0x00f0 | row>>12 }
