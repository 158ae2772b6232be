package ui

import (
	"cmp"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
)

// A Window is the part of a board that is shown.
type Window struct {
	Origin grid.Point
	Size   grid.Size
}

// On returns the window cut and shifted to lie on a board.
func (w Window) On(board grid.Size) Window {
	size := grid.Size{W: min(w.Size.W, board.W), H: min(w.Size.H, board.H)}
	return Window{grid.Pt(max(0, min(w.Origin.X, board.W-size.W)), max(0, min(w.Origin.Y, board.H-size.H))), size}
}

// Centre puts p in the middle of the window.
func (w *Window) Centre(p grid.Point) { w.Origin = p.Sub(grid.Pt(w.Size.W/2, w.Size.H/2)) }

// Reveal shifts the window just enough to hold p.
func (w *Window) Reveal(p grid.Point) {
	w.Origin = grid.Pt(max(p.X-w.Size.W+1, min(w.Origin.X, p.X)), max(p.Y-w.Size.H+1, min(w.Origin.Y, p.Y)))
}

// Stages fills in a scene. The window is for its boards.
func Stages(scene *view.Scene, window Window) (stages []Stage) {
	for ; scene != nil; scene = scene.Beside {
		stage := Stage{Board: Fill(scene.Board, window), Map: crop(scene.Map), Table: seatHands(scene.Table)}
		for _, p := range scene.Panels {
			stage.Panels = append(stage.Panels, Panel{p.Title, p.Facts, p.Meter, Fill(p.Board, window)})
		}
		stages = append(stages, stage)
	}
	return stages
}

// Fill asks a board for the cells in a window. It returns nil for nil.
func Fill(board *view.Board, window Window) *Board {
	if board == nil {
		return nil
	}
	if board.Style == view.Well || board.Style == view.Network || board.Style == view.Tray {
		window.Size = board.Size
	}
	window = window.On(board.Size)
	b := &Board{Outline: Outline{
		Style: board.Style, Title: board.Title, BottomUp: board.BottomUp, Ground: board.Ground, Edges: board.Edges,
		Whole: board.Size, Origin: window.Origin, Size: window.Size, GlyphWidth: max(0, min(board.GlyphWidth, MaxGlyphWidth)),
	}}
	if b.Labelled() {
		b.Labels[0], b.Widest[0] = labels(board.Columns, columnNames, b.Origin.X, b.Size.W, b.Whole.W)
		b.Labels[1], b.Widest[1] = labels(board.Rows, rowNames, b.Origin.Y, b.Size.H, b.Whole.H)
	}
	at := board.At
	if board.Graph != nil {
		b.trace(board.Graph)
		at = func(p grid.Point) (cell view.Cell) {
			if _, ok := board.Graph.Cell(p); ok {
				cell = board.At(p)
			}
			return cell
		}
	}
	b.Content = contentOf(window, at)
	return b
}

// Labelled reports whether the board's style has coordinates.
func (o *Outline) Labelled() bool { return o.Style != view.Well && o.Style != view.Tray }

// trace lists the points and lines of a graph.
func (o *Outline) trace(graph *grid.Graph) {
	for offset := range o.Size.Points() {
		p := o.Origin.Add(offset)
		c, ok := graph.Cell(p)
		if !ok {
			continue
		}
		o.Points = append(o.Points, p)
		for neighbour := range graph.Neighbours(c) {
			if neighbour > c {
				o.Lines = append(o.Lines, [2]grid.Point{p, graph.Point(neighbour)})
			}
		}
	}
}

func (o *Outline) equal(other *Outline) bool {
	return o.Style == other.Style && o.Title == other.Title && o.BottomUp == other.BottomUp &&
		o.Whole == other.Whole && o.Origin == other.Origin && o.Size == other.Size &&
		o.Widest == other.Widest && o.Ground == other.Ground && o.Edges == other.Edges && o.GlyphWidth == other.GlyphWidth &&
		equal(o.Labels[0], other.Labels[0]) && equal(o.Labels[1], other.Labels[1]) &&
		equal(o.Points, other.Points) && equal(o.Lines, other.Lines)
}

// A naming is the usual names of columns or of rows, with the first few made beforehand.
type naming struct {
	name  func(int) string
	first []string
}

const namesMadeBeforehand = 32

func newNaming(name func(int) string) naming {
	n := naming{name: name}
	for i := range namesMadeBeforehand {
		n.first = append(n.first, name(i))
	}
	return n
}

var (
	columnNames = newNaming(grid.ColumnName)
	rowNames    = newNaming(func(y int) string { return strconv.Itoa(y + 1) })
)

// labels returns count names from first on, and the length of the longest of all.
func labels(own []string, usual naming, first, count, all int) (names []string, widest int) {
	if own == nil && 0 < all && all <= len(usual.first) {
		return usual.first[first : first+count], len(usual.first[all-1])
	}
	if own == nil {
		widest = len(usual.name(max(all-1, 0)))
	}
	for _, name := range own {
		widest = max(widest, utf8.RuneCountInString(name))
	}
	names = make([]string, count)
	for i := range names {
		if own == nil {
			names[i] = usual.name(first + i)
		} else if first+i < len(own) {
			names[i] = own[first+i]
		}
	}
	return names, widest
}

// crop leaves out the sprites that no window of any usual shape would show.
func crop(m *view.Map) *view.Map {
	if m == nil {
		return nil
	}
	near := &view.Map{Backdrop: m.Backdrop, Centre: m.Centre, Span: max(m.Span, 1)}
	for _, s := range m.Sprites {
		if d := s.At.Sub(m.Centre); s.Tracked || max(d.X, -d.X, d.Y, -d.Y) < m.Span*3/2 {
			near.Sprites = append(near.Sprites, s)
		}
	}
	slices.SortFunc(near.Sprites, func(a, b view.Sprite) int { return cmp.Compare(a.ID, b.ID) })
	return near
}
