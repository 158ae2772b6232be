package rules

import (
	"iter"
	"slices"

	"github.com/gridgame/gridgame/examples/nowitwent/city"
	"github.com/gridgame/gridgame/grid"
)

const (
	// Recharge is the time from one stun to the next.
	Recharge = 4 * second
	// Reach is how near a figure must come to a passenger, a stop or an item.
	Reach = 35 * metre

	vehicleStun   = 6 * second // for which a stunned vehicle stands
	inspectorStun = 2 * second // and a stunned inspector
	alarmTime     = 6 * second // for which a stun brings the inspectors from afar
)

// A Walker is a stranded passenger, on foot for a stand.
type Walker struct {
	city.Spot
	Goal grid.Cell
	// ID is the passenger's number.
	ID int32
}

// Walkers returns the passengers who are there to be picked up.
func (p *Position) Walkers() []Walker { return p.walkers }

// Goals yields the stand that each of a figure's passengers is going to.
func (p *Position) Goals(f *Figure) iter.Seq[grid.Cell] {
	return func(yield func(grid.Cell) bool) {
		for who := range p.crowd.members(f.passengers) {
			if !yield(grid.Cell(p.crowd[who].goal)) {
				return
			}
		}
	}
}

// stun stops the vehicles and the inspectors in range, and strands the passengers.
func (p *Position) stun(f *Figure) {
	here := p.city.Point(f.Spot)
	f.Charged = p.now + Recharge
	for i := range p.vehicles {
		v := &p.vehicles[i]
		at, spot, inTown := p.Locate(v)
		if v.Stunned > p.now || !city.Within(here, at, f.Range()) {
			continue
		}
		if !inTown {
			spot = city.At(p.city.Nearest(at))
		}
		v.Stunned = p.now + vehicleStun
		f.alarmUntil = p.now + alarmTime
		p.record(f, Stunned, v.Load())
		transfer := p.standNear(spot) // the goal of those who were bound out of town
		p.crowd.removeIf(&v.riders, func(who int32) bool {
			goal := p.city.Stops[p.crowd[who].goal].Corner
			if goal == city.OutOfTown {
				goal = transfer
			}
			p.walkers = append(p.walkers, Walker{spot, goal, who})
			return true
		})
	}
	for i := range p.inspectors {
		if in := &p.inspectors[i]; city.Within(here, p.city.Point(in.Spot), f.Range()) {
			in.Halted = max(in.Halted, p.now+inspectorStun)
		}
	}
}

// moveWalkers gives each passenger a pace of their own, from one unit a tick to almost
// two, so that a busload strings out.
func (p *Position) moveWalkers() {
	const paces = 8
	walking := p.walkers[:0]
	for _, w := range p.walkers {
		step := 1
		if p.now%paces < int(w.ID)%paces {
			step++
		}
		w.Spot = p.city.Follow(w.Spot, step, p.city.Stands[w.Goal].Paths)
		if w.To == w.Goal && w.Left == 0 {
			p.newJourney(w.ID)
		} else {
			walking = append(walking, w)
		}
	}
	p.walkers = walking
}

func (p *Position) pickUp(f *Figure) {
	if f.Load() == f.Seats() || f.Vehicle != OnFoot {
		return
	}
	here := p.city.Point(f.Spot)
	p.walkers = slices.DeleteFunc(p.walkers, func(w Walker) bool {
		boards := f.Load() < f.Seats() && city.Within(here, p.city.Point(w.Spot), Reach)
		if boards {
			p.crowd[w.ID] = passenger{goal: int32(w.Goal), ride: int32(w.Along(p.city.Stands[w.Goal].Paths))}
			p.crowd.add(&f.passengers, w.ID)
			p.record(f, PickedUp, 1)
		}
		return boards
	})
}

func (p *Position) deliver(f *Figure) {
	here := p.city.Point(f.Spot)
	p.crowd.removeIf(&f.passengers, func(who int32) bool {
		there := city.Within(here, p.city.Streets.Point(grid.Cell(p.crowd[who].goal)), Reach)
		if there {
			p.record(f, Delivered, int(p.crowd[who].ride)/metre)
			p.newJourney(who)
		}
		return there
	})
}

// record counts an event, and makes it the figure's news. Like events in quick
// succession are one piece of news.
func (p *Position) record(f *Figure, event Event, size int) {
	const succession = second / 2
	if f.News.Event != event || p.now-f.News.Tick > succession {
		f.News = News{Event: event}
	}
	f.News.Count++
	f.News.Points += f.Stats.Record(event, size)
	f.News.Tick = p.now
}
