package play

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/remote"
)

// maxLine is the longest line of input, in bytes.
const maxLine = 1 << 20

// A console is line mode: it reads a command or a move a line.
type console[P turn.Position[P, M], M turn.Move] struct {
	*table[P, M]
	person bool // is typing, and not a script
	shown  int  // the version of the match last drawn
	asked  string
	quit   bool
}

func (c *Call[P, M]) showLines(ctx context.Context, open func(*table[P, M]) error) error {
	con := &console[P, M]{table: &table[P, M]{Call: c}, person: isTerminal(c.In)}
	con.tell = func(news string) { con.println(news) }
	con.moved = func(seat turn.Player, m M) {
		if !con.isHuman(seat) {
			con.println(fmt.Sprintf("%s plays %s", capital(con.match.Seats()[seat]), c.app.Label(m)))
			// After a move of chance, the board is not drawn again in time to show what came of it.
			if _, chance := any(con.match.Position()).(turn.Redealer); chance && len(con.players) > 1 {
				if status := con.scene(con.match.Position(), false).Status; status != "" {
					con.println("  " + status)
				}
			}
		} else if m.String() == "pass" {
			con.println(capital(con.match.Seats()[seat]) + " passes")
		}
	}
	if con.person {
		con.store = newStore(c.app.home("autosaves"))
		con.println(c.app.Title + ". Type a move, or help.")
	}
	if err := open(con.table); err != nil {
		return err
	}
	ctx, stop := untilSignal(ctx)
	defer stop()
	defer con.leave()
	return con.run(ctx)
}

func (c *console[P, M]) println(text string) { fmt.Fprintln(c.Out, ui.Printable(text)) }

// readLines delivers the input, and then why it ended in err.
func (c *console[P, M]) readLines(ctx context.Context, err *error) <-chan string {
	lines := make(chan string)
	go func() {
		defer close(lines)
		scanner := bufio.NewScanner(c.In)
		for scanner.Buffer(nil, maxLine); scanner.Scan(); {
			select {
			case lines <- strings.TrimPrefix(scanner.Text(), "\ufeff"):
			case <-ctx.Done():
				return
			}
		}
		if *err = scanner.Err(); errors.Is(*err, bufio.ErrTooLong) {
			*err = fmt.Errorf("a line of input is longer than %d MB", maxLine>>20)
		}
	}()
	return lines
}

func (c *console[P, M]) run(ctx context.Context) error {
	var readErr error
	var pacer turn.Pacer
	lines, last := c.readLines(ctx, &readErr), time.Now()
	for prompted := false; !c.quit && ctx.Err() == nil; {
		if c.net != nil && !c.online() {
			if err := c.closeMatch(); err != nil {
				return err
			}
		}
		if c.prompt(); c.question() == "" {
			c.asked = ""
		}
		input, wait := lines, c.autosave(false)
		switch running := c.running(); {
		case c.question() != "":
			c.showQuestion()
		case running && c.net == nil:
			c.runAlone(ctx)
			continue
		case running:
			input, wait = nil, pacer.Until()
		case c.job != nil:
			input = nil
			if c.person && c.shown != c.version {
				c.draw()
			}
		case c.waiting():
			if !c.person { // who may give up waiting, and quit
				input = nil
			}
		case c.shown != c.version:
			c.draw()
			prompted = false
		}
		if c.person && input != nil && !prompted {
			fmt.Fprint(c.Out, "> ")
			prompted = true
		}
		var next func()
		select {
		case line, ok := <-input:
			if !ok && c.question() == "" {
				return readErr
			} else if !ok {
				line = "no" // nobody is there to agree
			}
			prompted, next = false, func() { c.obey(line) }
		case result := <-c.jobDone():
			next = c.endJob(result)
		case e := <-c.netEvents():
			next = func() { c.handleNet(e) }
		case <-time.After(wait):
		case <-ctx.Done():
		}
		passed := time.Since(last)
		if last = last.Add(passed); c.match != nil && (c.person || c.match.Clock.Base != 0) {
			c.spend(passed)
		}
		if next != nil {
			next()
		}
		for n := pacer.Advance(passed); n > 0 && c.net != nil && c.running(); n-- {
			c.tick()
		}
	}
	return nil
}

// running reports whether a real-time game goes on by itself.
func (c *console[P, M]) running() bool {
	if c.match == nil || realTime(c.match) == nil || c.match.Outcome().Over() || c.stalled {
		return false
	}
	return c.net != nil || !slices.Contains(c.players, human) && !c.reviewing()
}

// runAlone lets computers play at full speed, but not for ever if they never lose.
func (c *console[P, M]) runAlone(ctx context.Context) {
	for range 3600 * turn.TickRate {
		if c.tick(); !c.running() || ctx.Err() != nil {
			return
		}
	}
	c.stalled = true
	c.println("stopped after an hour of play; go plays on")
}

// waiting reports whether the other machine is to act before the next line is read.
func (c *console[P, M]) waiting() bool {
	return c.online() && (c.match == nil || c.net.Status() == remote.Waiting || c.net.Asking() || !c.match.Outcome().Over() && !c.net.Ready())
}

// closeMatch deals with the end of a session. For a script, an unfinished game is
// a failure; a person may save it or play on.
func (c *console[P, M]) closeMatch() error {
	for c.match != nil && realTime(c.match) != nil && c.tick() {
	}
	cause := c.net.Err()
	if c.match == nil {
		return cause
	}
	if c.goOffline(); !c.match.Outcome().Over() && !c.person {
		c.println(stateJSON(c.save().parts()))
		return cause
	}
	c.stalled = true
	return nil
}

func (c *console[P, M]) question() string {
	if c.net == nil {
		return ""
	}
	return c.net.Question()
}

func (c *console[P, M]) showQuestion() {
	if c.asked != c.question() {
		c.asked = c.question()
		c.println(c.asked + " (yes or no)")
	}
}

func (c *console[P, M]) draw() {
	c.shown = c.version
	fmt.Fprintf(c.Out, "\n%s\n", c.picture())
}

// isMove lets a game have a move that is spelt like a command.
func (c *console[P, M]) isMove(line string) bool {
	_, err := turn.Parse(c.match.Position(), line)
	return err == nil
}

// obey carries out one line.
func (c *console[P, M]) obey(line string) {
	line = strings.TrimSpace(line)
	word, rest, _ := strings.Cut(strings.ReplaceAll(line, "\t", " "), " ")
	word = strings.ToLower(word)
	commands := c.commands()
	var err error
	switch i := slices.IndexFunc(commands, func(l lineCommand) bool { return l.name == word }); {
	case line == "" || line[0] == '#':
	case c.question() != "" && slices.Contains([]string{"y", "yes", "n", "no"}, word):
		c.asked = ""
		c.answer(word[0] == 'y')
	case c.match == nil && word != "quit":
		err = errors.New("there is no game yet")
	case i >= 0 && (word == "quit" || !c.isMove(line)):
		err = commands[i].run(strings.TrimSpace(rest))
	default:
		err = c.playTyped(line)
	}
	if err != nil {
		fmt.Fprintln(c.Err, "error:", ui.Printable(err.Error()))
	}
}
