package bot

import (
	"github.com/gridgame/gridgame/examples/nowitwent/city"
	"github.com/gridgame/gridgame/examples/nowitwent/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

const (
	lookAhead = 400 * city.Metre // along a way, for inspectors
	tooClose  = 70 * city.Metre  // for an inspector to be outrun
	overhead  = 150 * city.Metre // added to every way, so that the nearest place is not always best
)

// What places are worth. Only the ratios matter.
const (
	perDelivery = 100
	perWalker   = 90
	perRider    = 45
	perUpgrade  = 300
	perBike     = 70

	hysteresis = 4       // the present goal is worth a quarter more, so that the figure does not dither
	worthScale = 100_000 // keeps gain divided by distance from rounding to zero
)

// A plan is one look at a position.
type plan struct {
	skill
	pos    *rules.Position
	seat   turn.Player
	me     *rules.Figure
	here   grid.Point
	ways   grid.Paths // to the figure
	danger grid.Paths // to the nearest inspector who is free to move
	threat int        // how near that one is as the crow flies, up to Sight
}

func newPlan(pos *rules.Position, seat turn.Player, s skill) plan {
	c := pos.City()
	me := &pos.Figures()[seat]
	p := plan{skill: s, pos: pos, seat: seat, me: me, here: c.Point(me.Spot), threat: rules.Sight}
	var inspectors []grid.Cell
	for _, in := range pos.Inspectors() {
		if s.avoids && max(in.Halted, me.Excused) < pos.Now()+turn.TickRate {
			inspectors = append(inspectors, corner(in.Spot))
			p.threat = min(p.threat, city.Distance(p.here, c.Point(in.Spot)))
		}
	}
	p.ways = c.Streets.PathsTo(corner(me.Spot))
	p.danger = c.Streets.PathsTo(inspectors...)
	return p
}

// corner returns the nearer end of a spot's street.
func corner(s city.Spot) grid.Cell {
	if s.Behind() < s.Left {
		return s.From
	}
	return s.To
}

// decide returns the order to give, if the figure is not to carry on as it is.
func (p plan) decide() (rules.Move, bool) {
	stun := rules.Move{Action: rules.Stun, Seat: p.seat}
	ride := rules.Move{Action: rules.Ride, Seat: p.seat}
	cornered := p.expert && p.threat < tooClose
	switch riding := p.me.Vehicle != rules.OnFoot; {
	case riding && p.threat < 2*tooClose:
		return rules.Move{}, false
	case (cornered || p.worthStunning()) && p.pos.CheckMove(stun) == nil:
		return stun, true
	case cornered && p.pos.CheckMove(ride) == nil:
		return ride, true
	}
	goal := p.bestGoal()
	return rules.Move{Action: rules.Go, Seat: p.seat, N: int(goal)}, !p.me.Going || p.me.Goal != goal
}

func (p plan) freeSeats() int { return p.me.Seats() - p.me.Load() }

func (p plan) worthStunning() bool {
	vehicles := p.pos.Vehicles()
	for i := range vehicles {
		if at, _, _ := p.pos.Locate(&vehicles[i]); vehicles[i].Load() > 1 && city.Within(p.here, at, p.me.Range()) {
			return p.freeSeats() > 0
		}
	}
	return false
}

// gains returns what there is to be had at each corner.
func (p plan) gains() []int {
	gains := make([]int, p.pos.City().Streets.Len())
	for _, w := range p.pos.Walkers() {
		if w.Along(p.pos.City().Stands[w.Goal].Paths) > overhead { // or the fare is not worth it
			gains[w.To] = min(gains[w.To]+perWalker, p.freeSeats()*perWalker)
		}
	}
	vehicles := p.pos.Vehicles()
	for i := range vehicles {
		if _, spot, inTown := p.pos.Locate(&vehicles[i]); inTown && vehicles[i].Load() > 1 {
			gains[spot.To] = max(gains[spot.To], min(vehicles[i].Load(), p.freeSeats())*perRider)
		}
	}
	for stand := range p.pos.Goals(p.me) {
		gains[stand] += perDelivery
	}
	for _, item := range p.pos.Items() {
		switch {
		case !p.expert:
		case item.Kind == rules.Bike:
			gains[item.At] += perBike
		case p.me.Levels[item.Kind] < rules.TopLevel:
			gains[item.At] += perUpgrade
		}
	}
	return gains
}

// bestGoal returns the safe corner with most gain for the distance, or else the
// one nearby that is farthest from the inspectors.
func (p plan) bestGoal() grid.Cell {
	best := corner(p.me.Spot)
	top := 0
	refuge := corner(p.me.Spot)
	farthest := 0
	for i, gain := range p.gains() {
		c := grid.Cell(i)
		way, _ := p.ways.Distance(c)
		if p.me.Going && p.me.Goal == c {
			gain += gain / hysteresis
		}
		if worth := gain * worthScale / (way + overhead); worth > top && p.safe(c) {
			best = c
			top = worth
		}
		if clear, _ := p.danger.Distance(c); way < lookAhead && clear > farthest && p.safe(c) {
			refuge = c
			farthest = clear
		}
	}
	if top == 0 {
		return refuge
	}
	return best
}

// safe reports whether the figure would be first at each corner of the start of
// the way to goal.
func (p plan) safe(goal grid.Cell) bool {
	for c := range p.ways.From(goal) {
		mine, _ := p.ways.Distance(c)
		theirs, hunted := p.danger.Distance(c)
		if hunted && 0 < mine && mine < lookAhead && theirs/p.pos.HuntingSpeed() < mine/p.pos.Speed(p.me) {
			return false
		}
	}
	return true
}
