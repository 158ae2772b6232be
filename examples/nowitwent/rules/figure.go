package rules

import (
	"slices"

	"github.com/gridgame/gridgame/examples/nowitwent/city"
	"github.com/gridgame/gridgame/grid"
)

const (
	// BikeTime is how long a bike may be kept.
	BikeTime = 15 * second
	// TopLevel is the most upgrades of one kind that count.
	TopLevel = 4
	// OnFoot is the vehicle of a figure that rides none.
	OnFoot = -1

	boardingReach = 60 * metre
)

// What a figure starts with, and what each upgrade adds.
const (
	walkingSpeed  = 14 // and one more for each pair of shoes
	cyclingSpeed  = 22
	baseSeats     = 4
	seatsPerLevel = 2
	baseRange     = 80 * metre
	rangePerLevel = 15 * metre
)

// A Figure is a player in the streets.
type Figure struct {
	city.Spot
	// Vehicle is the ID of the one that it rides, or OnFoot.
	Vehicle int
	// Going tells whether it is on its way to Goal.
	Going bool
	Goal  grid.Cell
	// Levels counts its upgrades, by [ItemKind].
	Levels [Bike]int
	// Cycling is the tick until which it has a bike.
	Cycling int
	// Charged is the tick from which it can stun again.
	Charged int
	// Excused is the tick until which it cannot be fined.
	Excused int

	Stats Stats
	News  News

	held       [4]bool    // the keys that are down, by direction
	heading    grid.Point // the way that it is steered
	route      grid.Paths // to Goal, once it is routed
	routed     bool
	trail      grid.Paths // to where it was a moment ago, for the inspectors
	alarmUntil int        // the tick until which the alarm lasts
	passengers group      // its passengers
}

// Load returns the number of its passengers.
func (f *Figure) Load() int { return int(f.passengers.size) }

// Seats returns how many passengers it can take.
func (f *Figure) Seats() int { return baseSeats + seatsPerLevel*f.Levels[Seats] }

// Range returns how far its stun carries.
func (f *Figure) Range() int { return baseRange + rangePerLevel*f.Levels[Range] }

// Speed returns how fast a figure goes, unless it rides a vehicle.
func (p *Position) Speed(f *Figure) int {
	if f.Cycling > p.now {
		return cyclingSpeed + f.Levels[Shoes]
	}
	return walkingSpeed + f.Levels[Shoes]
}

// order carries out a move other than a wait.
func (p *Position) order(f *Figure, m Move) {
	switch m.Action {
	case Press, Release:
		f.held[m.N] = m.Action == Press
		f.heading = grid.Point{}
		for direction, held := range f.held {
			if held {
				f.heading = f.heading.Add(grid.Sides[direction])
			}
		}
		if m.Action == Press {
			f.Going = false
			f.Vehicle = OnFoot
		}
	case Head:
		f.heading = grid.Sides[m.N]
		f.Going = false
		f.Vehicle = OnFoot
	case Go:
		f.heading = grid.Point{}
		f.Going = true
		f.Vehicle = OnFoot
		f.Goal = grid.Cell(m.N)
		f.routed = false
	case Halt:
		f.heading = grid.Point{}
		f.Going = false
	case Stun:
		p.stun(f)
	case Ride:
		if f.Vehicle != OnFoot {
			f.Vehicle = OnFoot
			return
		}
		f.Vehicle = p.boardable(f)
		f.heading = grid.Point{}
		f.Going = false
		f.Cycling = 0
		p.record(f, Boarded, 1)
	}
}

// boardable returns the ID of the nearest vehicle that f can board, or OnFoot.
func (p *Position) boardable(f *Figure) int {
	here := p.city.Point(f.Spot)
	best := OnFoot
	reach := boardingReach
	for i := range p.vehicles {
		v := &p.vehicles[i]
		if at, _, inTown := p.Locate(v); inTown && v.Stunned <= p.now && city.Within(here, at, reach) {
			best = v.ID
			reach = city.Distance(here, at)
		}
	}
	return best
}

func (p *Position) moveFigure(f *Figure) {
	switch {
	case f.Vehicle != OnFoot:
		p.carry(f)
	case f.Going:
		if !f.routed { // only now, so that any number of orders in a tick cost one search
			f.route = p.city.Streets.PathsTo(f.Goal)
			f.routed = true
		}
		f.Spot = p.city.Follow(f.Spot, p.Speed(f), f.route)
		f.Going = f.Along(f.route) > 0
	case f.heading != grid.Point{}:
		f.Spot = steering{p.city, f.heading}.advance(f.Spot, p.Speed(f))
	}
}

// carry moves a figure with its vehicle, and puts it off when that ends its run,
// leaves town or is stunned.
func (p *Position) carry(f *Figure) {
	if i := slices.IndexFunc(p.vehicles, func(v Vehicle) bool { return v.ID == f.Vehicle }); i >= 0 {
		if _, spot, inTown := p.Locate(&p.vehicles[i]); inTown && p.vehicles[i].Stunned <= p.now {
			f.Spot = spot
			return
		}
	}
	f.Vehicle = OnFoot
}

// An ItemKind is an upgrade, or a bike.
type ItemKind uint8

// The kinds of item.
const (
	Shoes ItemKind = iota // more speed
	Seats
	Range
	Bike
)

// itemKinds are those of the items that lie in the streets at any time.
var itemKinds = [...]ItemKind{Shoes, Shoes, Seats, Seats, Range, Range, Bike, Bike, Bike, Bike, Bike, Bike}

// An Item lies at a corner. Once it is taken, another appears elsewhere.
type Item struct {
	Kind ItemKind
	At   grid.Cell
}

// Items returns those that are there to be taken.
func (p *Position) Items() []Item { return p.items[:] }

// collect takes the items within reach that f has a use for.
func (p *Position) collect(f *Figure) {
	here := p.city.Point(f.Spot)
	for i, item := range p.items {
		switch {
		case f.Vehicle != OnFoot || !city.Within(here, p.city.Streets.Point(item.At), Reach):
			continue
		case item.Kind == Bike:
			f.Cycling = p.now + BikeTime
			p.record(f, Cycled, 1)
		case f.Levels[item.Kind] == TopLevel:
			continue
		default:
			f.Levels[item.Kind]++
			p.record(f, Upgraded, 1)
		}
		p.items[i].At = p.randomCorner()
	}
}
