package rules

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/gridgame/gridgame/examples/nowitwent/city"
	"github.com/gridgame/gridgame/examples/nowitwent/gtfs"
	"github.com/gridgame/gridgame/grid"
)

const (
	capacity    = 60 // of a vehicle
	perVehicle  = 20 // passengers, unless their number is set
	minVehicles = 3  // that there are passengers for
	maxRuns     = 200_000

	// These are in the city's time.
	warmUp = 30 * gtfs.Minute // that it has run for when a game starts
	dwell  = 15 * second      // that a vehicle stands at a stop, if the timetable allows
)

// traffic is the vehicles and those who wait for them.
type traffic struct {
	runs     []gtfs.Run // by their start; shared by all copies
	departed int        // how many of them have started
	date     gtfs.Date
	clock    int // in ticks from that date's midnight
	vehicles []Vehicle
	waiting  []group // by stop
}

// A Vehicle is a bus or a tram that is under way.
type Vehicle struct {
	// ID tells it from all others in the game.
	ID int
	// Stunned is the tick until which it stands still.
	Stunned int

	run     gtfs.Run
	elapsed int // how far into its timetable it is, in the city's ticks
	next    int // the call that it is heading for
	riders  group
}

// Vehicles returns those that are under way anywhere in the feed.
func (p *Position) Vehicles() []Vehicle { return p.vehicles }

// Waiting returns how many passengers are at a stop of the feed.
func (p *Position) Waiting(stop int) int { return int(p.waiting[stop].size) }

// Clock returns the date and the time in the city.
func (p *Position) Clock() (gtfs.Date, gtfs.Time) {
	at := gtfs.Time(p.clock / second)
	return p.date + gtfs.Date(at/gtfs.Day), at % gtfs.Day
}

// Load returns the number of passengers aboard.
func (v *Vehicle) Load() int { return int(v.riders.size) }

// Route returns the number of the vehicle's route in the feed.
func (v *Vehicle) Route() int { return v.run.Route }

// Locate returns where a vehicle is. Out of town it has no spot.
func (p *Position) Locate(v *Vehicle) (at grid.Point, spot city.Spot, inTown bool) {
	from, to := v.run.Calls[v.next-1], v.run.Calls[v.next]
	leave, arrive := ticks(from.Depart), ticks(to.Arrive)
	leave += min(dwell, (arrive-leave)/4) // standing takes at most a quarter of the leg
	return p.city.Leg(from.Stop, to.Stop, max(0, v.elapsed-leave), max(1, arrive-leave))
}

func ticks(t gtfs.Time) int { return int(t) * second }

// startTraffic brings the city to a moment, with its vehicles already filled.
func (p *Position) startTraffic(date gtfs.Date, at gtfs.Time, passengers int) error {
	feed := p.city.Feed
	end := at + gtfs.Time(p.ticks/second*p.pace)
	for run := range feed.Runs(date, at-warmUp, end) {
		p.runs = append(p.runs, run)
		if len(p.runs) > maxRuns {
			return fmt.Errorf("more than the limit of %d vehicles run during the game: lower its length or pace", maxRuns)
		}
	}
	if !slices.ContainsFunc(p.runs, func(r gtfs.Run) bool { return r.Start+r.Duration() > at }) {
		_, busy, _ := feed.Moment(date.String(), "")
		return fmt.Errorf("nothing runs from %v to %v on %v: try %v", at, end, date, busy)
	}
	slices.SortStableFunc(p.runs, func(a, b gtfs.Run) int { return cmp.Compare(a.Start, b.Start) })
	if passengers == 0 {
		vehicles := max(feed.UnderWay(date, (at+end)/2), minVehicles)
		passengers = min(vehicles*perVehicle, maxPassengers)
	}
	p.date = date
	p.clock = ticks(at - warmUp)
	p.waiting = make([]group, len(p.city.Stops))
	p.crowd = make(crowd, passengers)
	p.runTraffic(p.clock)
	for who := range int32(passengers) {
		p.newJourney(who)
	}
	for p.clock < ticks(at) {
		p.runTraffic(p.clock + ticks(gtfs.Minute))
	}
	return nil
}

// runTraffic moves the vehicles on to a time.
func (p *Position) runTraffic(clock int) {
	for i := range p.vehicles {
		if v := &p.vehicles[i]; v.Stunned <= p.now {
			v.elapsed += clock - p.clock
		}
	}
	p.clock = clock
	for ; p.departed < len(p.runs) && ticks(p.runs[p.departed].Start) <= clock; p.departed++ {
		run := p.runs[p.departed]
		p.vehicles = append(p.vehicles, Vehicle{ID: p.departed, run: run, elapsed: clock - ticks(run.Start)})
	}
	ended := false
	for i := range p.vehicles {
		v := &p.vehicles[i]
		for !v.ended() && ticks(v.run.Calls[v.next].Arrive) <= v.elapsed {
			p.call(v)
		}
		ended = ended || v.ended()
	}
	if ended {
		p.vehicles = slices.DeleteFunc(p.vehicles, func(v Vehicle) bool { return v.ended() })
	}
}

func (v *Vehicle) ended() bool { return v.next == len(v.run.Calls) }

// call lets passengers off at a vehicle's next stop, and takes on those whose
// goal lies ahead. So none is left aboard at the end.
func (p *Position) call(v *Vehicle) {
	stop := v.run.Calls[v.next].Stop
	v.next++
	p.crowd.removeIf(&v.riders, func(who int32) bool {
		there := p.crowd[who].goal == stop
		if there {
			p.newJourney(who)
		}
		return there
	})
	p.crowd.removeIf(&p.waiting[stop], func(who int32) bool {
		toGoal := func(c gtfs.Call) bool { return c.Stop == p.crowd[who].goal }
		boards := v.Load() < capacity && slices.ContainsFunc(v.run.Calls[v.next:], toGoal)
		if boards {
			p.crowd.add(&v.riders, who)
		}
		return boards
	})
}

// newJourney gives a passenger who has arrived a new journey: one that a vehicle
// which is under way, or about to be, can serve.
func (p *Position) newJourney(who int32) {
	soon := min(len(p.vehicles)/2+1, len(p.runs)-p.departed) // the next runs to depart
	calls := p.runs[len(p.runs)-1].Calls                     // if nothing runs any more
	n := p.dice.Roll(max(1, soon+len(p.vehicles)))
	if n < soon {
		calls = p.runs[p.departed+n].Calls
	} else if len(p.vehicles) > 0 {
		v := &p.vehicles[n-soon]
		calls = v.run.Calls
		if len(calls)-v.next >= 2 {
			calls = calls[v.next:]
		}
	}
	from := p.dice.Roll(len(calls) - 1)
	to := from + 1 + p.dice.Roll(len(calls)-1-from)
	p.crowd[who] = passenger{goal: calls[to].Stop}
	p.crowd.add(&p.waiting[calls[from].Stop], who)
}
