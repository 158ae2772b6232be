package remote

import (
	"encoding/json"
	"strings"
	"unicode"

	"github.com/gridgame/gridgame/turn"
)

// protocol is the version of the messages.
const protocol = 2

// The longest messages, in bytes. Only the host sends whole games.
const (
	maxFromGuest = 4 << 10
	maxFromHost  = 4 << 20
)

// The most characters that are kept of a peer's name, and of its other text.
const (
	maxName = 24
	maxText = 200
)

type kind string

// These concern one connection.
const (
	ping    kind = "ping"
	hello   kind = "hello"   // a guest asks for the seat
	hold    kind = "hold"    // the host is asking its player
	welcome kind = "welcome" // the host gives the seat
	refuse  kind = "refuse"  // either side hangs up for good, and says why
	bye     kind = "bye"
)

// These are counted, and sent again after a lost connection.
const (
	game    kind = "game" // the whole match
	move    kind = "move"
	rematch kind = "rematch" // asks for one, or agrees to it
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
	ID       string `json:"id,omitempty"`
	Ticket   string `json:"ticket,omitempty"`

	Round  int             `json:"round,omitempty"`
	Text   string          `json:"text,omitempty"`
	Digest uint64          `json:"digest,omitempty,string"`
	Seat   turn.Player     `json:"seat,omitempty"`
	Save   json.RawMessage `json:"save,omitempty"`
}

// printable makes a peer's text fit to show.
func printable(text string, limit int) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsPrint(r) {
			return r
		}
		return -1
	}, text)
	runes := []rune(strings.TrimSpace(text))
	return string(runes[:min(len(runes), limit)])
}
