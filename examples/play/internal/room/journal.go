package room

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gridgame/gridgame/turn"
)

// A journal is how the game has changed since its keeper last asked.
type journal struct {
	revision int
	on       bool
	whole    bool // more has changed than the entries say
	entries  []string
}

// add notes a move, or with no notation a tick.
func (j *journal) add(took time.Duration, move string) {
	j.revision++
	if j.on && !j.whole {
		j.entries = append(j.entries, strconv.FormatInt(took.Milliseconds(), 10)+" "+move)
	}
}

// restart notes a change that takes the whole game to describe.
func (j *journal) restart() {
	j.revision++
	j.whole = true
	j.entries = nil
}

// addRelayed notes one of the many changes that a relay makes. The whole game is written
// every few seconds, and the other program has what a crash may lose in between.
func (j *journal) addRelayed() {
	j.revision++
	if j.revision%(8*turn.TickRate) == 0 {
		j.restart()
	}
}

// Revision goes up with every change that a save would show, other than time passing.
func (r *Room[P, M]) Revision() int { return r.journal.revision }

// Changes returns what has changed since the last call: some entries for [Replay], each
// one line of text, or else whole, if it takes the whole game to say.
func (r *Room[P, M]) Changes() (entries []string, whole bool) {
	j := &r.journal
	entries = j.entries
	whole = j.whole || !j.on
	*j = journal{revision: j.revision, on: true}
	return entries, whole
}

// Replay does to a match what an entry of [Room.Changes] says.
func Replay[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M], entry string) error {
	millis, move, _ := strings.Cut(entry, " ")
	took, err := strconv.ParseUint(millis, 10, 40)
	if err != nil {
		return fmt.Errorf("%.20q is no entry of a journal", entry)
	}
	if move == "" {
		return match.Tick()
	}
	match.Spend(time.Duration(took)*time.Millisecond - match.Thinking())
	return match.PlayText(move)
}
