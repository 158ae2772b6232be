// Package grid says where things are.
//
// A [Point] is a place or a direction, and a [Size] is a rectangle of points
// with iterators over neighbours, rays and floods. A [Grid] keeps a value at
// each point. A [Graph] is a board of points joined by lines, with shortest
// paths.
//
// Where speed matters, cells go in sets that work on many at a time: [Set] for
// boards of up to 8×8 and small graphs, [WideSet] for runs and groups on larger
// ones, and [Stack] for a field whose rows clear and rise. [Bits] is a set of plain
// numbers, such as one row or column of those.
package grid

import (
	"fmt"
	"strconv"
	"strings"
)

// A Point is a column and a row, counted from zero, or the step between two
// points. Whether row zero is drawn at the top is for the view to say.
type Point struct{ X, Y int }

// Pt is shorthand for Point{X: x, Y: y}.
func Pt(x, y int) Point { return Point{x, y} }

// The usual sets of directions.
var (
	// Sides lead to the four cells that share an edge.
	Sides = []Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	// HexSides lead to the six neighbours on a board of hexagons, in which each row
	// lies half a cell further along than the one before.
	HexSides = []Point{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}
	// Around lead to the eight cells that share an edge or a corner.
	Around = []Point{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}
)

// An Axis is one of the four lines through a cell.
type Axis int

// The axes. Range over Axes to visit them all.
const (
	Row Axis = iota
	Column
	Diagonal
	AntiDiagonal
	Axes
)

// Step returns the direction in which the axis runs.
func (a Axis) Step() Point { return [Axes]Point{{1, 0}, {0, 1}, {1, 1}, {1, -1}}[a] }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p-q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Mul returns p scaled by k.
func (p Point) Mul(k int) Point { return Point{p.X * k, p.Y * k} }

// String names p as a spreadsheet does: a1 is the origin, and aa follows z.
// A point with a negative coordinate has no name and prints as a pair.
func (p Point) String() string {
	if p.X < 0 || p.Y < 0 {
		return fmt.Sprintf("(%d,%d)", p.X, p.Y)
	}
	return ColumnName(p.X) + strconv.Itoa(p.Y+1)
}

// ColumnName returns the letters of column x.
func ColumnName(x int) string {
	letter := string(rune('a' + x%26))
	if x < 26 {
		return letter
	}
	return ColumnName(x/26-1) + letter
}

// ParsePoint reads a name such as "c4", in either case.
func ParsePoint(name string) (Point, error) {
	lower := strings.ToLower(name)
	digits := strings.TrimLeft(lower, "abcdefghijklmnopqrstuvwxyz")
	letters := lower[:len(lower)-len(digits)]
	row, err := strconv.ParseUint(digits, 10, 30)
	if err != nil || row == 0 || letters == "" || len(letters) > 6 {
		return Point{}, fmt.Errorf("%.20q is not a cell: write a column and a row, such as c4", name)
	}
	column := 0
	for _, letter := range letters {
		column = column*26 + int(letter-'a') + 1
	}
	return Point{column - 1, int(row) - 1}, nil
}
