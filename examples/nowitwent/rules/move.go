package rules

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gridgame/gridgame/examples/nowitwent/city"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// A Move is a wait, or an order for one seat's figure.
type Move struct {
	Action Action
	Seat   turn.Player
	// N is the ticks of a wait, a direction as an index of [grid.Sides], or a corner.
	N int
}

// An Action is a kind of move.
type Action uint8

// The actions. Their order tells what N is: a number up to Go, a direction up to Head,
// and zero after that.
const (
	Wait    Action = iota
	Go             // to a corner, by the shortest way
	Press          // an arrow key
	Release        // one that is down
	Head           // in a direction until told otherwise
	Halt
	Stun
	Ride // board a vehicle, or get off
)

var (
	actionNames    = []string{"wait", "to", "press", "release", "head", "halt", "stun", "ride"}
	directionNames = []string{"right", "down", "left", "up"}
)

const secondSeat = "2:"

// String returns a move such as wait:30, press:left, to:17 or stun. Those of the
// second seat begin with "2:".
func (m Move) String() string {
	text := actionNames[m.Action]
	if m.Action <= Go {
		text += ":" + strconv.Itoa(m.N)
	} else if m.Action <= Head {
		text += ":" + directionNames[m.N]
	}
	if m.Seat == 1 {
		return secondSeat + text
	}
	return text
}

// ParseMove reads a move. After "to:", the name of a stop in town stands for its corner.
func (p *Position) ParseMove(text string) (Move, error) {
	order, isSecond := strings.CutPrefix(text, secondSeat)
	word, argument, _ := strings.Cut(order, ":")
	action := slices.Index(actionNames, word)
	m := Move{Action: Action(action)}
	if isSecond {
		m.Seat = 1
	}
	var err error
	switch {
	case action < 0 || m.Action > Head && argument != "":
		return Move{}, fmt.Errorf("%.40q is not a move: write one such as wait:60, head:left, to:STOP, halt, stun or ride", text)
	case m.Action == Wait:
		m.N, err = strconv.Atoi(argument)
		if err != nil {
			return Move{}, errWait
		}
	case m.Action == Go:
		m.N, err = strconv.Atoi(argument)
		if err != nil {
			m.N, err = p.standNamed(argument)
		}
	case m.Action <= Head:
		m.N = slices.Index(directionNames, argument)
		if m.N < 0 {
			return Move{}, errDirection
		}
	}
	return m, err
}

// standNamed returns the corner of a stop in town. Only letters and digits count in its name.
func (p *Position) standNamed(name string) (int, error) {
	bare := func(text string) string {
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "")
	}
	for _, stop := range p.city.Stops {
		if stop.Corner != city.OutOfTown && strings.EqualFold(bare(stop.Name), bare(name)) {
			return int(stop.Corner), nil
		}
	}
	return 0, fmt.Errorf("there is no stop in town called %.40q", name)
}

var (
	errWait      = fmt.Errorf("a wait is of 1 to %d ticks, and belongs to no seat", turn.MaxWait)
	errDirection = errors.New("the directions are left, right, up and down")
	errNoMove    = errors.New("there is no such move")
	errKeyDown   = errors.New("that key is down already")
	errKeyUp     = errors.New("that key is not down")
	errCharging  = errors.New("the stunner is still charging")
	errNoVehicle = errors.New("no bus or tram is near enough to board")
)

// CheckMove says why a move is not legal.
func (p *Position) CheckMove(m Move) error {
	if m.Seat < 0 || int(m.Seat) >= p.seats {
		return errors.New("nobody has that seat")
	}
	switch f := &p.figures[m.Seat]; {
	case m.Action == Wait && (m.N < 1 || m.N > turn.MaxWait || m.Seat != 0):
		return errWait
	case m.Action == Go && (m.N < 0 || m.N >= p.city.Streets.Len()):
		return fmt.Errorf("the corners are numbered from 0 to %d", p.city.Streets.Len()-1)
	case Press <= m.Action && m.Action <= Head && (m.N < 0 || m.N >= len(grid.Sides)):
		return errDirection
	case m.Action > Ride || m.Action > Head && m.N != 0:
		return errNoMove
	case m.Action == Press && f.held[m.N]:
		return errKeyDown
	case m.Action == Release && !f.held[m.N]:
		return errKeyUp
	case m.Action == Stun && f.Charged > p.now:
		return errCharging
	case m.Action == Ride && f.Vehicle == OnFoot && p.boardable(f) == OnFoot:
		return errNoVehicle
	}
	return nil
}

// AppendMoves appends the legal moves.
func (p *Position) AppendMoves(dst []Move) []Move {
	if p.Remaining() == 0 {
		return dst
	}
	for n := range turn.MaxWait {
		dst = append(dst, p.Wait(n+1))
	}
	for seat := range turn.Player(p.seats) {
		for corner := range p.city.Streets.Len() {
			dst = append(dst, Move{Go, seat, corner})
		}
		for action := Press; action <= Ride; action++ {
			for n := range grid.Sides {
				if m := (Move{action, seat, n}); p.CheckMove(m) == nil {
					dst = append(dst, m)
				}
			}
		}
	}
	return dst
}

// Wait implements [turn.RealTime].
func (p *Position) Wait(ticks int) Move { return Move{Action: Wait, N: ticks} }

// Ticks implements [turn.RealTime].
func (p *Position) Ticks(m Move) int {
	if m.Action == Wait {
		return m.N
	}
	return 0
}

// Mover implements [turn.RealTime].
func (p *Position) Mover(m Move) turn.Player {
	if m.Action == Wait {
		return turn.Anyone
	}
	return m.Seat
}
