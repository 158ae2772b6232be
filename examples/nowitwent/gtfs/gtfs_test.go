package gtfs_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/examples/nowitwent/gtfs"
)

type tables map[string]string

const (
	callHeader      = "trip_id,arrival_time,departure_time,stop_id,stop_sequence\n"
	exceptionHeader = "service_id,date,exception_type\n"
	frequencyHeader = "trip_id,start_time,end_time,headway_secs\n"
	stopHeader      = "stop_id,stop_name,stop_lat,stop_lon\n"
)

// small has one trip, from 8:00 to 8:30 on the weekdays of January 2024.
var small = tables{
	"stops.txt":      stopHeader + "a,Aho,61.5,23.75\nb,Bö,61.5,23.76\nc,Cee,61.5,23.77\n",
	"routes.txt":     "route_id,route_short_name,route_type\nr,7,0\n",
	"trips.txt":      "route_id,service_id,trip_id\nr,week,t\n",
	"stop_times.txt": callHeader + "t,8:00:00,8:00:00,a,1\nt,08:15:00,08:15:00,b,2\nt,08:30:00,08:30:00,c,3\n",
	"calendar.txt": "service_id,monday,tuesday,wednesday,thursday,friday,saturday,sunday,start_date,end_date\n" +
		"week,1,1,1,1,1,0,0,20240101,20240131\n",
}

const absent = "(no such file)"

