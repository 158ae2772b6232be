package rules

import (
	"slices"

	"github.com/gridgame/gridgame/examples/nowitwent/city"
	"github.com/gridgame/gridgame/grid"
)

const (
	// Sight is how far along the streets an inspector spots a figure.
	Sight = 400 * metre

	alarmRange     = 1100 * metre // how far an alarm is heard
	catchRange     = 15 * metre   // how near an inspector must come to give a fine
	patrolSpeed    = 6
	reinforcements = 4          // firstInspectors who join, one a minute
	graceTime      = 3 * second // for which a figure is left alone after a fine
	fineHalt       = 6 * second // for which a fine keeps the inspectors at hand busy
	trailInterval  = second / 4 // between searches for the way to a figure
)

// An Inspector patrols from stand to stand, and hunts any figure in sight.
type Inspector struct {
	city.Spot
	Hunting bool
	// Halted is the tick until which they stand still.
	Halted int

	patrolGoal grid.Cell // the stand that they are heading for
}

// Inspectors returns those who are on duty.
func (p *Position) Inspectors() []Inspector { return p.inspectors }

// HuntingSpeed returns how fast an inspector hunts.
func (p *Position) HuntingSpeed() int { return p.speed }

// addInspector sends one out from a stand that is out of sight, if it finds one.
func (p *Position) addInspector() {
	const maxTries = 20
	var stand grid.Cell
	for range maxTries {
		stand = p.randomStand()
		isNear := func(f Figure) bool { return f.Along(p.city.Stands[stand].Paths) < 2*Sight }
		if !slices.ContainsFunc(p.Figures(), isNear) {
			break
		}
	}
	p.inspectors = append(p.inspectors, Inspector{Spot: city.At(stand), Halted: p.now + second, patrolGoal: stand})
}

// moveInspectors gives the inspectors their tick.
func (p *Position) moveInspectors() {
	if p.now%minute == 0 && p.now/minute <= reinforcements {
		p.addInspector()
	}
	if p.now%trailInterval == 1 {
		for seat := range p.seats {
			p.updateTrail(&p.figures[seat])
		}
	}
	for i := range p.inspectors {
		in := &p.inspectors[i]
		f := p.pursued(in)
		in.Hunting = f != nil
		switch {
		case in.Halted > p.now:
		case in.Hunting:
			in.Spot = p.city.Chase(in.Spot, p.speed, f.Spot, f.trail)
			if city.Within(p.city.Point(in.Spot), p.city.Point(f.Spot), catchRange) {
				p.fine(f)
			}
		case in.To == in.patrolGoal && in.Left == 0:
			in.patrolGoal = p.standNear(p.figures[i%p.seats].Spot)
		default:
			in.Spot = p.city.Follow(in.Spot, patrolSpeed, p.city.Stands[in.patrolGoal].Paths)
		}
	}
}

// updateTrail finds the shortest paths to the corner ahead of f. That search is most
// of the cost of a tick, so it is skipped while the corner stays the same.
func (p *Position) updateTrail(f *Figure) {
	if distance, _ := f.trail.Distance(f.To); distance != 0 {
		f.trail = p.city.Streets.PathsTo(f.To)
	}
}

// pursued returns the nearest figure that an inspector is aware of, if any. One
// who rides a vehicle is just another passenger.
func (p *Position) pursued(in *Inspector) (nearest *Figure) {
	least := alarmRange
	for seat := range p.seats {
		f := &p.figures[seat]
		distance := in.Along(f.trail)
		if f.Vehicle == OnFoot && f.Excused <= p.now && distance < least && (distance < Sight || f.alarmUntil > p.now) {
			nearest = f
			least = distance
		}
	}
	return nearest
}

// fine costs a figure points, its bike and its passengers, who go back to the buses.
func (p *Position) fine(f *Figure) {
	p.record(f, Fined, 1)
	f.Excused = p.now + graceTime
	f.Cycling = 0
	f.alarmUntil = 0
	p.crowd.removeIf(&f.passengers, func(who int32) bool {
		p.newJourney(who)
		return true
	})
	for i := range p.inspectors {
		if in := &p.inspectors[i]; in.Along(f.trail) < Sight {
			in.Halted = p.now + fineHalt
		}
	}
}
