package city

import (
	"cmp"
	"slices"

	"github.com/gridgame/gridgame/examples/nowitwent/gtfs"
	"github.com/gridgame/gridgame/grid"
)

const (
	townRadius    = 2000 * Metre // from the middle of town to its sides
	widestRadius  = 16 * townRadius
	longestJump   = 300 * Metre
	fewestStops   = 3   // for which a sparse feed's town grows
	mostTownStops = 400 // since each has its paths
)

// traffic counts the calls at each stop, over all days.
func traffic(feed *gtfs.Feed) []int64 {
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
	squareOf := func(s gtfs.Stop) grid.Point { return square(flatten(anchor, s.Place), townRadius/(reach+1)) }
	area, totals := grid.Size{W: 2*reach + 1, H: 2*reach + 1}, map[grid.Point]int64{}
	best := squareOf(gtfs.Stop{Place: anchor})
	for i, stop := range stops {
		for step := range area.Points() {
			middle := squareOf(stop).Add(step).Sub(grid.Pt(reach, reach))
			if totals[middle] += calls[i]; totals[middle] > totals[best] {
				best = middle
			}
		}
	}
	var lat, lon int64
	for i, stop := range stops {
		if area.Contains(squareOf(stop).Sub(best).Add(grid.Pt(reach, reach))) {
			lat, lon = lat+calls[i]*int64(stop.Lat), lon+calls[i]*int64(stop.Lon)
		}
	}
	return gtfs.Place{Lat: int32(lat / totals[best]), Lon: int32(lon / totals[best])}
}

// outward returns the half-side of the square around the middle of town that p is on.
func outward(p grid.Point) int { return max(p.X, -p.X, p.Y, -p.Y) }

// townStops returns the stops with traffic that are in town, from the middle
// outwards, and the radius of the town.
func (c *City) townStops(calls []int64) (stops []int, radius int) {
	for i := range c.Stops {
		if calls[i] > 0 {
			stops = append(stops, i)
		}
	}
	slices.SortStableFunc(stops, func(a, b int) int { return cmp.Compare(outward(c.Stops[a].At), outward(c.Stops[b].At)) })
	radius = outward(c.Stops[stops[min(len(stops), fewestStops)-1]].At)
	radius = max(townRadius, min(radius, widestRadius))
	n := 1
	for n < min(len(stops), mostTownStops) && outward(c.Stops[stops[n]].At) <= radius {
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
	s, inside := newSurvey(), func(p grid.Point) bool { return outward(p) <= radius+longestBlock }
	if err := s.trace(lines, inside); err != nil {
		return err
	}
	places, offMap := make([]grid.Point, len(stops)), make([]bool, len(c.Stops))
	for i, stop := range stops {
		places[i] = c.Stops[stop].At
		offMap[stop] = !s.has(places[i])
	}
	lines = nil
	for _, shape := range flattenAll(origin, c.Feed.Shapes) {
		for i := 1; i < len(shape); i++ {
			// A long jump between places that the map has is a gap in the shape.
			if ends := shape[i-1 : i+1]; Within(ends[0], ends[1], longestJump) || !s.has(ends[0]) || !s.has(ends[1]) {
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
	if err := s.trace(lines, inside); err != nil {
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

func flattenAll(origin gtfs.Place, lines [][]gtfs.Place) [][]grid.Point {
	flat := make([][]grid.Point, len(lines))
	for i, line := range lines {
		for _, place := range line {
			flat[i] = append(flat[i], flatten(origin, place))
		}
	}
	return flat
}
