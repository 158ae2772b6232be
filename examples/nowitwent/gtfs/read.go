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

type table struct {
	name     string
	optional bool
	columns  string // those that are required
	read     func(*reader, *row)
}

// Each table refers only to those before it.
var tables = []table{
	{"stops.txt", false, "stop_id stop_lat stop_lon", (*reader).stop},
	{"routes.txt", false, "route_id", (*reader).route},
	{"calendar.txt", true, "service_id start_date end_date " + weekdays, (*reader).week},
	{"calendar_dates.txt", true, "service_id date exception_type", (*reader).exception},
	{"shapes.txt", true, "shape_id shape_pt_lat shape_pt_lon shape_pt_sequence", (*reader).shapePoint},
	{"trips.txt", false, "trip_id route_id service_id", (*reader).trip},
	{"stop_times.txt", false, "trip_id stop_id stop_sequence arrival_time departure_time", (*reader).call},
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

	points   [][]listed[Place] // by shape
	calls    [][]listed[Call]  // by trip
	repeated int               // departures that the frequencies have added
}

// Rows may come in any order, so those of a shape or a trip are sorted afterwards.
type listed[T Place | Call] struct {
	value          T
	sequence, line int32
}

func list[T Place | Call](r *row, column string, value T) listed[T] {
	return listed[T]{value, int32(r.number(column, 0, math.MaxInt32)), int32(r.line)}
}

func inOrder[T Place | Call](rows []listed[T]) []T {
	slices.SortStableFunc(rows, func(a, b listed[T]) int { return cmp.Compare(a.sequence, b.sequence) })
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
	f := &reader{stops: index{}, routes: index{}, services: index{}, shapes: index{}, trips: index{}}
	for _, t := range tables {
		if err := f.readTable(files, paths[t.name], t); err != nil {
			return nil, fmt.Errorf("%s: %w", t.name, err)
		}
	}
	for _, points := range f.points {
		f.Shapes = append(f.Shapes, inOrder(points))
	}
	for i := range f.Trips {
		if err := f.Trips[i].schedule(f.calls[i]); err != nil {
			return nil, fmt.Errorf("stop_times.txt: %w", err)
		}
		f.calls[i] = nil
	}
	if f.Trips = slices.DeleteFunc(f.Trips, func(t Trip) bool { return t.Calls == nil }); len(f.Trips) == 0 {
		return nil, errors.New("stop_times.txt: there is no trip of two stops or more")
	}
	return new(f.Feed), nil
}

func (f *reader) readTable(files fs.FS, path string, t table) error {
	if path == "" {
		return nil
	}
	file, err := files.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return scan(file, strings.Fields(t.columns), func(r *row) { t.read(f, r) })
}

func (f *reader) stop(r *row) {
	if kind := r.text("location_type"); kind == "2" || kind == "3" || kind == "4" {
		return // a door or a spot inside a station, which need have no place
	}
	r.define("stop_id", f.stops)
	f.Stops = append(f.Stops, Stop{Label(cmp.Or(r.text("stop_name"), r.text("stop_id"))), r.place("stop_lat", "stop_lon")})
}

func (f *reader) route(r *row) {
	r.define("route_id", f.routes)
	name := cmp.Or(r.text("route_short_name"), r.text("route_long_name"), r.text("route_id"))
	kind, err := strconv.Atoi(r.text("route_type"))
	tram := err == nil && (kind == 0 || kind == 5 || kind/100 == 9) // the 900s are trams among the extended types
	f.Routes = append(f.Routes, Route{Label(name), tram})
}

// service returns the number of a row's service. One that no calendar has never runs.
func (f *reader) service(r *row) int {
	n, isNew := f.services.number(r.id("service_id"))
	if isNew {
		f.Services = append(f.Services, Service{})
	}
	return n
}

func (f *reader) week(r *row) {
	r.define("service_id", f.services)
	s := Service{First: r.date("start_date"), Last: r.date("end_date")}
	for i, day := range strings.Fields(weekdays) {
		s.Weekdays[i] = r.number(day, 0, 1) == 1
	}
	f.Services = append(f.Services, s)
}

