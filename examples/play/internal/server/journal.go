package server

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
)

// A room's file is a write-ahead log. A line is either a snapshot of the whole room, as
// JSON, or one move since. Every change is written before any client hears of it, so
// it outlives the process, and is synced soon after, so that it outlives the machine.

const (
	roomFormat = 1
	// syncDelay lets one sync serve several moves, and leaves the disk the rest of the
	// second that is promised.
	syncDelay = 400 * time.Millisecond
	// A file may grow to so many times its snapshot, and so many bytes more.
	compactRatio = 4
	compactSlack = 64 << 10
)

// Terms are what a room has besides its game.
type Terms struct {
	ID     string `json:"id"`
	Listed bool   `json:"listed,omitempty"`
}

type snapshot struct {
	Format int `json:"format"`
	Terms
	Seats []room.Seat     `json:"seats"`
	Save  json.RawMessage `json:"save"`
}

func marshalRoom[P turn.Position[P, M], M turn.Move](terms Terms, g room.Game[P, M]) ([]byte, error) {
	save, err := persist.Marshal(g.Match, persist.Meta{Paused: g.Paused})
	if err != nil {
		return nil, err
	}
	line, err := json.Marshal(snapshot{roomFormat, terms, g.Seats, save})
	return append(line, '\n'), err
}

// ReadRoom returns what a room's file holds.
func ReadRoom[P turn.Position[P, M], M turn.Move](rules turn.Game[P, M], path string) (Terms, room.Game[P, M], error) {
	var g room.Game[P, M]
	data, err := os.ReadFile(path)
	if err != nil {
		return Terms{}, g, err
	}
	data = data[:bytes.LastIndexByte(data, '\n')+1] // a line that a crash cut short was never acknowledged
	data = data[bytes.LastIndex(data, []byte("\n{"))+1:]
	first, entries, _ := bytes.Cut(data, []byte("\n"))
	var last snapshot
	if err := json.Unmarshal(first, &last); err != nil {
		return Terms{}, g, fmt.Errorf("the room's file is damaged: %w", err)
	}
	if last.Format != roomFormat {
		return Terms{}, g, fmt.Errorf("the room's file has format %d, and this program reads format %d", last.Format, roomFormat)
	}
	match, meta, err := persist.Unmarshal(rules, last.Save)
	if err != nil {
		return Terms{}, g, err
	}
	for entry := range strings.Lines(string(entries)) {
		if err := room.Replay(match, strings.TrimSuffix(entry, "\n")); err != nil {
			return Terms{}, g, fmt.Errorf("the room's file is damaged: %w", err)
		}
	}
	return last.Terms, room.Game[P, M]{Match: match, Seats: last.Seats, Help: room.Online, Paused: meta.Paused}, nil
}

// ErrLocked is the error for a room that another process is running.
var ErrLocked = errors.New("another server has this room")

// A Journal is a room's file, which no other process can have at the same time.
type Journal struct {
	path      string
	lock      *flock.Flock
	file      *os.File     // nil until the first write
	unsynced  *atomic.Bool // a sync of that file is due
	size      int
	compactAt int // the size past which the file is replaced by one snapshot
}

// OpenJournal locks a room's file, which need not exist yet.
func OpenJournal(path string) (*Journal, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(path + ".lock")
	locked, err := lock.TryLock()
	if err != nil || !locked {
		return nil, cmp.Or(err, ErrLocked)
	}
	return &Journal{path: path, lock: lock}, nil
}

// Record writes down what has changed in a room.
func Record[P turn.Position[P, M], M turn.Move](j *Journal, terms Terms, r *room.Room[P, M]) error {
	entries, whole := r.Changes()
	compact := j.file == nil || j.size > j.compactAt
	if !whole && len(entries) == 0 {
		return nil
	}
	if !whole && !compact {
		return j.append([]byte(strings.Join(entries, "\n") + "\n"))
	}
	line, err := marshalRoom(terms, r.Game())
	if err != nil {
		return err
	}
	if compact {
		return j.replace(line)
	}
	return j.append(line)
}

func (j *Journal) replace(line []byte) error {
	if err := persist.WriteFile(j.path, line); err != nil {
		return err
	}
	file, err := os.OpenFile(j.path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	if j.file != nil {
		j.file.Close()
	}
	j.file = file
	j.unsynced = new(atomic.Bool)
	j.size = len(line)
	j.compactAt = compactRatio*len(line) + compactSlack
	return nil
}

// syncSlots is a semaphore that bounds the threads waiting for the disk.
var syncSlots = make(chan struct{}, 16)

// syncFile is a variable so that tests can count its calls.
var syncFile = (*os.File).Sync

func (j *Journal) append(lines []byte) error {
	j.size += len(lines)
	if _, err := j.file.Write(lines); err != nil {
		return err
	}
	alreadyDue := j.unsynced.Swap(true)
	if !alreadyDue {
		syncSoon(j.file, j.unsynced)
	}
	return nil
}

func syncSoon(file *os.File, unsynced *atomic.Bool) {
	time.AfterFunc(syncDelay, func() {
		syncSlots <- struct{}{}
		defer func() { <-syncSlots }()
		unsynced.Store(false)
		_ = syncFile(file) // a failing disk fails the next write too
	})
}

// Close syncs the file and lets others have it.
func (j *Journal) Close() {
	if j.file != nil {
		_ = syncFile(j.file)
		j.file.Close()
	}
	_ = j.lock.Unlock()
}

// Remove deletes the room for good, and closes the journal.
func (j *Journal) Remove() {
	_ = os.Remove(j.path)
	_ = os.Remove(j.lock.Path())
	j.Close()
}
