package toy

import (
	"math/bits"
	"strconv"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// Four is Connect Four: discs drop into seven columns of six, and four in a line win.
var Four = turn.NewGame(turn.Info{Name: "four", Version: 1, Seats: []string{"red", "yellow"}},
	func(turn.Setup, uint64) (*Rack, error) { return &Rack{}, nil })

// RackSize is the size of its board, whose first row is the bottom.
var RackSize = grid.Size{W: 7, H: 6}

// A Drop is a column, from 0. Its notation counts from 1.
type Drop uint8

func (d Drop) String() string { return strconv.Itoa(int(d) + 1) }

// Cells returns those of the column, as in a [Rack].
func (d Drop) Cells() uint64 { return 0x3f << (7 * d) }

// A Rack is a position of Four. In its bitboards each column has seven bits, the bottom
// first. The last is a gap, which keeps lines from running on into the next column.
type Rack struct {
	Mover, All uint64 // the discs of the player to move, and of both
	Plies      int
	outcome    turn.Outcome
}

const bottomRow = 0x40810204081

// RackCells are all the cells of a [Rack].
const RackCells = bottomRow * 0x3f

func (r *Rack) ToMove() turn.Player   { return turn.Player(r.Plies & 1) }
func (r *Rack) Outcome() turn.Outcome { return r.outcome }
func (r *Rack) Clone() *Rack          { return new(*r) }
func (r *Rack) CopyFrom(src *Rack)    { *r = *src }
func (r *Rack) Hash() uint64          { return r.Mover + r.All }

// Playable returns the lowest empty cell of each column.
func (r *Rack) Playable() uint64 { return (r.All + bottomRow) & RackCells }

// At returns the owner of the disc on p, if there is one.
func (r *Rack) At(p grid.Point) (owner turn.Player, taken bool) {
	cell := uint64(1) << (7*p.X + p.Y)
	if r.Mover&cell != 0 {
		return r.ToMove(), true
	}
	return r.ToMove().Other(), r.All&cell != 0
}

func (r *Rack) AppendMoves(dst []Drop) []Drop {
	for open := r.Playable(); open != 0 && r.outcome == turn.Playing; open &= open - 1 {
		dst = append(dst, Drop(bits.TrailingZeros64(open)/7))
	}
	return dst
}

func (r *Rack) Play(d Drop) {
	disc := r.Playable() & d.Cells()
	mine := r.Mover | disc
	r.All |= disc
	r.Mover = r.All ^ mine
	inLine := func(step int) uint64 {
		pairs := mine & (mine >> step)
		return pairs & (pairs >> (2 * step))
	}
	if inLine(1)|inLine(6)|inLine(7)|inLine(8) != 0 {
		r.outcome = turn.Won(r.ToMove())
	} else if r.All == RackCells {
		r.outcome = turn.Drawn
	}
	r.Plies++
}
