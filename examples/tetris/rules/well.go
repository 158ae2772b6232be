package rules

import (
	"fmt"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

// A Well is a field, the piece that is falling into it and those to come. It is
// the position of [Placements], and part of each [Side] of the real game.
type Well struct {
	stack  grid.Stack
	height int
	queue  queue
	kind   Kind
	pose   piece.Pose
	reach  piece.Reach

	pieces, lines, score int
	limit                int // the pieces that win, or zero
	outcome              turn.Outcome
}

// A Placement is where a piece comes to rest.
type Placement piece.Pose

// String returns the lower left corner of the piece's bounds and its facing, as in c1r.
func (m Placement) String() string { return fmt.Sprintf("%v%c", m.At, "urdl"[m.Facing&3]) }

// Size returns the size of the field. Pieces appear above it.
func (w *Well) Size() grid.Size { return grid.Size{W: w.stack.Width(), H: w.height} }

// Stack returns the landed blocks, for reading only.
func (w *Well) Stack() *grid.Stack { return &w.stack }

// Piece returns the falling piece and where it is.
func (w *Well) Piece() (Kind, piece.Pose) { return w.kind, w.pose }

// Next returns the pieces that are shown to come, for reading only.
func (w *Well) Next() []Kind { return w.queue.next[:w.queue.preview] }

// Pieces returns how many pieces have landed.
func (w *Well) Pieces() int { return w.pieces }

// Lines returns how many rows have been cleared.
func (w *Well) Lines() int { return w.lines }

// Reach returns how the piece may travel to a placement.
func (w *Well) Reach() piece.Reach { return w.reach }

// SetReach changes how pieces may travel, in a computer player's own copy of a well.
func (w *Well) SetReach(reach piece.Reach) { w.reach = reach }

// Suppose replaces the falling piece, in a computer player's own copy of a well.
func (w *Well) Suppose(kind Kind) { w.spawn(kind) }

func (w *Well) shape() *piece.Shape { return w.kind.Rotor().Shape(w.pose.Facing) }

// spawn puts a piece above the field. There is always room for it, since a block
// up there has ended the game.
func (w *Well) spawn(kind Kind) {
	width := kind.Rotor().Shape(0).Size().W
	w.kind = kind
	w.pose = piece.Pose{At: grid.Pt((w.stack.Width()-width)/2, w.height)}
	w.pose, _ = Soft.Steer(w, w.pose)
}

// land makes the piece part of the stack, and returns the rows that it cleared.
func (w *Well) land() grid.Bits {
	w.shape().Place(&w.stack, w.pose.At)
	full := w.stack.FullRows()
	w.stack.Remove(full)
	w.pieces++
	w.lines += full.Len()
	w.score += scores[full.Len()]
	return full
}

func (w *Well) overflows() bool { return w.stack.Height() > w.height }

// advance brings the next piece, unless the game has ended.
func (w *Well) advance() {
	switch {
	case w.overflows():
		w.outcome = turn.Lost
	case w.pieces == w.limit:
		w.outcome = turn.Won(0)
	default:
		w.spawn(w.queue.take())
	}
}

// ToMove returns the only player.
func (w *Well) ToMove() turn.Player { return 0 }

// AppendMoves appends the placements within reach. Equal cells count once.
func (w *Well) AppendMoves(dst []Placement) []Placement {
	if w.outcome.Over() {
		return dst
	}
	for pose := range w.kind.Rotor().Rests(&w.stack, w.pose, w.reach) {
		dst = append(dst, Placement(pose))
	}
	return dst
}

// Play lands the piece.
func (w *Well) Play(m Placement) {
	w.pose = piece.Pose(m)
	w.land()
	w.advance()
}

// Outcome returns whether the field has overflowed, or the limit has been reached.
func (w *Well) Outcome() turn.Outcome { return w.outcome }

// Clone returns a copy.
func (w *Well) Clone() *Well { return new(*w) }

// CopyFrom makes w a copy of src.
func (w *Well) CopyFrom(src *Well) { *w = *src }

// Redeal changes the pieces beyond the preview.
func (w *Well) Redeal(_ turn.Player, seed uint64) { w.queue.dice = piece.NewDice(seed) }

// ChanceOnly implements [turn.ChanceOnly].
func (w *Well) ChanceOnly() {}

// Score returns the points for the rows cleared.
func (w *Well) Score(turn.Player) int { return w.score }

// Tally returns the figures that an arena averages.
func (w *Well) Tally(turn.Player) map[string]int {
	return map[string]int{"lines": w.lines, "pieces": w.pieces}
}
