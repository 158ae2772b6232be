// Package city lays a timetable and a map out as a world of whole numbers.
//
// Vehicles run all over a feed, but the game is played in its busiest area, the
// town, whose streets are a [grid.Graph]. The cells of that graph are called
// corners.
package city

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"

	"github.com/gridgame/gridgame/examples/nowitwent/gtfs"
	"github.com/gridgame/gridgame/grid"
)

// A City never changes, so all positions of a game share one.
type City struct {
	// Name is for people, and Digest differs between cities that play differently.
	Name, Digest string
	Feed         *gtfs.Feed
	// Stops are those of the feed, in the same order.
	Stops []Stop
	// Streets are those of the town. There is a way between any two corners.
	Streets *grid.Graph
	// Stands are the corners that have stops, which are the first of the streets.
	Stands   []Stand
	Features []Feature[grid.Point]

	source Map
}

// A Stop is a stop of the feed.
type Stop struct {
	Name string
	At   grid.Point
	// Corner is its stand, or OutOfTown.
	Corner grid.Cell
}

// OutOfTown is the corner of a stop that the streets do not reach.
const OutOfTown grid.Cell = -1

// A Stand is a corner with one stop or several.
type Stand struct {
	Name string
	// Paths lead here.
	Paths grid.Paths
}

// New lays out a feed on a map, which may be empty.
func New(name string, feed *gtfs.Feed, features Map) (*City, error) {
	calls := countCalls(feed)
	origin := busiest(feed.Stops, calls)
	c := &City{Name: name, Feed: feed, source: features}
	for _, stop := range feed.Stops {
		c.Stops = append(c.Stops, Stop{stop.Name, project(origin, stop.Place), OutOfTown})
	}
	for _, f := range features {
		c.Features = append(c.Features, Feature[grid.Point]{Name: f.Name, Kind: f.Kind, Lines: projectAll(origin, f.Lines)})
	}
	stops, radius := c.townStops(calls)
	if err := c.layStreets(origin, stops, radius); err != nil {
		return nil, err
	}
	c.Digest = c.digest()
	return c, nil
}

// WithDigest returns the city of the same feed and map that has a digest, if any.
// Saves of release 0.1.0 need the one that is laid out without nested tags.
func (c *City) WithDigest(digest string) (*City, bool) {
	if digest == c.Digest {
		return c, true
	}
	features, changed := c.source.withoutNestedTags()
	if !changed {
		return nil, false
	}
	flat, err := New(c.Name, c.Feed, features)
	return flat, err == nil && flat.Digest == digest
}

// Leg returns where a vehicle is that has come the fraction done/whole of the way
// from one stop to another. Within town it takes the shortest way by the streets;
// elsewhere it flies straight, and has no spot.
func (c *City) Leg(from, to int32, done, whole int) (at grid.Point, spot Spot, inTown bool) {
	a, b := c.Stops[from], c.Stops[to]
	if a.Corner == OutOfTown || b.Corner == OutOfTown {
		return between(a.At, b.At, done, whole), Spot{}, false
	}
	paths := c.Stands[b.Corner].Paths
	spot = c.Follow(At(a.Corner), Part(At(a.Corner).Along(paths), done, whole), paths)
	return c.Point(spot), spot, true
}

// digest hashes what has been read, not the files, so a feed stays the same when
// it is unzipped or saved again.
func (c *City) digest() string {
	const digestBytes = 6
	hash := sha256.New()
	var words []byte
	add := func(numbers ...int) {
		words = words[:0]
		for _, n := range numbers {
			words = binary.AppendVarint(words, int64(n))
		}
		hash.Write(words)
	}
	for _, stop := range c.Stops {
		add(stop.At.X, stop.At.Y, int(stop.Corner))
	}
	for corner := range grid.Cell(c.Streets.Len()) {
		add(c.Streets.Point(corner).X, c.Streets.Point(corner).Y)
		for next := range c.Streets.Neighbours(corner) {
			add(int(next))
		}
	}
	for _, s := range c.Feed.Services {
		fmt.Fprint(hash, s.Weekdays, s.First, s.Last)
		for _, date := range slices.Sorted(maps.Keys(s.Exceptions)) {
			fmt.Fprint(hash, date, s.Exceptions[date])
		}
	}
	for _, trip := range c.Feed.Trips {
		add(trip.Route, trip.Service, len(trip.Calls), len(trip.Starts))
		for _, call := range trip.Calls {
			add(int(call.Stop), int(call.Arrive), int(call.Depart))
		}
		for _, start := range trip.Starts {
			add(int(start))
		}
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:digestBytes])
}
