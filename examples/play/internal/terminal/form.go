package terminal

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
)

const (
	maxTyped   = 1 << 18 // bytes in a field
	pageScroll = 10      // lines
)

// A form is an open dialog with what has been typed into it.
type form struct {
	*ui.Dialog
	send     func(ui.Event)
	values   map[string]string
	offered  map[string]bool // the fields whose value the next thing typed replaces
	unfolded bool            // the rare fields show
	focus    int             // an index into controls
	scroll   int             // of the text
}

// A control is what can have the focus: a field, a button or, with neither, the line
// that unfolds the rare fields.
type control struct {
	field  *ui.Field
	button *ui.Button
}

func (c control) name() string {
	switch {
	case c.field != nil:
		return c.field.Name
	case c.button != nil:
		return c.button.Label
	}
	return "More"
}

func (c control) enabled() bool { return c.button == nil || !c.button.Disabled }

func isItem(b ui.Button) bool { return b.Role == ui.Item }

// controls lists those that show, from the top.
func (f *form) controls() []control {
	var list, rare []control
	for i, field := range f.Fields {
		if field.Rare {
			rare = append(rare, control{field: &f.Fields[i]})
		} else {
			list = append(list, control{field: &f.Fields[i]})
		}
	}
	if rare != nil {
		list = append(list, control{})
	}
	if f.unfolded {
		list = append(list, rare...)
	}
	for i := range f.Buttons {
		list = append(list, control{button: &f.Buttons[i]})
	}
	return list
}

func (f *form) focused() control { return f.controls()[f.focus] }

// show takes the latest state of the dialog, which may be another one or none.
func (f *form) show(d *ui.Dialog) {
	if d == nil || f.Dialog != nil && f.ID == d.ID {
		f.Dialog = d
		return
	}
	var focused string
	if f.Dialog != nil && f.Title == d.Title {
		focused = f.focused().name()
	} else {
		f.unfolded = false
		f.scroll = 0
	}
	f.Dialog = d
	f.values = map[string]string{}
	f.offered = map[string]bool{}
	for _, field := range d.Fields {
		f.values[field.Name] = field.Value
		f.offered[field.Name] = field.Offered
	}
	f.focusOn(focused)
}

// focusOn gives the focus to the control with a name or, failing that, to the first
// field, item of a list or button.
func (f *form) focusOn(name string) {
	for _, wanted := range []func(control) bool{
		func(c control) bool { return c.name() == name && c.enabled() },
		func(c control) bool { return c.button == nil || isItem(*c.button) },
		control.enabled,
	} {
		if i := slices.IndexFunc(f.controls(), wanted); i >= 0 {
			f.focus = i
			return
		}
	}
	f.focus = 0
}

func (f *form) moveFocus(by int) {
	controls := f.controls()
	for range controls {
		f.focus = (f.focus + by + len(controls)) % len(controls)
		if controls[f.focus].enabled() {
			return
		}
	}
}

// activate does what Enter does on a control. In a field, that presses the first button.
func (f *form) activate(c control) {
	if c == (control{}) {
		f.unfolded = !f.unfolded
		f.focusOn(c.name())
		return
	}
	b := cmp.Or(c.button, &f.Buttons[0])
	f.send(ui.Event{Kind: ui.Press, Name: b.Label, Fields: maps.Clone(f.values)})
}

func (f *form) cycle(field *ui.Field, by int) {
	i := slices.Index(field.Choices, f.values[field.Name])
	f.values[field.Name] = field.Choices[(i+by+len(field.Choices))%len(field.Choices)]
	f.send(ui.Event{Kind: ui.Change, Fields: maps.Clone(f.values)})
}

// insert adds text to the field in focus, if that takes text.
func (f *form) insert(text string) {
	field := f.focused().field
	if field == nil || field.Choices != nil {
		return
	}
	value := f.values[field.Name]
	if f.offered[field.Name] {
		value = ""
	}
	if len(value)+len(text) <= maxTyped {
		f.edit(field, value+strings.Trim(text, "\r\n"))
	}
}

func (f *form) edit(field *ui.Field, value string) {
	f.values[field.Name] = value
	f.offered[field.Name] = false
}

func (f *form) key(name, text string) {
	field := f.focused().field
	typing := field != nil && field.Choices == nil
	step := ui.Arrows[name]
	switch {
	case name == "enter" || name == "space" && field == nil:
		f.activate(f.focused())
	case typing && text != "":
		f.insert(text)
	case typing && name == "backspace":
		runes := []rune(f.values[field.Name])
		f.edit(field, string(runes[:max(0, len(runes)-1)]))
	case typing && name == "ctrl+u":
		f.edit(field, "")
	case field != nil && !typing && (step.X != 0 || name == "space"):
		f.cycle(field, cmp.Or(step.X, 1))
	case step.Y != 0 && len(f.controls()) == 1:
		f.scroll += step.Y
	case name == "pgup":
		f.scroll -= pageScroll
	case name == "pgdown":
		f.scroll += pageScroll
	case slices.ContainsFunc(f.Buttons, func(b ui.Button) bool { return b.Key == name }):
		f.send(ui.Event{Kind: ui.KeyTap, Name: name})
	case name == "tab" || step.Y > 0 || field == nil && step.X > 0:
		f.moveFocus(1)
	case name == "shift+tab" || step.Y < 0 || field == nil && step.X < 0:
		f.moveFocus(-1)
	default:
		f.send(ui.Event{Kind: ui.KeyTap, Name: name})
	}
}
