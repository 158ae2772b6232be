package terminal

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
)

const (
	panelWidth = 14
	wideColumn = 24 // for the players and the moves, where there is room
	chromeRows = 4  // the status, the notice and two rows of buttons
)

var smallest = grid.Size{W: 40, H: 12}

// A page draws a screen on a canvas.
type page struct {
	*canvas
	*ui.Screen
	send func(ui.Event)
}

// Plain draws the boards, panels and players of a screen as plain text.
func Plain(s *ui.Screen) string {
	room := grid.Size{W: 56, H: 20}
	size := grid.Size{W: 120, H: 24}
	for _, stage := range s.Stages {
		if stage.Board != nil {
			size.H = max(size.H, planBoard(stage.Board, room).size().H+1)
		}
	}
	p := page{newCanvas(size), s, nil}
	p.stages(grid.Point{}, room, size.H)
	return p.render(nil)
}

// capacity returns the largest board, in cells, that a terminal can show.
func capacity(size grid.Size, b *ui.Board) grid.Size {
	labels := labelRoom(b)
	return grid.Size{W: (size.W - labels.X - panelWidth - 2) / max(2, b.GlyphWidth+1), H: size.H - chromeRows - labels.Y}
}

// draw lays out everything but the dialog, and returns the size that it needs.
func (p page) draw(spinner string) grid.Size {
	room := grid.Size{W: p.W/max(len(p.Stages), 1) - panelWidth - 1, H: p.H - chromeRows}
	need := smallest
	width := 0
	for _, stage := range p.Stages {
		size := grid.Size{W: room.W, H: 1}
		if stage.Map == nil {
			size.W = min(room.W, 2*(wideColumn+2))
		}
		if stage.Board != nil {
			size = planBoard(stage.Board, room).size()
		} else if stage.Table != nil {
			size = tableSize(room)
		}
		width += size.W + panelWidth + 1
		need = grid.Size{W: max(need.W, width), H: max(need.H, size.H+2)}
		room.H = max(room.H, size.H)
	}
	if need.W > p.W || need.H > p.H {
		return need
	}
	if len(p.Stages) == 1 {
		width = min(p.W, width+wideColumn-panelWidth+2)
	}
	if p.Live && p.Stages[0].Map != nil {
		room.H++
	}
	p.stages(grid.Pt((p.W-width)/2, 1), room, room.H)

	spare := p.H - room.H - 1
	x := p.text(grid.Point{}, " "+p.Title+" ", chosen) + 2
	if p.Busy {
		x += p.text(grid.Pt(x, 0), spinner+" ", plain)
	}
	if p.Lost {
		x += p.text(grid.Pt(x, 0), " ✕ "+p.Status+" ✕ ", chosen)
	} else if p.Over {
		x += p.text(grid.Pt(x, 0), " ★ "+p.Status+" ★ ", chosen)
	} else {
		x += p.text(grid.Pt(x, 0), p.Status, strong)
	}
	if p.Moves != nil && p.Moves.Rows == nil && p.Moves.Len > 0 {
		p.timeline(grid.Pt(p.W-20, 0), 20)
	}
	if spare < 3 {
		p.text(grid.Pt(x+2, 0), p.Notice, plain)
	} else if p.Notice != "" {
		lines := strings.Split(lipgloss.Wrap(ui.Printable(p.Notice), p.W-2, ""), "\n")
		for i, line := range lines {
			at := grid.Pt(0, p.H-2-len(lines)+i)
			p.fill(at, grid.Size{W: p.W, H: 1}, plain)
			p.text(at, " "+line, plain)
		}
	}
	p.footer(min(spare, 2))
	return need
}

// stages draws each board or map in the room given, with a column beside it.
func (p page) stages(at grid.Point, room grid.Size, height int) {
	for i, stage := range p.Stages {
		size := room
		click := func(at grid.Point, alt bool) { p.send(ui.Event{Kind: ui.Click, At: at, Alt: alt, Index: i}) }
		if stage.Board != nil {
			plan := planBoard(stage.Board, room)
			size = plan.size()
			p.board(at, plan)
			p.onClick(at.Add(plan.labels), plan.ground, func(offset grid.Point, alt bool) { click(plan.nearest(offset.Add(plan.labels)), alt) })
		} else if stage.Map != nil {
			lens := newLens(stage.Map, room)
			p.world(at, lens)
			p.onClick(at, room, func(offset grid.Point, alt bool) { click(lens.place(offset), alt) })
		} else if stage.Table != nil {
			size = tableSize(room)
			p.table(at, size, stage.Table)
		} else {
			size.W = min(room.W, 2*(wideColumn+2))
			p.panels(at.Add(grid.Pt(1, 0)), grid.Size{W: size.W - 1, H: height}, stage.Panels)
			stage.Panels = nil
		}
		at.X += size.W + 1
		col := column{p, at, grid.Size{W: panelWidth, H: height}}
		if len(p.Stages) == 1 && p.W-at.X > panelWidth+2 && p.Seats != nil {
			col.at.X += 2
			col.room.W = min(wideColumn, p.W-col.at.X)
		}
		if i == 0 {
			col.seats()
		}
		for _, panel := range stage.Panels {
			col.panel(panel)
		}
		if i == 0 && p.Moves != nil {
			col.course()
			col.moves()
		}
		at.X += panelWidth
	}
}

