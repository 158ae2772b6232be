package server

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/screen"
	"github.com/gridgame/gridgame/examples/play/internal/session"
	"github.com/gridgame/gridgame/examples/play/internal/web"
	"github.com/gridgame/gridgame/turn"
)

const roomExtension = ".room"

var errBusy = errors.New("the server has too many rooms just now")

// A hosted is a room in memory.
type hosted[P turn.Position[P, M], M turn.Move] struct {
	id      string
	load    sync.Once
	err     error // of loading
	socket  *web.Socket
	listing atomic.Pointer[screen.Listing]

	ctx      context.Context
	stop     context.CancelCauseFunc
	visitors int         // connections; guarded by the server's mutex
	empty    *time.Timer // likewise
}

func (s *Server[P, M]) pathOf(id string) string {
	return filepath.Join(s.options.Data, id+roomExtension)
}

func (s *Server[P, M]) exists(id string) bool {
	_, err := os.Stat(s.pathOf(id))
	return err == nil
}

// enter returns a room, which it loads if need be, for one more connection.
func (s *Server[P, M]) enter(id string) (*hosted[P, M], error) {
	if !s.exists(id) {
		return nil, os.ErrNotExist
	}
	s.mu.Lock()
	h := s.rooms[id]
	if h == nil && len(s.rooms) >= s.options.Rooms || s.ctx.Err() != nil {
		s.mu.Unlock()
		return nil, errBusy
	}
	if h == nil {
		h = &hosted[P, M]{id: id}
		h.ctx, h.stop = context.WithCancelCause(s.ctx)
		s.rooms[id] = h
		s.running.Add(1)
	}
	h.visitors++
	if h.empty != nil {
		h.empty.Stop()
	}
	s.mu.Unlock()

	h.load.Do(func() {
		if panicked := session.Safely(func() { h.err = s.start(h) }); panicked != nil {
			h.err = panicked
		}
		if h.err != nil {
			s.forget(h)
		}
	})
	return h, h.err
}

// exit lets a room leave memory a while after its last connection.
func (s *Server[P, M]) exit(h *hosted[P, M]) {
	s.mu.Lock()
	defer s.mu.Unlock()
	h.visitors--
	if h.visitors == 0 {
		h.empty = time.AfterFunc(emptyInMemory, func() { h.stop(nil) })
	}
}

func (s *Server[P, M]) forget(h *hosted[P, M]) {
	h.stop(nil)
	s.mu.Lock()
	delete(s.rooms, h.id)
	s.mu.Unlock()
	s.running.Done()
}

// A closure ends a room with a word to those in it, who then do not come back by themselves.
type closure string

func (c closure) Error() string { return string(c) }

// start locks a room's file, reads it, and runs the room.
func (s *Server[P, M]) start(h *hosted[P, M]) error {
	journal, err := OpenJournal(s.pathOf(h.id))
	if err != nil {
		return err
	}
	running := false
	defer func() {
		if !running {
			journal.Close()
		}
	}()
	terms, g, err := ReadRoom(s.spec.Game, s.pathOf(h.id))
	if err != nil {
		return err
	}
	table := session.New(s.spec, room.Options{Caps: []ai.Option{ai.Threads(1), ai.Memory(botMemory)}, MaxThought: maxThought})
	if err := table.Room.Begin(g); err != nil {
		return err
	}
	door := Door[P, M]{Session: table, ID: h.id, FrontPage: "../../", Origins: s.origins}
	if s.options.Public != "" {
		door.Link = s.options.Public + "r/" + h.id + "/"
	}
	h.socket = door.Socket()
	table.Thinker, table.Pace = shareFairly[M](s.fair), session.Pace
	running = true
	go s.run(h, table, journal, terms)
	return nil
}

func (s *Server[P, M]) run(h *hosted[P, M], table *session.Session[P, M], journal *Journal, terms Terms) {
	defer s.forget(h)
	defer journal.Close()
	idle := time.AfterFunc(idleInMemory, func() { h.stop(closure("the room was idle for long; open its link again to go on")) })
	defer idle.Stop()
	revision := table.Room.Revision() - 1
	table.Record = func() (time.Duration, bool) {
		if revision != table.Room.Revision() {
			revision = table.Room.Revision()
			idle.Reset(idleInMemory)
			if err := Record(journal, terms, table.Room); err != nil {
				panic(err) // nobody may hear of a move that is not written down
			}
		}
		if terms.Listed {
			h.listing.Store(s.listingOf(h.id, table.Room))
		}
		return 0, false
	}
	table.Farewell = func() string {
		if h.ctx.Err() == nil {
			return "the room has been stopped by a fault in the game or the server"
		}
		word, _ := errors.AsType[closure](context.Cause(h.ctx))
		return string(word)
	}
	log := s.log.With("room", Key(h.id))
	log.Debug("room loaded")
	if panicked := session.Safely(func() { table.Run(h.ctx) }); panicked != nil {
		log.Error("room stopped", "panic", strings.ReplaceAll(panicked.Value, h.id, "ID"), "stack", string(panicked.Stack))
	}
	log.Debug("room unloaded")
}

// sweepHourly deletes the rooms in which nothing has happened for long, and counts the rest.
func (s *Server[P, M]) sweepHourly() {
	for {
		entries, _ := os.ReadDir(s.options.Data)
		stored := 0
		for _, entry := range entries {
			info, err := entry.Info()
			if err != nil || filepath.Ext(entry.Name()) != roomExtension {
				continue
			}
			stored++
			if time.Since(info.ModTime()) < idleOnDisk {
				continue
			}
			if journal, err := OpenJournal(filepath.Join(s.options.Data, entry.Name())); err == nil {
				journal.Remove()
				stored--
			}
		}
		s.mu.Lock()
		s.stored = stored
		s.mu.Unlock()
		select {
		case <-time.After(time.Hour):
		case <-s.ctx.Done():
			return
		}
	}
}
