package persist

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gridgame/gridgame/history"
	"github.com/gridgame/gridgame/turn"
)

// A line keeps its moves and their times as words of one string each, which is
// both shorter and easier to read than arrays.
type line struct {
	Parent  int      `json:"parent,omitempty"`
	After   int      `json:"after,omitempty"`
	Moves   string   `json:"moves"`
	Millis  string   `json:"millis,omitempty"`
	Endings []ending `json:"endings,omitempty"`
}

// An ending is a [turn.Ending] after Ply moves of the game.
type ending struct {
	Ply     int           `json:"ply"`
	Reason  turn.Reason   `json:"reason"`
	Drawn   bool          `json:"drawn,omitempty"`
	Winners []turn.Player `json:"winners,omitempty"`
}

func writeLine(l history.Line[turn.Step[string]]) line {
	written := line{Parent: l.Parent, After: l.Depth}
	var moves, millis []byte
	timed := 0 // the length of millis without its last run of zeros
	for i, step := range l.Commands {
		moves = append(append(moves, step.Move...), ' ')
		millis = append(strconv.AppendUint(millis, uint64(toMillis(step.Took)), 10), ' ')
		if step.Took != 0 {
			timed = len(millis)
		}
		if end := step.End; end != nil {
			written.Endings = append(written.Endings, ending{l.Depth + i + 1, end.Reason, end.Outcome == turn.Drawn, end.Outcome.Winners()})
		}
	}
	written.Moves = strings.TrimSpace(string(moves))
	written.Millis = strings.TrimSpace(string(millis[:timed]))
	return written
}

func toMillis(d time.Duration) uint32 { return uint32(min(d.Milliseconds(), 1<<32-1)) }

func (l line) read() (history.Line[turn.Step[string]], error) {
	moves := strings.Fields(l.Moves)
	millis := strings.Fields(l.Millis)
	steps := make([]turn.Step[string], len(moves))
	read := history.Line[turn.Step[string]]{Parent: l.Parent, Depth: l.After, Commands: steps}
	for i, move := range moves {
		steps[i].Move = move
		if i < len(millis) {
			ms, err := strconv.ParseUint(millis[i], 10, 32)
			if err != nil {
				return read, fmt.Errorf("%.20q is not a number of milliseconds", millis[i])
			}
			steps[i].Took = time.Duration(ms) * time.Millisecond
		}
	}
	for _, e := range l.Endings {
		i := e.Ply - l.After - 1
		if i < 0 || i >= len(steps) {
			return read, fmt.Errorf("there is an ending after move %d, which is not on the line", e.Ply)
		}
		outcome := turn.Won(e.Winners...)
		if e.Drawn {
			outcome = turn.Drawn
		}
		steps[i].End = &turn.Ending{Outcome: outcome, Reason: e.Reason}
	}
	return read, nil
}
