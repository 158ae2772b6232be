package web

import (
	"crypto/rand"
	"crypto/subtle"
	"net"
	"net/http"
	"net/netip"
	"strconv"
	"strings"
)

// An Own serves the page to the player who runs the program, and to nobody else.
type Own struct {
	socket *Socket
	secret string
	addr   *net.TCPAddr
}

// NewOwn returns the handler for a listener's address.
func NewOwn(addr *net.TCPAddr, socket *Socket) *Own {
	return &Own{socket: socket, secret: rand.Text(), addr: addr}
}

// URL returns the page's address, which holds a secret.
func (s *Own) URL() string { return URL(s.addr) + s.secret + "/" }

// ServeHTTP lets through only requests that have the secret, were sent to this server
// by its address, and come from no other site's page.
func (s *Own) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	secret, name, inside := strings.Cut(strings.TrimPrefix(r.URL.Path, "/"), "/")
	origin := r.Header.Get("Origin")
	switch {
	case !s.isOwn(r.Host):
		http.Error(w, "This server does not go by that host name.", http.StatusForbidden)
	case origin != "" && origin != "http://"+r.Host:
		http.Error(w, "Requests from other sites are refused.", http.StatusForbidden)
	case subtle.ConstantTimeCompare([]byte(secret), []byte(s.secret)) != 1:
		http.Error(w, "Open the whole address that the program printed.", http.StatusForbidden)
	case !inside:
		AddSlash(w, secret)
	case name == "socket":
		s.socket.ServeHTTP(w, r)
	default:
		ServePage(w, r, name)
	}
}

// isOwn refuses every name but localhost, since anyone can point a name here.
func (s *Own) isOwn(host string) bool {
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
