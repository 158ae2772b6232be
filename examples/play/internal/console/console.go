// Package console is line mode's front end: it reads a line when the host asks for one,
// and prints what the host says. It knows no game and no command.
package console

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
)

// maxLine is the longest line of input, in bytes.
const maxLine = 1 << 20

// ErrFailed is returned if the host has reported a failure, which has been printed.
var ErrFailed = errors.New("a command failed")

// A Console is the streams of line mode.
type Console struct {
	In       io.Reader
	Out, Err io.Writer
	// Person says that someone is typing, who is given a prompt.
	Person bool
}

// Run serves a connection until it is closed. At the end of the input, or if the
// output cannot be written, it asks the host to quit.
func (c Console) Run(conn ui.Conn) (err error) {
	done := make(chan struct{})
	defer close(done)
	lines, readErr := c.read(done)
	var input <-chan string // nil while the host wants no line
	var asking, prompted, quitting bool
	sent := 0
	quit := func(cause error) {
		err = errors.Join(err, cause)
		quitting = true
		conn.Send(ui.Event{Kind: ui.Quit})
	}
	for {
		select {
		case screen, open := <-conn.Screens:
			if !open {
				return err
			}
			failed, writeErr := c.print(screen.Once.Lines)
			if failed {
				err = ErrFailed
			}
			if writeErr != nil && !quitting {
				quit(writeErr)
			}
			asking = screen.Asking
			prompted = prompted && screen.Once.Lines == nil
			input = nil
			if screen.Ready && screen.Handled >= sent && !quitting {
				input = lines
			}
			if c.Person && input != nil && !prompted {
				fmt.Fprint(c.Out, "> ")
				prompted = true
			}
		case line, open := <-input:
			input = nil
			prompted = false
			if !open && (!asking || c.Person) {
				quit(*readErr)
				continue
			}
			if !open {
				line = "no" // nobody is there to agree
			}
			sent++
			conn.Send(ui.Event{Kind: ui.Line, Name: line})
		}
	}
}

// read delivers the input, and then why it ended.
func (c Console) read(done <-chan struct{}) (<-chan string, *error) {
	lines := make(chan string)
	err := new(error)
	go func() {
		defer close(lines)
		scanner := bufio.NewScanner(c.In)
		scanner.Buffer(nil, maxLine)
		for scanner.Scan() {
			select {
			case lines <- strings.TrimPrefix(scanner.Text(), "\ufeff"):
			case <-done:
				return
			}
		}
		*err = scanner.Err()
		if errors.Is(*err, bufio.ErrTooLong) {
			*err = fmt.Errorf("a line of input is longer than %d MB", maxLine>>20)
		}
	}()
	return lines, err
}

func (c Console) print(lines []ui.Output) (failed bool, err error) {
	const wipe = "\x1b[H\x1b[2J\x1b[3J" // the screen, and what has scrolled off it
	for _, line := range lines {
		text := ui.Printable(line.Text)
		if line.Clear && c.Person {
			text = wipe + text
		}
		failed = failed || line.Failure
		if line.Error {
			fmt.Fprintln(c.Err, "error:", text)
		} else if err == nil {
			_, err = fmt.Fprintln(c.Out, text)
		}
	}
	return failed, err
}
