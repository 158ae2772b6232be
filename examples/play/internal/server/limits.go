package server

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"net/netip"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/session"
	"github.com/gridgame/gridgame/turn"
)

// The limits of a server. docs/online.md states them.
const (
	defaultNewRooms     = 240  // an hour, from one address
	defaultConnections  = 500  // from one address
	defaultTurnRooms    = 5000 // in memory
	realTimeRoomsPerCPU = 16
	maxConnections      = 20_000
	maxStored           = 200_000

	emptyInMemory = time.Minute
	idleInMemory  = 6 * time.Hour
	idleOnDisk    = 14 * 24 * time.Hour

	maxThought = time.Second
	botMemory  = 2 << 20

	maxSetting = 20   // characters of a visitor's setting
	maxCells   = 4096 // of a visitor's board
)

// defaultRooms is how many may be in memory. One in real time takes a few percent of
// a processor for as long as it runs.
func defaultRooms(realTime bool) int {
	if realTime {
		return realTimeRoomsPerCPU * runtime.GOMAXPROCS(0)
	}
	return defaultTurnRooms
}

// visitorsPlayer is a strategy with only such limits as a room can cut short.
var visitorsPlayer = regexp.MustCompile(`(?i)^[^:]{1,40}(:([ ,]*(time|depth|sims)=[\w.]{1,12}){1,3})?$`)

// checkPlayer bounds a player that a visitor asks the room to run. In real time it
// thinks between ticks, where nothing can stop it.
func checkPlayer(player string, realTime bool) error {
	switch {
	case realTime && strings.Contains(player, ":"):
		return errors.New("in real time, the room runs only computer players with their usual limits")
	case !visitorsPlayer.MatchString(player):
		return errors.New("the room runs only computer players with no limits but time, depth and sims")
	}
	return nil
}

func peer(r *http.Request) netip.Addr {
	from, _ := netip.ParseAddrPort(r.RemoteAddr)
	return from.Addr().Unmap()
}

// One person commonly has a whole IPv6 network of so many bits.
const ipv6NetworkBits = 64

// addressOf returns whose quota a request counts against. A proxy adds the address
// that it saw to the end of X-Forwarded-For; all before that may be made up.
func (s *Server[P, M]) addressOf(r *http.Request) netip.Prefix {
	address := peer(r)
	if forwarded := r.Header.Values("X-Forwarded-For"); forwarded != nil && (s.options.Proxied || address.IsLoopback()) {
		last := forwarded[len(forwarded)-1]
		if parsed, err := netip.ParseAddr(strings.TrimSpace(last[strings.LastIndex(last, ",")+1:])); err == nil {
			address = parsed.Unmap()
		}
	}
	network, _ := address.Prefix(min(address.BitLen(), ipv6NetworkBits))
	return network
}

// quotas are what each address may have.
type quotas struct {
	newRooms, connections int

	mu      sync.Mutex
	open    map[netip.Prefix]int
	total   int
	buckets map[netip.Prefix]*rate.Limiter
	pruneAt int // the number of buckets at which the full ones are dropped
}

func newQuotas(newRooms, connections int) *quotas {
	return &quotas{newRooms: newRooms, connections: connections, open: map[netip.Prefix]int{}, buckets: map[netip.Prefix]*rate.Limiter{}}
}

func (q *quotas) connect(address netip.Prefix) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.open[address] >= q.connections || q.total >= max(maxConnections, q.connections) {
		return false
	}
	q.open[address]++
	q.total++
	return true
}

func (q *quotas) disconnect(address netip.Prefix) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.open[address]--
	q.total--
	if q.open[address] == 0 {
		delete(q.open, address)
	}
}

const minPruneAt = 1000

// allowRoom takes a token from an address's token bucket.
func (q *quotas) allowRoom(address netip.Prefix) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.buckets) >= q.pruneAt { // a full bucket is as good as none
		maps.DeleteFunc(q.buckets, func(_ netip.Prefix, b *rate.Limiter) bool { return b.Tokens() >= float64(q.newRooms) })
		q.pruneAt = 2*len(q.buckets) + minPruneAt
	}
	if q.buckets[address] == nil {
		q.buckets[address] = rate.NewLimiter(rate.Limit(q.newRooms)/rate.Limit(time.Hour.Seconds()), q.newRooms)
	}
	return q.buckets[address].Allow()
}

// A fairShare is the processors that computer players may have: all but one. A room
// has one task at a time and waits its turn, so rooms go round-robin, and the more of
// them wait, the less time each gets.
type fairShare struct {
	processors chan struct{}
	tasks      atomic.Int64 // running or waiting
}

func newFairShare() *fairShare {
	return &fairShare{processors: make(chan struct{}, max(1, runtime.GOMAXPROCS(0)-1))}
}

func shareFairly[M turn.Move](f *fairShare) session.Thinker[M] {
	const minThought = 2 * time.Millisecond
	return func(task room.Task, work room.Work[M], limit time.Duration) room.Work[M] {
		return func(ctx context.Context) (room.Result[M], error) {
			f.tasks.Add(1)
			defer f.tasks.Add(-1)
			select {
			case f.processors <- struct{}{}:
				defer func() { <-f.processors }()
			case <-ctx.Done():
				return room.Result[M]{}, ctx.Err()
			}
			share := maxThought * time.Duration(cap(f.processors)) / time.Duration(f.tasks.Load())
			return session.Think(task, work, min(limit, max(share, minThought)))(ctx)
		}
	}
}
