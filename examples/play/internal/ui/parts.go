package ui

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
)

// Screens travel cut into named parts, such as one row of a board or where a sprite
// is. An update is a JSON object of the parts that have changed, with null for
// those that are gone.

// An Encoder makes the updates for one connection. The zero value is ready.
type Encoder struct{ sent map[string]any }

// Update returns the update that leads to a screen, or nil if nothing differs.
func (e *Encoder) Update(screen *Screen) []byte {
	now, changes := e.sent, map[string]any{}
	if !screen.Bare {
		now = cut(screen)
	}
	for name, part := range now {
		if !reflect.DeepEqual(part, e.sent[name]) {
			changes[name] = part
		}
	}
	for name := range e.sent {
		if _, ok := now[name]; !ok {
			changes[name] = nil
		}
	}
	e.sent = now
	if !reflect.ValueOf(screen.Once).IsZero() {
		changes["once"] = screen.Once
	}
	if len(changes) == 0 {
		return nil
	}
	update, _ := json.Marshal(changes)
	return update
}

func partName(stage int, part string, n int) string { return fmt.Sprintf("%d.%s.%d", stage, part, n) }

func cut(s *Screen) map[string]any {
	parts := map[string]any{
		"head": s.Head, "progress": s.Progress, "stages": len(s.Stages), "seats": s.Seats, "moves": s.Moves,
		"buttons": s.Buttons, "keys": s.Keys, "dialog": s.Dialog, "copy": s.Copy,
	}
	for i, stage := range s.Stages {
		for j, panel := range stage.Panels {
			parts[partName(i, "panel", j)] = panel
		}
		if stage.Board != nil {
			outline := *stage.Board
			outline.Rows = nil
			parts[partName(i, "board", 0)] = outline
			for y, row := range stage.Board.Rows {
				parts[partName(i, "row", y)] = row
			}
		}
		if m := stage.Map; m != nil {
			parts[partName(i, "map", 0)] = view.Map{Centre: m.Centre, Span: m.Span}
			parts[partName(i, "backdrop", 0)] = m.Backdrop
			for _, sprite := range m.Sprites {
				parts[partName(i, "where", sprite.ID)] = sprite.At
				sprite.At = grid.Point{}
				parts[partName(i, "sprite", sprite.ID)] = sprite
			}
		}
	}
	return parts
}

// A Decoder rebuilds screens from the updates of one connection. The zero value is ready.
type Decoder struct {
	screen Screen
	count  int
	stages [maxStages]stageParts
}

const maxStages = 8

type stageParts struct {
	boards    map[int]Board
	rows      map[int][]view.Cell
	panels    map[int]Panel
	maps      map[int]view.Map
	backdrops map[int]*view.Backdrop
	sprites   map[int]view.Sprite
	places    map[int]grid.Point
}

// Apply returns the screen after an update.
func (d *Decoder) Apply(update []byte) (*Screen, error) {
	var parts map[string]json.RawMessage
	if err := json.Unmarshal(update, &parts); err != nil {
		return nil, err
	}
	d.screen.Once = Once{}
	for name, data := range parts {
		if err := d.set(name, data); err != nil {
			return nil, fmt.Errorf("the part %.20q: %w", name, err)
		}
	}
	screen := d.screen
	for _, parts := range d.stages[:max(0, min(d.count, maxStages))] {
		screen.Stages = append(screen.Stages, parts.stage())
	}
	return &screen, screen.check()
}

func (d *Decoder) set(name string, data json.RawMessage) error {
	switch s := &d.screen; name {
	case "head":
		return replace(&s.Head, data)
	case "progress":
		return replace(&s.Progress, data)
	case "stages":
		return replace(&d.count, data)
	case "seats":
		return replace(&s.Seats, data)
	case "moves":
		return replace(&s.Moves, data)
	case "buttons":
		return replace(&s.Buttons, data)
	case "keys":
		return replace(&s.Keys, data)
	case "dialog":
		return replace(&s.Dialog, data)
	case "copy":
		return replace(&s.Copy, data)
	case "once":
		return replace(&s.Once, data)
	}
	var stage uint
	var part string
	var n int
	if _, err := fmt.Sscan(dotsToSpaces.Replace(name), &stage, &part, &n); err != nil || stage >= maxStages {
		return nil // from a later version
	}
	switch parts := &d.stages[stage]; part {
	case "board":
		return replaceIn(&parts.boards, n, data)
	case "row":
		return replaceIn(&parts.rows, n, data)
	case "panel":
		return replaceIn(&parts.panels, n, data)
	case "map":
		return replaceIn(&parts.maps, n, data)
	case "backdrop":
		return replaceIn(&parts.backdrops, n, data)
	case "sprite":
		return replaceIn(&parts.sprites, n, data)
	case "where":
		return replaceIn(&parts.places, n, data)
	}
	return nil
}

var dotsToSpaces = strings.NewReplacer(".", " ")

// replace decodes into a new value, since earlier screens share the old one.
func replace[T any](into *T, data json.RawMessage) error {
	var value T
	err := json.Unmarshal(data, &value)
	*into = value
	return err
}

func replaceIn[T any](parts *map[int]T, n int, data json.RawMessage) error {
	if string(data) == "null" {
		delete(*parts, n)
		return nil
	}
	if *parts == nil {
		*parts = map[int]T{}
	}
	var value T
	err := json.Unmarshal(data, &value)
	(*parts)[n] = value
	return err
}

func inOrder[T any](parts map[int]T) (list []T) {
	for _, n := range slices.Sorted(maps.Keys(parts)) {
		list = append(list, parts[n])
	}
	return list
}

func (p stageParts) stage() Stage {
	stage := Stage{Panels: inOrder(p.panels)}
	if board, ok := p.boards[0]; ok {
		board.Rows = inOrder(p.rows)
		stage.Board = &board
	}
	if m, ok := p.maps[0]; ok {
		m.Backdrop, m.Span = cmp.Or(p.backdrops[0], &view.Backdrop{}), max(m.Span, 1)
		for _, sprite := range inOrder(p.sprites) {
			sprite.At = p.places[sprite.ID]
			m.Sprites = append(m.Sprites, sprite)
		}
		stage.Map = &m
	}
	return stage
}

// check refuses a screen from afar whose parts do not fit together.
func (s *Screen) check() error {
	fits := s.Dialog == nil || len(s.Dialog.Buttons) > 0
	fits = fits && (!s.Live || len(s.Stages) > 0)
	fits = fits && !slices.ContainsFunc(s.Keys, func(k view.Key) bool { return len(k.Names) == 0 })
	for _, stage := range s.Stages {
		fits = fits && stage.Board.whole()
		for _, panel := range stage.Panels {
			fits = fits && panel.Board.whole()
		}
	}
	if !fits {
		return errors.New("the parts of a screen do not fit together")
	}
	return nil
}

func (b *Board) whole() bool {
	if b == nil {
		return true
	}
	ragged := slices.ContainsFunc(b.Rows, func(row []view.Cell) bool { return len(row) != b.Size.W })
	labelled := b.Style == view.Well || len(b.Labels[0]) == b.Size.W && len(b.Labels[1]) == b.Size.H
	return len(b.Rows) == b.Size.H && !ragged && labelled
}
