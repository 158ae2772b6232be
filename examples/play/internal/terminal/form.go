package terminal

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/grid"
)

// maxTyped is the longest text of a field, in bytes.
const maxTyped = 1 << 18

// A form is an open dialog with what has been typed into it.
type form struct {
	*ui.Dialog
	send   func(ui.Event)
	values map[string]string
	fresh  map[string]bool // the offered values that nothing has been typed over
	focus  int             // among the fields and then the buttons
	scroll int             // of the text
}

// show takes the latest state of the dialog, which may be another one or none.
func (f *form) show(d *ui.Dialog) {
	old := f.Dialog
	f.Dialog = d
	if d == nil || old != nil && old.ID == d.ID {
		return
	}
	f.values, f.fresh = map[string]string{}, map[string]bool{}
	for _, field := range d.Fields {
		f.values[field.Name] = field.Value
		f.fresh[field.Name] = field.Offered
	}
	if old == nil || old.Title != d.Title || f.focus >= len(d.Fields) {
		f.focus, f.scroll = -1, 0
		f.move(1)
	}
}

func (f *form) move(by int) {
	stops := len(f.Fields) + len(f.Buttons)
	for range stops {
		if f.focus = (f.focus + by + stops) % stops; f.focus < len(f.Fields) || !f.Buttons[f.focus-len(f.Fields)].Disabled {
			return
		}
	}
}

func (f *form) field() *ui.Field {
	if f.focus < len(f.Fields) {
		return &f.Fields[f.focus]
	}
	return nil
}

func (f *form) press(b ui.Button) {
	f.send(ui.Event{Kind: ui.Press, Name: b.Label, Fields: maps.Clone(f.values)})
}

func (f *form) cycle(field *ui.Field, by int) {
	i := slices.Index(field.Choices, f.values[field.Name])
	f.values[field.Name] = field.Choices[(i+by+len(field.Choices))%len(field.Choices)]
	f.send(ui.Event{Kind: ui.Change, Fields: maps.Clone(f.values)})
}

// typed adds text to the field in focus, and reports whether that takes text.
func (f *form) typed(text string) bool {
	field := f.field()
	if field == nil || field.Choices != nil {
		return false
	}
	if f.fresh[field.Name] && text != "" {
		f.values[field.Name] = ""
	}
	f.fresh[field.Name] = false
	if len(f.values[field.Name])+len(text) <= maxTyped {
		f.values[field.Name] += strings.Trim(text, "\r\n")
	}
	return true
}

func (f *form) key(name, text string) {
	field, step := f.field(), ui.Arrows[name]
	switch {
	case name == "enter" || name == "space" && field == nil:
		f.press(f.Buttons[max(0, f.focus-len(f.Fields))])
	case text != "" && f.typed(text):
	case name == "backspace" && f.typed(""):
		runes := []rune(f.values[field.Name])
		f.values[field.Name] = string(runes[:max(0, len(runes)-1)])
	case name == "ctrl+u" && f.typed(""):
		f.values[field.Name] = ""
	case field != nil && field.Choices != nil && (step.X != 0 || name == "space"):
		f.cycle(field, cmp.Or(step.X, 1))
	case step.Y != 0 && len(f.Fields)+len(f.Buttons) == 1:
		f.scroll += step.Y
	case name == "pgup" || name == "pgdown":
		f.scroll += map[string]int{"pgup": -10, "pgdown": 10}[name]
	case slices.ContainsFunc(f.Buttons, func(b ui.Button) bool { return b.Key == name }):
		f.send(ui.Event{Kind: ui.KeyTap, Name: name})
	case name == "tab" || step.Y > 0 || field == nil && step.X > 0:
		f.move(1)
	case name == "shift+tab" || step.Y < 0 || field == nil && step.X < 0:
		f.move(-1)
	default:
		f.send(ui.Event{Kind: ui.KeyTap, Name: name})
	}
}

