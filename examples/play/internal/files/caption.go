package files

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gridgame/gridgame/persist/record"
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

// Captions describes each game of a file, or says why it cannot be read.
func (r Reader[P, M]) Captions(ctx context.Context, file File) (captions []string) {
	for game, err := range r.Games(ctx, file) {
		failed, single := errors.AsType[*record.GameError](err)
		switch {
		case single:
			captions = append(captions, fmt.Sprintf("cannot be read: %v", failed.Err))
		case err == nil:
			captions = append(captions, cmp.Or(game.Caption(), fmt.Sprintf("%d moves", game.Match.Len())))
		}
	}
	return captions
}
