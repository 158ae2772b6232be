package screen

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/store"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/turn"
)

// A command is a word of line mode.
type command struct {
	name, usage, help string
	run               func(argument string) error
	anytime           bool // it needs no view of a game
}

func withNumber(least int, fallback string, run func(int) error) func(string) error {
	return func(text string) error {
		n, err := strconv.Atoi(cmp.Or(text, fallback))
		if err != nil || n < least {
			return fmt.Errorf("expected a number from %d up, not %.20q", least, text)
		}
		return run(n)
	}
}

func noArgument(run func() error) func(string) error { return func(string) error { return run() } }

func (s *Screen[P, M]) printing(text func() string) func(string) error {
	return noArgument(simply(func() { s.Say(text()) }))
}

func (s *Screen[P, M]) commands() []command {
	c := s.client
	undo := func(n int) error { return s.asking(func() error { return c.Undo(n) })() }
	list := []command{
		{name: "undo", usage: "[N]", help: "take back N moves; against the computer, N of yours", run: withNumber(1, "1", undo)},
		{name: "redo", usage: "[N]", help: "play them again", run: withNumber(1, "1", c.Redo)},
		{name: "goto", usage: "N", help: "go to the position after N moves", run: withNumber(0, "", c.Look)},
		{name: "go", help: "let the computer play on from an earlier position", run: noArgument(c.PlayOn)},
		{name: "branches", help: "list the moves that were tried from here", run: s.printing(s.branches)},
		{name: "branch", usage: "N", help: "follow one of them", run: withNumber(1, "", func(n int) error { return c.Follow(c.Ply(), n-1) })},
		{name: "log", help: "list the moves played", run: s.printing(s.log)},
		{name: "moves", help: "list the legal moves", run: noArgument(s.listMoves)},
		{name: "hint", help: "suggest a move", run: noArgument(c.AskHint)},
		{name: "analysis", help: "switch the analysis of each position on or off", run: noArgument(s.toggleAnalysis)},
		{name: "board", help: "draw the position again", run: s.printing(s.Picture)},
		{name: "new", help: "start a new game", run: noArgument(s.playAgain)},
		{name: "resign", help: "give up the game", run: noArgument(c.Resign)},
		{name: "players", usage: "A,B", help: "say who has each seat: human, " + strings.Join(s.spec.StrategyNames(), ", "), run: s.choosePlayers},
		{name: "state", help: "print the state as JSON", run: s.printing(s.state)},
	}
	if label := s.spec.OverlayLabel; label != "" {
		list = append(list, command{name: strings.ToLower(label), help: "show or hide the overlay", run: noArgument(func() error {
			s.lines.drawn = place{}
			return c.ToggleOverlay()
		})})
	}
	if s.Home == nil || s.online() {
		list = append(list,
			command{name: "draw", help: "offer a draw", run: noArgument(s.asking(c.OfferDraw))},
			command{name: "computer", usage: "SEAT", help: "hand a vacant or abandoned seat to the computer", run: s.handOver},
			command{name: "offline", help: "leave the game online, and keep it here", run: noArgument(s.goOffline), anytime: true})
	}
	anytime := []command{
		{name: "save", usage: "[-replace] FILE", help: "save the game with all its branches, as PGN if FILE ends in .pgn", run: s.saveNamed},
		{name: "rules", help: "explain the game", run: s.printing(func() string { return wrap(cmp.Or(s.spec.Rules, s.spec.Title), lineWidth) })},
		{name: "help", usage: "[COMMAND]", help: "explain the commands", run: s.explain},
		{name: "quit", help: "leave", run: noArgument(simply(s.askToQuit))},
	}
	if s.Home != nil {
		anytime = append(s.homeCommands(), anytime...)
	}
	for _, cmd := range anytime {
		cmd.anytime = true
		list = append(list, cmd)
	}
	return list
}

func (s *Screen[P, M]) homeCommands() []command {
	offline := func(run func(string) error) func(string) error {
		return func(argument string) error {
			if s.online() && !(s.client.HasGame() && s.client.Over()) {
				return errors.New("that would end the game online: go offline first")
			}
			return run(argument)
		}
	}
	list := []command{
		{name: "load", usage: "[-game N] FILE", help: "load a save, a record or a list of moves", run: offline(s.loadNamed)},
		{name: "games", usage: "[PAGE]", help: "list the kept games, newest first", run: withNumber(1, "1", s.printGames)},
		{name: "continue", usage: "[ID]", help: "open a kept game, or the latest unfinished one", run: offline(s.resume)},
		{name: "delete", usage: "ID", help: "delete a kept game", run: s.deleteGame},
	}
	if s.spec.Rank != nil {
		list = append(list, command{name: "scores", help: "list the best scores", run: s.printing(func() string { return ScoreText(s.Home.Tables()) })})
	}
	return list
}

