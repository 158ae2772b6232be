package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

// A Move is something that one seat does, or a wait.
type Move struct {
	Seat   uint8
	Action Action
	Ticks  uint8 // of a Wait
}

// An Action is what a move does.
type Action uint8

// The actions. The first seven work a key once. Three of those keys also repeat
// from a press until a release.
const (
	Left Action = iota
	Right
	Soft
	Clockwise
	Anticlockwise
	Drop
	Hold
	PressLeft
	PressRight
	PressSoft
	ReleaseLeft
	ReleaseRight
	ReleaseSoft
	Receive // takes the rival's oldest attack into the meter, when the sides run apart
	Tick    // of one side, when the sides run apart
	Wait
)

// The actions' notation, and the words that people may type instead.
var (
	notation = []string{"l", "r", "s", "c", "a", "d", "h", "+l", "+r", "+s", "-l", "-r", "-s", "g", "t"}
	words    = []string{"left", "right", "soft", "cw", "ccw", "drop", "hold", "+left", "+right", "+soft", "-left", "-right", "-soft"}
)

// Steer returns where one of the first five actions takes w's piece from a pose,
// and whether it moves.
func (a Action) Steer(w *Well, from piece.Pose) (piece.Pose, bool) {
	rotor := w.kind.Rotor()
	to := from
	switch a {
	case Clockwise:
		return rotor.Turn(&w.stack, from, piece.Clockwise)
	case Anticlockwise:
		return rotor.Turn(&w.stack, from, piece.Anticlockwise)
	case Left:
		to.At.X--
	case Right:
		to.At.X++
	case Soft:
		to.At.Y--
	}
	if !rotor.Shape(to.Facing).Fits(&w.stack, to.At) {
		return from, false
	}
	return to, true
}

// String returns an action's letter, with a 2 for the second seat, or w and the
// ticks of a wait.
func (m Move) String() string {
	switch {
	case m.Action >= Wait:
		return "w" + strconv.Itoa(int(m.Ticks))
	case m.Seat == 0:
		return notation[m.Action]
	}
	return notation[m.Action] + strconv.Itoa(int(m.Seat)+1)
}

// ParseMove reads the notation, in which words such as left and drop may stand for letters.
func (p *Position) ParseMove(text string) (Move, error) {
	name := strings.TrimRight(text, "0123456789")
	number := text[len(name):]
	name = strings.TrimSuffix(name, ":")
	if name == "w" || name == "wait" {
		ticks, err := strconv.Atoi(number)
		if err != nil || ticks < 1 || ticks > turn.MaxWait {
			return Move{}, fmt.Errorf("a wait is from w1 to w%d, not %.20q", turn.MaxWait, text)
		}
		return p.Wait(ticks), nil
	}
	action := slices.Index(notation, name)
	if action < 0 {
		action = slices.Index(words, name)
	}
	seat, ok := seats[number]
	if action < 0 || !ok {
		return Move{}, fmt.Errorf("%.20q is not a move: write %s or a wait such as w30", text, strings.Join(words[:Hold+1], ", "))
	}
	return Move{Seat: seat, Action: Action(action)}, nil
}

// seats are the numbers that may end a move.
var seats = map[string]uint8{"": 0, "1": 0, "2": 1}
