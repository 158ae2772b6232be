// Package brain speaks the Gomocup protocol, through which Piskvork and other
// tournament managers play Gomoku engines.
package brain

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/gomoku/rules"
)

// maxLine is the most bytes in a line, its ending included.
const maxLine = 4096

// Serve answers a manager's commands until END or the end of in, with the moves
// of a strategy from maker. A command that fails is answered with ERROR or UNKNOWN
// and changes nothing; Serve itself fails only if reading or writing does.
//
// maker is given the manager's limits on time and memory as options. Whatever it
// makes of them, a move is cut short before its time runs out.
func Serve(in io.Reader, out io.Writer, maker ai.Maker[*rules.Position, rules.Move]) error {
	s, lines := session{maker: maker, info: noInfo}, bufio.NewReaderSize(in, maxLine)
	for {
		line, err := readLine(lines)
		var reply string
		switch {
		case err == io.EOF || strings.EqualFold(line, "END"):
			return nil
		case err != nil && err != errLongLine:
			return err
		case s.listing != nil:
			reply, err = s.list(line, err)
		case line != "":
			reply, err = s.obey(line)
		}
		if err != nil {
			reply = "ERROR " + err.Error()
		}
		if reply != "" {
			if _, err := fmt.Fprintln(out, reply); err != nil {
				return err
			}
		}
	}
}

var errLongLine = fmt.Errorf("the line is longer than %d bytes", maxLine)

// readLine returns the next line, trimmed. It skips one that is too long.
func readLine(r *bufio.Reader) (string, error) {
	line, err := r.ReadSlice('\n')
	long := err == bufio.ErrBufferFull
	for err == bufio.ErrBufferFull {
		_, err = r.ReadSlice('\n')
	}
	switch {
	case err != nil && (err != io.EOF || len(line) == 0):
		return "", err
	case long:
		return "", errLongLine
	}
	return strings.TrimSpace(strings.TrimPrefix(string(line), "\ufeff")), nil
}

// A session is what the manager has said so far.
type session struct {
	info
	board   board
	listing *listing // between BOARD and DONE

	maker    ai.Maker[*rules.Position, rules.Move]
	strategy ai.Strategy[*rules.Position, rules.Move]
	madeFor  limits
}

// A listing is a board on its way in. Its first fault waits for DONE, since the
// manager reads nothing until then.
type listing struct {
	board board
	err   error
}

func (s *session) obey(line string) (reply string, err error) {
	command, args := cutWord(line)
	switch strings.ToUpper(command) {
	case "ABOUT":
		return `name="gridgame"`, nil
	case "INFO":
		return "", s.set(cutWord(args))
	case "START":
		side, err := strconv.Atoi(args)
		if err != nil || side < rules.MinSize || side > rules.MaxSize {
			return "", fmt.Errorf("the size must be from %d to %d, not %.20q", rules.MinSize, rules.MaxSize, args)
		}
		return s.start(side)
	case "RESTART":
		return s.start(s.board.side)
	case "BEGIN":
		return s.move(s.board)
	case "TURN":
		b, err := s.board.with(args, theirs)
		if err != nil {
			return "", err
		}
		return s.move(b)
	case "BOARD":
		s.listing = &listing{board: board{side: s.board.side}}
		return "", nil
	case "TAKEBACK":
		s.board, err = s.board.without(args)
		return "OK", err
	}
	return fmt.Sprintf("UNKNOWN command %.20q", command), nil
}

func cutWord(text string) (word, rest string) {
	word, rest, _ = strings.Cut(strings.ReplaceAll(text, "\t", " "), " ")
	return word, strings.TrimSpace(rest)
}

var errNotStarted = errors.New("there is no board: send START first")

func (s *session) start(side int) (reply string, err error) {
	if side == 0 {
		return "", errNotStarted
	}
	s.board, s.spent = board{side: side}, 0
	return "OK", nil
}

// list takes a line that follows BOARD, or the reason why it could not be read.
func (s *session) list(line string, unread error) (reply string, err error) {
	l := s.listing
	if strings.EqualFold(line, "DONE") {
		if s.listing = nil; l.err != nil {
			return "", l.err
		}
		return s.move(l.board)
	}
	if line != "" {
		l.board, err = l.board.withListed(line)
	}
	l.err = cmp.Or(l.err, unread, err)
	return "", nil
}

// move chooses a move on b, which with that move becomes the session's board.
func (s *session) move(b board) (reply string, err error) {
	start := time.Now()
	ctx, cancel := context.WithDeadline(context.Background(), start.Add(s.timeForMove()))
	defer cancel()
	pos, err := b.position(s.rule&exactFive != 0)
	if err := cmp.Or(s.unachievable(), err); err != nil {
		return "", err
	}
	if s.strategy == nil || s.madeFor != s.limits {
		s.strategy, s.madeFor = s.maker(s.options()...), s.limits
	}
	m, err := s.strategy.Choose(ctx, pos)
	if err != nil {
		return "", err
	}
	reply = fmt.Sprintf("%d,%d", m.X, m.Y)
	if b, err = b.with(reply, mine); err != nil {
		return "", err
	}
	s.board, s.spent = b, s.spent+time.Since(start)
	return reply, nil
}
