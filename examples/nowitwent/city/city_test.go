package city

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/examples/nowitwent/gtfs"
	"github.com/gridgame/gridgame/grid"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// line returns a feed with one trip through places.
func line(places ...gtfs.Place) *gtfs.Feed {
	feed := &gtfs.Feed{Trips: []gtfs.Trip{{Shape: gtfs.NoShape, Starts: []gtfs.Time{0}}}}
	for i, place := range places {
		feed.Stops = append(feed.Stops, gtfs.Stop{Place: place})
		feed.Trips[0].Calls = append(feed.Trips[0].Calls, gtfs.Call{Stop: int32(i)})
	}
	return feed
}

// east returns a place on the equator, where a step is 111 metres.
func east(steps int32) gtfs.Place { return gtfs.Place{Lon: 1000 * steps} }

func checkStreets(t *testing.T, c *City) {
	t.Helper()
	for corner := range grid.Cell(c.Streets.Len()) {
		if _, ok := c.Stands[0].Paths.Distance(corner); !ok {
			t.Fatalf("corner %d is cut off", corner)
		}
		for _, length := range c.Streets.Neighbours(corner) {
			if length < 1 || length > maxBlock+2*snap {
				t.Fatalf("a block of length %d", length)
			}
		}
	}
	for _, stop := range c.Stops {
		if stop.Corner != OutOfTown && (int(stop.Corner) >= len(c.Stands) || c.Streets.Point(stop.Corner) != stop.At) {
			t.Fatalf("%v is not at a stand", stop)
		}
	}
}

func TestBuiltInCity(t *testing.T) {
	c := must(Load(""))
	checkStreets(t, c)
	if len(c.Stops) != 47 || len(c.Stands) != 47 || len(c.Feed.Routes) != 11 {
		t.Errorf("%d stops at %d stands, and %d routes", len(c.Stops), len(c.Stands), len(c.Feed.Routes))
	}
	for _, trip := range c.Feed.Trips {
		for i, call := range trip.Calls[1:] {
			from, to := c.Stops[trip.Calls[i].Stop], c.Stops[call.Stop]
			if way := At(from.Corner).Along(c.Stands[to.Corner].Paths); way > Distance(from.At, to.At)*8/5 {
				t.Errorf("%s to %s is a detour of %d m", from.Name, to.Name, way/Metre)
			}
		}
	}
}

func TestProject(t *testing.T) {
	for _, c := range []struct {
		origin, place gtfs.Place
		metres        grid.Point
	}{
		{gtfs.Place{Lat: 60e6}, gtfs.Place{Lat: 60.01e6, Lon: 0.01e6}, grid.Pt(555, -1111)},
		{gtfs.Place{Lat: -60e6}, gtfs.Place{Lat: -60.01e6, Lon: -0.01e6}, grid.Pt(-555, 1111)},
		{gtfs.Place{Lon: 179.995e6}, gtfs.Place{Lon: -179.995e6}, grid.Pt(1111, 0)},
	} {
		if got := project(c.origin, c.place); !Within(got, c.metres.Mul(Metre), 2*Metre) {
			t.Errorf("%v from %v is at %d, %d", c.place, c.origin, got.X, got.Y)
		}
	}
}

func TestTownIsTheBusiestArea(t *testing.T) {
	c := must(New("", line(east(0), east(3), east(500), east(503), east(506), east(509)), nil))
	checkStreets(t, c)
	for i, stop := range c.Stops {
		if inTown := stop.Corner != OutOfTown; inTown != (i >= 2) {
			t.Errorf("stop %d: in town is %v", i, inTown)
		}
	}
	if at, _, inTown := c.Leg(0, 1, 1, 2); inTown || at != between(c.Stops[0].At, c.Stops[1].At, 1, 2) {
		t.Errorf("half-way out of town is %v, %v", at, inTown)
	}
}

func TestASparseFeedHasALargerTown(t *testing.T) {
	if c := must(New("", line(east(0), east(60), east(130)), nil)); len(c.Stands) != 3 {
		t.Errorf("%d stands, want 3", len(c.Stands))
	}
}

func TestVehiclesKeepToTheStreetsOfTheMap(t *testing.T) {
	// The side streets end on the long one, which has no point there. One street is cut off.
	m := must(ReadMap(strings.NewReader(`{"type":"MultiLineString","coordinates":[
		[[-0.002,0.004],[0.008,0.004]], [[0,0],[0,0.004]], [[0.006,0],[0.006,0.004]], [[0,-0.005],[0.006,-0.005]]]}`)))
	bare := must(New("", line(east(0), east(6)), nil))
	c := must(New("", line(east(0), east(6)), m))
	checkStreets(t, c)
	if at, _, inTown := c.Leg(0, 1, 1, 2); !inTown || !Within(at, grid.Pt(0, -445*Metre), 20*Metre) {
		t.Errorf("half-way is at %d, %d", at.X, at.Y)
	}
	if at, _, _ := bare.Leg(0, 1, 1, 2); !Within(at, grid.Point{}, Metre) || bare.Digest == c.Digest {
		t.Errorf("with no map half-way is at %d, %d, and the digest %s", at.X, at.Y, bare.Digest)
	}
}

