package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
)

const (
	// pollInterval is how often a write under way is checked on.
	pollInterval = 10 * time.Millisecond
	// After a write the keeper rests for restFactor times as long as the game took to
	// encode, so that a long one spends 2% of its time here. A real-time game, which
	// changes all the time, adds realTimeRest.
	restFactor   = 50
	realTimeRest = 2 * time.Second
	// retryDelay follows a write that fails.
	retryDelay = time.Second
	// idLength is that of a kept game's ID, in characters.
	idLength = 10
)

// A Keeper writes each game of a room to the store as it changes. It serves the
// goroutine that owns the room, and writes beside it.
type Keeper[P turn.Position[P, M], M turn.Move] struct {
	*Store[P, M]
	room *room.Room[P, M]

	number, revision int // the room's, as last seen
	current          *keptGame[P, M]
	unsaved          []*keptGame[P, M] // the current game, and earlier ones that failed
	due              time.Time         // the earliest time for the next write
	writing          chan func()       // gives what finishes the write under way, or is nil
	failure          error
}

// A keptGame is a game as the keeper last saw it, and its file.
type keptGame[P turn.Position[P, M], M turn.Move] struct {
	file  File // its path is empty until it has been written
	match *turn.Match[P, M]
	meta  persist.Meta

	thinking time.Duration // the match's, as it is on file
	failure  error         // of its last write
}

// Keep returns a keeper of a room's games.
func (s *Store[P, M]) Keep(r *room.Room[P, M]) *Keeper[P, M] { return &Keeper[P, M]{Store: s, room: r} }

// Resumed says that the room's new game is on file already, or with the zero File,
// that it is only being looked through. Either way it is written once it changes.
func (k *Keeper[P, M]) Resumed(f File) {
	k.number = k.room.Number()
	k.revision = k.room.Revision()
	k.current = &keptGame[P, M]{file: f}
	k.current.match, k.current.meta = k.room.Save()
	k.current.thinking = k.current.match.Thinking()
}

// Current returns the ID of the room's game, or "".
func (k *Keeper[P, M]) Current() string {
	if k.current == nil {
		return ""
	}
	return k.current.file.ID
}

// Failure returns why some game is not on file, or nil.
func (k *Keeper[P, M]) Failure() error { return k.failure }

// Update notes any change, writes if it is time to, and returns how soon to call it
// again if there is more to do.
func (k *Keeper[P, M]) Update() (time.Duration, bool) {
	k.observe()
	if len(k.writing) > 0 {
		k.finishWrite()
	}
	switch wait := time.Until(k.due); {
	case k.writing != nil:
		return pollInterval, true
	case len(k.unsaved) == 0:
		return 0, false
	case wait > 0:
		return wait, true
	}
	k.startWrite()
	return pollInterval, true
}

// Flush writes all that is unsaved, with the time spent on the present move, and
// returns any failure.
func (k *Keeper[P, M]) Flush() error {
	k.observe()
	if k.writing != nil {
		k.finishWrite()
	}
	if c := k.current; c != nil && c.file.path != "" && c.match.Thinking() != c.thinking {
		k.markUnsaved(c)
	}
	for range len(k.unsaved) {
		k.startWrite()
		k.finishWrite()
	}
	return k.failure
}

func (k *Keeper[P, M]) observe() {
	if k.room.Revision() == k.revision {
		return
	}
	k.revision = k.room.Revision()
	match, meta := k.room.Save()
	if k.room.Number() != k.number {
		k.number = k.room.Number()
		k.current = nil
	}
	if match == nil || match.Len() == 0 {
		return
	}
	if k.current == nil {
		k.current = &keptGame[P, M]{}
		if k.room.Game().Help == room.Online {
			k.current.file = k.rejoined(match)
		}
	}
	k.current.match = match
	k.current.meta = meta
	k.markUnsaved(k.current)
}

// rejoined returns the file for an online game, which is the same if a player comes back to it.
func (k *Keeper[P, M]) rejoined(match *turn.Match[P, M]) File {
	// The same start and seed give the same ID: four characters of one, and six of the other.
	id := game.Origin(match)[:4] + fmt.Sprintf("%06x", match.Seed()>>40)
	f, err := k.Find(id)
	if err != nil {
		return File{ID: id}
	}
	if old, _, err := k.read(context.Background(), f); err != nil || !game.Holds(match, old) {
		return File{}
	}
	return f
}

func (k *Keeper[P, M]) markUnsaved(game *keptGame[P, M]) {
	if !slices.Contains(k.unsaved, game) {
		k.unsaved = append(k.unsaved, game)
	}
}

func (k *Keeper[P, M]) startWrite() {
	next := k.unsaved[0]
	start := time.Now()
	k.unsaved = k.unsaved[1:]
	next.thinking = next.match.Thinking()
	data, err := persist.Marshal(next.match, next.meta)
	k.due = time.Now().Add(restFactor * time.Since(start))
	if k.spec.RealTime() && !next.match.Outcome().Over() {
		k.due = k.due.Add(realTimeRest)
	}
	done := make(chan func(), 1)
	file := next.file
	k.writing = done
	go func() {
		if err == nil {
			file, err = k.write(file, data)
		}
		done <- func() { k.written(next, file, err) }
	}()
}

func (k *Keeper[P, M]) finishWrite() {
	(<-k.writing)()
	k.writing = nil
}

func (k *Keeper[P, M]) written(game *keptGame[P, M], file File, err error) {
	game.failure = err
	if err == nil {
		game.file = file
	} else {
		k.due = time.Now().Add(retryDelay)
		k.markUnsaved(game)
	}
	k.failure = nil
	for _, unsaved := range k.unsaved {
		k.failure = cmp.Or(k.failure, unsaved.failure)
	}
}

// write replaces a game's file. If another program has changed that meanwhile, both
// games are kept.
func (s *Store[P, M]) write(old File, data []byte) (File, error) {
	f := File{ID: old.ID}
	stamp, err := s.files.Stat(cmp.Or(old.path, s.pathOf(f.ID)))
	ours := err == nil && stamp.Equal(old.stamp)
	if f.ID == "" || err == nil && !ours {
		f.ID = strings.ToLower(rand.Text()[:idLength])
	}
	f.path = s.pathOf(f.ID)
	if err := s.files.Write(f.path, data); err != nil {
		return old, err
	}
	if ours && old.path != f.path {
		_ = s.files.Remove(old.path) // at worst it is listed twice
	}
	f.stamp, _ = s.files.Stat(f.path)
	return f, nil
}

func (s *Store[P, M]) pathOf(id string) string { return filepath.Join(s.dir, gamesDir, id+".json") }
