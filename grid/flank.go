package grid

// Flanks returns the vacant squares from which an unbroken line of other's
// squares leads to one of s.
func (s Set) Flanks(other Set) Set {
	inner := other & innerColumns
	// Along a row, a carry runs through a whole line in one addition.
	ends := (s<<1&inner + inner) | s.fillDown(inner, 1)>>1
	ends |= s.fillUp(other, 8)<<8 | s.fillDown(other, 8)>>8
	ends |= s.fillUp(inner, 7)<<7 | s.fillDown(inner, 7)>>7
	ends |= s.fillUp(inner, 9)<<9 | s.fillDown(inner, 9)>>9
	return ends &^ (s | other)
}

// innerColumns stops lines from wrapping round the sides. As a constant, the
// compiler would apply it again at every step.
var innerColumns = ^Set(firstColumn | lastColumn)

// fillUp and fillDown are Kogge-Stone fills. They return the lines of through that start next to s, on the
// axis along which neighbours are step bits apart.
func (s Set) fillUp(through Set, step uint) Set {
	pairs := through << step & through
	line := (s<<step&through | s) << step & through
	line |= line << (2 * step) & pairs
	return line | line<<(2*step)&pairs
}

func (s Set) fillDown(through Set, step uint) Set {
	pairs := (through << step & through) >> step
	line := (s>>step&through | s) >> step & through
	line |= line >> (2 * step) & pairs
	return line | line>>(2*step)&pairs
}

// Flanked returns the squares of other that lie in unbroken lines between c and
// a member of s. It panics unless c is from 0 to 63.
func (s Set) Flanked(other Set, c Cell) Set {
	at := &crossings[c]
	across, down := at.across, at.down
	row := uint(c) & 56 // a row is a byte already
	flanked := across.rows[across.ends[uint8(other>>row)]&uint8(s>>row)] & at.lines[Row]
	flanked |= across.rows[across.solve(s, other, at.lines[Diagonal], firstColumn)] & at.lines[Diagonal]
	flanked |= across.rows[across.solve(s, other, at.lines[AntiDiagonal], firstColumn)] & at.lines[AntiDiagonal]
	return flanked | down.columns[down.solve(s, other, at.lines[Column], at.gather)]&at.lines[Column]
}

// solve gathers a line into a byte by one multiplication (kindergarten bitboards), and returns those of s
// that end a run of other's.
func (t *flankTable) solve(s, other, line, gather Set) uint64 {
	return uint64(t.ends[other&line*gather>>56]) & uint64(s&line*gather>>56)
}

// A crossing is what Flanked needs to know of one square.
type crossing struct {
	lines        [Axes]Set
	gather       Set // turns its column into the last row
	across, down *flankTable
	_            int64 // to fill a cache line
}

// A flankTable solves a line of eight for one place on it.
type flankTable struct {
	ends    [256]uint8 // by the other side's squares: the first square each way that is not theirs
	rows    [256]Set   // by those ends that are ours: the squares up to them, in every row
	columns [256]Set   // the same in every column
}

var (
	crossings   [64]crossing
	flankTables [8]flankTable
)

func init() {
	board := Size{8, 8}
	for p := range board.Points() {
		at := &crossings[Square(p)]
		*at = crossing{gather: 0x0102040810204080 >> p.X, across: &flankTables[p.X], down: &flankTables[p.Y]}
		for axis := range Axes {
			for _, step := range []Point{axis.Step(), axis.Step().Mul(-1)} {
				for q := range board.Ray(p, step) {
					at.lines[axis] |= SetOf(q)
				}
			}
		}
	}
	for place := range flankTables {
		for line := range 256 {
			flankTables[place].fill(place, line, 1)
			flankTables[place].fill(place, line, -1)
		}
	}
}

// fill makes the entries for line, looking one way from place.
func (t *flankTable) fill(place, line, way int) {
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
