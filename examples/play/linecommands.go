package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"
)

type lineCommand struct {
	name, usage, help string
	run               func(argument string) error
}

func (c *console[P, M]) commands() []lineCommand {
	number := func(least int, run func(int) error) func(string) error {
		return func(text string) error {
			n, err := strconv.Atoi(text)
			if err != nil || n < least {
				return fmt.Errorf("expected a number from %d up, not %.20q", least, text)
			}
			return run(n)
		}
	}
	travel := func(way int) func(string) error {
		return func(text string) error {
			return number(1, func(n int) error { return c.travel(way, n) })(cmp.Or(text, "1"))
		}
	}
	do := func(run func() error) func(string) error { return func(string) error { return run() } }
	show := func(text func() string) func(string) error {
		return func(string) error { c.println(text()); return nil }
	}
	commands := []lineCommand{
		{"undo", "[N]", "take back N moves; against the computer, N of yours", travel(-1)},
		{"redo", "[N]", "play them again", travel(1)},
		{"goto", "N", "go to the position after N moves", number(0, c.seek)},
		{"go", "", "let the computer play on from an earlier position", do(func() error { c.resumed, c.stalled = true, false; return nil })},
		{"branches", "", "list the moves that were tried from here", show(c.branches)},
		{"branch", "N", "follow one of them", number(1, func(n int) error { return c.follow(c.match.Ply(), n-1) })},
		{"log", "", "list the moves played", show(c.log)},
		{"moves", "", "list the legal moves", show(func() string { return c.labels(c.match.Position().AppendMoves(nil)) })},
		{"hint", "", "suggest a move", do(c.askHint)},
		{"board", "", "draw the position again", show(c.picture)},
		{"save", "FILE", "save the game with all its branches, as PGN if FILE ends in .pgn", c.saveFile},
		{"load", "FILE", "load a save, a record or a list of moves", c.loadFile},
		{"continue", "", "go on with the latest unfinished game", do(c.resumeLatest)},
		{"new", "", "start a new game", do(c.again)},
		{"players", "A,B", "say who has each seat: human, " + strings.Join(c.app.strategyNames(), ", "), c.choosePlayers},
		{"rules", "", "explain the game", show(func() string { return lipgloss.Wrap(cmp.Or(c.app.Rules, c.app.Title), 78, "") })},
		{"help", "[COMMAND]", "explain the commands", c.help},
		{"state", "", "print the state as JSON", show(func() string { return stateJSON(c.save().parts()) })},
		{"quit", "", "leave", do(func() error { c.quit = true; return nil })},
	}
	if label := c.app.OverlayLabel; label != "" {
		toggle := do(func() error { c.toggleOverlay(); c.draw(); return nil })
		commands = append(commands, lineCommand{strings.ToLower(label), "", "show or hide the overlay", toggle})
	}
	if c.net != nil {
		commands = append(commands, lineCommand{"offline", "", "leave the match online, and keep its game here", do(func() error { c.goOffline(); return nil })})
	}
	if c.app.Rank != nil {
		commands = append(commands, lineCommand{"scores", "", "list the best scores", show(c.app.scoreText)})
	}
	return commands
}

func (c *console[P, M]) help(name string) error {
	commands := slices.DeleteFunc(c.commands(), func(l lineCommand) bool { return name != "" && !strings.EqualFold(l.name, name) })
	if len(commands) == 0 {
		return fmt.Errorf("there is no command %.20q", name)
	}
	if moves := c.match.Position().AppendMoves(nil); name == "" && len(moves) > 0 {
		c.println(fmt.Sprintf("Type a move, such as %s, or a command:", c.app.Label(moves[0])))
	}
	for _, l := range commands {
		c.println(fmt.Sprintf("  %-16s%s", l.name+" "+l.usage, l.help))
	}
	return nil
}

func (c *console[P, M]) labels(moves []M) string {
	labels := make([]string, len(moves))
	for i, m := range moves {
		labels[i] = c.app.Label(m)
	}
	return strings.Join(labels, " ")
}

func (c *console[P, M]) log() string { return cmp.Or(c.labels(c.match.Moves()), "no moves yet") }

func (c *console[P, M]) branches() string {
	var lines, forks []string
	for i, m := range c.match.Branches(c.match.Ply()) {
		line := fmt.Sprintf("%d: %s", i+1, c.app.Label(m))
		if m == c.match.At(c.match.Ply()).Move {
			line += " (redo)"
		}
		lines = append(lines, line)
	}
	if lines == nil {
		lines = []string{"no move has been tried from here"}
	}
	for ply := range c.match.Len() {
		if ply != c.match.Ply() && len(c.match.Branches(ply)) > 1 {
			forks = append(forks, strconv.Itoa(ply))
		}
	}
	if forks != nil {
		lines = append(lines, "this line forks after move "+strings.Join(forks, ", ")+": goto there to see how")
	}
	return strings.Join(lines, "\n")
}

func (c *console[P, M]) choosePlayers(list string) error {
	if list == "" {
		c.println(strings.Join(c.players, ","))
		return nil
	}
	players, err := c.app.parsePlayers(list)
	if err != nil {
		return err
	}
	return c.setPlayers(players)
}

func (c *console[P, M]) resumeLatest() error {
	if c.store == nil {
		return errors.New("a script has no autosaves")
	}
	return c.table.resumeLatest()
}
