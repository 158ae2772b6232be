// Package gtfs reads public transport timetables in the General Transit Feed
// Specification, and says which vehicles run when.
//
// It reads stops, routes, trips, stop times, both calendars, frequencies and
// shapes, and ignores all other files. A faulty row costs only the trips that
// depend on it. An error names the file and the line.
package gtfs

import (
	"cmp"
	"math"
)

// A Feed is a whole timetable. Its parts refer to each other by index.
type Feed struct {
	Stops    []Stop
	Routes   []Route
	Services []Service
	// Trips leaves out those of fewer than two stops, which go nowhere.
	Trips  []Trip
	Shapes [][]Place

	// LeftOut counts the trips that are faulty, or have a faulty stop, route or service.
	LeftOut Faults
	// Skipped counts the faulty rows of stops, routes, calendars and shapes.
	Skipped Faults
}

// Faults are a number of things that could not be read, and what is wrong with the first.
type Faults struct {
	Count int
	First error
}

func (f *Faults) add(err error) {
	f.Count++
	f.First = cmp.Or(f.First, err)
}

// A Place is a latitude and a longitude, in millionths of a degree.
type Place struct{ Lat, Lon int32 }

// PlaceAt returns the place at a latitude and a longitude, if there is one on Earth.
func PlaceAt(lat, lon float64) (Place, bool) {
	if math.Abs(lat) <= 90 && math.Abs(lon) <= 180 {
		return Place{int32(math.Round(lat * 1e6)), int32(math.Round(lon * 1e6))}, true
	}
	return Place{}, false
}

// A Stop is where vehicles take passengers on and let them off.
type Stop struct {
	Name string
	Place
}

// A Route is a line as passengers know it.
type Route struct {
	Name string
	Tram bool
}

// A Trip is the way of a vehicle from stop to stop.
type Trip struct {
	Route, Service int
	// Shape is the index of the streets that it follows, or NoShape.
	Shape int
	// Calls are in order, and timed from the first departure.
	Calls []Call
	// Starts are the times of that departure: one, or many if the trip has a frequency.
	Starts []Time
}

// NoShape is the shape of a trip that has none.
const NoShape = -1

// A Call is a trip's visit to a stop.
type Call struct {
	Stop           int32
	Arrive, Depart Time
}

// Duration returns the time from the first departure to the last arrival.
func (t *Trip) Duration() Time { return t.Calls[len(t.Calls)-1].Arrive }
