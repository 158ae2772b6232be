package rules

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/examples/nowitwent/city"
	"github.com/gridgame/gridgame/examples/nowitwent/gtfs"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest"
)

var tampere = NewGame(sync.OnceValues(func() (*city.City, error) { return city.Load("") }))

// village has one road, from West to East, on which a bus leaves West every ten
// minutes from 8:00 and takes four to the next stop. It ends far out of town.
var village = NewGame(sync.OnceValues(func() (*city.City, error) {
	trip := gtfs.Trip{Shape: gtfs.NoShape}
	feed := &gtfs.Feed{Routes: make([]gtfs.Route, 1), Services: []gtfs.Service{{Exceptions: map[gtfs.Date]bool{0: true}}}}
	for i, name := range []string{"West", "Old Church", "East", "Far"} {
		feed.Stops = append(feed.Stops, gtfs.Stop{Name: name, Place: gtfs.Place{Lon: []int32{0, 4000, 8000, 90000}[i]}})
		at := gtfs.Time(i) * 4 * gtfs.Minute
		trip.Calls = append(trip.Calls, gtfs.Call{Stop: int32(i), Arrive: at, Depart: at})
	}
	for i := range gtfs.Time(12) {
		trip.Starts = append(trip.Starts, 8*gtfs.Hour+i*10*gtfs.Minute)
	}
	feed.Trips = []gtfs.Trip{trip}
	return city.New("village", feed, nil)
}))

// everyoneOnce checks that each passenger is in exactly one place.
func everyoneOnce(_ *Position, _ Move, p *Position) error {
	groups := slices.Clone(p.waiting)
	places := make([]int, len(p.crowd))
	for _, v := range p.vehicles {
		groups = append(groups, v.riders)
		if v.Load() > capacity {
			return errors.New("a vehicle is overfull")
		}
	}
	for _, f := range p.figures {
		groups = append(groups, f.passengers)
		if f.Load() > f.Seats() {
			return errors.New("a figure is overfull")
		}
	}
	for _, g := range groups {
		for who := range p.crowd.members(g) {
			places[who]++
		}
	}
	for _, w := range p.walkers {
		places[w.ID]++
	}
	if who := slices.IndexFunc(places, func(n int) bool { return n != 1 }); who >= 0 {
		return fmt.Errorf("passenger %d is in %d places", who, places[who])
	}
	return nil
}

func TestContract(t *testing.T) {
	setups := []turn.Setup{
		{"length": "1", "passengers": "6", "at": "9:50"},
		{"length": "1", "passengers": "6", "seats": "2", "difficulty": "hard", "pace": "40"},
	}
	turntest.CheckWith(t, village, turntest.Options{Setups: setups, MaxMoves: 20}, everyoneOnce)
}

// playAtRandom plays a whole game at random, with far more stuns and rides than uniform
// choice would give, and checks the passengers as it goes.
func playAtRandom(t *testing.T, p *Position, seed uint64) {
	t.Helper()
	source := rand.New(rand.NewPCG(seed, 0))
	for !p.Outcome().Over() {
		seat := turn.Player(source.IntN(p.seats))
		for _, m := range []Move{
			{Stun, seat, 0},
			[]Move{{Go, seat, source.IntN(len(p.city.Stands))}, {Head, seat, source.IntN(4)}, {Ride, seat, 0}, {Ride, seat, 0}}[source.IntN(4)],
			p.Wait(1 + source.IntN(turn.MaxWait)),
		} {
			if p.CheckMove(m) == nil {
				p.Play(m)
			}
			if err := everyoneOnce(nil, m, p); err != nil {
				t.Fatalf("seed %d, tick %d, after %v: %v", seed, p.now, m, err)
			}
		}
	}
}

