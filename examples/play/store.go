package play

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gridgame/gridgame/persist"
)

// keptAutosaves is how many unfinished games of each kind are kept.
const keptAutosaves = 20

// home returns a folder among those that a game keeps between runs.
func (a *App[P, M]) home(folder string) string {
	dir := os.Getenv("GRIDGAME_HOME")
	if dir == "" {
		config, _ := os.UserConfigDir()
		dir = filepath.Join(config, "gridgame")
	}
	return filepath.Join(dir, a.game.Name, folder)
}

// A store keeps the autosaves. Every game in progress has a file of its own, so
// running copies never write to the same one. A nil store keeps nothing.
type store struct {
	dir, slot string
	dirty     bool
	written   bool       // the slot holds the game
	played    bool       // it has at some time
	due       time.Time  // the earliest time for the next write
	writing   chan error // or nil
	failure   string     // the last one reported
}

func newStore(dir string) *store {
	s := &store{dir: dir}
	s.newSlot()
	return s
}

func (s *store) newSlot() {
	if s != nil {
		s.slot, s.dirty, s.written, s.played = filepath.Join(s.dir, rand.Text()[:10]+".json"), false, false, false
	}
}

func (s *store) touch() {
	if s != nil {
		s.dirty = true
	}
}

// own marks the game as one that is played here, and not only looked through.
func (s *store) own() {
	if s != nil {
		s.played = true
	}
}

// An autosave is a file in the store.
type autosave struct {
	path string
	when time.Time
}

// list returns the autosaves, newest first.
func (s *store) list() (saves []autosave) {
	files, _ := os.ReadDir(s.dir)
	for _, file := range files {
		if info, err := file.Info(); err == nil && filepath.Ext(file.Name()) == ".json" {
			saves = append(saves, autosave{filepath.Join(s.dir, file.Name()), info.ModTime()})
		}
	}
	slices.SortFunc(saves, func(a, b autosave) int { return b.when.Compare(a.when) })
	return saves
}

// write puts data in a slot, or empties the slot if there is none.
func (s *store) write(slot string, data []byte) error {
	if data == nil {
		if err := os.Remove(slot); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	if err := cmp.Or(os.MkdirAll(s.dir, 0o700), persist.WriteFile(slot, data)); err != nil {
		return err
	}
	saves := s.list()
	for _, old := range saves[min(len(saves), keptAutosaves):] {
		os.Remove(old.path)
	}
	return nil
}

// autosave writes the game if it has changed, in the background and not too often
// unless it must be on disk now. It returns how soon to call it again.
func (t *table[P, M]) autosave(now bool) time.Duration {
	const soon, seldom = 10 * time.Millisecond, time.Second
	s := t.store
	if s == nil || t.match == nil {
		return seldom
	}
	if !t.awaitWrite(now) {
		return soon
	}
	if wait := time.Until(s.due); !now && s.dirty && wait > 0 {
		return wait
	}
	if !s.dirty && s.written && !now {
		_, err := os.Stat(s.slot) // another copy may have continued this game and finished it
		s.dirty = err != nil
	}
	if !s.dirty && !(now && s.written) {
		return seldom
	}
	start := time.Now()
	var data []byte // none for a game that is over, or only being looked through
	var err error
	if t.match.Len() > 0 && !t.match.Outcome().Over() && (s.played || !t.reviewing()) {
		data, err = persist.Marshal(t.save().parts())
	}
	s.dirty, s.written, s.due = false, data != nil, time.Now().Add(50*time.Since(start))
	if s.played = s.played || s.written; realTime(t.match) != nil {
		s.due = s.due.Add(2 * time.Second)
	}
	s.writing = make(chan error, 1)
	go func(slot string, done chan<- error) {
		if err == nil {
			err = s.write(slot, data)
		}
		done <- err
	}(s.slot, s.writing)
	t.awaitWrite(now)
	return soon
}

// awaitWrite reports whether no write is under way, and tells of a new failure.
func (t *table[P, M]) awaitWrite(block bool) bool {
	s := t.store
	if s.writing == nil {
		return true
	}
	if !block && len(s.writing) == 0 {
		return false
	}
	failure := ""
	if err := <-s.writing; err != nil {
		failure, s.due = "cannot autosave: "+err.Error(), time.Now().Add(time.Second)
	}
	if failure != "" && failure != s.failure {
		t.tell(failure)
	}
	s.writing, s.failure = nil, failure
	return true
}

// resume goes on with an autosave. One that cannot be read is set aside, unless it
// only needs other flags or a newer program.
func (t *table[P, M]) resume(saved autosave) error {
	match, meta, err := persist.Read(saved.path, t.app.game)
	if errors.Is(err, persist.ErrDamaged) {
		return persist.SetAside(saved.path, err)
	}
	if err != nil {
		return err
	}
	if err := t.begin(sitting[P, M]{Match: match, Players: meta.Players, Names: meta.Names, Tags: meta.Tags, Assisted: meta.Assisted}); err != nil {
		return err
	}
	t.store.written, t.store.played = os.Rename(saved.path, t.store.slot) == nil, true
	return nil
}

// others returns the autosaves of games other than the one in progress.
func (s *store) others() []autosave {
	return slices.DeleteFunc(s.list(), func(a autosave) bool { return a.path == s.slot })
}

func (t *table[P, M]) resumeLatest() error {
	saves := t.store.others()
	if len(saves) == 0 {
		return errors.New("there is no unfinished game")
	}
	return t.resume(saves[0])
}
