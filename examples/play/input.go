package play

import (
	"errors"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// picks are the points chosen so far for a move, in one version of the match.
type picks struct {
	version int
	points  []grid.Point
}

func (s *screen[P, M]) keyDown(name string, tap bool) {
	if s.live() && s.gameKey(name, tap) {
		return
	}
	if s.sinceLive < time.Second && s.match != nil && s.match.Outcome().Over() && s.keyIndex(name) >= 0 {
		return // the player is still playing, and does not mean to save or quit
	}
	direction, far := strings.CutPrefix(name, "shift+")
	step, arrow := ui.Arrows[direction]
	board := s.match != nil && s.shown.Board != nil && realTime(s.match) == nil && !s.paused
	switch {
	case board && arrow:
		for range map[bool]int{false: 1, true: 10}[far] {
			s.moveCursor(s.upright(step))
		}
		s.pointed = true
	case board && (name == "enter" || name == "space" || name == "f" && s.app.AltLabel != ""):
		s.pointed = true
		s.click(s.cursor, name == "f", 0)
	case name == "esc" && len(s.picks.points) > 0:
		s.picks.points = nil
	default:
		s.act(func(a action) bool { return a.Key == name })
	}
}

func (s *screen[P, M]) keyIndex(name string) int {
	return slices.IndexFunc(s.shown.Keys, func(k view.Key) bool { return slices.Contains(k.Names, name) && s.isHuman(k.Seat) })
}

// gameKey works a control of a real-time game, and reports whether name is one.
func (s *screen[P, M]) gameKey(name string, tap bool) bool {
	name = strings.TrimPrefix(name, "shift+")
	i := s.keyIndex(name)
	if i < 0 {
		return false
	}
	switch _, held := s.held[name]; {
	case held:
	case !tap:
		s.held[name] = s.shown.Keys[i]
		s.input(s.shown.Keys[i].Down)
	case s.shown.Keys[i].Tap != "":
		s.input(s.shown.Keys[i].Tap)
	default:
		s.input(s.shown.Keys[i].Down)
		s.input(s.shown.Keys[i].Up)
	}
	return true
}

func (s *screen[P, M]) keyUp(name string) {
	name = strings.TrimPrefix(name, "shift+")
	if key, ok := s.held[name]; ok {
		delete(s.held, name)
		s.released = append(s.released, key.Up)
		s.playReleases()
	}
}

// playReleases plays the moves of keys that went up, unless the line is down.
func (s *screen[P, M]) playReleases() {
	for ; len(s.released) > 0 && (s.net == nil || s.net.Ready()); s.released = s.released[1:] {
		s.input(s.released[0])
	}
}

func (s *screen[P, M]) releaseKeys() {
	for _, name := range slices.Sorted(maps.Keys(s.held)) {
		s.keyUp(name)
	}
}

func (s *screen[P, M]) input(text string) {
	if text == "" || s.match == nil {
		return
	}
	if m, err := turn.Parse(s.match.Position(), text); err == nil {
		_ = s.play(m) // as with a key that does nothing just now
	}
}

// playOn ends a pause or a look back. Keys that were down at that point of a
// real-time game are not down now.
func (s *screen[P, M]) playOn() error {
	s.paused, s.resumed, s.stalled, s.film, s.notice = false, true, false, nil, ""
	for _, key := range s.shown.Keys {
		if s.isHuman(key.Seat) {
			s.input(key.Up)
		}
	}
	return nil
}

// upright turns a step on the screen into one on the board.
func (s *screen[P, M]) upright(step grid.Point) grid.Point {
	if s.shown.Board.BottomUp {
		step.Y = -step.Y
	}
	return step
}

func onBoard(board *view.Board, p grid.Point) bool {
	if board.Graph != nil {
		_, ok := board.Graph.Cell(p)
		return ok
	}
	return board.Size.Contains(p)
}

// moveCursor takes a step, or on a graph goes to the nearest point that way.
func (s *screen[P, M]) moveCursor(step grid.Point) {
	board, from := s.shown.Board, s.cursor
	if onBoard(board, from.Add(step)) {
		s.cursor = from.Add(step)
	} else if board.Graph != nil {
		nearest := math.MaxInt
		for c := range grid.Cell(board.Graph.Len()) {
			d := board.Graph.Point(c).Sub(from)
			ahead, aside := d.X*step.X+d.Y*step.Y, d.X*step.Y-d.Y*step.X
			if cost := ahead + 10*aside*aside; ahead > 0 && cost < nearest {
				s.cursor, nearest = board.Graph.Point(c), cost
			}
		}
	}
	s.window.Reveal(s.cursor)
}

func (s *screen[P, M]) fit(size grid.Size) {
	const largest = 128
	old := s.window.Size
	s.window.Size = grid.Size{W: max(1, min(size.W, largest)), H: max(1, min(size.H, largest))}
	s.window.Origin = s.window.Origin.Add(grid.Pt((old.W-s.window.Size.W)/2, (old.H-s.window.Size.H)/2))
}

func (s *screen[P, M]) scroll(by grid.Point) {
	if s.shown.Board != nil {
		s.window.Origin = s.window.Origin.Add(s.upright(by))
	}
}

// click plays the move that a click makes, or adds its point to the picks.
func (s *screen[P, M]) click(at grid.Point, alt bool, stage int) {
	board := s.shown.Board
	if s.paused || s.film != nil || realTime(s.match) != nil && !s.live() || board != nil && !onBoard(board, at) {
		return
	}
	if s.cursor, s.notice = at, ""; !s.humansTurn() {
		if !s.match.Outcome().Over() {
			s.notice = "it is not your turn"
		}
		return
	}
	if s.app.Click != nil {
		seat := s.viewer()
		if s.shown.Beside != nil && stage >= 0 && stage < len(s.players) && s.isHuman(turn.Player(stage)) {
			seat = turn.Player(stage)
		}
		if m, ok := s.app.Click(s.match.Position(), Click{at, alt, seat}); ok {
			s.report(s.play(m))
		}
	} else if alt {
		s.picks.points = nil
	} else if realTime(s.match) == nil {
		s.report(s.pick(at))
	}
}

func (s *screen[P, M]) pick(at grid.Point) error {
	earlier := s.picks.points
	if slices.Contains(earlier, at) && len(s.completions(append(slices.Clone(earlier), at))) == 0 {
		s.picks.points = earlier[:slices.Index(earlier, at)]
		return nil
	}
	// A point that cannot come next may begin another move.
	for _, points := range [][]grid.Point{append(slices.Clone(earlier), at), {at}} {
		moves := s.completions(points)
		if i := slices.IndexFunc(moves, func(m M) bool { return len(s.points(m)) == len(points) }); i >= 0 && len(moves) == 1 {
			return s.play(moves[i])
		}
		if len(moves) > 0 {
			s.picks.points = points
			return nil
		}
	}
	// Where a cell's name is a move, the rules can say what is wrong with it.
	if slices.ContainsFunc(s.completions(earlier), func(m M) bool { return len(s.points(m)) == 1 }) {
		if _, err := turn.Parse(s.match.Position(), at.String()); err != nil {
			return err
		}
	}
	return errors.New("pick one of the marked points")
}