// draw puts the dialog in the middle of a canvas, and takes all clicks.
func (f *form) draw(c *canvas) {
	inner := min(c.W-4, 52)
	if f.Menu {
		inner = 28
		for _, b := range f.Buttons {
			inner = max(inner, min(c.W-4, width(b.Label+b.Key)+4))
		}
	} else if len(f.Text) > 200 || f.Link != "" {
		inner = min(c.W-4, 72)
	}
	wrap := func(text string) []string {
		if text == "" {
			return nil
		}
		return strings.Split(lipgloss.Wrap(ui.Printable(text), inner, ""), "\n")
	}

	// Each row draws itself, so that they can be counted and scrolled first.
	var rows []func(at grid.Point)
	lines := func(ink pen, texts ...string) {
		for _, text := range texts {
			rows = append(rows, func(at grid.Point) { c.write(at, text, ink, inner) })
		}
	}
	focusRow := 0
	for i := range f.Fields {
		if i == f.focus {
			focusRow = len(rows)
		}
		rows = append(rows, func(at grid.Point) { f.drawField(c, at, inner, i) })
	}
	if f.Fields != nil {
		help := make([]string, 4)
		if field := f.field(); field != nil {
			copy(help[1:], wrap(field.Help))
		}
		lines(quiet, help...)
	}
	lines(strong, wrap(f.Error)...)
	for i := 0; i < len(f.Buttons) && (f.Menu || i == 0); i++ {
		if len(f.Fields)+i == f.focus {
			focusRow = len(rows)
		}
		rows = append(rows, func(at grid.Point) { f.drawButtons(c, at, inner, i) })
	}
	controls, text := rows, slices.Concat(wrap(f.Text), wrap(f.Link))
	if len(text)+len(f.Code)+len(controls)+4 <= c.H {
		text = append(text, f.Code...)
	}
	rows = nil
	if room := max(1, c.H-4-len(controls)); len(text) > room {
		f.scroll = max(0, min(f.scroll, len(text)-room))
		lines(plain, text[f.scroll:][:room]...)
		lines(quiet, "↑↓ for more")
	} else if text != nil {
		lines(plain, append(text, "")...)
	}
	focusRow += len(rows)
	rows = append(rows, controls...)
	rows = rows[max(0, focusRow-(c.H-4)):]
	rows = rows[:min(len(rows), c.H-3)]

	size := grid.Size{W: inner + 4, H: len(rows) + 3}
	corner := grid.Pt((c.W-size.W)/2, (c.H-size.H)/2)
	c.targets = nil
	c.fill(corner, size, plain)
	c.frame(corner, size, f.Title, plain)
	for i, row := range rows {
		row(corner.Add(grid.Pt(2, 2+i)))
	}
}

func (f *form) drawField(c *canvas, at grid.Point, inner, i int) {
	const nameWidth = 12
	field, ink := &f.Fields[i], plain
	value := []rune(f.values[field.Name])
	text := string(value[max(0, len(value)-(inner-nameWidth-4)):])
	if field.Choices != nil {
		text = "‹ " + text + " ›"
	} else if text = "  " + text; i == f.focus {
		text += "_"
	}
	if i == f.focus {
		ink = chosen
	}
	c.write(at, strings.ToLower(field.Name), plain, nameWidth-1)
	c.write(at.Add(grid.Pt(nameWidth, 0)), text, ink, inner-nameWidth)
	c.onClick(at, grid.Size{W: inner, H: 1}, func(offset grid.Point, _ bool) {
		if f.focus = i; field.Choices != nil && offset.X >= nameWidth {
			f.cycle(field, map[bool]int{true: -1, false: 1}[offset.X < nameWidth+2])
		}
	})
}

// drawButtons draws button i of a menu, or all the buttons of another dialog.
func (f *form) drawButtons(c *canvas, at grid.Point, inner, i int) {
	for ; i < len(f.Buttons); i++ {
		b, ink, pointer := f.Buttons[i], plain, "  "
		if b.Disabled {
			ink = quiet
		} else if len(f.Fields)+i == f.focus {
			ink, pointer = chosen, "▸ "
		}
		size := grid.Size{W: inner, H: 1}
		if f.Menu {
			c.write(at, pointer+b.Label+strings.Repeat(" ", max(0, inner-3-width(b.Label+b.Key)))+b.Key+" ", ink, inner)
		} else {
			size.W = c.text(at, "["+pointer+b.Label+"  ]", ink)
		}
		c.onClick(at, size, func(grid.Point, bool) { f.press(b) })
		if at.X += size.W + 2; f.Menu {
			return
		}
	}
}
