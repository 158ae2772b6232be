package rules

// An Event is something that counts for a player.
type Event uint8

// The events, and what their size is.
const (
	Stunned   Event = iota // a vehicle; the passengers stranded
	PickedUp               // a passenger
	Delivered              // a passenger; the metres of the ride
	Upgraded
	Cycled
	Boarded
	Fined
	events
)

// The tariff, in points.
const (
	baseFare       = 3
	metresPerPoint = 25  // of a ride, for each further point
	tipStep        = 5   // per cent
	minTippedRide  = 200 // the metres of the shortest that raises the tip
	maxTip         = 100 // per cent
	upgradePoints  = 5
	fineDivisor    = 10 // a fine takes a tenth of the score
	maxFine        = 100
)

// Stats counts one player's events and computes the score. The zero value is ready.
type Stats struct {
	counts [events]int
	score  int
	streak int // the rides that have raised the tip since the last fine
}

// Record counts an event and returns what it changes the score by. A fine takes
// a tenth of the score, up to a limit.
func (s *Stats) Record(event Event, size int) (points int) {
	switch event {
	case Stunned:
		points = min(size, 1)
	case Delivered:
		points = (baseFare + size/metresPerPoint) * (100 + s.Tip()) / 100
		if size >= minTippedRide {
			s.streak++
		}
	case Upgraded:
		points = upgradePoints
	case Fined:
		points = -min(maxFine, s.score/fineDivisor)
		s.streak = 0
	}
	s.counts[event]++
	s.score += points
	return points
}

// Count returns how often an event has happened.
func (s Stats) Count(event Event) int { return s.counts[event] }

// Score returns the sum of the points.
func (s Stats) Score() int { return s.score }

// Tip returns the percentage that the next passenger adds to the fare. It grows
// with each ride of some length since the last fine.
func (s Stats) Tip() int { return min(s.streak*tipStep, maxTip) }

// News is what has last happened to a player: Count events at about one Tick.
type News struct {
	Event               Event
	Count, Points, Tick int
}
