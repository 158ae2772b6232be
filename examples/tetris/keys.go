package main

import (
	"strings"

	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/examples/tetris/rules"
	"github.com/gridgame/gridgame/turn"
)

// controls lists each key for one person at the keyboard, and for each of two.
var controls = []struct {
	label         string
	tap, down, up rules.Action
	alone         string
	shared        [2]string
}{
	{"Left", rules.Left, rules.PressLeft, rules.ReleaseLeft, "left a", [2]string{"a", "left"}},
	{"Right", rules.Right, rules.PressRight, rules.ReleaseRight, "right d", [2]string{"d", "right"}},
	{"Down", rules.Soft, rules.PressSoft, rules.ReleaseSoft, "down s", [2]string{"s", "down"}},
	{label: "↻", tap: rules.Clockwise, alone: "up x w", shared: [2]string{"w", "up"}},
	{label: "↺", tap: rules.Anticlockwise, alone: "z", shared: [2]string{"z", ","}},
	{label: "Drop", tap: rules.Drop, alone: "space", shared: [2]string{"space", "enter"}},
	{label: "Hold", tap: rules.Hold, alone: "c", shared: [2]string{"c", "."}},
}

func keys(humans []bool) (keys []view.Key) {
	for seat, human := range humans {
		if !human {
			continue
		}
		move := func(action rules.Action) string { return rules.Move{Seat: uint8(seat), Action: action}.String() }
		for _, c := range controls {
			key := view.Key{Seat: turn.Player(seat), Label: c.label, Names: strings.Fields(c.alone), Down: move(c.tap)}
			if len(humans) == 2 && humans[1-seat] {
				key.Names = []string{c.shared[seat]}
			}
			if c.down != c.up {
				key.Tap = move(c.tap)
				key.Down = move(c.down)
				key.Up = move(c.up)
			}
			keys = append(keys, key)
		}
	}
	return keys
}
