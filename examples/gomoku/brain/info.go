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
	unlimited = 24 * time.Hour

	// The bits of the rule that we can play.
	exactBit = 1
	renjuBit = 4

	programBytes = 16 << 20 // what the program needs before it searches
	leastMemory  = programBytes + 1<<20
	mostToSearch = 32 << 20
)

// info is what the manager has asked for through INFO.
type info struct {
	limits
	ruleBits int64
	match    time.Duration
	clock    clock
	unread   map[string]string // values that were no numbers, by key
}

// limits are the part of info that a strategy is made with.
type limits struct {
	turn   time.Duration
	memory int64 // or zero
}

// A clock is our time in one game. The manager's time_left, once told, replaces
// timeout_match, since it may include an increment or a longer limit.
type clock struct {
	told        bool
	left, spent time.Duration // spent is since left was told, or else since the start
}

func newInfo() info {
	return info{limits: limits{turn: unlimited}, match: unlimited, unread: map[string]string{}}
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
		i.unread[key] = value
		return
	}
	*i = next
	delete(i.unread, key)
}

// complain says what the manager has asked for in vain. It reads no answer to INFO,
// so this waits until a move is due. A value that could not be read is named once.
func (i *info) complain() error {
	switch {
	case len(i.unread) > 0:
		key := slices.Min(slices.Collect(maps.Keys(i.unread)))
		defer delete(i.unread, key)
		return fmt.Errorf("%s must be a whole number, not %.20q", key, i.unread[key])
	case i.ruleBits&^(exactBit|renjuBit) != 0:
		return fmt.Errorf("rule %d is not supported: only 0 (freestyle), 1 (exactly five) and 4 (renju) are", i.ruleBits)
	case i.memory != 0 && i.memory < leastMemory:
		return fmt.Errorf("max_memory must be at least %d, not %d", leastMemory, i.memory)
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
	const movesToCome, margin = 20, 25 * time.Millisecond
	left := i.match
	if i.clock.told {
		left = i.clock.left
	}
	d := min(i.turn, (left-i.clock.spent)/movesToCome)
	return max(d-d/20-margin, d/4, time.Millisecond)
}

func (l limits) options() (opts []ai.Option) {
	if l.turn < unlimited {
		opts = append(opts, ai.Time(max(l.turn, time.Millisecond)))
	}
	if l.memory != 0 {
		// Garbage can grow as large as what is in use before it is collected.
		opts = append(opts, ai.Memory(int(min((l.memory-programBytes)/2, mostToSearch))))
	}
	return opts
}
