package ui

import "encoding/json"

// Protocol is the version of what goes over a websocket. The host speaks first, with
// a Greeting. The guest answers with a Hello, and gets a Welcome. Then updates go one
// way and events the other.
const Protocol = 2

// A Greeting says what a guest has reached.
type Greeting struct {
	Protocol int    `json:"protocol"`
	Game     string `json:"game"`
	Rules    int    `json:"rules"`
	// Room is the same for a room at any address, and does not lead to it.
	Room string `json:"room"`
}

// A Hello says who the guest is.
type Hello struct {
	Protocol int   `json:"protocol"`
	Front    Front `json:"front"`
	// Ticket is the guest's secret for this room, which proves their right to a seat.
	// People who share a machine share it, and Slot tells them apart: it is 0 at first,
	// and after that what the Welcome gave.
	Ticket string `json:"ticket"`
	Slot   int    `json:"slot"`
	Name   string `json:"name"`
	// Link is the address that the guest used, to be shown to them for passing on.
	Link string `json:"link"`

	// Program is set by the join command, which takes a seat at once unless it is to
	// Watch. Player is the strategy that is to play it, if any.
	Program bool   `json:"program,omitempty"`
	Watch   bool   `json:"watch,omitempty"`
	Player  string `json:"player,omitempty"`
}

// A RoomRequest asks a server for a new room. Its human seats are the sender's.
type RoomRequest struct {
	Game    string            `json:"game"`
	Setup   map[string]string `json:"setup"`
	Players []string          `json:"players"`
	Clock   string            `json:"clock"`
	Listed  bool              `json:"listed"`
}

// A Welcome lets a guest in, unless it says why they are Refused.
type Welcome struct {
	Refused string `json:"refused,omitempty"`
	// Retry says that a later try may be let in.
	Retry bool `json:"retry,omitempty"`
	Slot  int  `json:"slot"`
	// Battle tells a program to run its own side of a real-time game, once it has a seat.
	// BattleTicket is the relay's, for one that comes back.
	Battle       bool   `json:"battle,omitempty"`
	BattleTicket string `json:"battleTicket,omitempty"`
}

// ParseEvent reads an event from a page or a guest, and reports whether it is sound.
func ParseEvent(data []byte) (e Event, ok bool) {
	const limit = 1 << 28 // on coordinates, so that no sum of a few overflows
	err := json.Unmarshal(data, &e)
	return e, err == nil && -limit < min(e.At.X, e.At.Y) && max(e.At.X, e.At.Y) < limit
}