// panels lays out, in two columns, the panels of a game that has nothing else.
func (p page) panels(at grid.Point, room grid.Size, panels []ui.Panel) {
	room.W /= 2
	columns := []column{{p, at, room}, {p, at.Add(grid.Pt(room.W, 0)), room}}
	for i, panel := range panels {
		columns[i%2].room.W = room.W - 2
		columns[i%2].panel(panel)
	}
}

func (p page) timeline(at grid.Point, length int) {
	p.text(at, strings.Repeat("─", length), quiet)
	p.text(at, strings.Repeat("━", (length-1)*p.Moves.Ply/p.Moves.Len)+"●", plain)
	p.onClick(at, grid.Size{W: length, H: 1}, func(offset grid.Point, _ bool) {
		p.send(ui.Event{Kind: ui.Seek, Ply: p.Moves.Len * offset.X / (length - 1)})
	})
}

var keyNames = strings.NewReplacer("left", "←", "right", "→", "up", "↑", "down", "↓")

// footer lists the buttons, after the keys that work now, in the last rows.
func (p page) footer(rows int) {
	type item struct {
		key, label string
		button     *ui.Button
	}
	var items []item
	for i, key := range p.Keys {
		if p.RealTime && !p.Live {
			break
		}
		// Two players' keys fit only by sharing their labels.
		name := keyNames.Replace(key.Names[0])
		if twin := slices.IndexFunc(p.Keys[:i], func(k view.Key) bool { return k.Label == key.Label }); twin >= 0 && twin < len(items) {
			items[twin].key += "/" + name
		} else {
			items = append(items, item{key: name, label: key.Label})
		}
	}
	for _, b := range p.Buttons {
		label := b.Label
		if b.On {
			label = "✓ " + label
		}
		// The rows are too short for a button that waits for a pause or for the end.
		if !b.Disabled || !p.Live && b.Role != ui.Primary {
			items = append(items, item{b.Key, label, &b})
		}
	}
	// Where the rows are full, what is least needed goes first.
	length := func() (n int) {
		for _, it := range items {
			n += width(it.key+it.label) + 3
		}
		return n
	}
	for _, spared := range []string{"End", "Start", "Next", "Back", "Help", "Analysis", "Redo", "Undo"} {
		if length() > rows*p.W-8*(rows-1) {
			items = slices.DeleteFunc(items, func(it item) bool { return it.button != nil && it.label == spared })
		}
	}
	at, gap := grid.Pt(1, p.H-rows), 2
	if length() > rows*p.W {
		at.X, gap = 0, 1
	}
	for _, it := range items {
		size := grid.Size{W: width(it.key+it.label) + 1, H: 1}
		if at.X+size.W > p.W {
			at = grid.Pt(1, at.Y+1)
		}
		keyPen, labelPen := strong, plain
		if it.button != nil && it.button.Disabled {
			keyPen, labelPen = quiet, quiet
		} else if it.button != nil && (it.button.Role == ui.Primary || it.button.Role == ui.Move || it.button.Role == ui.Offer) {
			keyPen, labelPen = chosen, chosen
		}
		p.text(at.Add(grid.Pt(p.text(at, it.key, keyPen), 0)), " "+it.label, labelPen)
		if it.button != nil {
			p.onClick(at, size, func(grid.Point, bool) { p.send(ui.Event{Kind: ui.Press, Name: it.button.Label}) })
		}
		at.X += size.W + gap
	}
}

func tooSmall(have, need grid.Size) string {
	if have.Area() == 0 {
		return "The size of this window is unknown. Resize it, or press ctrl+c and run with -plain."
	}
	return lipgloss.Wrap(fmt.Sprintf("This window is %v, and the game needs %v. Enlarge it, or quit with ctrl+c.", have, need), have.W, "")
}
