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
	baseFare    = 3
	metresAFare = 25  // of a ride, for each further point
	tipStep     = 5   // per cent
	properRide  = 200 // the metres of one that raises the tip
	bestTip     = 100
	upgradeGift = 5
	worstFine   = 100
)

// Stats counts one player's events and computes the score. The zero value is ready.
type Stats struct {
	counts [events]int
	score  int
	streak int
}

// Record counts an event and returns what it changes the score by. A fine takes
// a tenth of the score, up to a limit.
func (s *Stats) Record(event Event, size int) (points int) {
	switch event {
	case Stunned:
		points = min(size, 1)
	case Delivered:
		points = (baseFare + size/metresAFare) * (100 + s.Tip()) / 100
		if size >= properRide {
			s.streak++
		}
	case Upgraded:
		points = upgradeGift
	case Fined:
		points, s.streak = -min(worstFine, s.score/10), 0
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
// with each proper ride since the last fine.
func (s Stats) Tip() int { return min(s.streak*tipStep, bestTip) }

// News is what has last happened to a player: Count events at about one Tick.
type News struct {
	Event               Event
	Count, Points, Tick int
}
