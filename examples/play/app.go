// Package play turns a game's rules and its view into a program.
//
//	func main() { play.New(rules.Game, draw).Main() }
//
// That program plays in line mode, on a full-screen terminal, in the browser and
// online, with computer players, undo, branches, autosaves and replays, and has the
// commands best, perft and arena. The fields of [App] adjust it.
package play

import (
	"context"
	"flag"
	"io"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/play/internal/files"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
)

// An App is a game's program. All its fields are optional.
type App[P turn.Position[P, M], M turn.Move] struct {
	// Title is the game's name as people write it, and Rules how it is played, in
	// paragraphs of plain text.
	Title, Rules string
	// Notes is a paragraph for -h to print after the commands.
	Notes string

	// Strategies are the computer players by name. New fills it with random, mcts,
	// and easy, medium and hard: MCTS for 30 simulations, 1,000 and a second.
	// In a real-time game they are asked
	// between ticks, so they must answer within a few milliseconds.
	Strategies map[string]ai.Maker[P, M]
	// Hint replaces the usual hint, which is the move of hard. Like the view, it is
	// given only what the player may see.
	Hint func(ctx context.Context, pos P) (Hint[M], error)

	// Points returns the cells to pick, in order, to make a move. They also mark it
	// as the last move or the hint. By default it is the cell that the notation
	// names. A move with no points gets a button.
	Points func(m M) []grid.Point
	// Click, if set, says what move a click makes, if any; Points then only
	// marks. It suits maps, a move that any of several cells makes, and boards with
	// too many moves to list: above 1,024 cells no move gets a button.
	Click func(pos P, click Click) (M, bool)
	// AltLabel names what the other mouse button, a long press or the key f does.
	AltLabel string
	// OverlayLabel names what view.Context.Overlay shows. Like a hint, it keeps the
	// game out of the score tables.
	OverlayLabel string
	// Label returns a move as players see it, where its notation holds a secret.
	Label func(m M) string

	// Milestone returns a count that never falls as a real-time game goes on, such
	// as that of pieces. Undo goes back to where the one before began. By default
	// it goes back five seconds.
	Milestone func(pos P) int
	// Practice reports whether undo works while a real-time game runs, and not only
	// in a pause.
	Practice func(setup turn.Setup) bool

	// Rank returns how a person's finished game enters the score tables, if it does.
	// Games with undo, hints, a chosen seed or an exported save never do.
	Rank func(match *turn.Match[P, M], seat turn.Player) (Ranking, bool)
	// LowWins ranks smaller scores first.
	LowWins bool

	// Read reads records in a format of the game's own, and returns none for a
	// file that is not in it. Saves, PGN and lists of moves need no such function.
	Read func(file File) ([]Record, error)
	// Dialect lets the game read SGF and GGF, and PGN that starts from a position.
	Dialect record.Dialect

	// Flags adds flags that are no settings, such as the names of files to read.
	Flags func(flags *flag.FlagSet)
	// Configure is called once the flags are parsed, and before each new game. It
	// may change the setup, as it must if a match online needs other settings.
	Configure func(setup turn.Setup, online bool) error
	// Hidden names the settings that only Configure sets, with no flag or field.
	Hidden []string
	// Once names the settings that hold for one game only, such as a given board.
	// They are never shown, so they may hold a secret.
	Once []string
	// Commands add to the usual commands, or replace those of the same name.
	Commands []Command[P, M]

	game turn.Game[P, M]
	draw func(P, view.Context) view.Scene
}

// A Hint is a suggested move and, if there is one, the reason for it.
type Hint[M turn.Move] struct {
	Move     M
	Text     string
	Evidence []grid.Point
}

// A Click is a click, a tap, or the Enter key at the cursor.
type Click struct {
	At   grid.Point
	Alt  bool
	Seat turn.Player
}

// A Ranking is an entry for a score table.
type Ranking struct {
	// Table names the table, such as "expert".
	Table string
	Score int64
	// Text is the score as it is shown, with any other figures.
	Text string
	// Name replaces the name of the player at this machine.
	Name string
}

// A File is what a player gave to be read: its Name, its Data, and that as Text.
type File = files.File

// A Record is a game from an outside file: its Setup, its Moves, of which passes may
// be left out, and any Tags.
type Record = record.Record

// A Command is a word that the program takes as its first argument.
type Command[P turn.Position[P, M], M turn.Move] struct {
	Name string
	// Usage shows its arguments, Help says what it does, and Example gives
	// arguments that work.
	Usage, Help, Example string
	// Args is the least and the most number of arguments after the flags.
	Args [2]int
	// Flags adds its own flags to the common ones.
	Flags func(flags *flag.FlagSet)
	Run   func(ctx context.Context, call *Call[P, M]) error
}

// A Call is one run of a command.
type Call[P turn.Position[P, M], M turn.Move] struct {
	// Args are the arguments after the flags.
	Args     []string
	In       io.Reader
	Out, Err io.Writer
	// Setup and Seed are those of the common flags.
	Setup turn.Setup
	Seed  uint64

	app   *App[P, M]
	flags commonFlags
}

// New returns the program for a game. draw describes a position, of which it is
// given only what the player at the screen may see until the game is over.
func New[P turn.Position[P, M], M turn.Move](game turn.Game[P, M], draw func(pos P, c view.Context) view.Scene) *App[P, M] {
	app := &App[P, M]{
		game: game, draw: draw,
		Title:      capital(game.Name),
		Strategies: map[string]ai.Maker[P, M]{"random": ai.Random[P], "mcts": ai.MCTS[P]},
		Points: func(m M) []grid.Point {
			if p, err := grid.ParsePoint(m.String()); err == nil {
				return []grid.Point{p}
			}
			return nil
		},
		Label: M.String,
	}
	app.setMCTSLevels(ai.MCTS[P])
	return app
}
