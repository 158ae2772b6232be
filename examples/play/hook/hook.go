// Package hook holds what a game may tell the host about itself, grouped by concern.
//
// A play.App embeds every group, so the fields are set on the app itself:
//
//	app.Points = points
//
// All of them are optional.
package hook

import (
	"context"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/learn"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
)

// All is every group.
type All[P turn.Position[P, M], M turn.Move] struct {
	Words[M]
	Computer[P, M]
	Input[P, M]
	Motion[P, M]
	Timing[P]
	Scores[P, M]
	Records
	Setups[P]
}

// Words are what players read.
type Words[M turn.Move] struct {
	// Title is the game's name as people write it, and Rules how it is played, in
	// paragraphs of plain text.
	Title, Rules string
	// Label returns a move as players see it, where that is not its notation.
	Label func(m M) string
	// SecretLabel returns what viewer is told of a move that is secret from them,
	// such as "bid". By default it is a question mark.
	SecretLabel func(m M, viewer turn.Player) string
}

// Computer is how the computer plays and advises.
type Computer[P turn.Position[P, M], M turn.Move] struct {
	// Strategies are the computer players by name. To begin with they are random,
	// mcts, and easy, medium and hard: MCTS for 30 simulations, 1,000 and a second.
	// In a real-time game they are asked between ticks, so they must answer within
	// a few milliseconds.
	Strategies map[string]ai.Maker[P, M]
	// About says in a few words how each of the game's own strategies plays.
	About map[string]string
	// Model says what the command train learns from. By default that is the view: the
	// tokens on its board, the facts in its panels and the pieces on its table. Its Game
	// may be left out.
	Model *learn.Model[P, M]
	// Hint replaces the usual hint, which is the move of hard. Like the view, it is
	// given only what the player may see.
	Hint func(ctx context.Context, pos P) (Hint[M], error)
}

// A Hint is a suggested move and, if there is one, the reason for it.
type Hint[M turn.Move] struct {
	Move     M
	Text     string
	Evidence []grid.Point
}

// Input is how clicks become moves.
type Input[P turn.Position[P, M], M turn.Move] struct {
	// Points returns the cells to pick, in order, to make a move. They also mark it
	// as the last move or the hint. By default it is the cell that the notation
	// names. A move with no points gets a button.
	Points func(m M) []grid.Point
	// CheckPicks says why no legal move begins with some points, of which the last
	// has just been picked. If it returns nil, the player is shown the marks.
	CheckPicks func(pos P, picked []grid.Point) error
	// Click, if set, says what move a click makes, if any; Points then only marks.
	// It suits maps, a move that any of several cells makes, and boards with too
	// many moves to list: above 1,024 cells no move gets a button. It is given only
	// what the player may see.
	Click func(pos P, click Click) (M, bool)
	// AltLabel names what the other mouse button, a long press or the key f does.
	AltLabel string
	// OverlayLabel names what view.Context.Overlay shows. Like a hint, it keeps the
	// game out of the score tables.
	OverlayLabel string
}

// A Click is a click, a tap, or the Enter key at the cursor.
type Click struct {
	At   grid.Point
	Alt  bool
	Seat turn.Player
}

// Motion is how tokens are seen to move.
type Motion[P turn.Position[P, M], M turn.Move] struct {
	// Slides returns where a move takes the tokens of a position. Without it a token
	// slides if it is the only one of its kind to leave a cell and to reach one. It is
	// given only what the player may see.
	Slides func(before P, m M) []view.Slide
}

// Timing is for real-time games.
type Timing[P any] struct {
	// Milestone returns a count that never falls as the game goes on, such as that
	// of pieces. Undo goes back to where the one before began. By default it goes
	// back five seconds.
	Milestone func(pos P) int
	// Practice reports whether undo works while the game runs, and not only in a pause.
	Practice func(setup turn.Setup) bool
}

// Scores is how games enter the score tables.
type Scores[P turn.Position[P, M], M turn.Move] struct {
	// Rank returns how a person's finished game enters the score tables, if it does.
	// One that was played with help, such as undo or a hint, never does.
	Rank func(match *turn.Match[P, M], seat turn.Player) (Ranking, bool)
	// LowWins ranks smaller scores first.
	LowWins bool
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

// Records is how other programs' files are read.
type Records struct {
	// Read reads records in a format of the game's own, and returns none for a
	// file that is not in it. Saves, PGN and lists of moves need no such function.
	Read func(file File) ([]record.Record, error)
	// Dialect lets the game read SGF and GGF, and PGN that starts from a position.
	Dialect record.Dialect
}

// A File is what a player gave to be read.
type File struct {
	Name string
	Data []byte
	// Text is Data as text, without any byte-order mark, and with \n ending its lines.
	Text string
}

// Setups is how a new game gets its settings.
type Setups[P any] struct {
	// Configure is called once the flags are parsed, and before each new game. It
	// may change the setup, as it must if a match online needs other settings.
	Configure func(setup turn.Setup, online bool) error
	// Hidden names the settings that only Configure sets, with no flag or field.
	Hidden []string
	// Rare names the settings that the new-game form folds away under More.
	Rare []string
	// Presets lists, for a setting such as a level, those that take the place of its
	// values. Choosing it in the form clears them.
	Presets map[string][]string
	// Try is called by the new-game form with the first position, and may take a
	// moment to find that the game cannot be played.
	Try func(start P) error
	// Once names the settings that hold for one game only, such as a given board.
	// They are never shown, so they may hold a secret, and visitors to a server
	// cannot set them.
	Once []string
}
