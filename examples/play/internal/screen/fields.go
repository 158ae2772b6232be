package screen

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/turn"
)

var aboutPlayers = map[string]string{
	game.Human:   "a person at this screen",
	game.Remote:  "whoever opens the link",
	"easy":       "the computer, for a beginner",
	"medium":     "the computer, for a casual player",
	"hard":       "the computer at its best",
	"random":     "the computer, making any legal move",
	"greedy":     "the computer, looking one move ahead",
	"mcts":       "the computer, trying out many games at random",
	"alphabeta":  "the computer, searching the moves and their replies",
	"expectimax": "the computer, weighing all that chance may bring",
}

func (s *Screen[P, M]) aboutPlayer(player string) string {
	name, _, _ := strings.Cut(player, ":")
	return cmp.Or(s.spec.About[name], aboutPlayers[name], "the computer")
}

// customised follows the value of a preset that other settings override. Choosing
// the same preset anew is then a change too.
const customised = ", customised"

// addSetting adds the field of a setting, and returns its value.
func (s *Screen[P, M]) addSetting(f *form, setting turn.Setting, last turn.Setup) string {
	current := func(name string) string {
		if typed, ok := f.typed[name]; ok {
			return typed
		}
		return last[name]
	}
	initial := cmp.Or(last[setting.Name], setting.Default)
	value := f.add(setting.Name, initial, setting.Help, setting.Choices...)
	value = strings.TrimSuffix(value, customised)
	field := f.last()
	field.Rare = slices.Contains(s.spec.Rare, setting.Name) && initial == setting.Default // not what is typed, or the field would move
	if overriding, ok := s.spec.Presets[setting.Name]; ok && setting.Choices != nil {
		field.Value = value
		field.Choices = setting.Choices
		if slices.ContainsFunc(overriding, func(name string) bool { return current(name) != "" }) {
			field.Value += customised
			field.Choices = append(slices.Clone(field.Choices), field.Value)
		}
	}
	return value
}

// withPresets clears what would override a preset that has just been chosen.
func (s *Screen[P, M]) withPresets(shown []ui.Field, typed map[string]string) map[string]string {
	for _, field := range shown {
		if value, ok := typed[field.Name]; ok && value != field.Value {
			for _, name := range s.spec.Presets[field.Name] {
				typed[name] = ""
			}
		}
	}
	return typed
}
