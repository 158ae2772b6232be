package city

import (
	"math"

	"github.com/gridgame/gridgame/examples/nowitwent/gtfs"
	"github.com/gridgame/gridgame/grid"
)

// Metre is the length of a metre. Points are in decimetres east and south of the
// middle of town, so that any on Earth fits 32 bits.
const Metre = 10

// Dot returns the dot product of two steps.
func Dot(p, q grid.Point) int64 { return int64(p.X)*int64(q.X) + int64(p.Y)*int64(q.Y) }

// Distance returns how far it is from p to q as the crow flies. Every machine
// rounds a square root alike.
func Distance(p, q grid.Point) int { return int(math.Sqrt(float64(Dot(p.Sub(q), p.Sub(q))))) }

// Within reports whether p and q are no farther apart than reach.
func Within(p, q grid.Point, reach int) bool {
	return Dot(p.Sub(q), p.Sub(q)) <= int64(reach)*int64(reach)
}

// Part returns done parts in whole of n, or all of n if whole is zero.
func Part(n, done, whole int) int {
	if whole == 0 {
		return n
	}
	return int(int64(n) * int64(done) / int64(whole))
}

// between returns the point that is done parts in whole of the way from p to q.
func between(p, q grid.Point, done, whole int) grid.Point {
	return p.Add(grid.Pt(Part(q.X-p.X, done, whole), Part(q.Y-p.Y, done, whole)))
}

// flatten returns where a place is on a flat map around origin.
func flatten(origin, p gtfs.Place) grid.Point {
	const turn, perDegree = 360e6, 111_195 * Metre
	east := (int64(p.Lon)-int64(origin.Lon)+turn*3/2)%turn - turn/2
	// Bhaskara's cosine needs only whole numbers, and is right to 0.002.
	lat := int64(origin.Lat) / 1e4
	east = east * (18000*18000 - 4*lat*lat) / (18000*18000 + lat*lat)
	return grid.Pt(int(east*perDegree/1e6), int(int64(origin.Lat-p.Lat)*perDegree/1e6))
}

// square returns which square of a given side p lies in.
func square(p grid.Point, side int) grid.Point {
	const shift = 1 << 29 // past any coordinate, since division rounds towards zero
	return grid.Pt((p.X+shift)/side, (p.Y+shift)/side)
}
