package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"slices"

	"github.com/gridgame/gridgame/examples/play/internal/files"
	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/screen"
	"github.com/gridgame/gridgame/examples/play/internal/server"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/internal/web"
	"github.com/gridgame/gridgame/persist"
)

func (p *Program[P, M]) playCommand() Command[P, M] {
	example := "-players human"
	if len(p.Spec.Game.Seats) > 1 {
		example += ",hard"
	}
	return Command[P, M]{
		Usage: "[flags]", Example: example, Heeds: heedsGame + " plain",
		Help: "Plays: full screen on a terminal, or in line mode with -plain or piped input.",
		Run: func(ctx context.Context, c *Call[P, M]) error {
			return c.show(ctx, func(h *home[P, M], _ *screen.Screen[P, M]) error { return h.beginFromFlags(ctx) })
		},
	}
}

// beginFromFlags leaves the menu showing if there is one, and no flag describes a game.
func (h *home[P, M]) beginFromFlags(ctx context.Context) error {
	c := h.call
	if !h.front.Lines() && !c.gave(HeedsPosition+" players as clock") {
		return nil
	}
	others := c.Spec.Opponent()
	if h.front == ui.Script {
		others = game.Human
	}
	g, err := c.gameToPlay(ctx, others, false)
	many, isCollection := errors.AsType[files.CollectionError](err)
	switch {
	case isCollection && !h.front.Lines() && !c.gave("moves players as clock"):
		h.Collection = &many.File
		return nil
	case err != nil:
		return err
	case slices.ContainsFunc(g.Seats, room.Seat.Vacant):
		return errors.New("a remote player needs the host command")
	case c.load == "":
		return h.Begin(screen.Halted(g))
	}
	twin, kept := screen.FindTwin(ctx, h.Keeper, g.Match)
	return h.Open(g, twin, kept)
}

func (p *Program[P, M]) webCommand() Command[P, M] {
	const maxPages = 16
	var addr string
	return Command[P, M]{
		Name: "web", Usage: "[-addr 127.0.0.1:0]", Example: "-addr 127.0.0.1:8080", Heeds: heedsGame,
		Help:  "Plays in the browser. The first line printed holds the URL.",
		Flags: func(flags *flag.FlagSet) { flags.StringVar(&addr, "addr", "127.0.0.1:0", "the `address` to listen on") },
		Run: func(ctx context.Context, c *Call[P, M]) error {
			h := c.newHome(ui.Browser)
			if err := h.beginFromFlags(ctx); err != nil {
				return err
			}
			listener, err := web.Listen(addr)
			if err != nil {
				return err
			}
			enter := func(*http.Request, ui.Hello) (conn ui.Conn, welcome ui.Welcome) {
				h.session.Call(func() {
					if pages, _ := h.Room.Clients(room.Owner); pages < maxPages {
						_, conn = h.attach()
					}
				})
				if conn.Send == nil {
					welcome.Refused = "too many pages are open"
				}
				return conn, welcome
			}
			upload := int64(persist.MaxSize * 3 / 2) // with room for base64
			page := web.NewOwn(listener.Addr().(*net.TCPAddr), &web.Socket{Greeting: server.Greeting(c.Spec, ""), MaxMessage: upload, Enter: enter})
			served := web.Serve(listener, page, slog.New(slog.DiscardHandler))
			defer served.Wait()
			if _, err := fmt.Fprintf(c.Out, "Play %s at %s\n", c.Spec.Title, page.URL()); err != nil {
				return err
			}
			return h.run(ctx, func() error {
				<-h.session.Done()
				return nil
			})
		},
	}
}
