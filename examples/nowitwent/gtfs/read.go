package gtfs

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A table is a file of a feed, and the method that reads a row of it.
type table struct {
	name     string
	optional bool
	columns  string // those that are required
	read     func(*reader, *row) error
}

// Each table refers only to those before it.
var tables = []table{
	{"stops.txt", false, "stop_id stop_lat stop_lon", (*reader).stop},
	{"routes.txt", false, "route_id", (*reader).route},
	{"calendar.txt", true, "service_id start_date end_date " + weekdays, (*reader).week},
	{"calendar_dates.txt", true, "service_id date exception_type", (*reader).exception},
	{"shapes.txt", true, "shape_id shape_pt_lat shape_pt_lon shape_pt_sequence", (*reader).shapePoint},
	{"trips.txt", false, "trip_id route_id service_id", (*reader).trip},
	{"stop_times.txt", false, "trip_id stop_id stop_sequence", (*reader).call},
	{"frequencies.txt", true, "trip_id start_time end_time headway_secs", (*reader).frequency},
}

const weekdays = "sunday monday tuesday wednesday thursday friday saturday"

func isTable(name string) bool {
	return slices.ContainsFunc(tables, func(t table) bool { return t.name == name })
}

// A reader gathers a feed from the rows of its tables.
type reader struct {
	Feed
	stops, routes, services, shapes, trips index

	points   [][]sequenced[Place] // by shape
	drafts   []draft              // by trip
	repeated int                  // departures that the frequencies have added
}

// A sequenced is a point of a shape or a call of a trip, with its sequence number and the
// line that it came from. Rows may come in any order, so they are sorted afterwards.
type sequenced[T Place | Call] struct {
	value          T
	sequence, line int32
}

func newSequenced[T Place | Call](r *row, column string, value T) sequenced[T] {
	return sequenced[T]{value, int32(r.number(column, 0, math.MaxInt32)), int32(r.line)}
}

func sortBySequence[T Place | Call](rows []sequenced[T]) {
	slices.SortStableFunc(rows, func(a, b sequenced[T]) int { return cmp.Compare(a.sequence, b.sequence) })
}

func values[T Place | Call](rows []sequenced[T]) []T {
	values := make([]T, len(rows))
	for i, row := range rows {
		values[i] = row.value
	}
	return values
}

// Read reads the feed whose tables are among files, or in a folder there.
func Read(files fs.FS) (*Feed, error) {
	paths, err := locate(files)
	if err != nil {
		return nil, err
	}
	for _, t := range tables {
		if paths[t.name] == "" && !t.optional {
			return nil, fmt.Errorf("%s is missing", t.name)
		}
	}
	if paths["calendar.txt"] == "" && paths["calendar_dates.txt"] == "" {
		return nil, errors.New("calendar.txt and calendar_dates.txt are missing, and a feed needs one of them")
	}
	f := &reader{
		stops:    newIndex("stop_id"),
		routes:   newIndex("route_id"),
		services: newIndex("service_id"),
		shapes:   newIndex("shape_id"),
		trips:    newIndex("trip_id"),
	}
	for _, t := range tables {
		if err := f.readTable(files, paths[t.name], t); err != nil {
			return nil, err
		}
	}
	for _, points := range f.points {
		sortBySequence(points)
		f.Shapes = append(f.Shapes, values(points))
	}
	if err := f.finishTrips(); err != nil {
		return nil, err
	}
	return new(f.Feed), nil
}

func (f *reader) readTable(files fs.FS, path string, t table) error {
	if path == "" {
		return nil
	}
	file, err := files.Open(path)
	if err != nil {
		return fmt.Errorf("%s: %w", t.name, err)
	}
	defer file.Close()
	return scan(file, t.name, strings.Fields(t.columns), func(r *row) error { return t.read(f, r) })
}

// skipIfFaulty reports whether a row that defines an ID is faulty. If so, it keeps
// the fault for the trips that refer to the ID.
func (f *reader) skipIfFaulty(r *row, x index) bool {
	r.id(x.column)
	if r.fault == nil {
		return false
	}
	f.Skipped.add(r.fault)
	x.keepFault(r)
	return true
}

// stationParts are the values of location_type for an entrance, a generic node and a
// boarding area. No vehicle calls there, and the last two need have no place.
var stationParts = []string{"2", "3", "4"}

func (f *reader) stop(r *row) error {
	if r.fault == nil && slices.Contains(stationParts, r.text("location_type")) {
		return nil
	}
	name := cmp.Or(r.text("stop_name"), r.text("stop_id"))
	stop := Stop{Label(name), r.place("stop_lat", "stop_lon")}
	if f.skipIfFaulty(r, f.stops) {
		return nil
	}
	return define(f.stops, r, &f.Stops, stop, equal)
}

// Values of route_type.
const (
	tramType          = 0
	cableTramType     = 5
	extendedTramTypes = 900 // to 999, in Google's extended route types
)

func (f *reader) route(r *row) error {
	name := cmp.Or(r.text("route_short_name"), r.text("route_long_name"), r.text("route_id"))
	kind, err := strconv.Atoi(r.text("route_type"))
	tram := err == nil && (kind == tramType || kind == cableTramType || kind/100*100 == extendedTramTypes)
	if f.skipIfFaulty(r, f.routes) {
		return nil
	}
	return define(f.routes, r, &f.Routes, Route{Label(name), tram}, equal)
}

// service returns the number of a row's service. One that no calendar has never runs.
func (f *reader) service(r *row) int {
	n, isNew := f.services.number(r)
	if isNew {
		f.Services = append(f.Services, Service{})
	}
	return n
}

func (f *reader) week(r *row) error {
	s := Service{First: r.date("start_date"), Last: r.date("end_date")}
	for i, day := range strings.Fields(weekdays) {
		s.Weekdays[i] = r.number(day, 0, 1) == 1
	}
	if f.skipIfFaulty(r, f.services) {
		return nil
	}
	return define(f.services, r, &f.Services, s, sameWeeks)
}

func sameWeeks(a, b Service) bool {
	return a.Weekdays == b.Weekdays && a.First == b.First && a.Last == b.Last
}

func (f *reader) exception(r *row) error {
	date := r.date("date")
	const added, removed = 1, 2
	runs := r.number("exception_type", added, removed) == added
	if f.skipIfFaulty(r, f.services) {
		return nil
	}
	n := f.service(r)
	if f.Services[n].Exceptions == nil {
		f.Services[n].Exceptions = map[Date]bool{}
	}
	f.Services[n].Exceptions[date] = runs
	return nil
}

// shapePoint costs no trip if it is faulty: the shape goes on to its next point.
func (f *reader) shapePoint(r *row) error {
	point := newSequenced(r, "shape_pt_sequence", r.place("shape_pt_lat", "shape_pt_lon"))
	if f.skipIfFaulty(r, f.shapes) {
		return nil
	}
	n, isNew := f.shapes.number(r)
	if isNew {
		f.points = append(f.points, nil)
	}
	f.points[n] = append(f.points[n], point)
	return nil
}
