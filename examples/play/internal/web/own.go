// Package web shows screens in a browser. The page that it serves knows no game.
package web

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"embed"
	"io"
	"io/fs"
	"mime"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
	"time"

	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/persist"
)

//go:embed page
var files embed.FS

type server struct {
	conn   ui.Conn
	game   string
	secret string
	addr   *net.TCPAddr
	pages  pages
}

// Serve calls ready with the page's URL, and serves it until the host ends.
func Serve(l net.Listener, conn ui.Conn, game string, ready func(url string)) error {
	s := &server{conn: conn, game: game, secret: rand.Text(), addr: l.Addr().(*net.TCPAddr)}
	page, _ := fs.Sub(files, "page")
	mux := http.NewServeMux()
	mux.Handle("GET /", http.FileServerFS(page))
	mux.HandleFunc("GET /socket", s.socket)
	mux.HandleFunc("GET /save", s.download)
	mux.HandleFunc("POST /load", s.upload)
	httpServer := &http.Server{
		Handler:           s.guard(http.StripPrefix("/"+s.secret, mux)),
		ReadHeaderTimeout: 10 * time.Second, IdleTimeout: time.Minute, MaxHeaderBytes: 64 << 10,
	}
	shown := *s.addr
	if shown.IP.IsUnspecified() {
		shown.IP = net.IPv4(127, 0, 0, 1)
	}
	ready("http://" + shown.String() + "/" + s.secret + "/")

	go func() {
		for screen := range conn.Screens {
			s.pages.show(screen)
		}
		s.pages.show(nil)
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		httpServer.Shutdown(ctx)
	}()
	if err := httpServer.Serve(l); err != http.ErrServerClosed {
		return err
	}
	s.pages.wait()
	return nil
}

// guard lets through only requests that have the secret, were sent to this server
// by its address, and come from no other site's page.
func (s *server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		secret, _, inside := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
		origin := r.Header.Get("Origin")
		switch {
		case !s.isOwn(r.Host):
			http.Error(w, "This server does not go by that host name.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "Requests from other sites are refused.", http.StatusForbidden)
		case subtle.ConstantTimeCompare([]byte(secret), []byte(s.secret)) != 1:
			http.Error(w, "Open the whole address that the program printed.", http.StatusForbidden)
		case !inside:
			http.Redirect(w, r, "/"+secret+"/", http.StatusFound)
		default:
			w.Header().Set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'")
			w.Header().Set("Referrer-Policy", "same-origin")
			w.Header().Set("X-Content-Type-Options", "nosniff")
			w.Header().Set("Cache-Control", "no-store")
			next.ServeHTTP(w, r)
		}
	})
}

// isOwn refuses every name but localhost, since anyone can point a name here.
func (s *server) isOwn(host string) bool {
	if s.addr.Port == 80 && !strings.Contains(host[strings.LastIndex(host, "]")+1:], ":") {
		host += ":80"
	}
	name, port, _ := net.SplitHostPort(host)
	ip, err := netip.ParseAddr(name)
	switch anywhere := s.addr.IP.IsUnspecified(); {
	case port != strconv.Itoa(s.addr.Port):
		return false
	case name == "localhost":
		return anywhere || s.addr.IP.IsLoopback()
	default:
		return err == nil && (anywhere || s.addr.IP.Equal(ip.AsSlice()))
	}
}

func (s *server) download(w http.ResponseWriter, r *http.Request) {
	reply := make(chan []byte, 1)
	s.conn.Send(ui.Event{Kind: ui.Export, Reply: reply})
	select {
	case save := <-reply:
		if save != nil {
			w.Header().Set("Content-Type", "application/json")
			w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": s.game + ".json"}))
			w.Write(save)
			return
		}
	case <-s.conn.Done:
	}
	http.Error(w, "There is no game to save.", http.StatusNotFound)
}

// upload takes a file's content. Its name only tells the format and appears in messages.
func (s *server) upload(w http.ResponseWriter, r *http.Request) {
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, persist.MaxSize))
	if err != nil {
		http.Error(w, "A file may be at most "+strconv.Itoa(persist.MaxSize>>20)+" MB.", http.StatusRequestEntityTooLarge)
		return
	}
	s.conn.Send(ui.Event{Kind: ui.Import, Name: r.URL.Query().Get("name"), Data: data})
}