func TestChaseEndsAtAQuarryThatStandsStill(t *testing.T) {
	c := must(Load(""))
	for i := range grid.Cell(len(c.Stands)) {
		quarry := c.Follow(At(i), int(i)*37, c.Stands[0].Paths)
		hunter := c.Follow(At(i/2), 333, c.Stands[5].Paths)
		trail := c.Streets.PathsTo(quarry.To)
		for range (hunter.Along(trail) + 2*maxBlock) / 10 {
			hunter = c.Chase(hunter, 10, quarry, trail)
		}
		if !Within(c.Point(hunter), c.Point(quarry), 2*Metre) {
			t.Errorf("the hunter is at %v, and the quarry at %v", hunter, quarry)
		}
	}
}

const sampleMap = "\ufeff" + `{"type":"FeatureCollection","features":[
	{"type":"Feature","properties":{"name":"Lampi","natural":"water"},"geometry":{"type":"MultiPolygon","coordinates":[[[[0,0],[1,0],[1,1],[0,0]]]]}},
	{"type":"Feature","properties":{"waterway":"river","name":7},"geometry":{"type":"LineString","coordinates":[[0,0,9],[1,1,9]]}},
	{"type":"Feature","properties":{"railway":"rail"},"geometry":{"type":"LineString","coordinates":[[0,0],[1,1]]}},
	{"type":"Feature","properties":{"highway":"primary"},"geometry":{"type":"LineString","coordinates":[[0,0],[0.01,0.01]]}},
	{"type":"Feature","properties":null,"geometry":{"type":"GeometryCollection","geometries":[{"type":"Point","coordinates":[1,2]}]}},
	{"type":"Feature","geometry":null}]}`

func TestReadMap(t *testing.T) {
	m := must(ReadMap(strings.NewReader(sampleMap)))
	var kinds []Kind
	for _, f := range m {
		kinds = append(kinds, f.Kind)
	}
	if !slices.Equal(kinds, []Kind{Lake, River, OtherLine, MainStreet, Landmark}) || m[0].Name != "Lampi" || m[4].Lines[0][0] != (gtfs.Place{Lat: 2e6, Lon: 1e6}) {
		t.Errorf("read %v", m)
	}
	for text, want := range map[string]string{
		"":                                     "line 1: this is not GeoJSON",
		"{\n\n,":                               "line 3",
		"[]":                                   "cannot be a JSON array",
		`{"type":"Topology"}`:                  `"Topology" is not a type`,
		`{"type":"Polygon","coordinates":[1]}`: "not those of a Polygon",
		`{"type":"Point","coordinates":[327000,6822000]}`: "not a longitude and a latitude",
	} {
		if _, err := ReadMap(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want an error with %q", text, err, want)
		}
	}
}

func TestNestedTags(t *testing.T) {
	m := must(readMapFile(os.Open("testdata/nested-tags.geojson")))
	if len(m) != 3 || m[0].Kind != Street || m[1].Kind != River || m[2].Kind != OtherLine {
		t.Errorf("read %v, want a street, a river and another line", m)
	}
	for _, properties := range riverProperties {
		m, err := ReadMap(strings.NewReader(lineWith(properties)))
		if err != nil || m[0].Kind != River || m[0].Name != "Koski" {
			t.Errorf("%s: got %v, %v", properties, m, err)
		}
	}
}

var riverProperties = []string{
	`{"type":"way","tags":{"waterway":"river","name":"Koski","width":20}}`,
	`{"name":"Koski","waterway":null,"tags":{"waterway":"river","name":null}}`,
	`{"name":"Koski","tags":"{\"waterway\": \"river\"}"}`,
	`{"name":"Koski","other_tags":"\"note\"=>\"a \\\"b\\\",\nc\",\"waterway\"=>\"river\""}`,
	`{"all_tags":{"waterway":"river","name":"Koski"}}`,
	`{"name":"Koski","waterway":"river","tags":["wet"],"other_tags":null,"all_tags":"wet"}`,
}

func lineWith(properties string) string {
	return `{"type":"Feature","properties":` + properties + `,"geometry":{"type":"LineString","coordinates":[[0,0],[0.01,0.01]]}}`
}

func FuzzReadMap(f *testing.F) {
	for _, properties := range riverProperties {
		f.Add(lineWith(properties))
	}
	f.Add(sampleMap)
	f.Add(`{"type":"MultiLineString","coordinates":[[[0,0],[0.004,0.003]],[[0.002,0],[180,-90]],[]]}`)
	f.Fuzz(func(t *testing.T, text string) {
		if m, err := ReadMap(strings.NewReader(text)); err == nil {
			checkStreets(t, must(New("", line(east(0), east(5)), m)))
		}
	})
}

func TestRealCityIsCentredDowntown(t *testing.T) {
	c := must(Load(gametest.Data(t, "transit/nysse-2021-morning.zip"), gametest.Data(t, "transit/streets-centre.geojson")))
	checkStreets(t, c)
	i := slices.IndexFunc(c.Stops, func(s Stop) bool { return s.Name == "Keskustori H" })
	if !Within(c.Stops[i].At, grid.Point{}, 1000*Metre) {
		t.Errorf("the central square is %d m from the middle of town", Distance(c.Stops[i].At, grid.Point{})/Metre)
	}
}

func BenchmarkLoad(b *testing.B) {
	path := gametest.Data(b, "transit/nysse-2021-morning.zip")
	b.ReportAllocs()
	for b.Loop() {
		must(Load(path))
	}
}
