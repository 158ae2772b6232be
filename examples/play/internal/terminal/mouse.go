package terminal

import (
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/grid"
)

const (
	doubleClick = 400 * time.Millisecond
	wheelStep   = 3 // cells
)

// A target is an area of a canvas that can be clicked.
type target struct {
	at    grid.Point
	size  grid.Size
	label string // of a button, or else empty
	click func(offset grid.Point, alt bool)
}

func (c *canvas) onClick(at grid.Point, size grid.Size, click func(offset grid.Point, alt bool)) {
	c.targets = append(c.targets, target{at: at, size: size, click: click})
}

// onPress is onClick for a button.
func (c *canvas) onPress(at grid.Point, size grid.Size, label string, press func()) {
	c.targets = append(c.targets, target{at, size, label, func(grid.Point, bool) { press() }})
}

// targetAt returns the topmost target at a point.
func (c *canvas) targetAt(at grid.Point) (target, bool) {
	for _, t := range slices.Backward(c.targets) {
		if t.size.Contains(at.Sub(t.at)) {
			return t, true
		}
	}
	return target{}, false
}

// A press is a mouse button going down on a target.
type press struct {
	target target
	at     grid.Point
	alt    bool
	when   time.Time
}

func (m *model) mouseDown(mouse tea.Mouse) {
	m.pressed = nil
	at := grid.Pt(mouse.X, mouse.Y)
	t, ok := m.canvas.targetAt(at)
	// The rest of a double click is not for whatever has come under the pointer since.
	last := m.lastClick
	echo := at == last.at && time.Since(last.when) < doubleClick && t.label != last.target.label
	if ok && !echo {
		m.pressed = &press{t, at, mouse.Button != tea.MouseLeft, time.Now()}
	}
}

// mouseUp completes a click, unless the pointer has left its button, or its place on a board.
func (m *model) mouseUp(mouse tea.Mouse) {
	p := m.pressed
	m.pressed = nil
	if p == nil {
		return
	}
	at := grid.Pt(mouse.X, mouse.Y)
	t, ok := m.canvas.targetAt(at)
	slid := at.Sub(p.at)
	near := slid.Y == 0 && max(slid.X, -slid.X) <= 1
	if ok && t.label == p.target.label && (t.label != "" || near) {
		m.lastClick = *p
		p.target.click(p.at.Sub(p.target.at), p.alt)
	}
}

var wheelDirections = map[tea.MouseButton]grid.Point{
	tea.MouseWheelUp: {Y: -1}, tea.MouseWheelDown: {Y: 1}, tea.MouseWheelLeft: {X: -1}, tea.MouseWheelRight: {X: 1},
}

func (m *model) wheel(mouse tea.Mouse) {
	step := wheelDirections[mouse.Button]
	if mouse.Mod.Contains(tea.ModShift) {
		step = grid.Pt(step.Y, step.X)
	}
	if m.form.Dialog != nil {
		m.form.scroll += step.Y
	} else {
		m.send(ui.Event{Kind: ui.Scroll, At: step.Mul(wheelStep)})
	}
}
