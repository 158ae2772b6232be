package terminal

import (
	"slices"
	"strings"

	"github.com/gridgame/gridgame/grid"
)

// The widths of the inside of a dialog, and of a field's name.
const (
	menuWidth = 28
	formWidth = 52
	textWidth = 72
	nameWidth = 12
)

const (
	longText  = 200 // bytes, from which a dialog is as wide as text
	helpLines = 3
	formTop   = 2 // the row at which a form or a list begins
)

// A row is a line of a dialog. It draws itself, so that rows can be counted and scrolled first.
type row func(at grid.Point)

// A dialog draws a form on a canvas, so many columns wide inside its frame.
type dialog struct {
	*form
	canvas  *canvas
	columns int
}

// draw puts the form over all else on a canvas, and takes all clicks.
func (f *form) draw(c *canvas) {
	d := dialog{f, c, min(c.W-4, f.wantedWidth(c.W))}
	height := c.H - 3 // inside the frame, below a blank row
	controls, focusRow := d.controlRows()
	text := d.textRows(height - len(controls))
	rows := slices.Concat(text, controls)
	rows = rows[max(0, len(text)+focusRow+1-height):]
	rows = rows[:min(len(rows), height)]

	size := grid.Size{W: d.columns + 4, H: len(rows) + 3}
	corner := grid.Pt((c.W-size.W)/2, (c.H-size.H)/2)
	if f.Fields != nil || f.isList() { // it grows downwards, so that its controls stay put
		corner.Y = min(formTop, c.H-size.H)
	}
	c.targets = nil
	c.fill(corner, size, plain)
	c.frame(corner, size, f.Title, plain)
	for i, draw := range rows {
		draw(corner.Add(grid.Pt(2, 2+i)))
	}
}

func (f *form) isList() bool {
	return f.Menu && (f.Fields != nil || slices.ContainsFunc(f.Buttons, isItem))
}

func (f *form) wantedWidth(all int) int {
	switch {
	case f.isList():
		return all
	case f.Menu:
		columns := menuWidth
		for _, b := range f.Buttons {
			columns = max(columns, width(b.Label+b.Key)+4)
		}
		return columns
	case len(f.Text) > longText || f.Link != "":
		return textWidth
	}
	return formWidth
}

func (d dialog) lines(p pen, texts ...string) (rows []row) {
	for _, text := range texts {
		rows = append(rows, func(at grid.Point) { d.canvas.write(at, text, p, d.columns) })
	}
	return rows
}

// textRows returns as much of the text as fits, and the QR code if all of that does.
func (d dialog) textRows(height int) []row {
	text := slices.Concat(wrap(d.Text, d.columns), wrap(d.Link, d.columns))
	room := max(1, height-1)
	if len(text)+len(d.Code) <= room {
		text = append(text, d.Code...)
	}
	switch {
	case len(text) == 0:
		return nil
	case len(text) <= room:
		return d.lines(plain, append(text, "")...)
	}
	d.scroll = max(0, min(d.scroll, len(text)-room))
	return append(d.lines(plain, text[d.scroll:][:room]...), d.lines(quiet, "↑↓ for more")...)
}

// controlRows returns the fields, their help, any error and the buttons, and which row has the focus.
func (d dialog) controlRows() (rows []row, focusRow int) {
	controls := d.controls()
	firstButton := len(controls) - len(d.Buttons)
	for i, c := range controls[:firstButton] {
		rows = append(rows, func(at grid.Point) { d.drawField(at, c, i == d.focus) })
	}
	if d.Fields != nil {
		help := make([]string, 1+helpLines)
		if field := d.focused().field; field != nil {
			copy(help[1:], wrap(field.Help, d.columns))
		}
		rows = append(rows, d.lines(quiet, help...)...)
	}
	rows = append(rows, d.lines(strong, wrap(d.Error, d.columns)...)...)

	perRow := len(d.Buttons)
	if d.Menu {
		perRow = 1
	}
	focusRow = d.focus
	if d.focus >= firstButton {
		focusRow = len(rows) + (d.focus-firstButton)/perRow
	}
	for first := firstButton; first < len(controls); first += perRow {
		rows = append(rows, func(at grid.Point) {
			for i := first; i < first+perRow; i++ {
				at.X += d.drawButton(at, controls[i], i == d.focus) + entryGap
			}
		})
	}
	return rows, focusRow
}

func (d dialog) drawField(at grid.Point, c control, focused bool) {
	p := plain
	if focused {
		p = chosen
	}
	size := grid.Size{W: d.columns, H: 1}
	field := c.field
	if field == nil {
		sign := "▸ "
		if d.unfolded {
			sign = "▾ "
		}
		d.canvas.text(at, sign+c.name(), p)
		d.canvas.onPress(at, size, c.name(), func() { d.activate(c) })
		return
	}

	value := []rune(d.values[field.Name])
	text := string(value[max(0, len(value)-(d.columns-nameWidth-4)):])
	switch {
	case field.Choices != nil:
		text = "‹ " + text + " ›"
	case focused:
		text = "  " + text + "_"
	default:
		text = "  " + text
	}
	d.canvas.write(at, strings.ToLower(field.Name), plain, nameWidth-1)
	d.canvas.write(at.Add(grid.Pt(nameWidth, 0)), text, p, d.columns-nameWidth)
	d.canvas.onClick(at, size, func(offset grid.Point, _ bool) {
		d.focusOn(field.Name)
		switch {
		case field.Choices == nil || offset.X < nameWidth:
		case offset.X < nameWidth+width("‹ "):
			d.cycle(field, -1)
		default:
			d.cycle(field, 1)
		}
	})
}

// drawButton returns the columns that it took.
func (d dialog) drawButton(at grid.Point, c control, focused bool) int {
	b := c.button
	p := plain
	pointer := "  "
	if b.Disabled {
		p = quiet
	} else if focused {
		p = chosen
		pointer = "▸ "
	}
	text := "[" + pointer + b.Label + "  ]"
	if d.Menu {
		text = pointer + b.Label + strings.Repeat(" ", max(0, d.columns-3-width(b.Label+b.Key))) + b.Key + " "
	}
	used := d.canvas.write(at, text, p, d.columns)
	d.canvas.onPress(at, grid.Size{W: used, H: 1}, b.Label, func() { d.activate(c) })
	return used
}
