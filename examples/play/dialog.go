package play

import (
	"slices"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
)

// A dialog is an open ui.Dialog with what its buttons do.
type dialog struct {
	ui.Dialog
	actions  []action
	values   map[string]string
	refresh  func(values map[string]string) // after a choice changes; may be nil
	question bool                           // it asks what the other machine wants to know
}

func (s *screen[P, M]) open(d ui.Dialog, actions ...action) {
	s.dialogs++
	d.ID = s.dialogs
	s.dialog = &dialog{Dialog: d, actions: actions}
}

func (s *screen[P, M]) closeButton(label string) action {
	return button(label, "esc", simply(func() {}))
}

func (s *screen[P, M]) handleDialog(e ui.Event) {
	d := s.dialog
	if e.Kind == ui.Change && d.refresh != nil {
		d.refresh(e.Fields)
		return
	}
	i := slices.IndexFunc(d.actions, func(a action) bool {
		return e.Kind == ui.Press && a.Label == e.Name || (e.Kind == ui.KeyDown || e.Kind == ui.KeyTap) && a.Key == e.Name
	})
	if i >= 0 && !d.actions[i].Disabled && d.actions[i].run != nil {
		d.values = e.Fields
		s.attempt(d.actions[i].run)
	}
}

// attempt closes the dialog if run succeeds and opens no other, or else shows why not.
func (s *screen[P, M]) attempt(run func() error) {
	d := s.dialog
	switch err := run(); {
	case err == nil && s.dialog == d:
		s.dialog = nil
	case err != nil && s.dialog != nil:
		s.dialog.Error = err.Error()
	default:
		s.report(err)
	}
}

// askFor opens a dialog with one field.
func (s *screen[P, M]) askFor(title string, field ui.Field, run func(value string) error) {
	s.open(ui.Dialog{Title: title, Fields: []ui.Field{field}},
		button("OK", "", func() error { return run(s.dialog.values[field.Name]) }).as(ui.Primary), s.closeButton("Cancel"))
}

// showQuestion keeps a dialog open for as long as the other machine waits for an answer.
func (s *screen[P, M]) showQuestion() {
	question := ""
	if s.net != nil {
		question = s.net.Question()
	}
	switch asking := s.dialog != nil && s.dialog.question; {
	case asking && s.dialog.Text == question:
	case question != "":
		// No comes first, so that a stray Enter lets nobody in.
		s.open(ui.Dialog{Title: "Online", Text: question},
			button("No", "esc", simply(func() { s.answer(false) })), button("Yes", "y", simply(func() { s.answer(true) })))
		s.dialog.question = true
	case asking:
		s.dialog = nil
	}
}