// with returns the files of the small feed, with some replaced.
func with(changes tables) fstest.MapFS {
	files := fstest.MapFS{}
	all := maps.Clone(small)
	maps.Copy(all, changes)
	for name, text := range all {
		if text != absent {
			files[name] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	return files
}

func read(t *testing.T, changes tables) *gtfs.Feed {
	t.Helper()
	feed, err := gtfs.Read(with(changes))
	if err != nil {
		t.Fatal(err)
	}
	return feed
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func wantVehicles(t *testing.T, feed *gtfs.Feed, counts map[string]int) {
	t.Helper()
	for moment, want := range counts {
		day, clock, _ := strings.Cut(moment, " ")
		date, at, err := feed.Moment(day, clock)
		if got := feed.UnderWay(date, at); err != nil || got != want {
			t.Errorf("%s: %d vehicles, error %v; want %d", moment, got, err, want)
		}
	}
}

func TestReadsTheSmallFeed(t *testing.T) {
	feed := read(t, nil)
	want := gtfs.Trip{Shape: gtfs.NoShape, Starts: []gtfs.Time{8 * gtfs.Hour}, Calls: []gtfs.Call{{}, {Stop: 1, Arrive: 900, Depart: 900}, {Stop: 2, Arrive: 1800, Depart: 1800}}}
	if diff := cmp.Diff([]gtfs.Trip{want}, feed.Trips); diff != "" {
		t.Error(diff)
	}
	if s, r := feed.Stops[1], feed.Routes[0]; s.Name != "Bö" || s.Lat != 61_500_000 || s.Lon != 23_760_000 || r.Name != "7" || !r.Tram {
		t.Errorf("read the stop %v and the route %v", s, r)
	}
	wantVehicles(t, feed, map[string]int{"2024-01-03 07:59:59": 0, "2024-01-03 08:00": 1, "20240103 08:29:59": 1, "2024-01-03 08:30": 0})
}

func TestOrdinaryFormsReadAlike(t *testing.T) {
	every := func(change func(string) string) tables {
		changed := tables{}
		for name, text := range small {
			changed[name] = change(text)
		}
		return changed
	}
	replace := func(pairs ...string) tables { return every(strings.NewReplacer(pairs...).Replace) }
	for name, changes := range map[string]tables{
		"byte-order mark and quotes": every(func(s string) string {
			return "\ufeff\"" + strings.NewReplacer(",", `","`, "\n", "\"\n\"").Replace(strings.TrimSpace(s)) + `"`
		}),
		"title":                         every(func(s string) string { return "Exported today\n\n" + s }),
		"semicolons and decimal commas": replace(",", ";", ".", ","),
		"tabs":                          replace(",", "\t"),
		"CRLF":                          replace("\n", "\r\n"),
		"spaces":                        replace(",", " , "),
		"blank rows":                    replace("\n", "\n\n,,\n"),
		"trailing commas":               replace("\n", ",,\n"),
		"whole numbers":                 replace(",1\n", ",1.0\n", "0131", "0131.0"),
		"header in caps":                replace("stop_id", "Stop_ID"),
		"dates with dash":               replace("20240101", "2024-01-01"),
		"file in caps":                  {"stops.txt": absent, "STOPS.TXT": small["stops.txt"]},
		"empty extras":                  {"shapes.txt": "", "frequencies.txt": frequencyHeader},
		"columns in order":              {"trips.txt": "trip_id,note,service_id,route_id\nt,\"two\nlines\",week,r\n"},
		"short rows":                    {"trips.txt": "route_id,service_id,trip_id,shape_id\nr,week,t\n"},
		"rows in any order, and blank times": {
			"stop_times.txt": callHeader + "t,08:30:00,,c,30\nt,,08:00:00,a,0\nt,,,b,4\n"},
		"repeated rows": every(func(s string) string {
			_, rows, _ := strings.Cut(s, "\n")
			return s + rows
		}),
		"departures only": {
			"stop_times.txt": "trip_id,departure_time,stop_id,stop_sequence\nt,8:00:00,a,1\nt,8:15:00,b,2\nt,8:30:00,c,3\n"},
		"untimed ends": {"stop_times.txt": small["stop_times.txt"] + "t,,,b,0\nt,,,b,4\nt,,,a,5\n"},
		"trips of one stop and none": {
			"trips.txt": small["trips.txt"] + "r,week,one\nr,week,none\n", "stop_times.txt": small["stop_times.txt"] + "one,8:00:00,8:00:00,a,1\n"},
		"parts of a station": {
			"stops.txt": strings.Replace(small["stops.txt"], "\n", ",location_type\nhall,,,,3\n", 1)},
	} {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(read(t, nil), read(t, changes)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestCalendars(t *testing.T) {
	both := read(t, tables{"calendar_dates.txt": exceptionHeader + "week,20240103,2\nweek,20240106,1\n"})
	wantVehicles(t, both, map[string]int{"2024-01-02 8:10": 1, "2024-01-06 8:10": 1, "2024-01-31 8:10": 1})
	_, _, err := both.Moment("2024-01-03", "8:10")
	wantError(t, err, "no service on 2024-01-03: the feed runs from 2024-01-01 to 2024-01-31, and the nearest dates with service are 2024-01-02 and 2024-01-04")
	_, _, err = both.Moment("1969-07-20", "")
	wantError(t, err, "runs from 2024-01-01 to 2024-01-31")

	datesOnly := read(t, tables{"calendar.txt": absent, "calendar_dates.txt": exceptionHeader + "week,20300505,1\n"})
	if date, at, err := datesOnly.Moment("", ""); err != nil || date.String() != "2030-05-05" || at.String() != "08:00:00" {
		t.Errorf("picked %v %v, error %v", date, at, err)
	}
	undated := read(t, tables{"trips.txt": "route_id,service_id,trip_id\nr,other,t\n"})
	_, _, err = undated.Moment("", "")
	wantError(t, err, "no trip of the feed runs")
	if undated.Undated() != 1 || both.Undated() != 0 {
		t.Errorf("%d and %d trips are undated, want 1 and 0", undated.Undated(), both.Undated())
	}
}

func TestTimesPastMidnightBelongToTheDayBefore(t *testing.T) {
	feed := read(t, tables{"stop_times.txt": callHeader + "t,23:50:00,23:50:00,a,1\nt,25:00:00,25:00:00,b,2\n"})
	wantVehicles(t, feed, map[string]int{"2024-01-06 00:30": 1, "2024-01-05 24:30": 1, "2024-01-08 00:30": 0, "2024-02-01 00:59:59": 1})
}

func TestTimesThatWrapAtMidnight(t *testing.T) {
	trip := func(times string) tables {
		text := callHeader
		for i, pair := range strings.Fields(times) {
			text += fmt.Sprintf("t,%s,a,%d\n", pair, i)
		}
		return tables{"stop_times.txt": text}
	}
	for wrapped, proper := range map[string]string{
		"23:50, 23:58, 00:10, 00:20,": "23:50, 23:58, 24:10, 24:20,",
		"23:50, , 00:10,":             "23:50, 24:00, 24:10,",
		"23:50, 23:59,00:01 00:10,":   "23:50, 23:59,24:01 24:10,",
		"23:59,00:01 00:10,":          "24:01, 24:10,",
		"23:50, 00:05, 24:10, 00:20,": "23:50, 24:05, 24:10, 24:20,",
		"20:00, 06:00, 17:00, 04:00,": "20:00, 30:00, 41:00, 52:00,",
	} {
		if diff := cmp.Diff(read(t, trip(proper)), read(t, trip(wrapped))); diff != "" {
			t.Errorf("%s: %s", wrapped, diff)
		}
	}
	period := func(times string) tables { return tables{"frequencies.txt": frequencyHeader + "t," + times + ",600\n"} }
	for wrapped, proper := range map[string]string{"22:00,07:00": "22:00,31:00", "05:00,01:00": "05:00,25:00"} {
		if diff := cmp.Diff(read(t, period(proper)), read(t, period(wrapped))); diff != "" {
			t.Errorf("%s: %s", wrapped, diff)
		}
	}
}

func TestFeedsAsPublished(t *testing.T) {
	for name, counts := range map[string]map[string]int{
		"past-midnight.zip":     {"2024-05-01 00:05:31": 1, "2024-05-01 08:05:31": 1, "2024-05-01 23:55:31": 1},
		"repeated-calendar.zip": {"2024-05-01 08:05:31": 1},
		"untimed-ends.zip":      {"2024-05-01 08:05:31": 2},
		"arrivals-only.zip":     {"2024-05-01 08:05:31": 1},
	} {
		feed, err := gtfs.Open(filepath.Join("testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		wantVehicles(t, feed, counts)
	}
}

func TestFrequencies(t *testing.T) {
	feed := read(t, tables{"frequencies.txt": frequencyHeader + "t,10:00:00,11:00:00,600\n"})
	wantVehicles(t, feed, map[string]int{"2024-01-03 08:10": 0, "2024-01-03 10:00": 1, "2024-01-03 10:35": 3, "2024-01-03 11:05": 2})
}

func TestRepeatedFrequenciesAddUp(t *testing.T) {
	feed := read(t, tables{"frequencies.txt": frequencyHeader + strings.Repeat("t,10:00:00,11:00:00,600\n", 2)})
	wantVehicles(t, feed, map[string]int{"2024-01-03 10:00": 2})
	if got := feed.Doubled(); got != 6 {
		t.Errorf("%d departures are doubled, want 6", got)
	}
}

func TestShapesAreSorted(t *testing.T) {
	feed := read(t, tables{
		"shapes.txt": "shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence\nx,0,0,1\ns,2,2,10\ns,1,1,9\n",
		"trips.txt":  "route_id,service_id,trip_id,shape_id\nr,week,t,s\n",
	})
	if got := feed.Shapes[feed.Trips[0].Shape]; !slices.Equal(got, []gtfs.Place{{Lat: 1e6, Lon: 1e6}, {Lat: 2e6, Lon: 2e6}}) {
		t.Errorf("the shape is %v", got)
	}
}

func TestNamesStayText(t *testing.T) {
	feed := read(t, tables{"stops.txt": stopHeader + "a,\"<b>\"\"A\"\", 1</b>\",0,0\nb,\x1b[2J\u202eB\xff,0,0\nc,007,0,0\n"})
	for i, want := range []string{`<b>"A", 1</b>`, "[2J B\ufffd", "007"} {
		if got := feed.Stops[i].Name; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	calls := func(rows string) tables {
		return tables{"stop_times.txt": callHeader + "t,8:00:00,8:00:00,a,1\n" + rows}
	}
	for want, changes := range map[string]tables{
		"routes.txt: line 1: the lines end in CR alone":                               {"routes.txt": "route_id,route_type\rr,3\r"},
		"routes.txt is missing":                                                       {"routes.txt": absent},
		"calendar.txt and calendar_dates.txt are missing":                             {"calendar.txt": absent},
		"stops.txt: line 1: there is no column stop_lon":                              {"stops.txt": "stop_id,stop_lat\na,1\n"},
		"stops.txt: line 1: there is no column stop_id; a table is":                   {"stops.txt": "stop_id|stop_lat|stop_lon\n"},
		`stops.txt: line 2: stop_lat and stop_lon: "91"`:                              {"stops.txt": stopHeader + "a,A,91,0\n"},
		`stops.txt: line 2: stop_lat and stop_lon: "NaN"`:                             {"stops.txt": stopHeader + "a,A,NaN,0\n"},
		`stops.txt: line 5: stop_id "a" is there twice, and the rows disagree`:        {"stops.txt": small["stops.txt"] + "a,A,0,0\n"},
		"stops.txt: line 2: 5 fields under 4 columns":                                 {"stops.txt": stopHeader + "a,Gate,1,2,3\n"},
		"stops.txt: line 2: a quote is not closed":                                    {"stops.txt": stopHeader + "a,\"A,1,2\nb,B,1,2\n"},
		"stops.txt: line 2: the row is longer than 1 MB":                              {"stops.txt": stopHeader + strings.Repeat("x", 2<<20)},
		`trips.txt: line 2: unknown route "q"`:                                        {"trips.txt": "route_id,service_id,trip_id\nq,week,t\n"},
		`calendar_dates.txt: line 2: date: "20240230" is not a date`:                  {"calendar_dates.txt": exceptionHeader + "week,20240230,1\n"},
		`frequencies.txt: line 2: headway_secs: "0"`:                                  {"frequencies.txt": frequencyHeader + "t,6:00:00,7:00:00,0\n"},
		"frequencies.txt: line 4: the frequencies come to more":                       {"frequencies.txt": frequencyHeader + strings.Repeat("t,0:00,200:00,1\n", 9)},
		`stop_times.txt: line 4: unknown stop "z"`:                                    calls("\nt,8:10:00,8:10:00,z,2\n"),
		`stop_times.txt: line 3: unknown trip "u"`:                                    calls("u,8:10:00,8:10:00,b,2\n"),
		`stop_times.txt: line 3: arrival_time: "8:61:00" is not a ti`:                 calls("t,8:61:00,8:10:00,b,2\n"),
		"stop_times.txt: line 3: the trip goes back in time":                          calls("t,0:10:00,0:10:00,b,2\n"),
		`routes.txt: line 3: route_id "r" is there twice`:                             {"routes.txt": small["routes.txt"] + "r,8,0\n"},
		`calendar.txt: line 3: service_id "week" is there twice`:                      {"calendar.txt": small["calendar.txt"] + "week,1,1,1,1,1,1,0,20240101,20240131\n"},
		"no trip can be read: stop_times.txt: line 2: the trip needs an arrival_time": {"stop_times.txt": "trip_id,stop_id,stop_sequence\nt,a,1\nt,b,2\n"},
		"stop_times.txt: line 3: the trip has stop_sequence 1 twice":                  calls("t,8:10:00,8:10:00,b,1\n"),
		"stop_times.txt: there is no timetabled trip":                                 calls(""),
	} {
		_, err := gtfs.Read(with(changes))
		wantError(t, err, want)
	}
}

// plus returns tables with rows added at their ends.
func plus(base, rows tables) tables {
	sum := maps.Clone(base)
	for name, text := range rows {
		sum[name] += text
	}
	return sum
}

func TestAFaultCostsOnlyItsTrips(t *testing.T) {
	// The trip u shares no stop, route or service with t.
	two := plus(small, tables{
		"stops.txt":          "x,X,61.6,23.7\ny,Y,61.6,23.8\n",
		"routes.txt":         "q,8,3\n",
		"trips.txt":          "q,once,u\n",
		"stop_times.txt":     "u,9:00,9:00,x,1\nu,9:10,9:10,y,2\n",
		"calendar_dates.txt": exceptionHeader + "once,20240103,1\n",
		"frequencies.txt":    frequencyHeader,
	})
	for want, rows := range map[string]tables{
		`stop_times.txt: line 7: unknown stop "z"`:            {"stop_times.txt": "u,9:20,9:20,z,3\nu,9:30,9:30,w,4\n"},
		`stop_times.txt: line 7: arrival_time: "soon"`:        {"stop_times.txt": "u,soon,,x,3\n"},
		`stop_times.txt: line 7: stop_sequence: "-1"`:         {"stop_times.txt": "u,9:20,,x,-1\n"},
		"stop_times.txt: line 7: 6 fields under 5 columns":    {"stop_times.txt": "u,9:20,,x,3,4\n"},
		"stop_times.txt: line 7: the trip has stop_sequence":  {"stop_times.txt": "u,9:20,,x,2\n"},
		"stop_times.txt: line 7: the trip goes back in time":  {"stop_times.txt": "u,9:05,,x,3\n"},
		"stop_times.txt: line 8: the trip goes back in time":  {"stop_times.txt": "u,14:00,,x,3\nu,14:10,14:09,y,4\n"},
		"stop_times.txt: line 9: the trip goes back in time":  {"stop_times.txt": "u,14:00,,x,3\nu,00:00,,y,4\nu,14:10,,x,5\n"},
		"stop_times.txt: line 8: the trip goes on past the":   {"stop_times.txt": "u,239:00,,x,3\nu,01:00,,y,4\n"},
		`trips.txt: line 4: trip_id "u" is there twice`:       {"trips.txt": "r,once,u\n"},
		`trips.txt: line 4: unknown route "p"`:                {"trips.txt": "p,once,u\n"},
		`frequencies.txt: line 2: headway_secs: "0"`:          {"frequencies.txt": "u,6:00,7:00,0\n"},
		"frequencies.txt: line 2: end_time is before":         {"frequencies.txt": "u,10:00,9:00,600\n"},
		`stops.txt: line 7: stop_lat and stop_lon: "" and ""`: {"stops.txt": "z,Z\n", "stop_times.txt": "u,9:20,,z,3\n"},
		"routes.txt: line 4: 4 fields under 3 columns":        {"routes.txt": "q,8,9,3\n"},
		`calendar.txt: line 3: start_date: ""`:                {"calendar.txt": "once,1,1,1,1,1,0,0\n"},
		`calendar_dates.txt: line 3: exception_type: "3"`:     {"calendar_dates.txt": "once,20240104,3\n"},
	} {
		feed := read(t, plus(two, rows))
		wantError(t, feed.LeftOut.First, want)
		if feed.LeftOut.Count != 1 || !cmp.Equal(feed.Trips, read(t, nil).Trips) {
			t.Errorf("%s: %d trips are left out, and %v are in", want, feed.LeftOut.Count, feed.Trips)
		}
	}
}

func TestTripsThatNoRowDefinesAreCountedOnce(t *testing.T) {
	feed := read(t, plus(small, tables{
		"stop_times.txt":  "u,9:00,,a,1\nu,9:10,,b,2\n",
		"frequencies.txt": frequencyHeader + "u,6:00,7:00,600\nv,6:00,7:00,600\n",
	}))
	wantError(t, feed.LeftOut.First, `stop_times.txt: line 5: unknown trip "u"`)
	if feed.LeftOut.Count != 2 || len(feed.Trips) != 1 {
		t.Errorf("%d trips are left out and %d are in, want 2 and 1", feed.LeftOut.Count, len(feed.Trips))
	}
}

func TestFaultyRowsThatNoTripNeedsAreSkipped(t *testing.T) {
	feed := read(t, tables{
		"stops.txt":  small["stops.txt"] + "depot,Depot,,\n",
		"shapes.txt": "shape_id,shape_pt_lat,shape_pt_lon,shape_pt_sequence\ns,1,1,1\ns,,,2\ns,2,2,3\n",
		"trips.txt":  "route_id,service_id,trip_id,shape_id\nr,week,t,s\n",
	})
	wantError(t, feed.Skipped.First, "stops.txt: line 5")
	if shape := feed.Shapes[feed.Trips[0].Shape]; feed.Skipped.Count != 2 || feed.LeftOut.Count != 0 || len(shape) != 2 {
		t.Errorf("skipped %v and left out %v; the shape is %v", feed.Skipped, feed.LeftOut, shape)
	}
}

func writeZip(t *testing.T, fill func(*zip.Writer) error) string {
	t.Helper()
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	path := filepath.Join(t.TempDir(), "feed.zip")
	for _, err := range []error{fill(w), w.Close(), os.WriteFile(path, data.Bytes(), 0o600)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	return path
}

func TestOpen(t *testing.T) {
	nested := fstest.MapFS{"__MACOSX/gtfs/._stops.txt": {}, "readme.txt": {}}
	for name, file := range with(nil) {
		nested["gtfs/"+name] = file
	}
	folder := t.TempDir()
	if err := os.CopyFS(folder, with(nil)); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{folder, writeZip(t, func(w *zip.Writer) error { return w.AddFS(nested) })} {
		if feed, err := gtfs.Open(path); err != nil || !cmp.Equal(feed, read(t, nil)) {
			t.Errorf("%s: got %v, error %v", path, feed, err)
		}
	}
	_, err := gtfs.Open(filepath.Join(folder, "stops.txt"))
	wantError(t, err, "a folder or a whole zip file")

	_, err = gtfs.Open(writeZip(t, func(w *zip.Writer) error {
		_, err := w.CreateRaw(&zip.FileHeader{Name: "stops.txt", Method: zip.Deflate, UncompressedSize64: gtfs.MaxSize + 1})
		return err
	}))
	wantError(t, err, "limit of 1024 MB")
}

func TestReferenceCounts(t *testing.T) {
	for name, counts := range map[string]map[string]int{
		"nysse-2021-morning.zip":   {"2021-12-15 08:00:31": 163, "2021-12-18 09:30:31": 78},
		"google-sample-feed-1.zip": {"2007-06-05 08:05:31": 4},
	} {
		feed, err := gtfs.Open(gametest.Data(t, "transit/"+name))
		if err != nil {
			t.Fatal(err)
		}
		wantVehicles(t, feed, counts)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(small["stops.txt"], small["trips.txt"], small["stop_times.txt"], small["calendar.txt"], exceptionHeader+"week,20240106,1\n", frequencyHeader+"t,23:00,01:00,600\n")
	f.Add("\ufeff"+small["stops.txt"], small["trips.txt"]+"r,week,t\nq,x,u\n", callHeader+"t,,,c,0\nt,,23:00,a,1\nt,,,b,2\nt,,,b,2\nv,,,a,1\nt,\"0:10\",,c,3", "", exceptionHeader+"week,0001-1-1,1\n", "")
	f.Fuzz(func(t *testing.T, stops, trips, calls, calendar, exceptions, frequencies string) {
		feed, err := gtfs.Read(with(tables{
			"stops.txt": stops, "trips.txt": trips, "stop_times.txt": calls,
			"calendar.txt": calendar, "calendar_dates.txt": exceptions, "frequencies.txt": frequencies,
		}))
		if err != nil {
			if !strings.Contains(err.Error(), ".txt") {
				t.Errorf("%q names no file", err)
			}
			return
		}
		for _, trip := range feed.Trips {
			if len(trip.Calls) < 2 || len(trip.Starts) == 0 || trip.Route >= len(feed.Routes) {
				t.Fatalf("a bad trip: %v", trip)
			}
			last := gtfs.Time(0)
			for _, call := range trip.Calls {
				if call.Arrive < last || call.Depart < call.Arrive || int(call.Stop) >= len(feed.Stops) {
					t.Fatalf("bad calls: %v", trip.Calls)
				}
				last = call.Depart
			}
		}
		date, _, err := feed.Moment("", "")
		runs := func(trip gtfs.Trip) bool { return feed.Services[trip.Service].On(date) }
		if err == nil && !slices.ContainsFunc(feed.Trips, runs) {
			t.Errorf("picked %v, which has no service", date)
		}
	})
}
