package remote

import (
	"encoding/json"
	"strings"
	"unicode"
)

// protocol is the version of the messages.
const protocol = 1

// The longest messages, in bytes. Only the host sends whole games.
const (
	maxFromGuest = 4 << 10
	maxFromHost  = 4 << 20
)

type kind string

// These concern one connection.
const (
	ping    kind = "ping"
	hello   kind = "hello"   // a guest asks for the seat
	welcome kind = "welcome" // the host gives it
	refuse  kind = "refuse"  // either side hangs up, and says why
	bye     kind = "bye"
)

// These are counted, and sent again after a lost connection.
const (
	game    kind = "game" // the whole match
	move    kind = "move"
	seek    kind = "seek"
	undo    kind = "undo"    // a request
	rematch kind = "rematch" // a request
	agree   kind = "agree"
	decline kind = "decline"
)

// A message is one line of JSON.
type message struct {
	Kind kind `json:"kind"`
	// Received is how many counted messages the sender has had.
	Received int `json:"received,omitempty"`

	Protocol int    `json:"protocol,omitempty"`
	Game     string `json:"game,omitempty"`
	Rules    int    `json:"rules,omitempty"`
	Name     string `json:"name,omitempty"`
	Ticket   string `json:"ticket,omitempty"`
	Resume   bool   `json:"resume,omitempty"` // go on with the stream, not from its start

	Epoch  int             `json:"epoch,omitempty"`
	Text   string          `json:"text,omitempty"`
	Seat   int             `json:"seat,omitempty"`
	Ply    int             `json:"ply,omitempty"`
	Millis uint32          `json:"millis,omitempty"`
	Digest uint64          `json:"digest,omitempty,string"`
	Save   json.RawMessage `json:"save,omitempty"`
}

// printable makes a peer's text fit to show.
func printable(text string, limit int) string {
	runes := []rune(strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return -1
	}, text)))
	return string(runes[:min(len(runes), limit)])
}
