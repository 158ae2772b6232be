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
	"math/rand/v2"
	"runtime/debug"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/gomoku/rules"
)

// maxLine is the most bytes in a line, its ending included.
const maxLine = 4096

// Serve answers a manager's commands until END or the end of in, with the moves
// of a strategy from maker. A command that fails is answered with ERROR or UNKNOWN
// and changes nothing; Serve itself fails only if reading or writing does.
//
// maker is called for each game, with options that vary its seed and give the
// manager's limits on time and memory. Whatever it makes of them, a move is cut
// short before its time runs out.
func Serve(in io.Reader, out io.Writer, maker ai.Maker[*rules.Position, rules.Move]) error {
	s := session{maker: maker, info: newInfo()}
	lines := bufio.NewReaderSize(transform.NewReader(in, unicode.BOMOverride(transform.Nop)), maxLine)
	for {
		line, err := readLine(lines)
		var reply string
		switch {
		case err == io.EOF || strings.EqualFold(line, "END"):
			return nil
		case err != nil && err != errLongLine:
			return err
		case s.listing != nil:
			reply, err = s.addLine(line, err)
		case line != "":
			reply, err = s.execute(line)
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
	return strings.TrimSpace(string(line)), nil
}

// A session is what the manager has said so far.
type session struct {
	info
	games   uint64 // started so far
	board   board
	listing *listing // between BOARD or SWAP2BOARD and DONE

	maker    ai.Maker[*rules.Position, rules.Move]
	strategy ai.Strategy[*rules.Position, rules.Move]
	madeFor  limits
	seed     uint64    // of the strategy
	report   ai.Report // of the last search
}

// A listing is a board whose lines are still being read. Its first fault waits for
// DONE, since the manager reads nothing until then.
type listing struct {
	board  board
	err    error
	add    func(b board, line string) (board, error)
	answer answer
}

// An answer is our reply to a board, and the board after it.
type answer func(context.Context, board) (reply string, after board, err error)

// execute carries out a command, and returns the reply, if it has one.
func (s *session) execute(line string) (reply string, err error) {
	command, args := cutWord(line)
	switch strings.ToUpper(command) {
	case "ABOUT":
		return `name="gridgame"`, nil
	case "INFO":
		s.set(cutWord(args))
		return "", nil
	case "START":
		side, err := strconv.Atoi(args)
		if err != nil || side < rules.MinSize || side > rules.MaxSize {
			return "", fmt.Errorf("the size must be from %d to %d, not %.20q", rules.MinSize, rules.MaxSize, args)
		}
		return s.start(side)
	case "RESTART":
		return s.start(s.board.side)
	case "BEGIN":
		return s.think(s.move, s.board)
	case "TURN":
		b, err := s.board.with(args, theirs)
		if err != nil {
			return "", err
		}
		return s.think(s.move, b)
	case "BOARD":
		s.listing = &listing{board: board{side: s.board.side}, add: board.withListed, answer: s.move}
		return "", nil
	case "SWAP2BOARD":
		s.listing = &listing{board: board{side: s.board.side}, add: board.withNext, answer: s.swap2}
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
	if s.games > 0 { // the first game's time may have been told before START
		s.clock = clock{}
	}
	s.games++
	s.board = board{side: side}
	s.discard()
	return "OK", nil
}

// addLine adds a line to the listing, or the reason why it could not be read.
func (s *session) addLine(line string, invalid error) (reply string, err error) {
	l := s.listing
	if strings.EqualFold(line, "DONE") {
		s.listing = nil
		if l.err != nil {
			return "", l.err
		}
		return s.think(l.answer, l.board)
	}
	if line != "" {
		l.board, err = l.add(l.board, line)
	}
	l.err = cmp.Or(l.err, invalid, err)
	return "", nil
}

// think answers b within the time for a move, and makes the result the session's board.
func (s *session) think(answer answer, b board) (reply string, err error) {
	if err := s.check(); err != nil {
		return "", err
	}
	start := time.Now()
	ctx, cancel := context.WithTimeout(context.Background(), s.timeForMove())
	defer cancel()
	reply, after, err := answer(ctx, b)
	if err != nil {
		return "", err
	}
	s.board = after
	s.clock.spent += time.Since(start)
	return reply, nil
}

// move answers with the strategy's move, and leaves the search's report in s.report.
func (s *session) move(ctx context.Context, b board) (reply string, after board, err error) {
	pos, err := b.position(s.rule())
	if err != nil {
		return "", b, err
	}
	s.prepare()
	m, err := s.strategy.Choose(ctx, pos)
	if err != nil {
		return "", b, err
	}
	reply = format(m.Point())
	after, err = b.with(reply, mine)
	return reply, after, err
}

// prepare makes a strategy, unless there is one for this game and these limits.
func (s *session) prepare() {
	if s.strategy != nil && s.madeFor == s.limits {
		return
	}
	s.discard()
	varySeed := func(c *ai.Config) error {
		s.seed = rand.NewPCG(c.Seed, s.games).Uint64()
		c.Seed = s.seed
		return nil
	}
	watch := ai.Watch(func(r ai.Report) { s.report = r })
	s.strategy = s.maker(append(s.options(), varySeed, watch)...)
	s.madeFor = s.limits
}

// discard frees the strategy at once, since its table and the next one together
// could pass max_memory.
func (s *session) discard() {
	if s.strategy != nil {
		s.strategy = nil
		debug.FreeOSMemory()
	}
}
