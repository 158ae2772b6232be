package main

import (
	"github.com/gridgame/gridgame/examples/nowitwent/rules"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/turn"
)

// controls are what the keys do. N is an index of grid.Sides.
var controls = [...]struct {
	label string
	move  rules.Move
}{
	{"West", rules.Move{Action: rules.Press, N: 2}},
	{"North", rules.Move{Action: rules.Press, N: 3}},
	{"South", rules.Move{Action: rules.Press, N: 1}},
	{"East", rules.Move{Action: rules.Press, N: 0}},
	{"Stun", rules.Move{Action: rules.Stun}},
	{"Ride", rules.Move{Action: rules.Ride}},
	{"Halt", rules.Move{Action: rules.Halt}},
}

// A layout names a key for each control.
type layout [len(controls)]string

var (
	arrows  = layout{"left", "up", "down", "right", "space", "enter", "."}
	letters = layout{"a", "w", "s", "d", "f", "e", "x"}
)

func keys(seat turn.Player, layouts ...layout) (keys []view.Key) {
	for i, control := range controls {
		m := control.move
		m.Seat = seat
		key := view.Key{Seat: seat, Label: control.label, Down: m.String()}
		for _, l := range layouts {
			key.Names = append(key.Names, l[i])
		}
		if m.Action == rules.Press {
			key.Up = rules.Move{Action: rules.Release, Seat: seat, N: m.N}.String()
			key.Tap = rules.Move{Action: rules.Head, Seat: seat, N: m.N}.String()
		}
		keys = append(keys, key)
	}
	return keys
}
