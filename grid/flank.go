package grid

// Flanks returns the vacant squares from which an unbroken line of other's
// squares leads to one of s.
func (s Set) Flanks(other Set) Set {
	inner := other &^ (firstColumn | lastColumn) // a line that reaches a side must not wrap
	// Along a row, a carry runs through a whole line in one addition.
	ends := (s<<1&inner + inner) | s.fillDown(inner, 1)>>1
	ends |= s.fillUp(other, 8)<<8 | s.fillDown(other, 8)>>8
	ends |= s.fillUp(inner, 7)<<7 | s.fillDown(inner, 7)>>7
	ends |= s.fillUp(inner, 9)<<9 | s.fillDown(inner, 9)>>9
	return ends &^ (s | other)
}

// fillUp and fillDown return the lines of through that start next to s, on the
// axis along which neighbours are step bits apart.
func (s Set) fillUp(through Set, step uint) Set {
	line, pairs := s<<step&through, through<<step&through
	line |= line << step & through
	line |= line << (2 * step) & pairs
	return line | line<<(2*step)&pairs
}

func (s Set) fillDown(through Set, step uint) Set {
	line, pairs := s>>step&through, (through<<step&through)>>step
	line |= line >> step & through
	line |= line >> (2 * step) & pairs
	return line | line>>(2*step)&pairs
}

// Flanked returns the squares of other that lie in unbroken lines between c and
// a member of s. It panics unless c is from 0 to 63.
func (s Set) Flanked(other Set, c Cell) Set {
	// Each of the four lines through c is gathered into a byte, solved by table
	// and spread back.
	lines := &linesThrough[c]
	x, y := uint(c)&7, uint(c)>>3&7
	across, down := &flankTables[x], &flankTables[y]

	flanked := across.rows[across.ends[uint8(other>>(8*y))]&uint8(s>>(8*y))] & lines[Row]
	flanked |= across.rows[across.ends[foldRows(other&lines[Diagonal])]&foldRows(s&lines[Diagonal])] & lines[Diagonal]
	flanked |= across.rows[across.ends[foldRows(other&lines[AntiDiagonal])]&foldRows(s&lines[AntiDiagonal])] & lines[AntiDiagonal]
	return flanked | down.columns[down.ends[foldColumn(other>>x)]&foldColumn(s>>x)]&lines[Column]
}

// foldRows lays the rows on top of each other; no column may have two members.
func foldRows(s Set) uint8 { return uint8(s * firstColumn >> 56) }

// foldColumn turns the first column into a row.
func foldColumn(s Set) uint8 { return uint8(s & firstColumn * 0x0102040810204080 >> 56) }

// A flankTable solves a line of eight for one place on it.
type flankTable struct {
	ends    [256]uint8 // by the other side's squares: the first square each way that is not theirs
	rows    [256]Set   // by those ends that are ours: the squares up to them, in every row
	columns [256]Set   // the same in every column
}

var (
	linesThrough [64][Axes]Set
	flankTables  [8]flankTable
)

func init() {
	board := Size{8, 8}
	for p := range board.Points() {
		for axis := range Axes {
			for _, step := range []Point{axis.Step(), axis.Step().Mul(-1)} {
				for q := range board.Ray(p, step) {
					linesThrough[Square(p)][axis] |= SetOf(q)
				}
			}
		}
	}
	for place := range flankTables {
		for line := range 256 {
			flankTables[place].solve(place, line, 1)
			flankTables[place].solve(place, line, -1)
		}
	}
}

// solve fills in the entries for line, looking one way from place.
func (t *flankTable) solve(place, line, way int) {
	var rows, columns Set
	for i := place + way; 0 <= i && i < 8; i += way {
		if line>>i&1 != 0 {
			t.rows[line] |= rows
			t.columns[line] |= columns
			break
		}
		rows |= firstColumn << i
		columns |= 0xff << (8 * i)
	}
	for i := place + way; 0 <= i && i < 8; i += way {
		if line>>i&1 == 0 {
			t.ends[line] |= 1 << i
			break
		}
	}
}
