// Package server puts rooms on HTTP: their links, who gets which seat, their files,
// and the limits that keep a public server standing.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/web"
	"github.com/gridgame/gridgame/turn"
)

// Options are those of play.ServerOptions.
type Options struct {
	Data                         string
	Public                       string
	Proxied                      bool
	Log                          *slog.Logger
	Rooms, NewRooms, Connections int
}

// A Server holds many rooms, and a front page that makes more.
type Server[P turn.Position[P, M], M turn.Move] struct {
	spec    *game.Spec[P, M]
	options Options
	origins []string
	log     *slog.Logger
	quotas  *quotas
	fair    *fairShare

	ctx     context.Context // ends the rooms
	running sync.WaitGroup
	mu      sync.Mutex
	rooms   map[string]*hostedRoom[P, M]
	stored  int // rooms on disk, as of the last sweep and the new ones since
}

// New returns a server that runs until ctx ends.
func New[P turn.Position[P, M], M turn.Move](ctx context.Context, spec *game.Spec[P, M], options Options) (*Server[P, M], error) {
	s := &Server[P, M]{spec: spec, options: options, ctx: ctx, rooms: map[string]*hostedRoom[P, M]{}}
	s.log = cmp.Or(options.Log, slog.Default())
	s.quotas = newQuotas(cmp.Or(options.NewRooms, defaultNewRooms), cmp.Or(options.Connections, defaultConnections))
	s.fair = newFairShare()
	s.options.Rooms = cmp.Or(options.Rooms, defaultRooms(spec.RealTime()))
	if options.Public != "" {
		public, err := url.Parse(options.Public)
		if err != nil || public.Host == "" || public.Scheme != "http" && public.Scheme != "https" {
			return nil, fmt.Errorf("the public address must be a URL such as https://example.org/game/, not %.60q", options.Public)
		}
		s.origins = []string{public.Host}
		s.options.Public = strings.TrimSuffix(options.Public, "/") + "/"
	}
	if err := os.MkdirAll(options.Data, 0o700); err != nil {
		return nil, err
	}
	go s.sweepHourly()
	return s, nil
}

// Wait returns once the context has ended and every room is on disk.
func (s *Server[P, M]) Wait() {
	<-s.ctx.Done()
	s.mu.Lock()
	s.log.Info("stopping", "rooms", len(s.rooms)) // and no more start after this
	s.mu.Unlock()
	s.running.Wait()
}

var roomPath = regexp.MustCompile(`(?:^|/)r/([a-z2-7]{26})(/[^/]*)?$`)

// ServeHTTP goes by the end of the path, so it works under any prefix, stripped or not.
func (s *Server[P, M]) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	_, name := path.Split(r.URL.Path)
	inRoom := roomPath.FindStringSubmatch(r.URL.Path)
	switch {
	case name == "new" && inRoom == nil && r.Method == http.MethodPost:
		s.serveNew(w, r)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		http.Error(w, "That cannot be done here.", http.StatusMethodNotAllowed)
	case name == "healthz" && s.ctx.Err() != nil:
		http.Error(w, "stopping", http.StatusServiceUnavailable)
	case name == "healthz":
		fmt.Fprintln(w, "ok")
	case inRoom == nil && cutShort(r):
		http.Error(w, noRoom, http.StatusNotFound)
	case inRoom != nil && inRoom[2] == "":
		web.AddSlash(w, inRoom[1])
	case name == "socket":
		s.serveSocket(w, r, inRoom)
	case inRoom != nil && name == "" && !s.exists(inRoom[1]):
		http.Error(w, noRoom, http.StatusNotFound)
	default:
		web.ServePage(w, r, name)
	}
}

var anyRoomPath = regexp.MustCompile(`(?:^|/)r/[^/]+(/[^/]*)?$`)

// cutShort reports whether a path with no ID in it was meant for a room. The path at
// which a mux has mounted the server may look the same, and does not count.
func cutShort(r *http.Request) bool {
	_, mount, _ := strings.Cut(r.Pattern, "/")
	return anyRoomPath.MatchString(strings.TrimPrefix(r.URL.Path, "/"+mount))
}

const noRoom = "There is no such room. Its link may be cut short, or it was idle for too long."

func (s *Server[P, M]) serveSocket(w http.ResponseWriter, r *http.Request, inRoom []string) {
	address := s.addressOf(r)
	allowed := s.quotas.connect(address)
	if !allowed {
		http.Error(w, "There are too many connections.", http.StatusTooManyRequests)
		return
	}
	disconnect := func() { s.quotas.disconnect(address) }
	if inRoom == nil {
		s.serveFrontPage(w, r, address, disconnect)
		return
	}
	id := inRoom[1]
	h, err := s.enter(id)
	if err != nil {
		disconnect()
		s.refuse(w, id, err)
		return
	}
	h.socket.Serve(w, r, func() {
		s.exit(h)
		disconnect()
	})
}

// refuse says why a room cannot be entered.
func (s *Server[P, M]) refuse(w http.ResponseWriter, id string, err error) {
	switch {
	case errors.Is(err, fs.ErrNotExist):
		http.Error(w, noRoom, http.StatusNotFound)
	case errors.Is(err, ErrLocked), errors.Is(err, errBusy): // a proxy then tries the next server
		http.Error(w, "The room cannot be had here just now.", http.StatusServiceUnavailable)
	default:
		s.log.Error("room cannot be opened", "room", Key(id), "error", strings.ReplaceAll(err.Error(), id, "ID"))
		http.Error(w, "The room cannot be opened.", http.StatusInternalServerError)
	}
}