func begin(tb testing.TB, game turn.Game[*Position, Move], setup turn.Setup, seed uint64) *Position {
	tb.Helper()
	p, err := game.Start(setup, seed)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func TestNoPassengerIsLostOrDoubled(t *testing.T) {
	var seen [events]int
	for seed, setup := range []turn.Setup{{}, {"passengers": "3000", "length": "2"}, {"at": "23:50", "pace": "40"}} {
		setup["seats"] = "2"
		p := begin(t, tampere, setup, uint64(seed))
		playAtRandom(t, p, uint64(seed))
		for event := range events {
			seen[event] += p.figures[1].Stats.Count(event)
		}
	}
	if slices.Contains(seen[:], 0) {
		t.Errorf("some kind of event never happened: %v", seen)
	}
}

// quietVillage returns the village with no inspectors or items in the way, as the 8:00
// bus leaves West, where the figure is.
func quietVillage(t *testing.T) *Position {
	p := begin(t, village, turn.Setup{"at": "8:00", "passengers": "40"}, 1)
	p.inspectors = nil
	for i := range p.items {
		p.items[i] = Item{Range, p.city.Stops[2].Corner}
	}
	p.figures[0].Spot = city.At(p.city.Stops[0].Corner)
	return p
}

// act plays moves, among which a number of seconds such as "3s" is a wait.
func act(t *testing.T, p *Position, moves string) {
	t.Helper()
	for text := range strings.FieldsSeq(moves) {
		times := 1
		if _, err := fmt.Sscanf(text, "%ds", &times); err == nil {
			text = "wait:60"
		}
		for range times {
			m, err := turn.Parse(p, text)
			if err != nil {
				t.Fatalf("%s: %v", text, err)
			}
			p.Play(m)
		}
	}
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func (p *Position) where(v int) grid.Point {
	at, _, _ := p.Locate(&p.vehicles[v])
	return at
}

func TestBusesKeepTheTimetableAndCarryPassengers(t *testing.T) {
	p := quietVillage(t)
	expect(t, "waiting at West once the bus has called", p.Waiting(0), 0)
	aboard := p.vehicles[0].Load()
	waiting := p.Waiting(1)
	act(t, p, "12s")
	_, at := p.Clock()
	expect(t, "the time", at.String(), "08:04:00")
	expect(t, "the bus", p.where(0), p.city.Stops[1].At)
	for who := range p.crowd.members(p.vehicles[0].riders) {
		if p.crowd[who].goal <= 1 {
			t.Errorf("passenger %d has ridden past their stop", who)
		}
	}
	if aboard == 0 || waiting == 0 || p.vehicles[0].Load() < waiting {
		t.Errorf("%d were aboard and %d waiting, and now %d are aboard", aboard, waiting, p.vehicles[0].Load())
	}
}

func TestStunPickUpAndDeliver(t *testing.T) {
	p := quietVillage(t)
	f := &p.figures[0]
	aboard := p.vehicles[0].Load()
	stopped := p.where(0)
	act(t, p, "stun")
	expect(t, "walkers", len(p.walkers), aboard)
	expect(t, "a second stun", p.CheckMove(Move{Action: Stun}), errCharging)
	act(t, p, "5s")
	expect(t, "the stunned bus", p.where(0), stopped)
	expect(t, "passengers picked up", f.Load(), 4)
	p.walkers = nil
	p.items = [len(itemKinds)]Item{}
	f.Levels[Shoes] = TopLevel
	act(t, p, "to:east 12s")
	expect(t, "deliveries", f.Stats.Count(Delivered), 4)
	if p.where(0) == stopped || p.Score(0) < 4*baseFare {
		t.Errorf("the bus is at %v, and the score is %d", p.where(0), p.Score(0))
	}
}

func TestAStunOutOfRangeMisses(t *testing.T) {
	p := quietVillage(t)
	act(t, p, "5s stun")
	expect(t, "walkers", len(p.walkers), 0)
	expect(t, "boarding", p.CheckMove(Move{Action: Ride}), errNoVehicle)
}

func TestInspectorsHuntAndFine(t *testing.T) {
	p := quietVillage(t)
	f := &p.figures[0]
	p.inspectors = []Inspector{{Spot: p.city.Follow(f.Spot, Sight*3/2, p.city.Stands[p.city.Stops[2].Corner].Paths)}}
	act(t, p, "wait:1")
	expect(t, "hunting from out of sight", p.inspectors[0].Hunting, false)
	act(t, p, "stun wait:1")
	expect(t, "hunting after a stun", p.inspectors[0].Hunting, true)
	for f.Stats.Count(Fined) == 0 && p.now < 30*second {
		act(t, p, "wait:1")
	}
	expect(t, "fines", f.Stats.Count(Fined), 1)
	expect(t, "passengers left", f.Load(), 0)
	act(t, p, "5s")
	expect(t, "fines during the paperwork", f.Stats.Count(Fined), 1)
}

func TestRidingIsSafeAndEndsAtTheEdgeOfTown(t *testing.T) {
	p := quietVillage(t)
	f := &p.figures[0]
	p.inspectors = []Inspector{{Spot: f.Spot}}
	act(t, p, "ride 20s")
	expect(t, "the rider", p.city.Point(f.Spot), p.where(0))
	expect(t, "fines", f.Stats.Count(Fined), 0)
	act(t, p, "5s")
	expect(t, "vehicle", f.Vehicle, OnFoot)
	expect(t, "put off at East", city.Within(p.city.Point(f.Spot), p.city.Stops[2].At, Reach), true)
}

func TestItems(t *testing.T) {
	p := quietVillage(t)
	f := &p.figures[0]
	for i, kind := range []ItemKind{Shoes, Seats, Range, Bike} {
		p.items[i] = Item{kind, f.To}
	}
	act(t, p, "wait:1")
	expect(t, "speed, seats and range", [3]int{p.Speed(f), f.Seats(), f.Range() / metre}, [3]int{23, 6, 95})
	p.now += BikeTime
	expect(t, "speed without the bike", p.Speed(f), 15)
}

func TestKeys(t *testing.T) {
	p := quietVillage(t)
	for _, step := range []struct {
		moves string
		way   int // east, in ticks of walking
	}{
		{"press:right wait:30", 30},
		{"release:right wait:30", 0},
		{"press:right press:left wait:5 release:right wait:10 release:left", -10},
		{"head:right wait:20 halt wait:20", 20},
		{"press:left to:oldchurch release:left wait:7", 7},
		{"head:left 3s", -47}, // to the end of the road
	} {
		before := p.city.Point(p.figures[0].Spot)
		act(t, p, step.moves)
		expect(t, step.moves, p.city.Point(p.figures[0].Spot).X-before.X, step.way*14)
	}
}

func TestKeysTakeEveryTurningInTampere(t *testing.T) {
	c := begin(t, tampere, nil, 1).city
	for from := range grid.Cell(c.Streets.Len()) {
		for to := range c.Streets.Neighbours(from) {
			if !slices.ContainsFunc(grid.Around, func(heading grid.Point) bool {
				return steering{c, heading}.advance(city.At(from), 1).To == to
			}) {
				t.Errorf("no key leads from %#v to %#v", c.Streets.Point(from), c.Streets.Point(to))
			}
		}
	}
}

func TestSteeringTakesATurningEarlyOrALittleLate(t *testing.T) {
	c := begin(t, tampere, nil, 1).city
	west := steering{c, grid.Pt(-1, 0)}
	north := steering{c, grid.Pt(0, -1)}
	square := city.At(grid.Cell(slices.IndexFunc(c.Stands, func(s city.Stand) bool { return s.Name == "Keskustori" })))
	early := west.advance(square, 100*metre)
	turned := north.advance(early, 250*metre)
	junction := early
	for north.fit(junction.From, junction.To) < goodFit {
		junction = north.advance(junction, 1)
	}
	late := west.advance(city.At(junction.From), 25*metre)
	for _, at := range []city.Spot{turned, north.advance(late, 100*metre)} {
		if way := c.Point(at).Sub(c.Streets.Point(junction.From)); way.Y > -50*metre || max(way.X, -way.X) > 50*metre {
			t.Errorf("ended %d, %d from the junction", way.X, way.Y)
		}
	}
}

func TestOutcome(t *testing.T) {
	for _, c := range []struct {
		seats  string
		scores [2]int
		want   turn.Outcome
	}{
		{"1", [2]int{199}, turn.Lost}, {"1", [2]int{200}, turn.Won(0)},
		{"2", [2]int{1, 0}, turn.Won(0)}, {"2", [2]int{1, 2}, turn.Won(1)}, {"2", [2]int{3, 3}, turn.Drawn},
	} {
		p := begin(t, village, turn.Setup{"seats": c.seats, "length": "1"}, 1)
		act(t, p, "59s wait:59")
		expect(t, "a tick before the end", p.Outcome(), turn.Playing)
		act(t, p, "1s")
		p.figures[0].Stats.score = c.scores[0]
		p.figures[1].Stats.score = c.scores[1]
		expect(t, "outcome", p.Outcome(), c.want)
		expect(t, "ticks", p.Now(), minute)
	}
}

func TestRefusals(t *testing.T) {
	match := gametest.Play(t, village, nil, "press:up")
	for move, want := range map[string]string{
		"press:up": "down already", "release:left": "not down", "head:north": "the directions are", "2:stun": "nobody has",
		"wait:61": "1 to 60", "wait": "1 to 60", "to:99": "from 0 to", "to:far": "no stop in town", "stun:1": "not a move", "fly": "not a move",
	} {
		turntest.Refuses(t, match, move, want)
	}
	for setting, want := range map[[2]string]string{
		{"length", "0"}: "from 1 to 15", {"pace", "x"}: "from 1 to 40", {"passengers", "20001"}: "from 1 to 20000",
		{"names", "a,b,c"}: "one name or two", {"names", "Wolfeschlegelstein"}: "12 letters",
		{"at", "noon"}: "not a time", {"at", "15:00"}: "nothing runs from 15:00:00 to 16:40:00 on 1970-01-01: try 09:00",
		{"date", "2000-01-01"}: "runs from 1970-01-01", {CitySetting, "oulu.zip #00"}: `needs the city "oulu.zip #00", not "village #`,
	} {
		if _, err := village.Start(turn.Setup{setting[0]: setting[1]}, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want an error with %q", setting, err, want)
		}
	}
}

func FuzzMoves(f *testing.F) {
	f.Add("stun wait:60 2:ride to:east 2:head:up press:left release:left halt to:3 wait:9")
	start := begin(f, village, turn.Setup{"seats": "2", "length": "1"}, 1)
	f.Fuzz(func(t *testing.T, moves string) {
		p := start.Clone()
		for text := range strings.FieldsSeq(moves) {
			if m, err := turn.Parse(p, text); err == nil {
				if again, _ := turn.Parse(p, m.String()); again != m {
					t.Fatalf("%q is written %v, which reads as %v", text, m, again)
				}
				p.Play(m)
			}
		}
		if err := everyoneOnce(nil, Move{}, p); err != nil {
			t.Fatal(err)
		}
	})
}

func nysse(tb testing.TB) *Position {
	feed := gametest.Data(tb, "transit/nysse-2021-morning.zip")
	streets := gametest.Data(tb, "transit/streets-centre.geojson")
	game := NewGame(func() (*city.City, error) { return city.Load(feed, streets) })
	return begin(tb, game, turn.Setup{"date": "2021-12-15", "at": "08:00:31", "passengers": "10000", "seats": "2", "length": "1"}, 1)
}

func TestWholeFeed(t *testing.T) {
	p := nysse(t)
	expect(t, "vehicles", len(p.Vehicles()), 163)
	playAtRandom(t, p, 1)
}

// BenchmarkTick runs the whole Nysse feed with 10,000 passengers, and two players
// who stun whenever they can.
func BenchmarkTick(b *testing.B) {
	start := nysse(b)
	p := start.Clone()
	for b.Loop() {
		if p.Outcome().Over() {
			p.CopyFrom(start)
		}
		for seat := range turn.Player(2) {
			if stun := (Move{Stun, seat, 0}); p.CheckMove(stun) == nil {
				p.Play(stun)
				p.Play(Move{Go, seat, p.now % 11})
			}
		}
		p.Play(p.Wait(1))
	}
}