func (s *Screen[P, M]) explain(name string) error {
	commands := slices.DeleteFunc(s.commands(), func(cmd command) bool { return name != "" && !strings.EqualFold(cmd.name, name) })
	if len(commands) == 0 {
		return fmt.Errorf("there is no command %.20q", name)
	}
	if moves, _ := s.legalMoves(); name == "" && len(moves) > 0 {
		s.Say(fmt.Sprintf("Type a move, such as %s, or a command:", s.spec.Label(moves[0])))
	}
	for _, cmd := range commands {
		s.Say(fmt.Sprintf("  %-22s%s", cmd.name+" "+cmd.usage, cmd.help))
	}
	return nil
}

// legalMoves refuses to list another seat's, where they would be made up.
func (s *Screen[P, M]) legalMoves() ([]M, error) {
	c := s.client
	if !c.Sees() || c.HasSecrets() && c.ToMove() != c.Viewer() {
		return nil, errors.New("it is not your turn here, and the other players' moves are secret")
	}
	return c.Position().AppendMoves(nil), nil
}

func (s *Screen[P, M]) listMoves() error {
	moves, err := s.legalMoves()
	if err != nil {
		return err
	}
	labels := make([]string, len(moves))
	for i, m := range moves {
		labels[i] = s.spec.Label(m)
	}
	s.Say(strings.Join(labels, " "))
	return nil
}

func (s *Screen[P, M]) log() string {
	labels := make([]string, s.client.Ply())
	for i := range labels {
		labels[i] = s.client.Step(i).Label
	}
	return cmp.Or(strings.Join(labels, " "), "no moves yet")
}

func (s *Screen[P, M]) branches() string {
	c := s.client
	var lines, forks []string
	for _, branch := range c.Branches(c.Ply()) {
		line := fmt.Sprintf("%d: %s", branch.Index+1, branch.Label)
		if branch.Current {
			line += " (redo)"
		}
		lines = append(lines, line)
	}
	if lines == nil {
		lines = []string{"no move has been tried from here"}
	}
	for ply := range c.Len() {
		if ply != c.Ply() && len(c.Branches(ply)) > 1 {
			forks = append(forks, strconv.Itoa(ply))
		}
	}
	if forks != nil {
		lines = append(lines, "this line forks after move "+strings.Join(forks, ", ")+": goto there to see how")
	}
	return strings.Join(lines, "\n")
}

func (s *Screen[P, M]) choosePlayers(list string) error {
	if list == "" {
		s.Say(strings.Join(s.lastChoices().Players, ","))
		return nil
	}
	players, err := s.spec.ParsePlayers(list)
	if err != nil {
		return err
	}
	return s.client.SetPlayers(players)
}

func (s *Screen[P, M]) handOver(name string) error {
	seat := slices.IndexFunc(s.client.Places(), func(p room.Place) bool { return strings.EqualFold(p.Title, name) })
	return s.client.HandOver(turn.Player(seat))
}

// saveNamed makes a script that could not save end in failure.
func (s *Screen[P, M]) saveNamed(argument string) error {
	if s.Home == nil {
		return errors.New("only your own program can save")
	}
	name, replace := strings.CutPrefix(argument, "-replace ")
	err := s.exporting(func() error { return s.saveAs(name, replace) })
	if err != nil && s.Front == ui.Script {
		s.once.Lines = append(s.once.Lines, ui.Output{Text: err.Error(), Error: true, Failure: true})
		return nil
	}
	return err
}

func (s *Screen[P, M]) printGames(page int) error {
	return s.listGames(page-1, func(games []store.Summary, all int) {
		for _, kept := range games {
			s.Say(kept.ID + "  " + Summary(s.spec, kept))
		}
		s.Say(fmt.Sprintf("page %d of %d", page, max(1, (all+gamesOnAPage-1)/gamesOnAPage)))
	})
}

// wrap breaks paragraphs into lines of at most so many characters.
func wrap(text string, width int) string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			if line != "" && utf8.RuneCountInString(line+word) >= width {
				lines = append(lines, line)
				line = ""
			}
			line = strings.TrimPrefix(line+" "+word, " ")
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
