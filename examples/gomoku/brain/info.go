package brain

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/gomoku/rules"
)

const (
	unlimited = 24 * time.Hour // the longest that a search accepts

	// The bits of INFO rule that we can play.
	exactBit = 1
	renjuBit = 4

	programBytes    = 16 << 20             // what the program needs before it searches
	minMemory       = programBytes + 1<<20 // which leaves the search some room
	maxSearchMemory = 32 << 20             // however much more is allowed
)

// info is what the manager has asked for through INFO.
type info struct {
	limits
	ruleBits int64
	match    time.Duration // timeout_match
	clock    clock
	invalid  map[string]string // values that were not numbers, by key
}

// limits are the part of info that a strategy is made with.
type limits struct {
	turn   time.Duration // timeout_turn
	memory int64         // max_memory, or zero
}

// A clock is our time in one game. The manager's time_left, once told, replaces
// timeout_match, since it may include an increment or a longer limit.
type clock struct {
	told  bool          // time_left has been sent
	left  time.Duration // its latest value
	spent time.Duration // since then, or else since the start
}

func newInfo() info {
	return info{limits: limits{turn: unlimited}, match: unlimited, invalid: map[string]string{}}
}

// set takes the value of one key, and ignores keys that it does not know.
func (i *info) set(key, value string) {
	key = strings.ToLower(key)
	n, err := strconv.ParseInt(value, 10, 64)
	d := time.Duration(max(0, min(n, unlimited.Milliseconds()))) * time.Millisecond
	next := *i
	switch key {
	case "timeout_turn":
		next.turn = d
	case "timeout_match":
		next.match = cmp.Or(d, unlimited)
	case "time_left":
		next.clock = clock{told: true, left: d}
	case "max_memory":
		next.memory = n
	case "rule":
		next.ruleBits = n
	default:
		return
	}
	if err != nil || n < 0 && key != "time_left" {
		i.invalid[key] = value
		return
	}
	*i = next
	delete(i.invalid, key)
}

// check returns an error for anything in INFO that we cannot do. The manager reads no
// answer to INFO, so this waits until a move is due. A value that could not be read is
// named once.
func (i *info) check() error {
	switch {
	case len(i.invalid) > 0:
		key := slices.Min(slices.Collect(maps.Keys(i.invalid)))
		defer delete(i.invalid, key)
		return fmt.Errorf("%s must be a whole number, not %.20q", key, i.invalid[key])
	case i.ruleBits&^(exactBit|renjuBit) != 0:
		return fmt.Errorf("rule %d is not supported: only 0 (freestyle), 1 (exactly five) and 4 (renju) are", i.ruleBits)
	case i.memory != 0 && i.memory < minMemory:
		return fmt.Errorf("max_memory must be at least %d, not %d", minMemory, i.memory)
	}
	return nil
}

func (i *info) rule() rules.Rule {
	switch {
	case i.ruleBits&renjuBit != 0:
		return rules.Renju
	case i.ruleBits&exactBit != 0:
		return rules.Exact
	}
	return rules.Freestyle
}

// timeForMove shares out what is left of the match, and keeps back a margin for
// the pipes and a busy machine.
func (i *info) timeForMove() time.Duration {
	const (
		movesToCome = 20
		margin      = 25 * time.Millisecond
	)
	left := i.match
	if i.clock.told {
		left = i.clock.left
	}
	d := min(i.turn, (left-i.clock.spent)/movesToCome)
	safe := d - d/20 - margin               // 95%, less the margin
	return max(safe, d/4, time.Millisecond) // a very short limit still leaves a quarter
}

func (l limits) options() (opts []ai.Option) {
	if l.turn < unlimited {
		opts = append(opts, ai.Time(max(l.turn, time.Millisecond)))
	}
	if l.memory != 0 {
		// Garbage can grow as large as what is in use before it is collected.
		opts = append(opts, ai.Memory(int(min((l.memory-programBytes)/2, maxSearchMemory))))
	}
	return opts
}
