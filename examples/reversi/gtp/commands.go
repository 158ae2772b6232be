package gtp

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gridgame/gridgame/examples/reversi/rules"
	"github.com/gridgame/gridgame/turn"
)

// An argument holds a word of a command, in the field that suits its kind.
type argument struct {
	word   string
	colour turn.Player
	vertex rules.Move
	number int
}

func (a argument) seconds() time.Duration { return time.Duration(a.number) * time.Second }

// A command names the kinds of its arguments, and runs only if they all parse.
type command struct {
	kinds string
	run   func(args []argument) (string, error)
}

func (e *engine) commands() map[string]command {
	answer := func(text string) func([]argument) (string, error) {
		return func([]argument) (string, error) { return text, nil }
	}
	return map[string]command{
		"protocol_version": {"", answer("2")},
		"name":             {"", answer("gridgame")},
		"version":          {"", answer(strconv.Itoa(rules.Game.Version))},
		"known_command":    {"NAME", e.knownCommand},
		"list_commands":    {"", e.listCommands},
		"quit":             {"", e.quit},
		"list_games":       {"", answer("Othello")},
		"set_game":         {"NAME", e.setGame},
		"boardsize":        {"NUMBER", e.boardSize},
		"clear_board":      {"", e.clearBoard},
		"komi":             {"DECIMAL", answer("")}, // required, but Reversi has no use for it
		"play":             {"COLOUR VERTEX", e.play},
		"genmove":          {"COLOUR", e.genMove},
		"undo":             {"", e.undo},
		"showboard":        {"", e.showBoard},
		"final_score":      {"", e.finalScore},
		"time_settings":    {"SECONDS SECONDS STONES", e.timeSettings},
		"time_left":        {"COLOUR SECONDS STONES", e.timeLeft},
	}
}

func (e *engine) run(words []string) (string, error) {
	if len(words) == 0 {
		return "", errUnknown
	}
	c, known := e.commands()[words[0]]
	if !known {
		return "", errUnknown
	}
	kinds := strings.Fields(c.kinds)
	args := make([]argument, len(kinds))
	ok := len(words) == 1+len(kinds)
	for i := 0; ok && i < len(args); i++ {
		args[i], ok = e.parse(kinds[i], words[1+i])
	}
	if !ok {
		return "", fmt.Errorf("%w: write %s", errSyntax, strings.TrimSpace(words[0]+" "+c.kinds))
	}
	return c.run(args)
}

func (e *engine) parse(kind, word string) (argument, bool) {
	switch kind {
	case "NAME":
		return argument{word: word}, true
	case "COLOUR":
		seat := slices.IndexFunc(rules.Game.Seats, func(name string) bool { return word == name || word == name[:1] })
		return argument{colour: turn.Player(seat)}, seat >= 0
	case "VERTEX":
		m, err := e.match.Position().ParseMove(word)
		return argument{vertex: m}, err == nil
	case "DECIMAL":
		_, err := strconv.ParseFloat(word, 64)
		return argument{}, err == nil
	}
	const intBits = 31 // GTP's int is from 0 to 2³¹-1
	n, err := strconv.ParseUint(word, 10, intBits)
	return argument{number: int(n)}, err == nil
}

func (e *engine) knownCommand(args []argument) (string, error) {
	_, known := e.commands()[args[0].word]
	return strconv.FormatBool(known), nil
}

func (e *engine) listCommands([]argument) (string, error) {
	return strings.Join(slices.Sorted(maps.Keys(e.commands())), "\n"), nil
}

func (e *engine) quit([]argument) (string, error) {
	e.done = true
	return "", nil
}

// setGame is how a GUI for several games, such as Quarry, asks for this one.
func (e *engine) setGame(args []argument) (string, error) {
	if args[0].word != "othello" && args[0].word != rules.Game.Name {
		return "", errors.New("unsupported game")
	}
	return "", nil
}
