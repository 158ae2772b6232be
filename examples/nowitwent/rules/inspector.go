package rules

import (
	"github.com/gridgame/gridgame/examples/nowitwent/city"
	"github.com/gridgame/gridgame/grid"
)

const (
	// Sight is how far along the streets an inspector spots a figure.
	Sight = 400 * metre

	earshot        = 1100 * metre // is how far an alarm is heard
	grasp          = 15 * metre
	patrolSpeed    = 6
	reinforcements = 4          // who join, one a minute
	excuse         = 3 * second // for which a figure is left alone after a fine
	paperwork      = 6 * second // for which a fine keeps the inspectors at hand busy
	trailAge       = second / 4
)

// An Inspector patrols from stand to stand, and hunts any figure in sight.
type Inspector struct {
	city.Spot
	Hunting bool
	// Halted is the tick until which they stand still.
	Halted int

	beat grid.Cell // the stand that they are heading for
}

// Inspectors returns those who are on duty.
func (p *Position) Inspectors() []Inspector { return p.inspecting }

// HuntingSpeed returns how fast an inspector hunts.
func (p *Position) HuntingSpeed() int { return p.speed }

// addInspector sends one out from a stand that is out of sight, if it finds one.
func (p *Position) addInspector() {
	var stand grid.Cell
	for tries, seen := 0, true; seen && tries < 20; tries++ {
		stand, seen = p.anyStand(), false
		for _, f := range p.Figures() {
			seen = seen || f.Along(p.city.Stands[stand].Paths) < 2*Sight
		}
	}
	p.inspecting = append(p.inspecting, Inspector{Spot: city.At(stand), Halted: p.now + second, beat: stand})
}

func (p *Position) inspect() {
	if p.now%minute == 0 && p.now/minute <= reinforcements {
		p.addInspector()
	}
	if p.now%trailAge == 1 {
		for seat := range p.seats {
			p.updateTrail(&p.figures[seat])
		}
	}
	for i := range p.inspecting {
		in := &p.inspecting[i]
		f := p.quarry(in)
		switch in.Hunting = f != nil; {
		case in.Halted > p.now:
		case in.Hunting:
			in.Spot = p.city.Chase(in.Spot, p.speed, f.Spot, f.trail)
			if city.Within(p.city.Point(in.Spot), p.city.Point(f.Spot), grasp) {
				p.fine(f)
			}
		case in.To == in.beat && in.Left == 0:
			in.beat = p.standNear(p.figures[i%p.seats].Spot)
		default:
			in.Spot = p.city.Follow(in.Spot, patrolSpeed, p.city.Stands[in.beat].Paths)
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

// quarry returns the nearest figure that an inspector is aware of, if any. One
// who rides a vehicle is just another passenger.
func (p *Position) quarry(in *Inspector) (nearest *Figure) {
	least := earshot
	for seat := range p.seats {
		f := &p.figures[seat]
		distance := in.Along(f.trail)
		if f.Vehicle == OnFoot && f.Excused <= p.now && distance < least && (distance < Sight || f.wanted > p.now) {
			nearest, least = f, distance
		}
	}
	return nearest
}

// fine costs a figure points, its bike and its passengers, who go back to the buses.
func (p *Position) fine(f *Figure) {
	p.record(f, Fined, 1)
	f.Excused, f.Cycling, f.wanted = p.now+excuse, 0, 0
	p.crowd.sift(&f.fares, func(who int32) bool {
		p.setOut(who)
		return true
	})
	for i := range p.inspecting {
		if in := &p.inspecting[i]; in.Along(f.trail) < Sight {
			in.Halted = p.now + paperwork
		}
	}
}
