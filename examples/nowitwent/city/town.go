package city

import (
	"cmp"
	"slices"

	"github.com/gridgame/gridgame/examples/nowitwent/gtfs"
	"github.com/gridgame/gridgame/grid"
)

const (
	townRadius   = 2000 * Metre    // from the middle of town to its sides
	maxRadius    = 16 * townRadius // for a sparse feed
	maxJump      = 300 * Metre     // between two points of a shape that are taken for a street
	minTownStops = 3               // for which a sparse feed's town grows
	maxTownStops = 400             // since each has its paths
)

// countCalls counts the calls at each stop, over all days.
func countCalls(feed *gtfs.Feed) []int64 {
	calls := make([]int64, len(feed.Stops))
	for _, trip := range feed.Trips {
		for _, call := range trip.Calls {
			calls[call.Stop] += int64(len(trip.Starts))
		}
	}
	return calls
}

// busiest returns the middle of the traffic in the town-sized area that has most.
func busiest(stops []gtfs.Stop, calls []int64) gtfs.Place {
	const reach = 3 // in squares
	anchor := stops[slices.Index(calls, slices.Max(calls))].Place
	squareOf := func(s gtfs.Stop) grid.Point { return square(project(anchor, s.Place), townRadius/(reach+1)) }
	area := grid.Size{W: 2*reach + 1, H: 2*reach + 1}
	totals := map[grid.Point]int64{}
	best := squareOf(gtfs.Stop{Place: anchor})
	for i, stop := range stops {
		for step := range area.Points() {
			middle := squareOf(stop).Add(step).Sub(grid.Pt(reach, reach))
			totals[middle] += calls[i]
			if totals[middle] > totals[best] {
				best = middle
			}
		}
	}
	var lat, lon int64 // sums weighted by traffic
	for i, stop := range stops {
		if area.Contains(squareOf(stop).Sub(best).Add(grid.Pt(reach, reach))) {
			lat = lat + calls[i]*int64(stop.Lat)
			lon = lon + calls[i]*int64(stop.Lon)
		}
	}
	return gtfs.Place{Lat: int32(lat / totals[best]), Lon: int32(lon / totals[best])}
}

// distanceOut returns the Chebyshev distance of p from the middle of town, which is a square.
func distanceOut(p grid.Point) int { return max(p.X, -p.X, p.Y, -p.Y) }

// townStops returns the stops with traffic that are in town, from the middle
// outwards, and the radius of the town.
func (c *City) townStops(calls []int64) (stops []int, radius int) {
	for i := range c.Stops {
		if calls[i] > 0 {
			stops = append(stops, i)
		}
	}
	slices.SortStableFunc(stops, func(a, b int) int { return cmp.Compare(distanceOut(c.Stops[a].At), distanceOut(c.Stops[b].At)) })
	radius = distanceOut(c.Stops[stops[min(len(stops), minTownStops)-1]].At)
	radius = max(townRadius, min(radius, maxRadius))
	n := 1
	for n < min(len(stops), maxTownStops) && distanceOut(c.Stops[stops[n]].At) <= radius {
		n++
	}
	return stops[:n], radius
}

// layStreets makes the town's streets of those on the map and the shapes of the
// trips. Where a trip has neither, it runs straight from stop to stop.
func (c *City) layStreets(origin gtfs.Place, stops []int, radius int) error {
	var lines [][]grid.Point
	for _, feature := range c.Features {
		if feature.Kind == Street || feature.Kind == MainStreet {
			lines = append(lines, feature.Lines...)
		}
	}
	s := newStreetBuilder()
	inside := func(p grid.Point) bool { return distanceOut(p) <= radius+maxBlock }
	if err := s.addLines(lines, inside); err != nil {
		return err
	}
	places := make([]grid.Point, len(stops))
	offMap := make([]bool, len(c.Stops))
	for i, stop := range stops {
		places[i] = c.Stops[stop].At
		offMap[stop] = !s.has(places[i])
	}
	lines = nil
	for _, shape := range projectAll(origin, c.Feed.Shapes) {
		for i := 1; i < len(shape); i++ {
			// A long jump between places that the map has is a gap in the shape.
			if ends := shape[i-1 : i+1]; Within(ends[0], ends[1], maxJump) || !s.has(ends[0]) || !s.has(ends[1]) {
				lines = append(lines, ends)
			}
		}
	}
	legs := map[[2]int32]bool{}
	for _, trip := range c.Feed.Trips {
		for i := 1; i < len(trip.Calls) && trip.Shape == gtfs.NoShape; i++ {
			a, b := trip.Calls[i-1].Stop, trip.Calls[i].Stop
			if (offMap[a] || offMap[b]) && !legs[[2]int32{a, b}] {
				legs[[2]int32{a, b}] = true
				lines = append(lines, []grid.Point{c.Stops[a].At, c.Stops[b].At})
			}
		}
	}
	if err := s.addLines(lines, inside); err != nil {
		return err
	}
	streets, corners, err := s.connect(places)
	if err != nil {
		return err
	}
	c.Streets = streets
	for i, corner := range corners {
		if int(corner) == len(c.Stands) { // the stops' corners are the first of the streets
			c.Stands = append(c.Stands, Stand{c.Stops[stops[i]].Name, streets.PathsTo(corner)})
		}
		c.Stops[stops[i]] = Stop{c.Stops[stops[i]].Name, streets.Point(corner), corner}
	}
	return nil
}

func projectAll(origin gtfs.Place, lines [][]gtfs.Place) [][]grid.Point {
	flat := make([][]grid.Point, len(lines))
	for i, line := range lines {
		for _, place := range line {
			flat[i] = append(flat[i], project(origin, place))
		}
	}
	return flat
}
