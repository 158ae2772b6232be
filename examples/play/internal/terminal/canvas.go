package terminal

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"charm.land/lipgloss/v2"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
)

// A pen is how a character looks. Colours left out are the terminal's own, which
// is what makes text readable on both light and dark backgrounds.
type pen struct {
	fg, bg               view.Color
	bold, faint, reverse bool
}

var (
	plain  = pen{}
	strong = pen{bold: true}
	quiet  = pen{faint: true}
	chosen = pen{bold: true, reverse: true}
)

// inkOn returns the colour of text that can be read on a ground.
func inkOn(ground view.Color) view.Color {
	r, g, b, _ := lipgloss.Color(string(ground)).RGBA()
	if luma := (30*r + 59*g + 11*b) / 100 >> 8; luma > 140 {
		return "#16181d"
	}
	return "#ffffff"
}

type char struct {
	text string // empty behind a wide character
	pen  pen
}

// A canvas is a grid of characters, with what a click on them does.
type canvas struct {
	grid.Grid[char]
	targets []target
}

type target struct {
	at    grid.Point
	size  grid.Size
	click func(offset grid.Point, alt bool)
}

func newCanvas(size grid.Size) *canvas {
	c := &canvas{Grid: grid.New[char](size)}
	for i := range c.Values {
		c.Values[i].text = " "
	}
	return c
}

func (c *canvas) fill(at grid.Point, size grid.Size, p pen) {
	for offset := range size.Points() {
		c.put(at.Add(offset), " ", p)
	}
}

// put draws one character, and blanks any wide one that it cuts in half.
func (c *canvas) put(at grid.Point, text string, p pen) {
	if !c.Contains(at) {
		return
	}
	i := c.Index(at)
	if at.X > 0 && text != "" && c.Values[i].text == "" && width(c.Values[i-1].text) > 1 {
		c.Values[i-1].text = " "
	}
	if at.X+1 < c.W && c.Values[i].text != "" && c.Values[i+1].text == "" {
		c.Values[i+1].text = " "
	}
	c.Values[i] = char{text, p}
}

func width(text string) (columns int) {
	for _, r := range text {
		// Lines, blocks, stones and braille are most of a screen, and slow to look up.
		if r >= 0x300 && (r < 0x2500 || r > 0x25fc) && (r < 0x2800 || r > 0x28ff) {
			return lipgloss.Width(text)
		}
		columns++
	}
	return columns
}

// write draws at most limit columns of text on the background that is there, unless
// p has its own, and returns how many it drew.
func (c *canvas) write(at grid.Point, text string, p pen, limit int) (used int) {
	text = ui.Printable(text)
	for i, r := range text {
		glyph, place := text[i:i+utf8.RuneLen(r)], at.Add(grid.Pt(used, 0))
		w := width(glyph)
		if used+w > min(limit, c.W-at.X) {
			break
		}
		if r == '\n' || w == 0 {
			continue
		}
		if ink := p; c.Contains(place) {
			ink.bg = cmp.Or(p.bg, c.At(place).pen.bg)
			if c.put(place, glyph, ink); w > 1 {
				c.put(place.Add(grid.Pt(1, 0)), "", ink)
			}
		}
		used += w
	}
	return used
}

func (c *canvas) text(at grid.Point, text string, p pen) int { return c.write(at, text, p, c.W) }

// frame draws a box on the outermost characters of an area.
func (c *canvas) frame(at grid.Point, size grid.Size, title string, p pen) {
	b, line := lipgloss.RoundedBorder(), strings.Repeat("─", max(size.W-2, 0))
	c.text(at, b.TopLeft+line+b.TopRight, p)
	c.text(at.Add(grid.Pt(0, size.H-1)), b.BottomLeft+line+b.BottomRight, p)
	for y := 1; y < size.H-1; y++ {
		c.text(at.Add(grid.Pt(0, y)), b.Left, p)
		c.text(at.Add(grid.Pt(size.W-1, y)), b.Right, p)
	}
	if title != "" {
		c.write(at.Add(grid.Pt(2, 0)), " "+title+" ", strong, size.W-4)
	}
}

func (c *canvas) onClick(at grid.Point, size grid.Size, click func(offset grid.Point, alt bool)) {
	c.targets = append(c.targets, target{at, size, click})
}

// click works the topmost target at a point.
func (c *canvas) click(at grid.Point, alt bool) {
	for i := len(c.targets) - 1; i >= 0; i-- {
		if t := c.targets[i]; t.size.Contains(at.Sub(t.at)) {
			t.click(at.Sub(t.at), alt)
			return
		}
	}
}

// inks holds the escape codes around text in each pen used so far. A nil one gives
// plain text.
type inks map[pen][2]string

func (k inks) of(p pen) [2]string {
	codes, ok := k[p]
	if !ok && k != nil {
		style := lipgloss.NewStyle().Bold(p.bold).Faint(p.faint).Reverse(p.reverse)
		if p.fg != "" {
			style = style.Foreground(lipgloss.Color(string(p.fg)))
		}
		if p.bg != "" {
			style = style.Background(lipgloss.Color(string(p.bg)))
		}
		codes[0], codes[1], _ = strings.Cut(style.Render("#"), "#")
		k[p] = codes
	}
	return codes
}

func (c *canvas) render(k inks) string {
	var out strings.Builder
	for y := range c.H {
		row := c.Values[y*c.W:][:c.W]
		for len(row) > 0 && row[len(row)-1].text == " " && (k == nil || row[len(row)-1].pen == plain) {
			row = row[:len(row)-1]
		}
		for len(row) > 0 {
			p := row[0].pen
			codes := k.of(p)
			out.WriteString(codes[0])
			for ; len(row) > 0 && row[0].pen == p; row = row[1:] {
				out.WriteString(row[0].text)
			}
			out.WriteString(codes[1])
		}
		if y < c.H-1 {
			out.WriteByte('\n')
		}
	}
	return out.String()
}
