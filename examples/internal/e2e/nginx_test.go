package e2e

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// proxy runs nginx as the docs set it up, in front of two servers, and returns its URL.
// Its logs go to dir, unless that setup says otherwise.
func proxy(t *testing.T, nginx, dir, first, second string) string {
	const frame = `daemon off; master_process off; pid nginx.pid; events {}
		http {
			client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
			access_log access.log; error_log error.log info;
			%s
		}`
	documented, err := os.ReadFile("../../../docs/nginx.conf")
	if err != nil {
		t.Fatal(err)
	}
	addr := freeAddress(t)
	ports := strings.NewReplacer("listen 80;", "listen "+addr+";", "127.0.0.1:8081", addressIn(first), "127.0.0.1:8082", addressIn(second))
	config := filepath.Join(dir, "nginx.conf")
	if err := os.WriteFile(config, fmt.Appendf(nil, frame, ports.Replace(string(documented))), 0o600); err != nil {
		t.Fatal(err)
	}
	p := launch(t, dir, exec.Command(nginx, "-p", dir, "-c", config, "-e", "stderr"))
	url := "http://" + addr + "/"
	healthy := func() bool {
		response, err := http.Get(url + "healthz")
		if err == nil {
			response.Body.Close()
		}
		return err == nil || p.ended()
	}
	if !eventually(healthy) || p.ended() {
		t.Fatalf("nginx does not start: %s", p.output())
	}
	return url
}

func TestGamesGoOnAtTheOtherServerBehindNginx(t *testing.T) {
	t.Parallel()
	nginx := need(t, "nginx")
	data := t.TempDir()
	logs := t.TempDir()
	first, firstURL := serve(t, data, "gomoku")
	second, secondURL := serve(t, data, "gomoku")
	url := proxy(t, nginx, logs, firstURL, secondURL)
	links := make([]string, 30)
	for i := range links {
		links[i] = newRoom(t, url)
	}
	black := join(t, "gomoku", "-new", url)
	white := join(t, "gomoku", black.await(anyLink))
	black.say("h8")
	white.await("Black plays h8")

	// When the first is back, nginx sends it guests for rooms that the second has now.
	restartFirst := func() { serve(t, data, "gomoku", "-addr", addressIn(firstURL)) }
	(&crowd{T: t, length: 40}).play(links, first.kill, restartFirst, second.kill)
	white.say("h9")
	black.say("log")
	black.await("^h8 h9$")

	// Neither a room's link nor a seat's ticket is logged, not even with a failure.
	secret := regexp.MustCompile(`.*(/r/[a-z2-7]{26}|[0-9a-f]{20}).*`)
	for _, name := range []string{"access.log", "error.log"} {
		log, err := os.ReadFile(filepath.Join(logs, name))
		if line := secret.Find(log); err != nil || line != nil {
			t.Errorf("%s has %q, with error %v", name, line, err)
		}
	}
}
