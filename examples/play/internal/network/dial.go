package network

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/gridgame/gridgame/examples/play/internal/screen"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/internal/web"
	"github.com/gridgame/gridgame/persist"
)

const (
	dialTimeout = 10 * time.Second
	maxAnswer   = 1 << 10 // bytes that are read of the answer to a request for a room
)

// parseLink returns the folder that a link or a bare address names, ending in a slash.
func parseLink(text string) (string, error) {
	text = strings.Trim(strings.TrimSpace(text), `<>"'`)
	if text == "" {
		return "", errors.New("give the room's link, or the host's address")
	}
	if !strings.Contains(text, "/") {
		if _, _, err := net.SplitHostPort(text); err != nil {
			text = net.JoinHostPort(strings.Trim(text, "[]"), screen.Port)
		}
	}
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	u, err := url.Parse(text)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return "", fmt.Errorf("%.60q is neither a link nor an address", text)
	}
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: strings.TrimSuffix(u.Path, "/") + "/"}).String(), nil
}

// A refusal is an answer that another try would not change.
type refusal struct{ error }

func refusef(format string, args ...any) error { return refusal{fmt.Errorf(format, args...)} }

// dial opens a websocket, or says plainly why it cannot.
func dial(ctx context.Context, address string, header http.Header) (*websocket.Conn, error) {
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	ws, response, err := websocket.Dial(ctx, address, &websocket.DialOptions{HTTPHeader: header})
	switch {
	case err == nil:
		ws.SetReadLimit(2 * persist.MaxSize)
		return ws, nil
	case response == nil:
		return nil, unreachable(err)
	case response.StatusCode == http.StatusNotFound:
		return nil, refusef("there is no such room there: its link may be cut short, or it has closed")
	case response.StatusCode == http.StatusConflict:
		return nil, errRestarted
	}
	return nil, fmt.Errorf("the host answers %q", response.Status)
}

func unreachable(err error) error {
	switch {
	case strings.Contains(err.Error(), "malformed HTTP"):
		return refusef("the host has version 0.1.0, or is no game at all: both need the same version")
	case errors.Is(err, context.DeadlineExceeded):
		return errors.New("cannot reach the host: there is no answer")
	}
	if e, ok := errors.AsType[*url.Error](err); ok {
		err = e.Err
	}
	return fmt.Errorf("cannot reach the host: %w", web.Cause(err))
}

// NewRoom opens a room on a server, and returns its link.
func NewRoom(ctx context.Context, address string, request ui.RoomRequest) (string, error) {
	front, err := parseLink(address)
	if err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, dialTimeout)
	defer cancel()
	body, _ := json.Marshal(request)
	post, err := http.NewRequestWithContext(ctx, http.MethodPost, front+"new", bytes.NewReader(body))
	if err != nil {
		return "", err
	}
	post.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(post)
	if err != nil {
		return "", unreachable(err)
	}
	defer response.Body.Close()
	data, _ := io.ReadAll(io.LimitReader(response.Body, maxAnswer))
	answer := strings.TrimSpace(string(data))
	switch {
	case response.StatusCode == http.StatusNotFound || response.StatusCode == http.StatusMethodNotAllowed:
		return "", errors.New("that is no server's front page")
	case response.StatusCode != http.StatusOK:
		return "", fmt.Errorf("the server refuses: %.200s", answer)
	case strings.HasPrefix(answer, "r/"):
		answer = front + answer
	}
	return parseLink(answer)
}

// ticket returns the secret that proves this player's seat in a room, at whatever
// address it is reached. One secret on file serves for all rooms.
func ticket(dir, roomKey, name string) string {
	mac := hmac.New(sha256.New, ownSecret(dir))
	fmt.Fprintln(mac, roomKey, name)
	return fmt.Sprintf("%x", mac.Sum(nil))
}

// ownSecret returns the secret on file in dir, which it makes if there is none. If it
// cannot, the secret lasts only for this visit.
func ownSecret(dir string) []byte {
	fresh := []byte(rand.Text())
	if dir == "" {
		return fresh
	}
	path := filepath.Join(dir, "ticket")
	createOnce(path, fresh)
	if kept, err := os.ReadFile(path); err == nil && len(kept) > 0 {
		return kept
	}
	return fresh
}

// createOnce writes a file unless it exists. It links to a finished draft, which fails
// if the file is there, so programs that start together agree on one.
func createOnce(path string, data []byte) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return
	}
	draft := path + "." + rand.Text()
	defer os.Remove(draft)
	if err := os.WriteFile(draft, data, 0o600); err != nil {
		return
	}
	_ = os.Link(draft, path)
	if _, err := os.Stat(path); err != nil { // the file system has no links
		_ = os.Rename(draft, path)
	}
}
