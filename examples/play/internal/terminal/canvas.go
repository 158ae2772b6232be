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

// Colours that do not depend on the terminal's own.
const (
	black  view.Color = "#16181d"
	white  view.Color = "#ffffff"
	yellow view.Color = "#ffe866"
	red    view.Color = "#e5484d"
)

// inkOn returns the colour of text that can be read on a ground.
func inkOn(ground view.Color) view.Color {
	const light = 140 // of 255
	r, g, b, _ := lipgloss.Color(string(ground)).RGBA()
	luma := (30*r + 59*g + 11*b) / 100 >> 8 // by the weights of Rec. 601
	if luma > light {
		return black
	}
	return white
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
		// Latin letters, lines, blocks, stones and braille are most of a screen, and slow to look up.
		const firstCombining = '\u0300'
		narrow := r < firstCombining || '─' <= r && r <= '◼' || '⠀' <= r && r <= '⣿'
		if !narrow {
			return lipgloss.Width(text)
		}
		columns++
	}
	return columns
}

// wrap breaks text into lines of at most so many columns.
func wrap(text string, columns int) []string {
	if text == "" {
		return nil
	}
	return strings.Split(lipgloss.Wrap(ui.Printable(text), columns, ""), "\n")
}

// write draws at most limit columns of text on the background that is there, unless
// p has its own, and returns how many it drew.
func (c *canvas) write(at grid.Point, text string, p pen, limit int) (used int) {
	text = ui.Printable(text)
	for i, r := range text {
		glyph := text[i : i+utf8.RuneLen(r)]
		w := width(glyph)
		if used+w > min(limit, c.W-at.X) {
			break
		}
		if r == '\n' || w == 0 {
			continue
		}
		if place := at.Add(grid.Pt(used, 0)); c.Contains(place) {
			ink := p
			ink.bg = cmp.Or(p.bg, c.At(place).pen.bg)
			c.put(place, glyph, ink)
			if w > 1 {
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
	b := lipgloss.RoundedBorder()
	line := strings.Repeat(b.Top, max(size.W-2, 0))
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

// styles holds the escape codes of each pen used so far. A nil one gives plain text.
type styles map[pen]escapes

// escapes go before and after a text.
type escapes struct{ before, after string }

func (s styles) of(p pen) escapes {
	if codes, ok := s[p]; ok || s == nil {
		return codes
	}
	style := lipgloss.NewStyle().Bold(p.bold).Faint(p.faint).Reverse(p.reverse)
	if p.fg != "" {
		style = style.Foreground(lipgloss.Color(string(p.fg)))
	}
	if p.bg != "" {
		style = style.Background(lipgloss.Color(string(p.bg)))
	}
	before, after, _ := strings.Cut(style.Render("#"), "#")
	s[p] = escapes{before, after}
	return s[p]
}

func (c *canvas) render(s styles) string {
	var out strings.Builder
	for y := range c.H {
		row := c.Values[y*c.W:][:c.W]
		for len(row) > 0 && row[len(row)-1].text == " " && (s == nil || row[len(row)-1].pen == plain) {
			row = row[:len(row)-1]
		}
		for len(row) > 0 {
			p := row[0].pen
			codes := s.of(p)
			out.WriteString(codes.before)
			for ; len(row) > 0 && row[0].pen == p; row = row[1:] {
				out.WriteString(row[0].text)
			}
			out.WriteString(codes.after)
		}
		if y < c.H-1 {
			out.WriteByte('\n')
		}
	}
	return out.String()
}
