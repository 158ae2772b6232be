package terminal

import (
	"slices"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/grid"
)

// An entry is a button in the footer, or a reminder of one of the game's own keys.
type entry struct {
	key, label string
	button     *ui.Button // nil for a reminder
}

// width is the same whether or not the key works just now.
func (e entry) width() int { return max(1, width(e.key)) + 1 + width(e.label) }

const (
	entryGap = 2
	pauseKey = "p"
)

// expendable are the buttons that a full footer leaves out, in order. Their keys still work.
var expendable = []string{"End", "Start", "New game", "Stop", "Next", "Back", "Help", "Watch", "Analysis", "Redo", "Undo"}

var arrowSigns = strings.NewReplacer("left", "←", "right", "→", "up", "↑", "down", "↓")

// footer draws the buttons in the last rows, and returns the highest row that it used.
// Those that come and go are placed last, or above the rest, so that they shift no other.
func (p page) footer(rows int) (top int) {
	var steady, pause, offers, moves []entry
	for _, b := range p.Buttons {
		e := entry{p.keyOf(b), b.Label, &b}
		switch {
		case b.Role == ui.Move:
			moves = append(moves, e)
		case b.Role == ui.Offer:
			offers = append(offers, e)
		case p.Live && b.Disabled: // a running game needs the room for its keys
		case p.RealTime && b.Key == pauseKey:
			pause = append(pause, e)
		default:
			steady = append(steady, e)
		}
	}
	if p.Live || !p.RealTime {
		steady = append(p.reminders(), steady...)
	}

	// A pause replaces the whole footer, so its own buttons keep a corner.
	columns := p.W
	for _, e := range pause {
		columns -= e.width() + 1
		p.entry(grid.Pt(columns+1, p.H-1), e)
	}

	top = p.H - rows
	lines, gap := fitEntries(steady, columns, rows)
	if extended := wrapEntries(slices.Concat(slices.Concat(lines...), offers), columns, gap); len(extended) <= rows {
		lines = extended
	} else {
		moves = append(moves, offers...)
	}
	p.entries(top, lines, gap)

	above := wrapEntries(moves, p.W, entryGap)
	top -= len(above)
	p.entries(top, above, entryGap)
	return top
}

// keyOf returns a button's key, unless it is enabled and the key works an earlier one.
func (p page) keyOf(b ui.Button) string {
	i := slices.IndexFunc(p.Buttons, func(other ui.Button) bool { return other.Key == b.Key && !other.Disabled })
	if !b.Disabled && p.Buttons[i].Label != b.Label {
		return ""
	}
	return b.Key
}

// reminders lists the game's own keys. Two players' keys fit only by sharing their labels.
func (p page) reminders() (entries []entry) {
	for _, key := range p.Keys {
		name := arrowSigns.Replace(key.Names[0])
		if i := slices.IndexFunc(entries, func(e entry) bool { return e.label == key.Label }); i >= 0 {
			entries[i].key += "/" + name
		} else {
			entries = append(entries, entry{key: name, label: key.Label})
		}
	}
	return entries
}

// fitEntries wraps entries into so many rows. If it must, it leaves out the expendable
// ones and then narrows the gaps.
func fitEntries(entries []entry, columns, rows int) (lines [][]entry, gap int) {
	for _, label := range expendable {
		if len(wrapEntries(entries, columns, entryGap)) > rows {
			entries = slices.DeleteFunc(entries, func(e entry) bool { return e.button != nil && e.label == label })
		}
	}
	if lines := wrapEntries(entries, columns, entryGap); len(lines) <= rows {
		return lines, entryGap
	}
	return wrapEntries(entries, columns, 1), 1
}

// wrapEntries breaks entries into lines, each of which begins with a blank column.
func wrapEntries(entries []entry, columns, gap int) (lines [][]entry) {
	var x int
	for _, e := range entries {
		if lines == nil || x+e.width() > columns {
			lines = append(lines, nil)
			x = 1
		}
		lines[len(lines)-1] = append(lines[len(lines)-1], e)
		x += e.width() + gap
	}
	return lines
}

func (p page) entries(top int, lines [][]entry, gap int) {
	for i, line := range lines {
		at := grid.Pt(1, top+i)
		for _, e := range line {
			p.entry(at, e)
			at.X += e.width() + gap
		}
	}
}

func (p page) entry(at grid.Point, e entry) {
	size := grid.Size{W: e.width(), H: 1}
	keyPen, labelPen := strong, plain
	label := " " + e.label
	if b := e.button; b != nil {
		if b.Disabled {
			keyPen, labelPen = quiet, quiet
		} else if b.On || b.Role == ui.Primary || b.Role == ui.Move || b.Role == ui.Offer {
			keyPen, labelPen = chosen, chosen
		}
		if b.On {
			label += "✓" // in the gap, so that nothing shifts
		}
		p.onPress(at, size, b.Label, func() { p.send(ui.Event{Kind: ui.Press, Name: b.Label}) })
	}
	p.fill(at, size, plain)
	p.text(at, e.key, keyPen)
	p.text(at.Add(grid.Pt(max(1, width(e.key)), 0)), label, labelPen)
}
