package bot

import (
	"github.com/gridgame/gridgame/examples/tetris/rules"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
)

// A router finds the fewest keys to a placement, by breadth-first search.
type router struct {
	routes []route // the queue, kept for its memory
}

// A route is a pose that the piece can reach, and the first key on the way there.
type route struct {
	pose  piece.Pose
	first rules.Action // Drop, until a key has been pressed
}

// firstKey returns the first of the keys that bring w's piece to target, and
// whether there are any.
func (r *router) firstKey(w *rules.Well, target rules.Placement) (rules.Action, bool) {
	kind, start := w.Piece()
	rotor := kind.Rotor()
	heavy := w.Reach() == piece.Heavy
	var seen [4][grid.MaxStackWidth]grid.Bits // rows, by facing and column
	r.routes = append(r.routes[:0], route{start, rules.Drop})
	for i := 0; i < len(r.routes); i++ {
		from := r.routes[i]
		shape := rotor.Shape(from.pose.Facing)
		rest := shape.Fall(w.Stack(), from.pose.At)
		if shape == rotor.Shape(target.Facing) && rest == target.At {
			return from.first, true
		}
		if heavy && rest != from.pose.At {
			from.pose.At = rest
			if i == 0 {
				from.first = rules.Soft
			}
		}
		for _, key := range [...]rules.Action{rules.Clockwise, rules.Anticlockwise, rules.Left, rules.Right, rules.Soft} {
			pose, moved := key.Steer(w, from.pose)
			if rows := &seen[pose.Facing][pose.At.X]; moved && !rows.Has(pose.At.Y) {
				*rows |= grid.Bit(pose.At.Y)
				if from.first != rules.Drop {
					key = from.first
				}
				r.routes = append(r.routes, route{pose, key})
			}
		}
	}
	return rules.Drop, false
}
