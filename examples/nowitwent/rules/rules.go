// Package rules is NowItWent: a rival ride service among a city's buses, in real time.
//
// Lengths are in the units of package city, speeds in those units a tick, and
// times in ticks. A figure is a player in the streets, and a stand is a street corner
// with a stop. What a method returns of a position is for reading only.
package rules

import (
	"github.com/gridgame/gridgame/examples/nowitwent/city"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

const (
	second = turn.TickRate
	minute = 60 * second
	metre  = city.Metre
)

// A Position is a game of NowItWent at some moment.
type Position struct {
	*config
	now  int
	dice piece.Dice

	traffic
	crowd      crowd
	walkers    []Walker
	figures    [2]Figure
	inspectors []Inspector
	items      [len(itemKinds)]Item
}

// Play lets time pass, or gives a player's figure an order.
func (p *Position) Play(m Move) {
	if m.Action != Wait {
		p.order(&p.figures[m.Seat], m)
		return
	}
	for range min(m.N, p.Remaining()) {
		p.now++
		p.runTraffic(p.clock + p.pace)
		p.moveWalkers()
		for seat := range p.seats {
			p.moveFigure(&p.figures[seat])
		}
		// The players take turns to be first at what both can reach.
		for i := range p.seats {
			f := &p.figures[(p.now+i)%p.seats]
			p.deliver(f)
			p.pickUp(f)
			p.collect(f)
		}
		p.moveInspectors()
	}
}

// Outcome gives the game, when time is up, to the higher score. A player who is
// alone must reach the target.
func (p *Position) Outcome() turn.Outcome {
	switch lead := p.Score(0) - p.Score(1); {
	case p.Remaining() > 0:
		return turn.Playing
	case p.seats == 1 && lead < p.Target():
		return turn.Lost
	case lead > 0:
		return turn.Won(0)
	case lead < 0:
		return turn.Won(1)
	}
	return turn.Drawn
}

// ToMove returns [turn.Anyone].
func (p *Position) ToMove() turn.Player { return turn.Anyone }

// Score implements [turn.Scorer].
func (p *Position) Score(seat turn.Player) int { return p.figures[seat].Stats.Score() }

// Tally returns a player's counts of events, for an arena to average.
func (p *Position) Tally(seat turn.Player) map[string]int {
	s := p.figures[seat].Stats
	return map[string]int{"stuns": s.Count(Stunned), "deliveries": s.Count(Delivered), "fines": s.Count(Fined)}
}

// Target returns the score that wins a game alone.
func (p *Position) Target() int { return p.target * p.ticks / minute }

// Now implements [turn.RealTime].
func (p *Position) Now() int { return p.now }

// Remaining returns the ticks that are left.
func (p *Position) Remaining() int { return p.ticks - p.now }

// City returns where the game is played.
func (p *Position) City() *city.City { return p.city }

// Name returns the name that a player has chosen, if any.
func (p *Position) Name(seat turn.Player) string { return p.names[seat] }

// Figures returns the players' figures, by seat.
func (p *Position) Figures() []Figure { return p.figures[:p.seats] }

// Redeal implements [turn.Redealer]. Only the dice are hidden.
func (p *Position) Redeal(_ turn.Player, seed uint64) { p.dice = piece.NewDice(seed) }

// ChanceOnly implements [turn.ChanceOnly].
func (p *Position) ChanceOnly() {}

// Clone returns a copy.
func (p *Position) Clone() *Position {
	clone := &Position{}
	clone.CopyFrom(p)
	return clone
}

// CopyFrom implements [turn.Copier].
func (p *Position) CopyFrom(src *Position) {
	old := *p
	*p = *src
	p.crowd = append(old.crowd[:0], src.crowd...)
	p.waiting = append(old.waiting[:0], src.waiting...)
	p.vehicles = append(old.vehicles[:0], src.vehicles...)
	p.walkers = append(old.walkers[:0], src.walkers...)
	p.inspectors = append(old.inspectors[:0], src.inspectors...)
}

func (p *Position) randomCorner() grid.Cell { return grid.Cell(p.dice.Roll(p.city.Streets.Len())) }
func (p *Position) randomStand() grid.Cell  { return grid.Cell(p.dice.Roll(len(p.city.Stands))) }

// standNear picks the nearest of a few stands: more in a larger town, so that the
// game is about as close there.
func (p *Position) standNear(s city.Spot) grid.Cell {
	const standsPerDraw = 50 // the built-in town has just under that many
	best := p.randomStand()
	for range len(p.city.Stands) / standsPerDraw {
		if other := p.randomStand(); s.Along(p.city.Stands[other].Paths) < s.Along(p.city.Stands[best].Paths) {
			best = other
		}
	}
	return best
}
