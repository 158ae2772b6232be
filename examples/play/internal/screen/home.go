package screen

import (
	"context"

	"github.com/gridgame/gridgame/examples/play/hook"
	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/store"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
)

// A Home is what the screens of a player's own program share, and a guest's lack.
type Home[P turn.Position[P, M], M turn.Move] struct {
	Choices
	Room *room.Room[P, M]
	// Keeper is nil if games are not kept, for which Unkept gives the reason.
	Keeper *store.Keeper[P, M]
	Unkept error
	// Collection is a file of games that the first screen is to offer, if not nil.
	Collection *hook.File
	// Tables returns the score tables, which even a script may read.
	Tables func() []store.Table
	// Disk, Network and Quit are nil where there is no such thing, as in a page.
	Disk    Disk
	Network Network[P, M]
	Quit    func()
	// Go does work beside the room, and then calls what it returns, unless cancelled.
	Go func(work func(ctx context.Context) func()) (cancel func())
}

// Choices are what a new game starts from, unless the player says otherwise.
type Choices struct {
	Setup   turn.Setup
	Players []string
	Clock   turn.Clock
	Layout  record.Layout
	// Seed is that of the last game, and Seeded says that the player chose it.
	Seed   uint64
	Seeded bool
}

// NextSeed keeps a run with a chosen seed repeatable.
func (c *Choices) NextSeed() (seed uint64, chosen bool) {
	if !c.Seeded {
		return game.NewSeed(false), false
	}
	c.Seed++
	return c.Seed, true
}

// Begin replaces the game, and leaves any that is online. If it fails, nothing changes.
func (h *Home[P, M]) Begin(g room.Game[P, M]) error {
	if err := h.Room.Check(g); err != nil {
		return err
	}
	if h.Network != nil {
		h.Network.Leave()
	}
	if h.Keeper != nil {
		_ = h.Keeper.Flush() // a failure stays on the screen, and the write is tried again
	}
	return h.Room.Begin(g)
}

// A Disk has the files that a player names. It is safe for concurrent use.
type Disk interface {
	// Read returns an error for which fs.ErrNotExist holds if there is no such file.
	Read(name string) (hook.File, error)
	Write(name string, data []byte) error
}

// A Network lets the program host a room, or visit one.
type Network[P turn.Position[P, M], M turn.Move] interface {
	// Host opens the room to guests, with a new game. If it fails, nothing changes.
	Host(g room.Game[P, M], addr string) error
	// Join begins a visit. If it fails, now or later, nothing changes.
	Join(addr, player string, watch bool) error
	// Leave sends any guests away or ends any visit, and keeps the game.
	Leave()
	// Link leads to the room while it is open to guests, and is otherwise empty.
	Link() string
	// Online reports whether the program hosts, visits, or is trying to.
	Online() bool
	// Connecting reports whether a visit waits for a connection, its first or another.
	Connecting() bool
	// Defer keeps a typed line for that connection.
	Defer(line ui.Event)
	// Visit returns the room that is being visited, or nil while there is no connection.
	Visit() Visit
}

// A Visit is a screen in a room elsewhere.
type Visit interface {
	Send(ui.Event)
	// Frame returns its latest screen, whose Handled is minus the number of events on their way.
	Frame() *ui.Screen
}

// A Lobby is a server's rooms, as its front page has them.
type Lobby interface {
	// Create returns the address of a new room, relative to the front page.
	Create(setup turn.Setup, players []string, clock turn.Clock, listed bool) (string, error)
	// Open returns the listed rooms that have a vacant seat.
	Open() []Listing
}

// A Listing is a room that anyone may join.
type Listing struct {
	Address string
	Setup   turn.Setup
	Clock   turn.Clock
	Seats   []room.Seat
}
