package brain

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/gridgame/gridgame/ai"
)

const (
	unlimited = 24 * time.Hour
	exactFive = 1 // the one bit of the rule that we can play

	programBytes = 16 << 20 // what the program needs before it searches
	leastMemory  = programBytes + 1<<20
	mostToSearch = 32 << 20
)

// info is what the manager has asked for through INFO.
type info struct {
	limits
	rule int64
	// Two bounds on the time spent in a game: that of the match, and that which
	// follows from the time last said to be left.
	match, allowed, spent time.Duration
}

// limits are the part of info that a strategy is made with.
type limits struct {
	turn   time.Duration
	memory int64 // or zero
}

var noInfo = info{limits: limits{turn: unlimited}, match: unlimited, allowed: unlimited}

// set takes the value of one key, and ignores keys that it does not know.
func (i *info) set(key, value string) error {
	n, err := strconv.ParseInt(value, 10, 64)
	d, next := time.Duration(max(0, min(n, unlimited.Milliseconds())))*time.Millisecond, *i
	switch key = strings.ToLower(key); key {
	case "timeout_turn":
		next.turn = d
	case "timeout_match":
		next.match = cmp.Or(d, unlimited)
	case "time_left":
		next.allowed = i.spent + d
	case "max_memory":
		next.memory = n
	case "rule":
		next.rule = n
	default:
		return nil
	}
	if err != nil || n < 0 && key != "time_left" {
		return fmt.Errorf("%s must be a whole number, not %.20q", key, value)
	}
	*i = next
	return nil
}

// unachievable says what the manager has asked for in vain. The protocol wants to
// hear of it when a move is due.
func (i *info) unachievable() error {
	switch {
	case i.rule&^exactFive != 0:
		return fmt.Errorf("rule %d is not supported: only 0 (freestyle) and 1 (exactly five) are", i.rule)
	case i.memory != 0 && i.memory < leastMemory:
		return fmt.Errorf("max_memory must be at least %d, not %d", leastMemory, i.memory)
	}
	return nil
}

// timeForMove shares out what is left of the match, and keeps back a margin for
// the pipes and a busy machine.
func (i *info) timeForMove() time.Duration {
	const movesToCome, margin = 20, 25 * time.Millisecond
	d := min(i.turn, (min(i.match, i.allowed)-i.spent)/movesToCome)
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