func (f *reader) exception(r *row) {
	n := f.service(r)
	if f.Services[n].Exceptions == nil {
		f.Services[n].Exceptions = map[Date]bool{}
	}
	f.Services[n].Exceptions[r.date("date")] = r.number("exception_type", 1, 2) == 1
}

func (f *reader) shapePoint(r *row) {
	n, isNew := f.shapes.number(r.id("shape_id"))
	if isNew {
		f.points = append(f.points, nil)
	}
	f.points[n] = append(f.points[n], list(r, "shape_pt_sequence", r.place("shape_pt_lat", "shape_pt_lon")))
}

func (f *reader) trip(r *row) {
	r.define("trip_id", f.trips)
	shape, ok := f.shapes[r.text("shape_id")]
	if !ok {
		shape = NoShape
	}
	f.Trips = append(f.Trips, Trip{Route: r.find("route_id", f.routes, "routes.txt"), Service: f.service(r), Shape: shape})
	f.calls = append(f.calls, nil)
}

func (f *reader) call(r *row) {
	if r.text("start_pickup_drop_off_window") != "" {
		return // a ride on demand has no timetable
	}
	trip := r.find("trip_id", f.trips, "trips.txt")
	call := Call{int32(r.find("stop_id", f.stops, "stops.txt")), untimed, untimed}
	if r.text("arrival_time") != "" {
		call.Arrive = r.time("arrival_time")
	}
	if call.Depart = call.Arrive; r.text("departure_time") != "" {
		call.Depart = r.time("departure_time")
	}
	if call.Arrive == untimed {
		call.Arrive = call.Depart
	}
	if r.fault == nil {
		f.calls[trip] = append(f.calls[trip], list(r, "stop_sequence", call))
	}
}

func (f *reader) frequency(r *row) {
	trip := r.find("trip_id", f.trips, "trips.txt")
	first, end, headway := r.time("start_time"), r.time("end_time"), Time(r.number("headway_secs", 1, int(longestDay*Day)))
	if end < first {
		r.fail("end_time is before start_time; a time after midnight goes on from 24:00:00")
	}
	// A row that ends as it starts stands for a single run.
	for start := first; r.fault == nil && (start < end || start == first); start += headway {
		f.Trips[trip].Starts = append(f.Trips[trip].Starts, start)
		if f.repeated++; f.repeated > MaxDepartures {
			r.fail("the frequencies come to more than the limit of %d departures", MaxDepartures)
		}
	}
}

const untimed Time = -1

// schedule gives a trip its calls. Those without times are spread evenly between
// those with them.
func (t *Trip) schedule(rows []listed[Call]) error {
	if len(rows) < 2 {
		return nil
	}
	calls, timed := inOrder(rows), 0
	for i, call := range calls {
		switch before := calls[timed].Depart; {
		case i > 0 && rows[i].sequence == rows[i-1].sequence:
			return fmt.Errorf("line %d: the trip has stop_sequence %d twice", rows[i].line, rows[i].sequence)
		case call.Arrive == untimed && (i == 0 || i == len(calls)-1):
			return fmt.Errorf("line %d: the first and last stops of a trip need a time", rows[i].line)
		case call.Depart < call.Arrive, i > 0 && call.Arrive != untimed && call.Arrive < before:
			return fmt.Errorf("line %d: the trip goes back in time; a time after midnight goes on from 24:00:00", rows[i].line)
		case call.Arrive != untimed:
			for j := timed + 1; j < i; j++ {
				at := before + Time(int64(call.Arrive-before)*int64(j-timed)/int64(i-timed))
				calls[j].Arrive, calls[j].Depart = at, at
			}
			timed = i
		}
	}
	start := calls[0].Depart
	for i, call := range calls {
		calls[i].Arrive, calls[i].Depart = max(call.Arrive-start, 0), call.Depart-start
	}
	if t.Calls = calls; t.Starts == nil {
		t.Starts = []Time{start}
	}
	return nil
}
