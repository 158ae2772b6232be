package ui

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
)

// A Decoder rebuilds screens from the updates of one connection. The zero value is ready.
type Decoder struct {
	screen Screen
	count  int
	stages [maxStages]stageParts
}

const maxStages = 8

type stageParts struct {
	outlines  map[int]Outline
	looks     map[int][]view.Cell
	cells     map[int]Indices
	marks     map[int][]view.Mark
	motions   map[int]*Motion
	tables    map[int]*Table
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
		return d.setMoves(data)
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
		return replaceIn(&parts.outlines, n, data)
	case "looks":
		return replaceIn(&parts.looks, n, data)
	case "cells":
		return replaceIn(&parts.cells, n, data)
	case "marks":
		return replaceIn(&parts.marks, n, data)
	case "motion":
		return replaceIn(&parts.motions, n, data)
	case "table":
		return replaceIn(&parts.tables, n, data)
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

func (d *Decoder) setMoves(data json.RawMessage) error {
	old := cmp.Or(d.screen.Moves, &Moves{})
	err := replace(&d.screen.Moves, data)
	if moves := d.screen.Moves; moves != nil && moves.Kept > 0 {
		moves.Rows = slices.Concat(old.Rows[:min(moves.Kept, len(old.Rows))], moves.Rows)
		moves.Kept = 0
	}
	return err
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
	stage := Stage{Table: p.tables[0], Panels: inOrder(p.panels), Motion: p.motions[0]}
	if outline, ok := p.outlines[0]; ok {
		stage.Board = &Board{outline, Content{p.looks[0], p.cells[0], p.marks[0]}}
	}
	if m, ok := p.maps[0]; ok {
		m.Backdrop = cmp.Or(p.backdrops[0], &view.Backdrop{})
		m.Span = max(m.Span, 1)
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
		fits = fits && stage.Board.consistent()
		for _, panel := range stage.Panels {
			fits = fits && panel.Board.consistent()
		}
	}
	if !fits {
		return errors.New("the parts of a screen do not fit together")
	}
	return nil
}

// consistent reports whether a board can be drawn without an index out of range.
func (b *Board) consistent() bool {
	if b == nil {
		return true
	}
	area := len(b.Cells)
	filled := min(b.Size.W, b.Size.H) >= 0 && max(b.Size.W, b.Size.H) <= area && b.Size.Area() == area && len(b.Marks) == area
	known := !slices.ContainsFunc(b.Cells, func(i uint16) bool { return int(i) >= len(b.Looks) })
	labelled := !b.Labelled() || len(b.Labels[0]) == b.Size.W && len(b.Labels[1]) == b.Size.H
	return filled && known && labelled && 0 <= b.GlyphWidth && b.GlyphWidth <= MaxGlyphWidth
}
