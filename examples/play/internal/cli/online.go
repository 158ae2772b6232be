package cli

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/network"
	"github.com/gridgame/gridgame/examples/play/internal/screen"
	"github.com/gridgame/gridgame/examples/play/internal/server"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/internal/web"
	"github.com/gridgame/gridgame/turn"
)

func (p *Program[P, M]) hostCommand() Command[P, M] {
	var addr string
	var accept bool
	return Command[P, M]{
		Name: "host", Usage: "[-addr :PORT] [-accept]", Example: "-addr :7342", Heeds: heedsGame + " plain",
		Help: "Opens a room, and prints its link. Each remote seat in -players waits for a guest.",
		Flags: func(flags *flag.FlagSet) {
			flags.StringVar(&addr, "addr", ":"+screen.Port, "the `address` to listen on")
			flags.BoolVar(&accept, "accept", false, "let in guests who have no link, without asking")
		},
		Run: func(ctx context.Context, c *Call[P, M]) error {
			c.seat(min(2, len(c.Spec.Game.Seats)))
			g, err := c.gameToPlay(ctx, game.Remote, true)
			if err != nil {
				return err
			}
			return c.show(ctx, func(h *home[P, M], own *screen.Screen[P, M]) error {
				h.network.Accept = accept
				if err := h.network.Rehost(g, addr, !c.gave("seed moves load")); err != nil {
					return err
				}
				return c.showLink(h.front, own, h.network.Link())
			})
		},
	}
}

// showLink prints a link where it outlasts a full screen, or in line mode its QR code.
func (c *Call[P, M]) showLink(front ui.Front, own *screen.Screen[P, M], link string) (err error) {
	switch front {
	case ui.Terminal:
		_, err = fmt.Fprintln(c.Out, "Invite players to", link)
	case ui.Console:
		own.Say(strings.Join(server.Code(link), "\n"))
	}
	return err
}

func (p *Program[P, M]) joinCommand() Command[P, M] {
	var watch, isNew, listed bool
	return Command[P, M]{
		Name: "join", Usage: "[-watch | -new] LINK", Args: [2]int{1, 1}, Example: "192.168.1.20", Heeds: "settings players clock name plain",
		Help: "Takes a free seat at a link or a host's IP[:PORT], or your own again. -players names who plays it.",
		Flags: func(flags *flag.FlagSet) {
			flags.BoolVar(&watch, "watch", false, "take no seat")
			flags.BoolVar(&isNew, "new", false, "open a room on the server at LINK, with the settings, -players and -clock")
			flags.BoolVar(&listed, "listed", false, "with -new, show the room on the server's front page")
		},
		Run: func(ctx context.Context, c *Call[P, M]) (err error) {
			link := c.Args[0]
			player := game.Human
			switch {
			case isNew:
				watch = watch || c.Players != nil && !slices.Contains(c.Players, game.Human)
				link, err = c.openRoom(ctx, listed)
			case listed || c.gave("settings clock"):
				err = game.Usagef("the room has its own settings and clock, so these need -new")
			case len(c.Players) > 1 || len(c.Players) == 1 && (watch || c.Players[0] == game.Remote):
				err = game.Usagef("-players names only who plays your seat")
			case len(c.Players) == 1:
				player = c.Players[0]
			}
			if err != nil {
				return err
			}
			return c.show(ctx, func(h *home[P, M], _ *screen.Screen[P, M]) error {
				if isNew { // only now, so that nobody who reads it can get the seats first
					h.network.Joined = func() { h.announce(link) }
				}
				return h.network.Join(link, player, watch)
			})
		},
	}
}

func (h *home[P, M]) announce(link string) {
	if h.front.Lines() {
		for _, s := range h.session.Screens() {
			s.Say("Invite players to " + link)
		}
	}
}

func (c *Call[P, M]) openRoom(ctx context.Context, listed bool) (string, error) {
	c.seat(cmp.Or(len(c.Players), min(2, len(c.Spec.Game.Seats))))
	request := ui.RoomRequest{Game: c.Spec.Game.Name, Setup: c.Setup, Players: c.Players, Clock: c.Clock.String(), Listed: listed}
	link, err := network.NewRoom(ctx, c.Args[0], request)
	if err == nil && c.front() == ui.Terminal {
		_, err = fmt.Fprintln(c.Out, "Invite players to", link)
	}
	return link, err
}

// NewServer returns a server whose rooms are kept in the game's own folder unless the
// options name another.
func NewServer[P turn.Position[P, M], M turn.Move](ctx context.Context, spec *game.Spec[P, M], options server.Options) (*server.Server[P, M], error) {
	if options.Data == "" {
		dir, err := HomeDir(spec.Game.Name)
		if err != nil {
			return nil, fmt.Errorf("%w, or name a folder for the rooms", err)
		}
		options.Data = filepath.Join(dir, "rooms")
	}
	if min(options.Rooms, options.NewRooms, options.Connections) < 0 {
		return nil, game.Usagef("a server's limits cannot be negative")
	}
	return server.New(ctx, spec, options)
}

// serverGCPercent trades processor time for memory, most of which open rooms hold for hours.
const serverGCPercent = 35

func (p *Program[P, M]) serveCommand() Command[P, M] {
	var addr string
	var options server.Options
	return Command[P, M]{
		Name: "serve", Usage: "[-addr 127.0.0.1:0] [-data DIR] [-public URL]", Example: "-addr 127.0.0.1:8080",
		Help: "Holds many rooms, with a front page that makes them. The first line printed holds the URL.",
		Flags: func(flags *flag.FlagSet) {
			flags.StringVar(&addr, "addr", "127.0.0.1:0", "the `address` to listen on")
			flags.StringVar(&options.Data, "data", "", "the `folder` of the rooms (default in your configuration folder)")
			flags.StringVar(&options.Public, "public", "", "the `URL` that visitors use, if a proxy stands between")
			flags.BoolVar(&options.Proxied, "proxied", false, "trust X-Forwarded-For from other machines too")
			flags.IntVar(&options.Rooms, "rooms", 0, "the most rooms in memory (default 5000, or in real time 16 a processor)")
			flags.IntVar(&options.NewRooms, "new-rooms", 0, "the most new rooms an hour from one address (default 240)")
			flags.IntVar(&options.Connections, "connections", 0, "the most connections from one address (default 500)")
		},
		Run: func(ctx context.Context, c *Call[P, M]) error {
			ctx, stop := untilSignal(ctx)
			defer stop()
			if os.Getenv("GOGC") == "" {
				defer debug.SetGCPercent(debug.SetGCPercent(serverGCPercent))
			}
			options.Log = slog.New(slog.NewTextHandler(c.Err, nil))
			rooms, err := NewServer(ctx, c.Spec, options)
			if err != nil {
				return err
			}
			listener, err := web.Listen(addr)
			if err != nil {
				return err
			}
			served := web.Serve(listener, rooms, options.Log)
			defer served.Wait()
			if _, err := fmt.Fprintf(c.Out, "Serving %s at %s\n", c.Spec.Title, web.URL(listener.Addr().(*net.TCPAddr))); err != nil {
				return err
			}
			rooms.Wait()
			return nil
		},
	}
}
