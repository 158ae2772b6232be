package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/charmbracelet/x/term"

	"github.com/gridgame/gridgame/examples/play/internal/console"
	"github.com/gridgame/gridgame/examples/play/internal/network"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/screen"
	"github.com/gridgame/gridgame/examples/play/internal/server"
	"github.com/gridgame/gridgame/examples/play/internal/session"
	"github.com/gridgame/gridgame/examples/play/internal/store"
	"github.com/gridgame/gridgame/examples/play/internal/terminal"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/turn"
)

// A home is the player's own room, with all that its screens can reach.
type home[P turn.Position[P, M], M turn.Move] struct {
	*screen.Home[P, M]
	call    *Call[P, M]
	front   ui.Front
	session *session.Session[P, M]
	network *network.Network[P, M]
}

func isTerminal[S any](stream S) bool {
	f, ok := any(stream).(*os.File)
	return ok && term.IsTerminal(f.Fd())
}

// front returns the front end that suits the program's streams.
func (c *Call[P, M]) front() ui.Front {
	switch {
	case c.FrontEnd != nil:
		return c.FrontEnd.Kind
	case !isTerminal(c.In):
		return ui.Script
	case c.plain || !isTerminal(c.stdout) || os.Getenv("TERM") == "dumb":
		return ui.Console
	}
	return ui.Terminal
}

func (c *Call[P, M]) newHome(front ui.Front) *home[P, M] {
	h := &home[P, M]{call: c, front: front, Home: &screen.Home[P, M]{Choices: c.Choices, Disk: disk{}}}
	options := room.Options{NextSeed: h.NextSeed, Stepwise: front.Lines(), Timeless: front == ui.Script}
	kept, err := c.store()
	h.Unkept = err
	h.Tables = func() []store.Table { return nil }
	if err == nil {
		h.Tables = kept.Tables
	}
	if front == ui.Script {
		h.Unkept = errors.New("a script keeps no games")
	}
	if h.Unkept == nil {
		options.Scores = kept
	}

	h.session = session.New(c.Spec, options)
	h.Room = h.session.Room
	h.Go = h.session.Go
	if h.Unkept == nil {
		h.Keeper = kept.Keep(h.Room)
	}
	if !front.Lines() {
		h.session.Pace = session.Pace
	}
	dir, _ := HomeDir(c.Spec.Game.Name)
	h.network = &network.Network[P, M]{Session: h.session, Dir: dir, Name: ui.Name(c.name), Front: front}
	h.Network = h.network
	h.session.Record = func() (time.Duration, bool) {
		h.network.Update()
		if h.Keeper == nil {
			return 0, false
		}
		return h.Keeper.Update()
	}
	return h
}

// attach adds one of the player's own screens.
func (h *home[P, M]) attach() (*screen.Screen[P, M], ui.Conn) {
	config := screen.Config[P, M]{Front: h.front, Home: h.Home, Plain: terminal.Plain, Code: server.Code}
	return h.session.Attach(room.Owner, room.Guest{Name: h.call.name}, config)
}

// errQuit ends a session that the player has ended, as opposed to a signal.
var errQuit = errors.New("the player has quit")

// run runs the session, and a front end beside it, until either ends. Even after a
// panic the terminal is restored, and the game kept.
func (h *home[P, M]) run(ctx context.Context, front func() error) (err error) {
	ctx, release := untilSignal(ctx)
	defer release()
	ctx, stop := context.WithCancelCause(ctx)
	h.Quit = func() { stop(errQuit) }
	quitting := func() bool { return context.Cause(ctx) == errQuit }
	h.session.Farewell = func() string {
		if quitting() {
			return "the host has closed the room"
		}
		return "" // so that guests wait for the host to be back
	}
	ended := make(chan error, 1)
	go func() {
		ended <- front()
		stop(nil)
	}()
	defer func() {
		forGood := quitting()
		stop(nil)
		if h.Keeper != nil {
			if failure := h.Keeper.Flush(); failure != nil {
				err = fmt.Errorf("the game could not be kept: %w", failure)
			}
		}
		h.network.Close(forGood)
		err = cmp.Or(<-ended, err)
	}()
	h.session.Run(ctx)
	return nil
}

// show plays on the full screen or in line mode. open sets the room up.
func (c *Call[P, M]) show(ctx context.Context, open func(*home[P, M], *screen.Screen[P, M]) error) error {
	h := c.newHome(c.front())
	own, conn := h.attach()
	if err := open(h, own); err != nil {
		return err
	}
	if h.front == ui.Console && !h.network.Online() {
		own.Say(c.Spec.Title + ". Type a move, or help.")
	}
	return h.run(ctx, func() error {
		if c.FrontEnd != nil {
			return c.FrontEnd.Run(conn)
		}
		if h.front == ui.Terminal {
			return terminal.Run(conn, c.In, c.stdout)
		}
		return console.Console{In: c.In, Out: c.Out, Err: c.Err, Person: h.front == ui.Console}.Run(conn)
	})
}
