package terminal

import (
	"fmt"
	"strings"
	"time"

	"charm.land/lipgloss/v2"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/grid"
)

const (
	panelWidth    = 14
	wideColumn    = 24 // for the players and the moves, where there is room
	timelineWidth = 20
	footerRows    = 2
	chromeRows    = footerRows + 2 // with the status and the notice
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
func (p page) draw() grid.Size {
	room := grid.Size{W: p.W/max(len(p.Stages), 1) - panelWidth - 1, H: p.H - chromeRows}
	need := smallest
	columns := 0
	for _, stage := range p.Stages {
		size := stageSize(stage, room)
		columns += size.W + panelWidth + 1
		need = grid.Size{W: max(need.W, columns), H: max(need.H, size.H+2)}
		room.H = max(room.H, size.H)
	}
	if need.W > p.W || need.H > p.H {
		return need
	}
	if len(p.Stages) == 1 {
		columns = min(p.W, columns+wideColumn-panelWidth+2)
	}
	if p.Live && p.Stages[0].Map != nil && p.Notice == "" {
		room.H++
	}
	p.stages(grid.Pt((p.W-columns)/2, 1), room, room.H)

	spare := p.H - room.H - 1
	footerTop := p.footer(min(spare, footerRows))
	// A tall board leaves the notice no row. It then joins the status, and covers a
	// part of the board only if it is too long for that and the game stands still.
	if spare <= footerRows && (p.Live || width(p.statusText()+p.Notice)+3 <= p.headerWidth()) {
		p.header(p.Notice)
	} else {
		p.header("")
		p.notice(footerTop)
	}
	if p.hasTimeline() {
		p.timeline(grid.Pt(p.W-timelineWidth, 0))
	}
	return need
}

// stageSize returns what a stage takes of some room, or more if it must. A map and
// panels make do with any height.
func stageSize(stage ui.Stage, room grid.Size) grid.Size {
	switch {
	case stage.Board != nil:
		return planBoard(stage.Board, room).size()
	case stage.Map != nil:
		return grid.Size{W: room.W, H: 1}
	case stage.Table != nil:
		return tableSize(room)
	}
	return grid.Size{W: min(room.W, 2*(wideColumn+2)), H: 1}
}

var spinner = []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")

func (p page) statusText() string {
	const frameMillis = 100
	text := p.Status
	if p.Lost {
		text = " ✕ " + text + " ✕ "
	} else if p.Over {
		text = " ★ " + text + " ★ "
	}
	if p.Busy {
		text = string(spinner[time.Now().UnixMilli()/frameMillis%int64(len(spinner))]) + " " + text
	}
	return text
}

func (p page) headerWidth() int {
	if p.hasTimeline() {
		return p.W - timelineWidth - 1
	}
	return p.W
}

// header draws the status and a notice, after the title if there is room for that.
func (p page) header(notice string) {
	status := p.statusText()
	title := " " + p.Title + " "
	at := grid.Pt(1, 0)
	if width(title+status+notice)+4 <= p.headerWidth() {
		at.X = p.text(grid.Point{}, title, chosen) + 2
	}
	statusPen := strong
	if p.Over {
		statusPen = chosen
	}
	at.X += p.text(at, status, statusPen) + 2
	p.text(at, notice, plain)
}

// notice draws it so that it ends just above a row.
func (p page) notice(below int) {
	lines := wrap(p.Notice, p.W-2)
	for i, line := range lines {
		at := grid.Pt(0, below-len(lines)+i)
		p.fill(at, grid.Size{W: p.W, H: 1}, plain)
		p.text(at, " "+line, plain)
	}
}

// stages draws each board or map in the room given, with a column beside it.
func (p page) stages(at grid.Point, room grid.Size, height int) {
	for i, stage := range p.Stages {
		size := stageSize(stage, room)
		click := func(at grid.Point, alt bool) { p.send(ui.Event{Kind: ui.Click, At: at, Alt: alt, Index: i}) }
		if stage.Board != nil {
			plan := planBoard(stage.Board, room)
			p.board(at, plan)
			p.onClick(at.Add(plan.labels), plan.ground, func(offset grid.Point, alt bool) { click(plan.nearest(offset.Add(plan.labels)), alt) })
		} else if stage.Map != nil {
			camera := newCamera(stage.Map, room)
			p.world(at, camera)
			p.onClick(at, room, func(offset grid.Point, alt bool) { click(camera.place(offset), alt) })
		} else if stage.Table != nil {
			p.table(at, size, stage.Table)
		} else {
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

// hasTimeline reports whether there are moves but no list of them, as in real time.
func (p page) hasTimeline() bool { return p.Moves != nil && p.Moves.Rows == nil && p.Moves.Len > 0 }

func (p page) timeline(at grid.Point) {
	const steps = timelineWidth - 1
	p.text(at, strings.Repeat("─", timelineWidth), quiet)
	p.text(at, strings.Repeat("━", steps*p.Moves.Ply/p.Moves.Len)+"●", plain)
	p.onClick(at, grid.Size{W: timelineWidth, H: 1}, func(offset grid.Point, _ bool) {
		p.send(ui.Event{Kind: ui.Seek, Ply: p.Moves.Len * offset.X / steps})
	})
}

func tooSmall(have, need grid.Size) string {
	if have.Area() == 0 {
		return "The size of this window is unknown. Resize it, or press ctrl+c and run with -plain."
	}
	return lipgloss.Wrap(fmt.Sprintf("This window is %v, and the game needs %v. Enlarge it, or quit with ctrl+c.", have, need), have.W, "")
}
