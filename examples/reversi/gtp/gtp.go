// Package gtp lets GUIs and referees use a Reversi strategy, through version 2 of
// the Go Text Protocol.
//
// Squares run from a1 at the top left to h8. A controller may send passes or leave
// them out. A clock can cut a strategy's thinking short, but never extends it.
package gtp

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/reversi/rules"
)

// maxLine is the most bytes in a command, its comment aside.
const maxLine = 1024

// Serve answers commands until quit or the end of the input, with a strategy from
// maker for each game, whose seed it varies. A bad command gets an error response
// and changes nothing; Serve itself fails only if reading or writing does.
func Serve(in io.Reader, out io.Writer, maker ai.Maker[*rules.Position, rules.Move]) error {
	e := newEngine(maker)
	lines := bufio.NewReader(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))
	for !e.done {
		line, err := readLine(lines)
		if err != nil && err != io.EOF {
			return err
		}
		e.done = err == io.EOF
		if _, err := io.WriteString(out, e.respond(line)); err != nil {
			return err
		}
	}
	return nil
}

// readLine returns a line without its comment and control characters. Of one that
// is too long it keeps only enough to tell.
func readLine(r *bufio.Reader) (string, error) {
	const del = 0x7f // the one control character above the space
	var line []byte
	comment := false
	for {
		c, err := r.ReadByte()
		switch {
		case err != nil || c == '\n':
			return string(line), err
		case c == '#':
			comment = true
		case comment || len(line) > 2*maxLine:
		case c == '\t' || c >= ' ' && c != del:
			line = append(line, c)
		}
	}
}

// respond carries out a line and returns the response. A blank line has none.
func (e *engine) respond(line string) string {
	words := strings.Fields(strings.ToLower(line))
	id := ""
	if len(words) == 0 && len(line) <= maxLine {
		return ""
	}
	if len(words) > 0 && strings.Trim(words[0], "0123456789") == "" {
		id = words[0]
		words = words[1:]
	}
	result := ""
	err := errTooLong
	if len(line) <= maxLine {
		result, err = e.run(words)
	}
	if err != nil {
		return fmt.Sprintf("?%s %v\n\n", id, err)
	}
	return fmt.Sprintf("=%s %s\n\n", id, result)
}

// Controllers know the protocol's errors by their exact words.
var (
	errUnknown = errors.New("unknown command")
	errSyntax  = errors.New("syntax error")
	errSize    = errors.New("unacceptable size")
	errIllegal = errors.New("illegal move")
	errUndo    = errors.New("cannot undo")
	errScore   = errors.New("cannot score")
	errTooLong = fmt.Errorf("%w: a command has at most %d bytes", errSyntax, maxLine)
)
