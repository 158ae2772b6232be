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

// usualUpdate is enough bytes for a move on most boards.
const usualUpdate = 1 << 10

// Update returns the update that leads to a screen, or nil if nothing differs. It is
// valid until the next call.
func (e *Encoder) Update(s *Screen) []byte {
	if e.json == nil {
		e.json = json.NewEncoder(&e.update)
	}
	if e.update.Cap() > max(usualUpdate, 2*e.update.Len()) { // one large update is no reason to keep its space
		e.update = bytes.Buffer{}
	}
	e.update.Reset()
	e.update.Grow(usualUpdate)
	if !s.Bare {
		e.diff(s)
		e.sent = s
	}
	if !s.Once.empty() {
		put(e, "once", &s.Once)
	}
	if e.update.Len() == 0 {
		return nil
	}
	e.update.WriteByte('}')
	return e.update.Bytes()
}

// begin writes the name of the next part, which is given in pieces.
func (e *Encoder) begin(name ...string) {
	if e.update.Len() == 0 {
		e.update.WriteString(`{"`)
	} else {
		e.update.WriteString(`,"`)
	}
	for i, piece := range name {
		if i > 0 {
			e.update.WriteByte('.')
		}
		e.update.WriteString(piece)
	}
	e.update.WriteString(`":`)
}

func put[T any](e *Encoder, name string, part T) {
	e.begin(name)
	_ = e.json.Encode(part) // every part can be
}

// putNumbered is put for part n of a kind in a stage.
func putNumbered[T any](e *Encoder, stage int, kind string, n int, part T) {
	e.begin(strconv.Itoa(stage), kind, strconv.Itoa(n))
	_ = e.json.Encode(part)
}

// equal is slices.Equal, but reads nothing of a slice that two screens share.
func equal[T comparable](a, b []T) bool {
	shared := len(a) == len(b) && len(a) > 0 && &a[0] == &b[0]
	return shared || slices.Equal(a, b)
}

// deepEqual is reflect.DeepEqual, but quick for a value that two screens share or both lack.
func deepEqual[T any](a, b *T) bool { return a == b || reflect.DeepEqual(a, b) }

func (e *Encoder) diff(s *Screen) {
	first := e.sent == nil
	old := cmp.Or(e.sent, &noScreen)
	if first || s.Head != old.Head {
		put(e, "head", &s.Head)
	}
	if first || s.Progress != old.Progress {
		put(e, "progress", &s.Progress)
	}
	if first || len(s.Stages) != len(old.Stages) {
		put(e, "stages", len(s.Stages))
	}
	if first || !equal(s.Seats, old.Seats) {
		put(e, "seats", &s.Seats)
	}
	if first || !equal(s.Buttons, old.Buttons) {
		put(e, "buttons", &s.Buttons)
	}
	if first || len(s.Keys)+len(old.Keys) > 0 && !deepEqual(&s.Keys, &old.Keys) {
		put(e, "keys", &s.Keys)
	}
	if first || !deepEqual(s.Dialog, old.Dialog) {
		put(e, "dialog", s.Dialog)
	}
	if !deepEqual(s.Copy, old.Copy) {
		put(e, "copy", s.Copy)
	}
	if s.Moves != nil && old.Moves != nil {
		e.diffMoves(s.Moves, old.Moves)
	} else if first || s.Moves != old.Moves {
		put(e, "moves", s.Moves)
	}
	for i := range max(len(s.Stages), len(old.Stages)) {
		e.diffStage(i, s.stage(i), old.stage(i))
	}
}

// What is compared with a screen or a stage that has none before or after it.
var (
	noScreen Screen
	noStage  Stage
)

func (s *Screen) stage(i int) *Stage {
	if i >= len(s.Stages) {
		return &noStage
	}
	return &s.Stages[i]
}

func (e *Encoder) diffMoves(now, old *Moves) {
	most := min(len(now.Rows), len(old.Rows))
	kept := 0
	if most > 0 && &now.Rows[0] == &old.Rows[0] { // the list has only been appended to
		kept = most
	}
	for kept < most && now.Rows[kept].equal(old.Rows[kept]) {
		kept++
	}
	if now.Ply != old.Ply || now.Len != old.Len || kept < max(len(now.Rows), len(old.Rows)) || !deepEqual(now.Course, old.Course) {
		put(e, "moves", &Moves{Ply: now.Ply, Len: now.Len, Rows: now.Rows[kept:], Course: now.Course, Kept: kept})
	}
}

func (row MoveRow) equal(other MoveRow) bool {
	return row.Ply == other.Ply && row.By == other.By && row.Text == other.Text && slices.Equal(row.Others, other.Others)
}

func (e *Encoder) diffStage(stage int, now, old *Stage) {
	for i := range max(len(now.Panels), len(old.Panels)) {
		if i >= len(now.Panels) {
			putNumbered[*Panel](e, stage, "panel", i, nil)
		} else if i >= len(old.Panels) || !deepEqual(&now.Panels[i], &old.Panels[i]) {
			putNumbered(e, stage, "panel", i, &now.Panels[i])
		}
	}
	if now.Board != nil {
		e.diffBoard(stage, now.Board, old.Board)
	} else if old.Board != nil {
		putNumbered[*Outline](e, stage, "board", 0, nil)
	}
	if !deepEqual(now.Motion, old.Motion) {
		putNumbered(e, stage, "motion", 0, now.Motion)
	}
	if !deepEqual(now.Table, old.Table) {
		putNumbered(e, stage, "table", 0, now.Table)
	}
	if now.Map != nil || old.Map != nil {
		e.diffMap(stage, now.Map, old.Map)
	}
}

func (e *Encoder) diffBoard(stage int, now, old *Board) {
	first := old == nil
	if first || !now.Outline.equal(&old.Outline) {
		putNumbered(e, stage, "board", 0, &now.Outline)
	}
	if first || !equal(now.Looks, old.Looks) {
		putNumbered(e, stage, "looks", 0, &now.Looks)
	}
	if first || !equal(now.Cells, old.Cells) {
		e.begin(strconv.Itoa(stage), "cells", "0")
		e.update.Write(now.Cells.appendJSON(e.update.AvailableBuffer()))
	}
	if first || !equal(now.Marks, old.Marks) {
		putNumbered(e, stage, "marks", 0, &now.Marks)
	}
}

func (e *Encoder) diffMap(stage int, now, old *view.Map) {
	if now == nil || old == nil || now.Centre != old.Centre || now.Span != old.Span {
		putNumbered(e, stage, "map", 0, now)
	}
	now = cmp.Or(now, &view.Map{})
	old = cmp.Or(old, &view.Map{})
	if !deepEqual(now.Backdrop, old.Backdrop) {
		putNumbered(e, stage, "backdrop", 0, now.Backdrop)
	}
	gone := make(map[int]view.Sprite, len(old.Sprites))
	for _, sprite := range old.Sprites {
		gone[sprite.ID] = sprite
	}
	for _, sprite := range now.Sprites {
		before, known := gone[sprite.ID]
		delete(gone, sprite.ID)
		if !known || sprite.At != before.At {
			putNumbered(e, stage, "where", sprite.ID, sprite.At)
		}
		sprite.At = grid.Point{}
		before.At = grid.Point{}
		if !known || sprite != before {
			putNumbered(e, stage, "sprite", sprite.ID, sprite)
		}
	}
	for _, sprite := range old.Sprites {
		if _, ok := gone[sprite.ID]; ok {
			putNumbered[*view.Sprite](e, stage, "sprite", sprite.ID, nil)
			putNumbered[*grid.Point](e, stage, "where", sprite.ID, nil)
		}
	}
}
