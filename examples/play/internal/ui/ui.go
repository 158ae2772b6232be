// Package ui is the language between the host and a front end: screens go one way
// and events the other. Front ends know no game, and the host draws nothing.
package ui

import (
	"strings"
	"unicode"

	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
)

// A Conn is a front end's link to the host.
type Conn struct {
	Events chan<- Event
	// Screens holds only the latest, and is closed when the program ends.
	Screens <-chan *Screen
	// Done is closed when the host takes no more events.
	Done <-chan struct{}
}

// Send passes an event to the host, unless it has ended.
func (c Conn) Send(e Event) {
	select {
	case c.Events <- e:
	case <-c.Done:
	}
}

// A Screen is all that is to be shown. Nothing in it changes once it is sent.
type Screen struct {
	Title  string `json:"title"`
	Status string `json:"status"`
	Notice string `json:"notice"`
	// Busy is set while the computer thinks, Over at the end of the game, and Live
	// while a real-time game runs.
	Busy bool `json:"busy"`
	Over bool `json:"over"`
	Live bool `json:"live"`
	// Lost is set if no person here has won or drawn.
	Lost bool `json:"lost"`
	// AltLabel names what the second mouse button does, if anything.
	AltLabel string `json:"altLabel"`

	// Handled is how many events have led to this screen.
	Handled int `json:"-"`

	Stages  []Stage    `json:"-"`
	Seats   []Seat     `json:"-"`
	Moves   *Moves     `json:"-"`
	Buttons []Button   `json:"-"`
	Keys    []view.Key `json:"-"`
	Dialog  *Dialog    `json:"-"`
}

// A Stage is a board or a map with its panels.
type Stage struct {
	Board  *Board
	Map    *view.Map
	Panels []Panel
}

// A Board is the visible part of a view.Board.
type Board struct {
	Style    view.Style `json:"style"`
	Title    string     `json:"title"`
	BottomUp bool       `json:"bottomUp"`
	// Whole is the size of the board, and Origin the first point of Rows.
	Whole  grid.Size     `json:"whole"`
	Origin grid.Point    `json:"origin"`
	Size   grid.Size     `json:"size"`
	Rows   [][]view.Cell `json:"rows,omitempty"`
	// Labels holds the names of the columns shown, and of the rows.
	Labels [2][]string `json:"labels"`
	// Widest is the length of the longest name that either could have.
	Widest [2]int        `json:"widest"`
	Ground view.Color    `json:"ground"`
	Edges  [2]view.Token `json:"edges"`
	// Points and Lines make up a board in the Network style.
	Points []grid.Point    `json:"points,omitempty"`
	Lines  [][2]grid.Point `json:"lines,omitempty"`
}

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
	ToMove bool       `json:"toMove"`
}

// Moves is the move list around the current ply. A real-time game has no rows.
type Moves struct {
	Ply  int       `json:"ply"`
	Len  int       `json:"len"`
	Rows []MoveRow `json:"rows"`
}

// A MoveRow is the move that leads to a ply, and the others tried in its place.
type MoveRow struct {
	Ply    int      `json:"ply"`
	By     string   `json:"by"` // a sign for the mover, where turns do not simply alternate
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
	// Role marks a button that the browser works itself, or places apart.
	Role Role `json:"role"`
}

// A Role is a kind of button.
type Role string

// The roles.
const (
	Download Role = "download"
	Upload   Role = "upload"
	Travel   Role = "travel" // moves through the move list
	Primary  Role = "primary"
	Move     Role = "move" // makes a move of the game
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
	// Menu stacks the buttons. Table keeps the columns of the text lined up.
	Menu  bool `json:"menu"`
	Table bool `json:"table"`
}

// A Field is a line of text to type, or one of some choices.
type Field struct {
	Name    string   `json:"name"`
	Value   string   `json:"value"`
	Help    string   `json:"help"`
	Choices []string `json:"choices"`
}

// An Event is something that the player did. Its kind says which fields count.
type Event struct {
	Kind   Kind              `json:"kind"`
	Name   string            `json:"name"`
	Fields map[string]string `json:"fields"`
	At     grid.Point        `json:"at"`
	Size   grid.Size         `json:"size"`
	Alt    bool              `json:"alt"`
	Ply    int               `json:"ply"`
	Index  int               `json:"index"`

	Data  []byte        `json:"-"`
	Reply chan<- []byte `json:"-"`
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
	Scroll  Kind = "scroll" // by At cells, as they lie on the screen
	Fit     Kind = "fit"    // the Size of the largest board that can be shown
	Seek    Kind = "seek"   // to Ply
	Follow  Kind = "follow" // branch Index of those that lead to Ply
	Blur    Kind = "blur"
	Import  Kind = "import" // the Data of a file called Name
	Export  Kind = "export" // the save, or nil, to Reply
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
