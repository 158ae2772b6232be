// Package ui is the language between the host and a front end: screens go one way
// and events the other. Front ends know no game, and the host draws nothing.
package ui

import (
	"strings"
	"unicode"

	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
)

// A Screen is all that is to be shown. Nothing in it changes once it is sent.
type Screen struct {
	Head
	Progress
	Stages  []Stage
	Seats   []Seat
	Moves   *Moves
	Buttons []Button
	Keys    []view.Key
	Dialog  *Dialog
	// Copy is for a guest's program, which keeps the game too.
	Copy *Copy
	// Once is not shown but done, and only once.
	Once Once
	// Bare marks a screen with nothing but that, which leaves the last one showing.
	Bare bool
}

// A Head is the words and the mood of a screen.
type Head struct {
	Title  string `json:"title"`
	Status string `json:"status"`
	Notice string `json:"notice,omitempty"`
	// Busy is set while the computer thinks, Over at the end of the game, and Live
	// while a real-time game runs.
	Busy bool `json:"busy,omitempty"`
	Over bool `json:"over,omitempty"`
	Live bool `json:"live,omitempty"`
	// Count is the number that a countdown has reached, or 0.
	Count int `json:"count,omitempty"`
	// RealTime tells keys that are held from those that each make a move.
	RealTime bool `json:"realTime,omitempty"`
	// Mover is the seat to move, counted from 1, or 0.
	Mover int `json:"mover,omitempty"`
	// Lost is set if no person here has won or drawn.
	Lost bool `json:"lost,omitempty"`
	// AltLabel names what the second mouse button does, if anything.
	AltLabel string `json:"altLabel,omitempty"`
	// LoadKey is the key at which a browser is to ask for a file to Import, if any.
	LoadKey string `json:"loadKey,omitempty"`
}

// Progress lets a front end keep in step with the host.
type Progress struct {
	// Handled is how many events have led to this screen, and Ply how many moves.
	Handled int  `json:"handled"`
	Ply     int  `json:"ply"`
	Seated  bool `json:"seated,omitempty"`
	// Ready asks line mode for its next line, and Asking says that it is an answer.
	Ready  bool `json:"ready,omitempty"`
	Asking bool `json:"asking,omitempty"`
}

// A Copy is the true game, for a guest who may have it.
type Copy struct {
	Save string `json:"save"`
	// Seat is the guest's, or -1. Turn says that the room waits for its move.
	Seat int  `json:"seat"`
	Turn bool `json:"turn"`
}

// Once is what a front end is to do.
type Once struct {
	Lines    []Output `json:"lines,omitempty"`
	Download *File    `json:"download,omitempty"`
	// Go is a page to open, relative to this one.
	Go string `json:"go,omitempty"`
	// Offline and Quit tell a guest's program that its player wants to.
	Offline bool `json:"offline,omitempty"`
	Quit    bool `json:"quit,omitempty"`
	// Ended is the last word before the connection closes for good.
	Ended string `json:"ended,omitempty"`
}

// An Output is text for line mode to print.
type Output struct {
	Text string `json:"text"`
	// Error sends it to standard error, and Failure also makes the exit status 1.
	Error   bool `json:"error,omitempty"`
	Failure bool `json:"failure,omitempty"`
	// Clear wipes the terminal first, with what has scrolled off it.
	Clear bool `json:"clear,omitempty"`
}

// A File is one that the player is to keep.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// A Front is a kind of front end.
type Front string

// The front ends.
const (
	Browser  Front = "browser"
	Terminal Front = "terminal"
	Console  Front = "console" // line mode, with a person typing
	Script   Front = "script"  // line mode, with piped input
)

// Lines reports whether the front end is line mode.
func (f Front) Lines() bool { return f == Console || f == Script }

// A Stage is a board, a map or a table with its panels.
type Stage struct {
	Board  *Board
	Map    *view.Map
	Table  *Table
	Panels []Panel
	// Motion is how the board's tokens came to be where they are, if the game says.
	Motion *Motion
}

// A Motion is the slides of the move that led to a ply.
type Motion struct {
	Ply    int          `json:"ply"`
	Slides []view.Slide `json:"slides"`
}

// A Board is the visible part of a view.Board.
type Board struct {
	Outline
	Content
}

// An Outline is what seldom changes of a board.
type Outline struct {
	Style    view.Style `json:"style"`
	Title    string     `json:"title"`
	BottomUp bool       `json:"bottomUp"`
	// Whole is the size of the board, and Origin and Size are the part that is shown.
	Whole  grid.Size  `json:"whole"`
	Origin grid.Point `json:"origin"`
	Size   grid.Size  `json:"size"`
	// Labels holds the names of the columns shown, and of the rows.
	Labels [2][]string `json:"labels"`
	// Widest is the length of the longest name that either could have.
	Widest [2]int        `json:"widest"`
	Ground view.Color    `json:"ground"`
	Edges  [2]view.Token `json:"edges"`
	// GlyphWidth is from 0 to MaxGlyphWidth.
	GlyphWidth int `json:"glyphWidth,omitempty"`
	// Points and Lines make up a board in the Network style.
	Points []grid.Point    `json:"points,omitempty"`
	Lines  [][2]grid.Point `json:"lines,omitempty"`
}

// MaxGlyphWidth is the most columns that a terminal gives a glyph.
const MaxGlyphWidth = 16

// A Panel is a view.Panel with its board filled in.
type Panel struct {
	Title string      `json:"title"`
	Facts []view.Fact `json:"facts"`
	Meter view.Meter  `json:"meter"`
	Board *Board      `json:"board"`
}

