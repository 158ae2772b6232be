package toy

import (
	"fmt"
	"slices"

	"github.com/gridgame/gridgame/turn"
)

// Race is a real-time game for two. Each may take one step a tick, and whoever has
// taken 30 at the earlier tick wins. With the setting apart, it is [turn.Split].
var Race = turn.NewGame(turn.Info{
	Name: "race", Version: 1, Seats: []string{"left", "right"},
	Settings: []turn.Setting{{Name: "apart", Default: "no", Choices: []string{"no", "yes"}}},
}, func(setup turn.Setup, _ uint64) (*Track, error) { return &Track{apart: setup["apart"] == "yes"}, nil })

// An Act is a step by a seat, or ticks that pass for one seat or both.
type Act struct {
	Seat  turn.Player
	Ticks int
}

func (a Act) String() string { return fmt.Sprintf("%c%d", "wlr"[a.Seat+1], a.Ticks) }

// A Track is a position of Race.
type Track struct {
	apart bool
	Lanes [2]Lane
}

// A Lane is one player's side.
type Lane struct {
	Clock, Steps int
	tired        bool
}

func (l Lane) home() bool { return l.Steps == 30 }

func (t *Track) ToMove() turn.Player     { return turn.Anyone }
func (t *Track) Clone() *Track           { return new(*t) }
func (t *Track) Now() int                { return max(t.Lanes[0].Clock, t.Lanes[1].Clock) }
func (t *Track) Wait(ticks int) Act      { return Act{turn.Anyone, ticks} }
func (t *Track) Ticks(a Act) int         { return a.Ticks }
func (t *Track) Mover(a Act) turn.Player { return a.Seat }
func (t *Track) Score(p turn.Player) int { return t.Lanes[p].Steps }

func (t *Track) Side(p turn.Player) (int, uint64) {
	return t.Lanes[p].Clock, uint64(t.Lanes[p].Clock<<8 | t.Lanes[p].Steps)
}

func (t *Track) Next(p turn.Player) (Act, bool) {
	return Act{p, 1}, slices.Contains(t.AppendMoves(nil), Act{p, 1})
}

func (t *Track) AppendMoves(dst []Act) []Act {
	if t.Outcome().Over() {
		return dst
	}
	for p := range turn.Player(2) {
		lane := t.Lanes[p]
		if !lane.home() && !lane.tired {
			dst = append(dst, Act{p, 0})
		}
		if t.apart && !lane.home() && lane.Clock < t.Lanes[p.Other()].Clock+2*turn.TickRate {
			dst = append(dst, Act{p, 1})
		}
	}
	for ticks := 1; ticks <= turn.MaxWait && !t.apart; ticks++ {
		dst = append(dst, t.Wait(ticks))
	}
	return dst
}

func (t *Track) Play(a Act) {
	for p := range turn.Player(2) {
		switch lane := &t.Lanes[p]; {
		case a.Seat == p.Other() || lane.home():
		case a.Ticks == 0:
			lane.Steps = lane.Steps + 1
			lane.tired = true
		default:
			lane.Clock = lane.Clock + a.Ticks
			lane.tired = false
		}
	}
}

func (t *Track) Outcome() turn.Outcome {
	for p := range turn.Player(2) {
		if mine, other := t.Lanes[p], t.Lanes[p.Other()]; mine.home() && other.Clock > mine.Clock {
			return turn.Won(p)
		}
	}
	if t.Lanes[0].home() && t.Lanes[1].home() {
		return turn.Drawn
	}
	return turn.Playing
}
