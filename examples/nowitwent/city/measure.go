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

// Part returns the fraction done/whole of n, or all of n if whole is zero.
func Part(n, done, whole int) int {
	if whole == 0 {
		return n
	}
	return int(int64(n) * int64(done) / int64(whole))
}

// between interpolates linearly: it returns the point done/whole of the way from p to q.
func between(p, q grid.Point, done, whole int) grid.Point {
	return p.Add(grid.Pt(Part(q.X-p.X, done, whole), Part(q.Y-p.Y, done, whole)))
}

// project returns where a place is on a flat map around origin, by the equirectangular
// projection. It uses whole numbers alone, so that every machine lays a city out alike.
func project(origin, p gtfs.Place) grid.Point {
	const (
		degree    = 1e6 // in the units of a Place
		circle    = 360 * degree
		perDegree = 111_195 * Metre // on a sphere of the Earth's mean radius, 6,371 km
	)
	east := (int64(p.Lon)-int64(origin.Lon)+circle*3/2)%circle - circle/2 // the shorter way round
	south := int64(origin.Lat - p.Lat)
	// Bhaskara I's approximation of the cosine is right to 0.002. Its angles here are in
	// hundredths of a degree.
	const halfCircle = 18000
	lat := int64(origin.Lat) / (degree / 100)
	east = east * (halfCircle*halfCircle - 4*lat*lat) / (halfCircle*halfCircle + lat*lat)
	return grid.Pt(int(east*perDegree/degree), int(south*perDegree/degree))
}

// square returns which square of a given side p lies in.
func square(p grid.Point, side int) grid.Point {
	const shift = 1 << 29 // past any coordinate, since division rounds towards zero
	return grid.Pt((p.X+shift)/side, (p.Y+shift)/side)
}
