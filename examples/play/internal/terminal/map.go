package terminal

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
)

// A lens turns places of a map into braille dots, of which a character has 2×4.
type lens struct {
	*view.Map
	size  grid.Size // in characters
	scale float64   // dots to a unit of the map
}

func newLens(m *view.Map, size grid.Size) lens {
	return lens{m, size, float64(min(2*size.W, 4*size.H)) / float64(m.Span)}
}

func (l lens) dot(p grid.Point) (x, y float64) {
	// The window moves by whole characters, so that the backdrop does not shimmer.
	left, top := float64(int(float64(l.Centre.X)*l.scale/2)-l.size.W/2), float64(int(float64(l.Centre.Y)*l.scale/4)-l.size.H/2)
	return float64(p.X)*l.scale - 2*left, float64(p.Y)*l.scale - 4*top
}

func (l lens) char(p grid.Point) grid.Point {
	x, y := l.dot(p)
	return grid.Pt(int(x+2e6)/2-1e6, int(y+4e6)/4-1e6)
}

// place is the inverse of char.
func (l lens) place(char grid.Point) grid.Point {
	x, y := l.dot(grid.Point{})
	return grid.Pt(int((float64(2*char.X+1)-x)/l.scale), int((float64(4*char.Y+2)-y)/l.scale))
}

func (c *canvas) world(corner grid.Point, l lens) {
	m := newCanvas(l.size)
	if b := l.Backdrop; b != nil {
		m.fill(grid.Point{}, l.size, pen{bg: b.Ground})
		for _, area := range b.Areas {
			m.area(l, area)
		}
		m.paths(l, b.Paths)
		m.labels(l, b.Labels)
	}
	for _, s := range l.Sprites {
		m.reach(l, s)
	}
	for _, s := range l.Sprites {
		at := l.char(s.At).Sub(grid.Pt(width(s.Glyph)/2, 0))
		if s.Tracked {
			at = grid.Pt(max(0, min(at.X, l.size.W-width(s.Glyph+s.Badge))), max(0, min(at.Y, l.size.H-1)))
		}
		at.X += m.text(at, s.Glyph, pen{fg: s.Color, bold: true, reverse: s.Shape == view.Block || s.Shape == view.Disc})
		m.text(at, raised.Replace(s.Badge), pen{fg: s.Color})
	}
	for y := range l.size.H {
		copy(c.Values[c.Index(corner.Add(grid.Pt(0, y))):], m.Values[y*l.size.W:][:l.size.W])
	}
}

// raised keeps a badge's digits apart from those of the glyph before it.
var raised = strings.NewReplacer("0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")

func (c *canvas) reach(l lens, s view.Sprite) {
	const dots = 16
	for i := 0; i < dots && s.Reach > 0; i++ {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / dots)
		c.text(l.char(s.At.Add(grid.Pt(int(cos*float64(s.Reach)), int(sin*float64(s.Reach))))), "∙", pen{fg: s.Color})
	}
}

// area fills between the places at which each row crosses the outline.
func (c *canvas) area(l lens, area view.Area) {
	crossings := make([][]int, c.H)
	for _, ring := range area.Rings {
		for i, p := range ring {
			a, b := l.char(p), l.char(ring[(i+1)%len(ring)])
			for y := max(0, min(a.Y, b.Y)); y < min(c.H, max(a.Y, b.Y)); y++ {
				crossings[y] = append(crossings[y], a.X+(b.X-a.X)*(y-a.Y)/(b.Y-a.Y))
			}
		}
	}
	for y, xs := range crossings {
		slices.Sort(xs)
		for span := range slices.Chunk(xs, 2) {
			for x := max(0, span[0]); x <= min(c.W-1, span[1]); x++ {
				c.write(grid.Pt(x, y), cmp.Or(area.Glyph, " "), pen{fg: l.Backdrop.Ground, bg: area.Color}, 1)
			}
		}
	}
}

func (c *canvas) paths(l lens, paths []view.Path) {
	type braille struct {
		dots  rune
		color view.Color
	}
	dotBits := [4][2]rune{{1, 8}, {2, 16}, {4, 32}, {64, 128}}
	ink, w, h := grid.New[braille](c.Size), float64(2*c.W), float64(4*c.H)
	for _, path := range paths {
		for i := 1; i < len(path.Points); i++ {
			x0, y0 := l.dot(path.Points[i-1])
			x1, y1 := l.dot(path.Points[i])
			if max(x0, x1) < 0 || max(y0, y1) < 0 || min(x0, x1) >= w || min(y0, y1) >= h {
				continue
			}
			steps := min(max(x1-x0, x0-x1, y1-y0, y0-y1, 1), 1e4)
			for step := 0.0; step <= steps; step++ {
				if x, y := x0+(x1-x0)*step/steps, y0+(y1-y0)*step/steps; x >= 0 && y >= 0 && x < w && y < h {
					at := grid.Pt(int(x)/2, int(y)/4)
					ink.Set(at, braille{ink.At(at).dots | dotBits[int(y)%4][int(x)%2], path.Color})
				}
			}
		}
	}
	for at := range c.Points() {
		if b := ink.At(at); b.dots != 0 {
			c.put(at, string('⠀'+b.dots), pen{fg: b.color, bg: c.At(at).pen.bg})
		}
	}
}

func (c *canvas) labels(l lens, labels []view.Label) {
	var taken []target
	for _, label := range labels {
		at := l.char(label.At).Add(grid.Pt(1, 1))
		if !c.Contains(at) {
			continue
		}
		w := width(label.Text)
		if at.X+w <= c.W && !slices.ContainsFunc(taken, func(t target) bool {
			return max(t.at.Y-at.Y, at.Y-t.at.Y) <= 1 && at.X <= t.at.X+t.size.W && t.at.X <= at.X+w
		}) {
			taken = append(taken, target{at: at, size: grid.Size{W: w}})
			c.text(at, label.Text, pen{fg: inkOn(l.Backdrop.Ground), bg: l.Backdrop.Ground})
		}
	}
}
