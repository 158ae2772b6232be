package play

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"net"
	"os"

	"github.com/charmbracelet/x/term"

	"github.com/gridgame/gridgame/examples/play/internal/terminal"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/internal/web"
)

func (a *App[P, M]) playCommand() Command[P, M] {
	example := "-players human"
	if len(a.game.Seats) > 1 {
		example += ",hard"
	}
	return Command[P, M]{
		Usage: "[flags]", Example: example,
		Help: "Plays: full screen on a terminal, or in line mode with -plain or piped input.",
		Run: func(ctx context.Context, c *Call[P, M]) error {
			if c.fullScreen() && !c.flags.started {
				return c.show(ctx, func(*table[P, M]) error { return nil })
			}
			return c.show(ctx, func(t *table[P, M]) error { return t.beginFromFlags(isTerminal(c.In)) })
		},
	}
}

func (a *App[P, M]) webCommand() Command[P, M] {
	var addr string
	return Command[P, M]{
		Name: "web", Usage: "[-addr 127.0.0.1:0]", Example: "-addr 127.0.0.1:8080",
		Help:  "Plays in the browser. The first line printed holds the URL.",
		Flags: func(flags *flag.FlagSet) { flags.StringVar(&addr, "addr", "127.0.0.1:0", "the `address` to listen on") },
		Run: func(ctx context.Context, c *Call[P, M]) error {
			listener, err := net.Listen("tcp", addr)
			if err != nil {
				return err
			}
			defer listener.Close()
			open := func(s *screen[P, M]) error {
				if s.browser = true; !c.flags.started {
					return nil
				}
				return s.beginFromFlags(true)
			}
			return c.showScreen(ctx, open, func(conn ui.Conn) error {
				return web.Serve(listener, conn, a.game.Name, func(url string) { fmt.Fprintf(c.Out, "Play %s at %s\n", a.Title, url) })
			})
		},
	}
}

func (t *table[P, M]) beginFromFlags(person bool) error {
	save, err := t.start(false)
	if err != nil {
		return err
	}
	if t.flags.players != nil {
		save.Players, save.foreign = t.flags.players, false
	} else if save.Players == nil {
		save.Players = t.app.defaultPlayers(len(save.Match.Seats()), person)
	}
	return t.begin(save)
}

func isTerminal(stream io.Reader) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(f.Fd())
}

func (c *Call[P, M]) fullScreen() bool {
	out, _ := c.Out.(io.Reader)
	return !c.flags.plain && isTerminal(c.In) && isTerminal(out) && os.Getenv("TERM") != "dumb"
}

// show plays on a full screen if it can, and otherwise in line mode. open sets the table.
func (c *Call[P, M]) show(ctx context.Context, open func(*table[P, M]) error) error {
	if !c.fullScreen() {
		return c.showLines(ctx, open)
	}
	return c.showTerminal(ctx, func(s *screen[P, M]) error { return open(s.table) })
}

func (c *Call[P, M]) showTerminal(ctx context.Context, open func(*screen[P, M]) error) error {
	return c.showScreen(ctx, open, func(conn ui.Conn) error { return terminal.Run(conn, c.In, c.Out) })
}

func (c *Call[P, M]) showScreen(ctx context.Context, open func(*screen[P, M]) error, front func(ui.Conn) error) error {
	ctx, stop := untilSignal(ctx)
	defer stop()
	return c.runScreen(ctx, open, front)
}

// runScreen runs the host here and a front end beside it, until either ends.
func (c *Call[P, M]) runScreen(ctx context.Context, open func(*screen[P, M]) error, front func(ui.Conn) error) (err error) {
	s := newScreen(c)
	if err := open(s); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	events, screens, done := make(chan ui.Event, 64), make(chan *ui.Screen, 1), make(chan struct{})
	ended := make(chan error, 1)
	go func() {
		ended <- front(ui.Conn{Events: events, Screens: screens, Done: done})
		stop()
	}()
	defer func() { // also after a panic, so that the terminal is restored
		close(done)
		close(screens)
		if err = cmp.Or(err, <-ended); s.store.failure != "" {
			fmt.Fprintln(c.Err, s.store.failure)
		}
	}()
	s.run(ctx, events, screens)
	s.leave()
	return nil
}
