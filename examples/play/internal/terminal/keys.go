package terminal

import (
	"slices"
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
)

// keyName returns the host's name for a key. Where the terminal says which key of a US
// keyboard is in its place, that is the name of one that steers, and of a letter of
// another alphabet.
func (m *model) keyName(key tea.Key) string {
	if key.BaseCode != 0 && (key.Code > unicode.MaxASCII || m.steersByPlace(key)) {
		key.Code = key.BaseCode
		key.Text = ""
		key.Mod &^= tea.ModShift
	}
	if key.Text != "" && key.Text != " " {
		return strings.ToLower(key.Text)
	}
	return strings.ToLower(key.Keystroke())
}

func (m *model) steersByPlace(key tea.Key) bool {
	s := m.screen
	if !s.RealTime || s.Over || s.Dialog != nil || string(key.Code) == pauseKey || key.Mod.Contains(tea.ModCtrl) {
		return false
	}
	return slices.ContainsFunc(s.Keys, func(k view.Key) bool { return slices.Contains(k.Names, string(key.BaseCode)) })
}

func (m *model) keyDown(key tea.Key) tea.Cmd {
	switch name := m.keyName(key); {
	case name == "ctrl+c":
		m.send(ui.Event{Kind: ui.Quit})
	case name == "ctrl+z":
		m.send(ui.Event{Kind: ui.Blur})
		return tea.Suspend
	case m.form.Dialog != nil:
		m.form.key(name, key.Text)
	case m.releases:
		m.send(ui.Event{Kind: ui.KeyDown, Name: name})
	default:
		m.send(ui.Event{Kind: ui.KeyTap, Name: name})
	}
	return nil
}

func (m *model) keyUp(key tea.Key) {
	m.releases = true
	key.Mod &= tea.ModShift // any other may have gone down after the key did
	m.send(ui.Event{Kind: ui.KeyUp, Name: m.keyName(key)})
}
