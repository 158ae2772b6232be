package files

import (
	"cmp"
	"slices"
	"strings"
)

// Caption returns what a file says of a game's players, event, date and result, in one
// line. It is empty if the file says nothing.
func (g Game[P, M]) Caption() string {
	var players []string
	for seat, name := range g.Meta.Names {
		players = append(players, cmp.Or(name, "?")+" ("+g.Match.Seats()[seat]+")")
	}
	parts := []string{strings.Join(players, " v "), g.Meta.Tags["Event"], g.Meta.Tags["Date"]}
	if result := g.Meta.Tags["Result"]; result != "" {
		parts = append(parts, "recorded result "+result)
	}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", ")
}
