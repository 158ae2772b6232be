package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
)

// parts holds what a page has been sent: a screen cut into named parts, such as one
// row of a board or where a sprite is, so that only those that change are sent again.
type parts map[string]any

// update returns a JSON object with the parts that differ in screen, null standing
// for those that are gone, or nil if none differs.
func (sent parts) update(screen *ui.Screen) []byte {
	now, changes := cut(screen), parts{}
	for name, part := range now {
		if !reflect.DeepEqual(part, sent[name]) {
			changes[name], sent[name] = part, part
		}
	}
	for name := range sent {
		if _, ok := now[name]; !ok {
			changes[name] = nil
			delete(sent, name)
		}
	}
	if len(changes) == 0 {
		return nil
	}
	var update bytes.Buffer
	json.NewEncoder(&update).Encode(changes)
	return update.Bytes()
}

func cut(s *ui.Screen) parts {
	if s == nil {
		return parts{"ended": true}
	}
	head := ui.Screen{Title: s.Title, Status: s.Status, Notice: s.Notice, Busy: s.Busy, Over: s.Over, Lost: s.Lost, Live: s.Live, AltLabel: s.AltLabel}
	p := parts{"head": head, "stages": len(s.Stages), "seats": s.Seats, "moves": s.Moves, "buttons": s.Buttons, "keys": s.Keys, "dialog": s.Dialog}
	for i, stage := range s.Stages {
		name := func(part string, n int) string { return fmt.Sprintf("%d.%s.%d", i, part, n) }
		for j, panel := range stage.Panels {
			p[name("panel", j)] = panel
		}
		if stage.Board != nil {
			outline := *stage.Board
			outline.Rows = nil
			p[name("board", 0)] = outline
			for y, row := range stage.Board.Rows {
				p[name("row", y)] = row
			}
		}
		if m := stage.Map; m != nil {
			p[name("map", 0)], p[name("backdrop", 0)] = view.Map{Centre: m.Centre, Span: m.Span}, m.Backdrop
			for _, sprite := range m.Sprites {
				p[name("where", sprite.ID)], sprite.At = sprite.At, grid.Point{}
				p[name("sprite", sprite.ID)] = sprite
			}
		}
	}
	return p
}
