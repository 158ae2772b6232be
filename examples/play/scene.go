package play

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/terminal"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// seen returns pos as viewer may see it, which is all of it once the game is over.
func (t *table[P, M]) seen(pos P, viewer turn.Player) P {
	if _, hides := any(pos).(turn.Redealer); hides && !pos.Outcome().Over() {
		pos = pos.Clone()
		any(pos).(turn.Redealer).Redeal(viewer, 0)
	}
	return pos
}

// viewer returns the person whose view is shown: the one to move, or else the first.
func (t *table[P, M]) viewer() turn.Player {
	if p := t.match.Position().ToMove(); t.isHuman(p) {
		return p
	}
	local := slices.IndexFunc(t.players, func(p string) bool { return p != away })
	return turn.Player(max(slices.Index(t.players, human), local))
}

func (t *table[P, M]) scene(pos P, overlay bool) view.Scene {
	c := view.Context{Viewer: t.viewer(), Overlay: overlay}
	for seat := range turn.Player(len(t.players)) {
		c.Humans, c.Names = append(c.Humans, t.isHuman(seat)), append(c.Names, t.playerName(seat))
	}
	if t.match.Ply() > 0 {
		c.Elapsed = t.match.Elapsed() - t.match.At(0).Took
	}
	scene := t.app.draw(t.seen(pos, t.viewer()), c)
	if t.extent = (grid.Size{}); scene.Board != nil {
		t.extent = scene.Board.Size
	}
	return scene
}

// points is App.Points, but for a notation that only looks like a cell's name.
func (t *table[P, M]) points(m M) []grid.Point {
	if points := t.app.Points(m); len(points) > 0 && t.extent.Contains(points[0]) {
		return points
	}
	return nil
}

// differences returns the points at which two small boards show different tokens.
func differences(a, b *view.Board) (points []grid.Point) {
	if a == nil || b == nil || a.Size != b.Size || a.Size.Area() > smallBoard {
		return nil
	}
	for p := range a.Size.Points() {
		if onBoard(a, p) && a.At(p).Token != b.At(p).Token {
			points = append(points, p)
		}
	}
	return points
}

// smallBoard is the most cells that are worth looking at one by one for each frame.
const smallBoard = 1024

func (t *table[P, M]) playerName(seat turn.Player) string {
	switch player := t.players[seat]; {
	case player == away:
		return cmp.Or(t.net.Peer(), "guest")
	case player == human && t.net != nil:
		return t.flags.name
	default:
		return player
	}
}

// earlier keeps the position before the last move of one version of the match.
type earlier[P any] struct {
	version int
	pos     P
}

// previous returns the board before the last move, if what changed is worth marking.
func (t *table[P, M]) previous(board *view.Board) *view.Board {
	if t.match.Ply() == 0 || board.Style == view.Tiles || realTime(t.match) != nil {
		return nil
	}
	if t.before.version != t.version {
		thinking := t.match.Thinking()
		t.match.Undo()
		t.before = earlier[P]{t.version, t.match.Position().Clone()}
		t.match.Redo()
		t.match.Spend(thinking - t.match.Thinking())
	}
	return t.scene(t.before.pos, false).Board
}

// marks returns the marks that follow from the game and the points picked so far.
func (t *table[P, M]) marks(board *view.Board, picked []grid.Point) func(grid.Point) view.Mark {
	if board == nil || realTime(t.match) != nil {
		return func(grid.Point) view.Mark { return 0 }
	}
	marks := map[grid.Point]view.Mark{}
	add := func(mark view.Mark, points ...grid.Point) {
		for _, p := range points {
			marks[p] |= mark
		}
	}
	// A move without points is marked by what it changes.
	if ply := t.match.Ply(); ply > 0 {
		last, changed := t.points(t.match.At(ply-1).Move), differences(t.previous(board), board)
		if last == nil && len(changed) == 1 {
			last = changed
		}
		add(view.Last, last...)
		add(view.Changed, slices.DeleteFunc(slices.Clone(changed), func(p grid.Point) bool { return slices.Contains(last, p) })...)
	}
	if t.hint != nil {
		points := t.points(t.hint.Move)
		if _, hides := any(t.match.Position()).(turn.Redealer); points == nil && !hides {
			next := t.match.Position().Clone()
			next.Play(t.hint.Move)
			points = differences(board, t.scene(next, false).Board)
		}
		add(view.Hint, points...)
		add(view.Evidence, t.hint.Evidence...)
	}
	add(view.Picked, picked...)
	if board.Style != view.Tiles {
		for _, m := range t.completions(picked) {
			if points := t.points(m); len(points) > len(picked) {
				add(view.Legal, points[len(picked)])
			}
		}
	}
	return func(p grid.Point) view.Mark { return marks[p] }
}

// completions returns a person's legal moves whose points begin with those picked.
func (t *table[P, M]) completions(picked []grid.Point) []M {
	if t.app.Click != nil && t.extent.Area() > smallBoard || !t.humansTurn() || realTime(t.match) != nil {
		return nil
	}
	return slices.DeleteFunc(t.match.Position().AppendMoves(nil), func(m M) bool {
		points := t.points(m)
		return len(points) < len(picked) || !slices.Equal(points[:len(picked)], picked)
	})
}

// seats returns the list of players, for a game of turns that has several or a clock.
func (t *table[P, M]) seats(scene view.Scene) (seats []ui.Seat) {
	if realTime(t.match) != nil || len(t.players) == 1 && t.match.Clock.Base == 0 {
		return nil
	}
	scores := scores(t.match)
	for i, name := range t.match.Seats() {
		p := turn.Player(i)
		seat := ui.Seat{Name: capital(name), Player: t.playerName(p), ToMove: p == t.match.Position().ToMove() && !t.match.Outcome().Over()}
		if i < len(scene.Tokens) {
			seat.Token = scene.Tokens[i]
		}
		if scores != nil {
			seat.Score = strconv.Itoa(scores[i])
		}
		if left, timed := t.match.Remaining(p); timed {
			seat.Clock = clockFace(left)
		}
		seats = append(seats, seat)
	}
	return seats
}

// focus returns where to look on a board: at the hint, the last move, an open tile
// or the middle.
func (t *table[P, M]) focus(board *view.Board) grid.Point {
	var points []grid.Point
	if t.hint != nil {
		points = t.points(t.hint.Move)
	} else if ply := t.match.Ply(); ply > 0 {
		points = t.points(t.match.At(ply - 1).Move)
	}
	if points != nil {
		return points[0]
	}
	middle := grid.Pt(board.Size.W/2, board.Size.H/2)
	if board.Style == view.Tiles && board.At(middle).Covered {
		for p := range board.Size.Points() {
			if !board.At(p).Covered {
				return p
			}
		}
	}
	return middle
}

// picture draws the game for line mode. Of a large board it shows a part.
func (t *table[P, M]) picture() string {
	scene := t.scene(t.match.Position(), t.overlay)
	window := ui.Window{Size: grid.Size{W: 36, H: 30}}
	if scene.Board != nil {
		window.Centre(t.focus(scene.Board))
	}
	screen := ui.Screen{Stages: ui.Stages(&scene, window, t.marks(scene.Board, nil)), Seats: t.seats(scene)}
	return strings.TrimRight(terminal.Plain(&screen), "\n") + "\n" + ui.Printable(cmp.Or(scene.Status, status(t.match)))
}
