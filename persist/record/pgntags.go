package record

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gridgame/gridgame/turn"
)

// The tags that make PGN hold all that a save does. Each setting has one too, named
// by settingTag.
const (
	nameTag     = "GameName"
	versionTag  = "GameVersion"
	seedTag     = "GameSeed"
	clockTag    = "GameClock"
	plyTag      = "GamePly"      // where the match stands, if not at the end
	thinkingTag = "GameThinking" // the time spent on the next move
)

func settingTag(setting string) string { return "GameSetting" + tagName(setting) }

// ownTags returns the names of the tags that describe a match of a game.
func ownTags(info turn.Info) []string {
	names := []string{nameTag, versionTag, seedTag, clockTag, plyTag, thinkingTag}
	for _, setting := range info.Settings {
		names = append(names, settingTag(setting.Name))
	}
	return names
}

// spellings returns the tags that have a meaning, by their names in lower case.
func spellings(info turn.Info) map[string]string {
	names := append(ownTags(info), "Event", "Site", "Date", "Round", "Result", "Termination", "Variant", "FEN")
	for _, seat := range info.Seats {
		names = append(names, tagName(seat))
	}
	spelling := map[string]string{}
	for _, name := range names {
		spelling[strings.ToLower(name)] = name
	}
	return spelling
}

// usualVariants are values of the Variant tag that name no game.
var usualVariants = []string{"standard", "normal", "from position"}

// startPGN starts the match that tags describe. With a seed they describe it wholly,
// as a save does, and Start is not asked.
func (r Reader[P, M]) startPGN(tags map[string]string) (*turn.Match[P, M], error) {
	if err := r.checkGame(tags); err != nil {
		return nil, err
	}
	setup, err := r.pgnSetup(tags)
	if err != nil {
		return nil, err
	}
	text, seeded := tags[seedTag]
	if !seeded {
		return r.start(setup)
	}
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return nil, badTag(tags, seedTag, "a number")
	}
	return r.Game.NewMatch(setup, seed)
}

// checkGame refuses a record of another game, or of another version of its rules.
func (r Reader[P, M]) checkGame(tags map[string]string) error {
	version, ours := tags[versionTag]
	if !ours {
		return nil
	}
	if _, err := r.variant(tags[nameTag]); err != nil {
		return err
	}
	if version != strconv.Itoa(r.Game.Version) {
		return fmt.Errorf("the record has rules version %.20s, but this game plays version %d", version, r.Game.Version)
	}
	return nil
}

func (r Reader[P, M]) pgnSetup(tags map[string]string) (turn.Setup, error) {
	setup := turn.Setup{}
	variant := strings.ToLower(tags["Variant"])
	if r.Dialect.Variants != nil && !isUnknown(variant) && !slices.Contains(usualVariants, variant) {
		implied, err := r.variant(tags["Variant"])
		if err != nil {
			return nil, err
		}
		maps.Copy(setup, implied)
	}
	if fen := tags["FEN"]; !isUnknown(fen) {
		if r.Dialect.FEN == nil {
			return nil, fmt.Errorf("the game starts from the position in its FEN tag, which %s cannot read", r.Game.Name)
		}
		position, err := r.Dialect.FEN(fen)
		if err != nil {
			return nil, fmt.Errorf("the FEN tag: %w", err)
		}
		maps.Copy(setup, position)
	}
	for _, setting := range r.Game.Settings {
		if value, ok := tags[settingTag(setting.Name)]; ok {
			setup[setting.Name] = value
		}
	}
	return setup, nil
}

// finishPGN applies the tags that say what came after the moves: the clock, the
// result and the current place.
func finishPGN[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], tags map[string]string) error {
	clock, err := turn.ParseClock(tags[clockTag])
	if err != nil {
		return err
	}
	match.Clock = clock
	thinking, err := time.ParseDuration(cmp.Or(tags[thinkingTag], "0"))
	if err != nil {
		return badTag(tags, thinkingTag, "a time")
	}
	ending := pgnEnding(tags["Result"], tags["Termination"], len(match.Seats()))
	place, elsewhere := tags[plyTag]
	if !elsewhere {
		match.Spend(thinking) // first, because the result may follow from it
		return end(match, ending)
	}
	if err := end(match, ending); err != nil {
		return err
	}
	ply, err := strconv.Atoi(place)
	if err != nil || !match.Seek(ply) {
		return badTag(tags, plyTag, "a place in the game")
	}
	match.Spend(thinking)
	return nil
}

func badTag(tags map[string]string, name, want string) error {
	return fmt.Errorf("the %s tag must be %s, not %.20q", name, want, tags[name])
}
