package main

import (
	"github.com/gridgame/gridgame/examples/nowitwent/city"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
)

// The colours of the map.
const (
	ground     view.Color = "#171b24"
	water      view.Color = "#17395e"
	waterName  view.Color = "#6ea8dc"
	parkland   view.Color = "#18291f"
	faint      view.Color = "#2a303c"
	sideStreet view.Color = "#414a5c"
	busStreet  view.Color = "#66738c"
	streetName view.Color = "#7b8496"
	stopName   view.Color = "#c3cad8"
)

// backdrop draws what never changes. The streets are those of the graph, so that
// whatever looks like a way is one.
func backdrop(c *city.City) *view.Backdrop {
	b := &view.Backdrop{Ground: ground}
	for corner, stand := range c.Stands {
		b.Labels = append(b.Labels, view.Label{At: c.Streets.Point(grid.Cell(corner)), Text: stand.Name, Color: stopName})
	}
	for _, f := range c.Features {
		addFeature(b, f)
	}
	served := addLegs(b, c)
	var wide []view.Path
	for from := range grid.Cell(c.Streets.Len()) {
		for to := range c.Streets.Neighbours(from) {
			switch ends := []grid.Point{c.Streets.Point(from), c.Streets.Point(to)}; {
			case to < from:
			case served[[2]grid.Cell{from, to}]:
				wide = append(wide, view.Path{Points: ends, Color: busStreet, Width: 20 * city.Metre})
			default:
				b.Paths = append(b.Paths, view.Path{Points: ends, Color: sideStreet, Width: 13 * city.Metre})
			}
		}
	}
	b.Paths = append(b.Paths, wide...)
	return b
}

func addFeature(b *view.Backdrop, f city.Feature[grid.Point]) {
	line := f.Lines[0]
	label := view.Label{At: line[len(line)/2], Text: f.Name, Color: waterName}
	switch f.Kind {
	case city.Lake:
		b.Areas = append(b.Areas, view.Area{Rings: f.Lines, Color: water, Glyph: "~"})
		label.At = innermost(line)
	case city.OtherArea:
		b.Areas = append(b.Areas, view.Area{Rings: f.Lines, Color: parkland})
		return
	case city.River:
		addLines(b, f.Lines, water, 55)
	case city.OtherLine:
		addLines(b, f.Lines, faint, 4)
		return
	case city.MainStreet, city.Landmark:
		label.Color = streetName
	case city.Street:
		return
	}
	// Maps cut a street into many short pieces, each with its name.
	if f.Name != "" && (f.Kind != city.MainStreet || !city.Within(line[0], line[len(line)-1], 300*city.Metre)) {
		b.Labels = append(b.Labels, label)
	}
}

// innermost returns the point of a shore that is nearest to the middle of town.
func innermost(shore []grid.Point) grid.Point {
	best := shore[0]
	for _, p := range shore {
		if city.Dot(p, p) < city.Dot(best, best) {
			best = p
		}
	}
	return best
}

func addLines(b *view.Backdrop, lines [][]grid.Point, color view.Color, metres int) {
	for _, line := range lines {
		b.Paths = append(b.Paths, view.Path{Points: line, Color: color, Width: metres * city.Metre})
	}
}

// addLegs draws the ways of vehicles that leave town, and returns the streets
// that they take within it, lower corner first.
func addLegs(b *view.Backdrop, c *city.City) (served map[[2]grid.Cell]bool) {
	served = map[[2]grid.Cell]bool{}
	seen := map[[2]int32]bool{}
	for _, trip := range c.Feed.Trips {
		for i := 1; i < len(trip.Calls); i++ {
			leg := [2]int32{trip.Calls[i-1].Stop, trip.Calls[i].Stop}
			switch from, to := c.Stops[leg[0]], c.Stops[leg[1]]; {
			case seen[leg]:
			case from.Corner != city.OutOfTown && to.Corner != city.OutOfTown:
				paths := c.Stands[to.Corner].Paths
				for at := range paths.From(from.Corner) {
					served[[2]grid.Cell{min(at, paths.Next(at)), max(at, paths.Next(at))}] = true
				}
			case from.Corner != to.Corner || city.Within(from.At, grid.Point{}, 4000*city.Metre):
				addLines(b, [][]grid.Point{{from.At, to.At}}, faint, 6)
			}
			seen[leg] = true
		}
	}
	return served
}
