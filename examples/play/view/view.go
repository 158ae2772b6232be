// Package view describes what a game shows, as data.
//
// A game turns a position into a [Scene]. Line mode, the terminal and the browser
// each draw it in their own way, and add the cursor, the marks of legal moves, the
// last move and the hint, the players, the move list and the menus.
package view

import (
	"time"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// A Context is what a scene may depend on besides the position.
type Context struct {
	// Viewer is the seat that is looking, or [turn.Watcher]. Until the game is over,
	// all that is hidden from the viewer is made up, and should not be drawn.
	Viewer turn.Player
	// Revealed is set once the game is over, when even earlier positions are true.
	Revealed bool
	// Humans tells which seats are played by a person at this screen.
	Humans []bool
	// Names says who has each seat: "human", a strategy, or a person's name online.
	Names []string
	// Elapsed is the time played since the first move.
	Elapsed time.Duration
	// Overlay tells whether the player has switched the game's overlay on.
	Overlay bool
	// Picked are the points chosen so far for a move that takes several. They begin
	// a legal move, which the scene may show half made.
	Picked []grid.Point
}

// A Scene is a board, a map or a table, with panels beside it, or panels alone.
type Scene struct {
	Board  *Board
	Map    *Map
	Table  *Table
	Panels []Panel
	// Beside is a second scene to show next to this one, such as a rival's field.
	// Only its board or map and its panels count.
	Beside *Scene

	// Status replaces the usual line, which says whose turn it is or who won.
	Status string
	// Prompt says what to pick next, while Context.Picked is not empty.
	Prompt string
	// Tokens are the players' tokens by seat, for the list of players.
	Tokens []Token
	// Keys are the game's own controls, for the seats in Context.Humans.
	Keys []Key
}

// A Board is a rectangle of cells. Only those on the screen are asked for.
type Board struct {
	Size  grid.Size
	Style Style
	// At describes one cell.
	At func(grid.Point) Cell
	// Graph holds the points and lines of a board in the Network style.
	Graph *grid.Graph
	// BottomUp puts row zero at the bottom.
	BottomUp bool
	// Columns and Rows replace the usual letters and numbers at the board's edges.
	// A list that is empty but not nil shows none.
	Columns, Rows []string
	// Ground replaces the style's colour.
	Ground Color
	// Edges are the tokens of those who own the left and right edges, and the top
	// and bottom ones, in a game of connecting them.
	Edges [2]Token
	// Title stands above a board in the Well style.
	Title string
	// GlyphWidth makes a terminal's cells wide enough for glyphs of so many columns.
	GlyphWidth int
}

// A Slide is a token's way across the board in one move.
type Slide struct {
	From grid.Point `json:"from"`
	To   grid.Point `json:"to"`
}

// A Style is the look of a board.
type Style string

// The styles.
const (
	Squares   Style = ""          // tokens in the squares of a green table
	Crossings Style = "crossings" // tokens where the lines of a wooden board cross
	Network   Style = "network"   // tokens on points joined by lines
	Hexagons  Style = "hexagons"  // each row half a cell right of the row before
	Tiles     Style = "tiles"     // a field of tiles, which scrolls if it is large
	Well      Style = "well"      // a dark shaft of blocks, with no coordinates or cursor
	Tray      Style = "tray"      // large blocks that bear a word or a number, with no coordinates
)

// A Cell is one place of a board.
type Cell struct {
	Token
	// Covered shows a tile that is yet to be opened.
	Covered bool `json:"covered,omitempty"`
	// Tint replaces the colour of the ground.
	Tint Color `json:"tint,omitempty"`
	// Marks add to those that the host sets, such as Winning for a winning line.
	Marks Mark `json:"marks,omitempty"`
}

// A Token is a thing to draw. The zero value is nothing. Give tokens that differ
// different glyphs and shapes or texts, so that colour is never the only signal.
type Token struct {
	// Glyph is the character that a terminal shows: one column wide, or two for
	// a cell in the Well or Tiles style, unless the board has a GlyphWidth.
	Glyph string `json:"glyph,omitempty"`
	// Shape and Text, which is a few characters, are what the browser shows.
	// With neither it shows the glyph.
	Shape Shape  `json:"shape,omitempty"`
	Text  string `json:"text,omitempty"`
	Color Color  `json:"color,omitempty"`
	// Name is read out by screen readers.
	Name string `json:"name,omitempty"`
}

// The usual stones.
var (
	Black = Token{Glyph: "●", Shape: Disc, Color: "#16181d", Name: "black"}
	White = Token{Glyph: "○", Shape: Disc, Color: "#ffffff", Name: "white"}
)

// A Color is written "#rrggbb".
type Color string

// A Shape is an outline that the browser can draw.
type Shape string

// The shapes.
const (
	Disc    Shape = "disc"
	Ring    Shape = "ring"
	Cross   Shape = "cross"
	Block   Shape = "block"
	Outline Shape = "outline" // of a block
	Diamond Shape = "diamond"
	Flag    Shape = "flag"
	Burst   Shape = "burst" // a ball with spikes
)

// A Mark draws attention to a cell. Marks combine with |.
type Mark uint8

// The marks.
const (
	Legal    Mark = 1 << iota // may be picked next
	Last                      // part of the last move
	Changed                   // changed by the last move
	Winning                   // part of what won the game
	Hint                      // part of the suggested move
	Evidence                  // a reason for the hint
	Picked                    // part of the move being made
	Cursor
)

// A Panel is a small box of figures, with perhaps a meter or a little board in the
// Well style. In a terminal it may have as few as 13 columns.
type Panel struct {
	Title string
	Facts []Fact
	Meter Meter
	Board *Board
}

// A Fact is a figure and what it is.
type Fact struct {
	Label string `json:"label"`
	Value string `json:"value"`
}

// A Meter is a bar that is Value parts of Max full. The zero value shows nothing.
type Meter struct {
	Value int   `json:"value"`
	Max   int   `json:"max"`
	Color Color `json:"color,omitempty"`
}

// A Key is a control of the game. The browser also shows it as a button. Its moves
// are in the game's notation, and those that are empty or not legal at the time are
// skipped. A game of turns uses only Down, and there a swipe works an arrow key.
type Key struct {
	Seat turn.Player `json:"seat"`
	// Names are the keys that work it: lower-case letters, digits, punctuation,
	// left, right, up, down, space, enter and tab. The host keeps esc and p.
	Names []string `json:"names"`
	// Label says in a word what it does.
	Label string `json:"label"`
	// Down and Up are played when the key is pressed and released.
	Down string `json:"-"`
	Up   string `json:"-"`
	// Tap is played instead, for each press and each repeat, by a terminal that
	// reports no releases. Without it, Down and Up are played at once.
	Tap string `json:"-"`
}
