package terminal

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
)

// A braille character has so many dots across and down.
const dotsAcross, dotsDown = 2, 4

// A camera turns places of a map into braille dots.
type camera struct {
	*view.Map
	size  grid.Size // in characters
	scale float64   // dots to a unit of the map
}

func newCamera(m *view.Map, size grid.Size) camera {
	return camera{m, size, float64(min(dotsAcross*size.W, dotsDown*size.H)) / float64(m.Span)}
}

func (cam camera) dot(p grid.Point) (x, y float64) {
	// The window moves by whole characters, so that the backdrop does not shimmer.
	left := int(float64(cam.Centre.X)*cam.scale/dotsAcross) - cam.size.W/2
	top := int(float64(cam.Centre.Y)*cam.scale/dotsDown) - cam.size.H/2
	return float64(p.X)*cam.scale - float64(dotsAcross*left), float64(p.Y)*cam.scale - float64(dotsDown*top)
}

func (cam camera) char(p grid.Point) grid.Point {
	x, y := cam.dot(p)
	return grid.Pt(int(math.Floor(x/dotsAcross)), int(math.Floor(y/dotsDown)))
}

// place is the inverse of char, for the middle of a character.
func (cam camera) place(char grid.Point) grid.Point {
	originX, originY := cam.dot(grid.Point{})
	x := (float64(char.X)+0.5)*dotsAcross - originX
	y := (float64(char.Y)+0.5)*dotsDown - originY
	return grid.Pt(int(x/cam.scale), int(y/cam.scale))
}

// spriteAt returns where a sprite's glyph begins.
func (cam camera) spriteAt(s view.Sprite) grid.Point {
	at := cam.char(s.At).Sub(grid.Pt(width(s.Glyph)/2, 0))
	if s.Tracked {
		at = grid.Pt(max(0, min(at.X, cam.size.W-width(s.Glyph+s.Badge))), max(0, min(at.Y, cam.size.H-1)))
	}
	return at
}

// covered reports whether a sprite is on any of so many columns from a place.
func (cam camera) covered(from grid.Point, columns int) bool {
	return slices.ContainsFunc(cam.Sprites, func(s view.Sprite) bool {
		at := cam.spriteAt(s)
		return at.Y == from.Y && at.X < from.X+columns && from.X < at.X+width(s.Glyph+s.Badge)
	})
}

func (c *canvas) world(corner grid.Point, cam camera) {
	m := newCanvas(cam.size)
	if b := cam.Backdrop; b != nil {
		m.fill(grid.Point{}, cam.size, pen{bg: b.Ground})
		for _, area := range b.Areas {
			m.area(cam, area)
		}
		m.paths(cam, b.Paths)
	}
	for _, s := range cam.Sprites {
		m.reach(cam, s)
	}
	if b := cam.Backdrop; b != nil {
		m.labels(cam, b.Labels)
	}
	for _, s := range cam.Sprites {
		at := cam.spriteAt(s)
		at.X += m.text(at, s.Glyph, pen{fg: s.Color, bold: true, reverse: s.Shape == view.Block || s.Shape == view.Disc})
		m.text(at, raised.Replace(s.Badge), pen{fg: s.Color})
	}
	for y := range cam.size.H {
		copy(c.Values[c.Index(corner.Add(grid.Pt(0, y))):], m.Values[y*cam.size.W:][:cam.size.W])
	}
}

// raised keeps a badge's digits apart from those of the glyph before it.
var raised = strings.NewReplacer("0", "⁰", "1", "¹", "2", "²", "3", "³", "4", "⁴", "5", "⁵", "6", "⁶", "7", "⁷", "8", "⁸", "9", "⁹")

func (c *canvas) reach(cam camera, s view.Sprite) {
	const dots = 16
	for i := 0; i < dots && s.Reach > 0; i++ {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / dots)
		c.text(cam.char(s.At.Add(grid.Pt(int(cos*float64(s.Reach)), int(sin*float64(s.Reach))))), "∙", pen{fg: s.Color})
	}
}

// area is a scanline fill: between the places at which each row crosses the outline.
func (c *canvas) area(cam camera, area view.Area) {
	crossings := make([][]int, c.H)
	for _, ring := range area.Rings {
		for i, p := range ring {
			a, b := cam.char(p), cam.char(ring[(i+1)%len(ring)])
			for y := max(0, min(a.Y, b.Y)); y < min(c.H, max(a.Y, b.Y)); y++ {
				crossings[y] = append(crossings[y], a.X+(b.X-a.X)*(y-a.Y)/(b.Y-a.Y))
			}
		}
	}
	for y, xs := range crossings {
		slices.Sort(xs)
		for span := range slices.Chunk(xs, 2) {
			for x := max(0, span[0]); x <= min(c.W-1, span[1]); x++ {
				c.write(grid.Pt(x, y), cmp.Or(area.Glyph, " "), pen{fg: cam.Backdrop.Ground, bg: area.Color}, 1)
			}
		}
	}
}

func (c *canvas) paths(cam camera, paths []view.Path) {
	type braille struct {
		dots  rune
		color view.Color
	}
	dotBits := [dotsDown][dotsAcross]rune{{1, 8}, {2, 16}, {4, 32}, {64, 128}} // as Unicode numbers the dots
	const maxSteps = 1e4                                                       // for a line that reaches far outside the window
	ink := grid.New[braille](c.Size)
	w, h := float64(dotsAcross*c.W), float64(dotsDown*c.H)
	for _, path := range paths {
		for i := 1; i < len(path.Points); i++ {
			x0, y0 := cam.dot(path.Points[i-1])
			x1, y1 := cam.dot(path.Points[i])
			if max(x0, x1) < 0 || max(y0, y1) < 0 || min(x0, x1) >= w || min(y0, y1) >= h {
				continue
			}
			steps := min(max(x1-x0, x0-x1, y1-y0, y0-y1, 1), maxSteps)
			for step := 0.0; step <= steps; step++ {
				x, y := x0+(x1-x0)*step/steps, y0+(y1-y0)*step/steps
				if x >= 0 && y >= 0 && x < w && y < h {
					at := grid.Pt(int(x)/dotsAcross, int(y)/dotsDown)
					ink.Set(at, braille{ink.At(at).dots | dotBits[int(y)%dotsDown][int(x)%dotsAcross], path.Color})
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

// labels writes those that fit whole and apart from the others, each between blanks
// that keep the lines of the map off its letters.
func (c *canvas) labels(cam camera, labels []view.Label) {
	var taken []image.Rectangle
	for _, label := range labels {
		at := cam.char(label.At).Add(grid.Pt(0, 1))
		if !c.Contains(at) {
			continue
		}
		text := " " + label.Text + " "
		box := image.Rect(at.X, at.Y, at.X+width(text), at.Y+2) // with the row below
		if box.Max.X > c.W || slices.ContainsFunc(taken, box.Overlaps) {
			continue
		}
		taken = append(taken, box)
		if !cam.covered(at.Add(grid.Pt(1, 0)), width(label.Text)) { // a sprite would garble it
			c.text(at, text, pen{fg: inkOn(cam.Backdrop.Ground), bg: cam.Backdrop.Ground})
		}
	}
}
