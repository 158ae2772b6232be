package screen

import (
	"context"
	"slices"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
)

// A dialog is an open ui.Dialog with what its buttons do.
type dialog struct {
	ui.Dialog
	actions []action
	values  map[string]string
	refresh func(values map[string]string) // after a choice changes; may be nil
	// prompted marks one that the room's state has opened, and that closes with it.
	prompted bool
}

func (s *Screen[P, M]) open(d ui.Dialog, actions ...action) {
	s.dialogs++
	d.ID = s.dialogs
	s.dialog = &dialog{Dialog: d, actions: actions}
}

func closeButton(label string) action { return button(label, "esc", simply(func() {})) }

func (s *Screen[P, M]) handleDialog(e ui.Event) {
	d := s.dialog
	if e.Kind == ui.Change && d.refresh != nil {
		d.refresh(e.Fields)
		return
	}
	isKey := (e.Kind == ui.KeyDown || e.Kind == ui.KeyTap) && e.Name != ""
	i := slices.IndexFunc(d.actions, func(a action) bool {
		return e.Kind == ui.Press && a.Label == e.Name || isKey && a.Key == e.Name
	})
	if i >= 0 && !d.actions[i].Disabled && d.actions[i].run != nil {
		d.values = e.Fields
		s.attempt(d.actions[i].run)
	}
}

// attempt closes the dialog if run succeeds and opens no other, or else shows why not.
func (s *Screen[P, M]) attempt(run func() error) {
	d := s.dialog
	err := run()
	if err != nil && s.dialog != nil && !s.Front.Lines() {
		s.dialog.Error = err.Error()
		return
	}
	if s.dialog == d {
		s.dialog = nil
	}
	s.report(err)
}

// askFor opens a dialog with one field.
func (s *Screen[P, M]) askFor(title string, field ui.Field, run func(value string) error) {
	submit := func() error { return run(s.dialog.values[field.Name]) }
	s.open(ui.Dialog{Title: title, Fields: []ui.Field{field}}, button("OK", "", submit).as(ui.Primary), closeButton("Cancel"))
}

// ask opens a question. No comes first, so that a stray Enter does no harm.
func (s *Screen[P, M]) ask(title, question string, yes, no func() error) {
	s.open(ui.Dialog{Title: title, Text: question}, button("No", "esc", no), button("Yes", "y", yes))
	if s.Front.Lines() {
		s.Say(question + " (yes or no)")
	}
}

// confirm asks before it does something.
func (s *Screen[P, M]) confirm(title, question string, yes func() error) {
	s.ask(title, question, yes, simply(func() {}))
}

// wait does work beside the room, behind a dialog that can cancel it. What the work
// returns is run with the earlier dialog back in place.
func (s *Screen[P, M]) wait(title string, work func(ctx context.Context) func() error) {
	if s.cancel != nil { // a page can send a file at any time
		s.cancel()
		s.dialog = nil
	}
	earlier := s.dialog
	if earlier != nil { // it is drawn anew, with what had been typed
		earlier.Fields = slices.Clone(earlier.Fields)
		for i, field := range earlier.Fields {
			earlier.Fields[i].Value = earlier.values[field.Name]
			earlier.Fields[i].Offered = false
		}
	}
	restore := func() {
		s.cancel = nil
		s.dialog = earlier
	}
	s.cancel = s.Home.Go(func(ctx context.Context) func() {
		finish := work(ctx)
		return func() {
			restore()
			s.attempt(finish)
		}
	})
	s.open(ui.Dialog{Title: title, Text: "One moment…"}, button("Cancel", "esc", simply(func() {
		s.cancel()
		restore()
	})))
}

// prompt keeps a dialog open for as long as the room's state calls for one.
func (s *Screen[P, M]) prompt() {
	c := s.client
	if s.cancel != nil || s.visit() != nil && s.dialog == nil {
		return
	}
	shown := ""
	if s.dialog != nil && s.dialog.prompted {
		shown = s.dialog.Text
	}
	asked, isAsked := c.Question()
	switch {
	case isAsked && shown == question(asked):
	case isAsked:
		answer := func(yes bool) func() error { return func() error { return c.Answer(yes) } }
		s.ask("Online", question(asked), answer(true), answer(false))
		s.dialog.prompted = true
	case c.HasGame() && c.Covered() && shown == s.coverText():
	case c.HasGame() && c.Covered() && (s.dialog == nil || shown != ""):
		s.cover()
	case shown != "":
		s.dialog = nil
	case s.dialog != nil || s.Front.Lines() || c.Pending():
	case s.Home != nil && s.Home.Collection != nil:
		s.browseGiven()
	case !c.HasGame() && !s.online():
		s.menu()
	case !s.greeted && s.Home == nil && !s.Program:
		s.greeted = true
		if s.vacancy() && !c.Seated() {
			s.seatForm()
		}
	}
}

func (s *Screen[P, M]) coverText() string {
	seat, _ := s.client.NextViewer()
	return "Pass the device to " + placeName(s.client.Places()[seat]) + "."
}

// cover hides one person's secrets while the device goes to the next.
func (s *Screen[P, M]) cover() {
	show := button("Show", "", simply(s.client.Uncover)).as(ui.Primary)
	s.open(ui.Dialog{Title: "Next player", Text: s.coverText()}, show, button("Menu", "esc", simply(s.menu)))
	s.dialog.prompted = true
	if s.Front.Lines() {
		s.once.Lines = append(s.once.Lines, ui.Output{Text: s.coverText() + " Then press Enter.", Clear: true})
	}
}
