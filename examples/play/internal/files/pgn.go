package files

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"

	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
)

// playersTag holds [persist.Meta.Players]. A strategy may have commas in it.
const (
	playersTag = "GamePlayers"
	playersGap = "; "
)

// IsPGN reports whether the name of a file asks for PGN.
func IsPGN(name string) bool { return extension(name) == ".pgn" }

// MarshalPGN returns a game as PGN that a [Reader] reads back the same.
func MarshalPGN[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], meta persist.Meta) ([]byte, error) {
	tags := map[string]string{}
	maps.Copy(tags, meta.Tags)
	tags[playersTag] = strings.Join(meta.Players, playersGap)
	data, err := record.MarshalPGN(record.Game[P, M]{Match: match, Names: meta.Names, Tags: tags})
	if len(data) > persist.MaxSize {
		return nil, fmt.Errorf("as PGN the game is larger than the limit of %d MB", persist.MaxSize>>20)
	}
	return data, err
}

// metaOf is the reverse of what MarshalPGN does with a game's Meta.
func metaOf[P turn.Position[P, M], M turn.Move](game record.Game[P, M]) persist.Meta {
	meta := persist.Meta{Names: game.Names, Tags: game.Tags}
	players := strings.Split(meta.Tags[playersTag], playersGap)
	if players[0] != "" && len(players) == len(game.Match.Seats()) {
		meta.Players = players
	}
	delete(meta.Tags, playersTag)
	return meta
}

// CheckReplace says why PGN may not be written over a file. It may replace only an
// empty file or one game that [MarshalPGN] wrote, and so never a collection.
func (r Reader[P, M]) CheckReplace(ctx context.Context, old File) error {
	if len(old.Data) == 0 {
		return nil
	}
	if kindOf(old) != ownPGN {
		return fmt.Errorf("will not replace %s: this program did not write it", old.Name)
	}
	_, games, err := r.Nth(ctx, old, 1)
	if games > 1 {
		err = errors.New(old.Name + ": it holds several games")
	}
	if err != nil {
		return fmt.Errorf("will not replace %w", err)
	}
	return nil
}
