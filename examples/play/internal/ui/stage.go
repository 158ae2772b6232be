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

// Stages fills in a scene. The window and the marks are for its first board.
func Stages(scene *view.Scene, window Window, marks func(grid.Point) view.Mark) (stages []Stage) {
	for ; scene != nil; scene, marks = scene.Beside, nil {
		stage := Stage{Board: fill(scene.Board, window, marks), Map: crop(scene.Map)}
		for _, p := range scene.Panels {
			stage.Panels = append(stage.Panels, Panel{p.Title, p.Facts, p.Meter, fill(p.Board, window, nil)})
		}
		stages = append(stages, stage)
	}
	return stages
}

func fill(board *view.Board, window Window, marks func(grid.Point) view.Mark) *Board {
	if board == nil {
		return nil
	}
	if board.Style == view.Well || board.Style == view.Network {
		window.Size = board.Size
	}
	window = window.On(board.Size)
	b := &Board{Style: board.Style, Title: board.Title, BottomUp: board.BottomUp, Whole: board.Size, Origin: window.Origin, Size: window.Size}
	b.Ground, b.Edges = board.Ground, board.Edges
	if board.Style != view.Well {
		b.Labels[0], b.Widest[0] = labels(board.Columns, grid.ColumnName, b.Origin.X, b.Size.W, b.Whole.W)
		b.Labels[1], b.Widest[1] = labels(board.Rows, func(y int) string { return strconv.Itoa(y + 1) }, b.Origin.Y, b.Size.H, b.Whole.H)
	}
	b.Rows = slices.Collect(slices.Chunk(make([]view.Cell, b.Size.Area()), max(b.Size.W, 1)))
	for offset := range b.Size.Points() {
		p := b.Origin.Add(offset)
		if board.Graph != nil {
			c, ok := board.Graph.Cell(p)
			if !ok {
				continue
			}
			b.Points = append(b.Points, p)
			for neighbour := range board.Graph.Neighbours(c) {
				if neighbour > c {
					b.Lines = append(b.Lines, [2]grid.Point{p, board.Graph.Point(neighbour)})
				}
			}
		}
		cell := board.At(p)
		if marks != nil {
			cell.Marks |= marks(p)
		}
		b.Rows[offset.Y][offset.X] = cell
	}
	return b
}

// labels returns count names from first on, and the length of the longest of all.
func labels(own []string, usual func(int) string, first, count, all int) (names []string, widest int) {
	if own == nil {
		widest = len(usual(all - 1))
	}
	for _, name := range own {
		widest = max(widest, utf8.RuneCountInString(name))
	}
	names = make([]string, count)
	for i := range names {
		if own == nil {
			names[i] = usual(first + i)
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
