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

// A hostedRoom is a room in memory.
type hostedRoom[P turn.Position[P, M], M turn.Move] struct {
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
func (s *Server[P, M]) enter(id string) (*hostedRoom[P, M], error) {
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
		h = &hostedRoom[P, M]{id: id}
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
		panicked := session.Safely(func() { h.err = s.start(h) })
		if panicked != nil {
			h.err = panicked
		}
		if h.err != nil {
			s.forget(h)
		}
	})
	return h, h.err
}

// exit lets a room leave memory a while after its last connection.
func (s *Server[P, M]) exit(h *hostedRoom[P, M]) {
	s.mu.Lock()
	defer s.mu.Unlock()
	h.visitors--
	if h.visitors == 0 {
		h.empty = time.AfterFunc(emptyInMemory, func() { h.stop(nil) })
	}
}

func (s *Server[P, M]) forget(h *hostedRoom[P, M]) {
	h.stop(nil)
	s.mu.Lock()
	delete(s.rooms, h.id)
	s.mu.Unlock()
	s.running.Done()
}

// errIdle ends a room with a word to those in it, who then do not come back by themselves.
var errIdle = errors.New("the room was idle for long; open its link again to go on")

// start locks a room's file, reads it, and runs the room.
func (s *Server[P, M]) start(h *hostedRoom[P, M]) error {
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
	sess := session.New(s.spec, room.Options{Caps: []ai.Option{ai.Threads(1), ai.Memory(botMemory)}, MaxThought: maxThought})
	if err := sess.Room.Begin(g); err != nil {
		return err
	}
	door := Door[P, M]{Session: sess, ID: h.id, FrontPage: "../../", Origins: s.origins}
	if s.options.Public != "" {
		door.Link = s.options.Public + "r/" + h.id + "/"
	}
	h.socket = door.Socket()
	sess.Thinker = shareFairly[M](s.fair)
	sess.Pace = session.Pace
	running = true
	go s.run(h, sess, journal, terms)
	return nil
}

func (s *Server[P, M]) run(h *hostedRoom[P, M], sess *session.Session[P, M], journal *Journal, terms Terms) {
	defer s.forget(h)
	defer journal.Close()
	idle := time.AfterFunc(idleInMemory, func() { h.stop(errIdle) })
	defer idle.Stop()
	revision := sess.Room.Revision() - 1
	sess.Record = func() (time.Duration, bool) {
		if revision != sess.Room.Revision() {
			revision = sess.Room.Revision()
			idle.Reset(idleInMemory)
			if err := Record(journal, terms, sess.Room); err != nil {
				panic(err) // nobody may hear of a move that is not written down
			}
		}
		if terms.Listed {
			h.listing.Store(s.listingOf(h.id, sess.Room))
		}
		return 0, false
	}
	sess.Farewell = func() string {
		if h.ctx.Err() == nil {
			return "the room has been stopped by a fault in the game or the server"
		}
		if errors.Is(context.Cause(h.ctx), errIdle) {
			return errIdle.Error()
		}
		return ""
	}
	log := s.log.With("room", Key(h.id))
	log.Debug("room loaded")
	panicked := session.Safely(func() { sess.Run(h.ctx) })
	if panicked != nil {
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
