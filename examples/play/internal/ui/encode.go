package ui

import (
	"bytes"
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strconv"

	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
)

// Screens travel cut into named parts, such as the marks of a board or where a sprite
// is. An update is a JSON object of the parts that have changed, with null for those
// that are gone. The parts of stage s are named "s.part.n".

// An Encoder makes the updates for one connection. The zero value is ready.
type Encoder struct {
	sent   *Screen
	update bytes.Buffer
	json   *json.Encoder
}

// Update returns the update that leads to a screen, or nil if nothing differs. It is
// valid until the next call.
func (e *Encoder) Update(s *Screen) []byte {
	if e.json == nil || e.update.Cap() > 4<<10 { // one large update is no reason to keep its room
		e.update = bytes.Buffer{}
		e.json = json.NewEncoder(&e.update)
	}
	e.update.Reset()
	if !s.Bare {
		e.diff(s)
		e.sent = s
	}
	if !reflect.ValueOf(&s.Once).Elem().IsZero() {
		put(e, "once", s.Once)
	}
	if e.update.Len() == 0 {
		return nil
	}
	e.update.WriteByte('}')
	return e.update.Bytes()
}

func put[T any](e *Encoder, name string, part T) {
	if e.update.Len() == 0 {
		e.update.WriteString(`{"`)
	} else {
		e.update.WriteString(`,"`)
	}
	e.update.WriteString(name)
	e.update.WriteString(`":`)
	_ = e.json.Encode(part) // every part can be
}

func (e *Encoder) diff(s *Screen) {
	first, old := e.sent == nil, cmp.Or(e.sent, s)
	if first || s.Head != old.Head {
		put(e, "head", &s.Head)
	}
	if first || s.Progress != old.Progress {
		put(e, "progress", &s.Progress)
	}
	if first || len(s.Stages) != len(old.Stages) {
		put(e, "stages", len(s.Stages))
	}
	if first || !slices.Equal(s.Seats, old.Seats) {
		put(e, "seats", s.Seats)
	}
	if first || !slices.Equal(s.Buttons, old.Buttons) {
		put(e, "buttons", s.Buttons)
	}
	if first || len(s.Keys)+len(old.Keys) > 0 && !reflect.DeepEqual(s.Keys, old.Keys) {
		put(e, "keys", s.Keys)
	}
	if first || s.Dialog != old.Dialog && !reflect.DeepEqual(s.Dialog, old.Dialog) {
		put(e, "dialog", s.Dialog)
	}
	if s.Copy != nil && (first || old.Copy == nil || *s.Copy != *old.Copy) || s.Copy == nil && old.Copy != nil {
		put(e, "copy", s.Copy)
	}
	if first {
		old = &Screen{}
	}
	e.diffMoves(s.Moves, old.Moves, first)
	for i := range max(len(s.Stages), len(old.Stages)) {
		e.diffStage(i, itemOf(s.Stages, i), itemOf(old.Stages, i))
	}
}

// itemOf returns the zero value past the end.
func itemOf[T any](list []T, i int) (item T) {
	if i < len(list) {
		item = list[i]
	}
	return item
}

func (e *Encoder) diffMoves(now, old *Moves, first bool) {
	if now == nil || old == nil {
		if first || now != old {
			put(e, "moves", now)
		}
		return
	}
	kept, most := 0, min(len(now.Rows), len(old.Rows))
	if most > 0 && &now.Rows[0] == &old.Rows[0] { // the list has only been appended to
		kept = most
	}
	for kept < most && now.Rows[kept].equal(old.Rows[kept]) {
		kept++
	}
	if now.Ply != old.Ply || now.Len != old.Len || kept < max(len(now.Rows), len(old.Rows)) || !reflect.DeepEqual(now.Course, old.Course) {
		put(e, "moves", Moves{Ply: now.Ply, Len: now.Len, Rows: now.Rows[kept:], Course: now.Course, Kept: kept})
	}
}

func (row MoveRow) equal(other MoveRow) bool {
	return row.Ply == other.Ply && row.By == other.By && row.Text == other.Text && slices.Equal(row.Others, other.Others)
}

func (e *Encoder) diffStage(stage int, now, old Stage) {
	name := func(part string, n int) string { return strconv.Itoa(stage) + "." + part + "." + strconv.Itoa(n) }
	for i := range max(len(now.Panels), len(old.Panels)) {
		if i >= len(now.Panels) {
			put[*Panel](e, name("panel", i), nil)
		} else if i >= len(old.Panels) || !reflect.DeepEqual(now.Panels[i], old.Panels[i]) {
			put(e, name("panel", i), &now.Panels[i])
		}
	}

	if now.Board == nil && old.Board != nil {
		put[*Outline](e, name("board", 0), nil)
	}
	if b := now.Board; b != nil {
		first, before := old.Board == nil, cmp.Or(old.Board, b)
		if first || !b.Outline.equal(&before.Outline) {
			put(e, name("board", 0), &b.Outline)
		}
		if first || !slices.Equal(b.Looks, before.Looks) {
			put(e, name("looks", 0), b.Looks)
		}
		if first || !slices.Equal(b.Cells, before.Cells) {
			put(e, name("cells", 0), b.Cells)
		}
		if first || !slices.Equal(b.Marks, before.Marks) {
			put(e, name("marks", 0), b.Marks)
		}
	}
	if now.Motion != old.Motion && !reflect.DeepEqual(now.Motion, old.Motion) {
		put(e, name("motion", 0), now.Motion)
	}
	if now.Table != old.Table && !reflect.DeepEqual(now.Table, old.Table) {
		put(e, name("table", 0), now.Table)
	}
	if now.Map != nil || old.Map != nil {
		e.diffMap(name, now.Map, old.Map)
	}
}

func (e *Encoder) diffMap(name func(string, int) string, now, old *view.Map) {
	if now == nil || old == nil || now.Centre != old.Centre || now.Span != old.Span {
		put(e, name("map", 0), now)
	}
	now, old = cmp.Or(now, &view.Map{}), cmp.Or(old, &view.Map{})
	if now.Backdrop != old.Backdrop && !reflect.DeepEqual(now.Backdrop, old.Backdrop) {
		put(e, name("backdrop", 0), now.Backdrop)
	}
	gone := make(map[int]view.Sprite, len(old.Sprites))
	for _, sprite := range old.Sprites {
		gone[sprite.ID] = sprite
	}
	for _, sprite := range now.Sprites {
		before, known := gone[sprite.ID]
		delete(gone, sprite.ID)
		if !known || sprite.At != before.At {
			put(e, name("where", sprite.ID), sprite.At)
		}
		sprite.At, before.At = grid.Point{}, grid.Point{}
		if !known || sprite != before {
			put(e, name("sprite", sprite.ID), sprite)
		}
	}
	for _, sprite := range old.Sprites {
		if _, ok := gone[sprite.ID]; ok {
			put[*view.Sprite](e, name("sprite", sprite.ID), nil)
			put[*grid.Point](e, name("where", sprite.ID), nil)
		}
	}
}