// A Seat is one line of the list of players.
type Seat struct {
	Token  view.Token `json:"token"`
	Name   string     `json:"name"`
	Player string     `json:"player"`
	Score  string     `json:"score"`
	Clock  string     `json:"clock"`
}

// Moves is the move list around the current ply. A real-time game has no rows.
type Moves struct {
	Ply  int       `json:"ply"`
	Len  int       `json:"len"`
	Rows []MoveRow `json:"rows"`
	// Course is set once there is a review.
	Course *Course `json:"course,omitempty"`
	// Kept is set in an update, whose Rows follow so many of those that were sent before.
	Kept int `json:"kept,omitempty"`
}

// A MoveRow is the move that leads to a ply, and the others tried in its place.
type MoveRow struct {
	Ply    int      `json:"ply"`
	By     string   `json:"by,omitempty"` // a sign for the mover, where turns do not simply alternate
	Text   string   `json:"text"`
	Others []Branch `json:"others,omitempty"`
}

// A Branch is a move off the current line.
type Branch struct {
	Index int    `json:"index"`
	Text  string `json:"text"`
}

// A Button does the action that its label names.
type Button struct {
	Label    string `json:"label"`
	Key      string `json:"key"`
	Disabled bool   `json:"disabled"`
	// Toggle marks a button that switches something, which is now On or not.
	Toggle bool `json:"toggle,omitempty"`
	On     bool `json:"on,omitempty"`
	// Role marks a button that the browser works itself, or places apart.
	Role Role `json:"role"`
}

// A Role is a kind of button.
type Role string

// The roles.
const (
	Upload  Role = "upload" // the browser asks for a file, which only a click or a key may do
	Travel  Role = "travel" // moves through the move list
	Primary Role = "primary"
	Move    Role = "move"  // makes a move of the game
	Item    Role = "item"  // a line of a list in a dialog
	Offer   Role = "offer" // comes and goes, so it stands apart from those that stay put
)

// A Dialog takes all input while it is open. Escape closes it.
type Dialog struct {
	// ID changes whenever the fields are to be filled in anew.
	ID      int      `json:"id"`
	Title   string   `json:"title"`
	Text    string   `json:"text"`
	Error   string   `json:"error"`
	Fields  []Field  `json:"fields"`
	Buttons []Button `json:"buttons"`
	// TouchText, if not empty, replaces Text on a touch screen.
	TouchText string `json:"touchText,omitempty"`
	// Menu stacks the buttons. Table keeps the columns of the text lined up.
	Menu  bool `json:"menu"`
	Table bool `json:"table"`
	// Link is an address to pass on, and Code the rows of its QR code, if there is one.
	Link string   `json:"link,omitempty"`
	Code []string `json:"code,omitempty"`
}

// A Field is a line of text to type, or one of some choices.
type Field struct {
	Name    string   `json:"name"`
	Value   string   `json:"value"`
	Help    string   `json:"help"`
	Choices []string `json:"choices"`
	// Rare marks a field that may be folded away.
	Rare bool `json:"rare,omitempty"`
	// Offered marks a Value that the first thing typed replaces.
	Offered bool `json:"offered,omitempty"`
}

// An Event is something that the player did. Its kind says which fields count.
type Event struct {
	Kind   Kind              `json:"kind"`
	Name   string            `json:"name,omitempty"`
	Fields map[string]string `json:"fields,omitempty"`
	At     grid.Point        `json:"at,omitzero"`
	Size   grid.Size         `json:"size,omitzero"`
	Alt    bool              `json:"alt,omitempty"`
	Ply    int               `json:"ply,omitempty"`
	Index  int               `json:"index,omitempty"`
	Data   []byte            `json:"data,omitempty"`
}

// A Kind is a kind of event.
type Kind string

// The kinds.
const (
	Press   Kind = "press"   // the button labelled Name, with the dialog's Fields
	Change  Kind = "change"  // a choice among the dialog's Fields
	KeyDown Kind = "keydown" // the key Name; a KeyUp will follow
	KeyUp   Kind = "keyup"
	KeyTap  Kind = "keytap" // the key Name, with no word of its release
	Click   Kind = "click"  // At a place of stage Index, perhaps with the Alt button
	Pick    Kind = "pick"   // a piece on the table, whose move is Name
	Scroll  Kind = "scroll" // by At cells, as they lie on the screen
	Fit     Kind = "fit"    // the Size of the largest board that can be shown
	Seek    Kind = "seek"   // to Ply
	Follow  Kind = "follow" // branch Index of those that lead to Ply
	Blur    Kind = "blur"
	Import  Kind = "import" // the Data of a file called Name
	Line    Kind = "line"   // Name was typed in line mode
	Play    Kind = "play"   // the move Name, by a guest's own computer player, after Ply moves
	Quit    Kind = "quit"
)

// Arrows are the steps that the arrow keys stand for, on the screen.
var Arrows = map[string]grid.Point{"left": {X: -1}, "right": {X: 1}, "up": {Y: -1}, "down": {Y: 1}}

// Printable replaces whatever in text could steer a terminal, but for newlines.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || unicode.IsGraphic(r) {
			return r
		}
		return '\ufffd'
	}, text)
}

// Name makes what a guest calls themselves fit to show, on one line.
func Name(text string) string {
	const longest = 24
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	name := []rune(strings.Join(words, " "))
	return string(name[:min(len(name), longest)])
}
