package server_test

import (
	"net/http"
	"os"
	"path"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gridgame/gridgame/examples/play"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/turn"
)

func TestTheHandlerWorksUnderAnyPrefix(t *testing.T) {
	for _, prefix := range []string{"/", "/games/nim/", "/r/nim/"} {
		for _, stripped := range []string{"", prefix, strings.TrimSuffix(prefix, "/")} {
			synctest.Test(t, func(t *testing.T) {
				f := newFixture(t, play.ServerOptions{}, func(handler http.Handler) http.Handler {
					mux := http.NewServeMux()
					mux.Handle(prefix, http.StripPrefix(stripped, handler))
					return mux
				})
				f.url += prefix[1:]
				link, first, second := f.pair(ui.RoomRequest{})
				first.play("1")
				second.isAt(1)
				for url, want := range map[string]string{
					f.url:                           "<!doctype html>",
					f.url + "main.js":               "import",
					f.url + "healthz":               "ok",
					link:                            "<!doctype html>",
					link + "style.css":              "{",
					link[:len(link)-1]:              "<!doctype html>",
					link[:len(link)-4]:              "no such room",
					link[:len(link)-4] + "/":        "no such room",
					link[:len(link)-9] + "aaaaaaaa": "no such room",
				} {
					if _, answer := f.get(url); !strings.Contains(answer, want) {
						t.Errorf("with %q stripped, %s gives %.40q", stripped, url, answer)
					}
				}
			})
		}
	}
}

func TestOnlyOurOwnPagesMayConnect(t *testing.T) {
	simulate(t, play.ServerOptions{Public: "https://public.test/nim"}, func(f *fixture) {
		if _, link := f.ask(ui.RoomRequest{}); !strings.HasPrefix(link, "https://public.test/nim/r/") {
			f.Errorf("the link is %s", link)
		}
		link := f.open(ui.RoomRequest{})
		for _, origin := range []string{"http://game.test", "https://public.test"} {
			f.header.Set("Origin", origin)
			f.join(link, watcher(origin)).isAt(0)
		}
		for _, origin := range []string{"https://other.test", "http://game.test:81", "null"} {
			f.header.Set("Origin", origin)
			f.refuses(link, watcher(origin), "403")
			f.refuses(f.url, watcher(origin), "403")
		}
		if status, _ := f.request(http.MethodPost, f.url+"new", "text/plain", []byte(`{"game":"nim"}`)); status != http.StatusUnsupportedMediaType {
			f.Errorf("another site's form gets status %d", status)
		}
	})
}

func TestAPanicEndsOnlyItsRoomAndTheLogHasNoSecret(t *testing.T) {
	simulate(t, play.ServerOptions{}, func(f *fixture) {
		_, first, second := f.pair(ui.RoomRequest{})
		link, unlucky, other := f.pair(ui.RoomRequest{Setup: turn.Setup{"sticks": "14"}})
		unlucky.play("1")
		if screen, _ := other.sees(); !strings.Contains(screen.Once.Ended, "a fault in the game") {
			f.Errorf("the room ends with %q", screen.Once.Ended)
		}
		first.play("1")
		second.isAt(1)
		f.join(link, player("ada")).isAt(0)

		damaged := f.open(ui.RoomRequest{})
		os.WriteFile(f.fileOf(damaged), []byte("{\n"), 0o600)
		f.refuses(damaged, player("ada"), "500")
		log := f.log.String()
		if !strings.Contains(log, "thirteen sticks") || !strings.Contains(log, "damaged") {
			f.Errorf("a fault is missing from the log:\n%s", log)
		}
		for _, secret := range []string{path.Base(link), path.Base(damaged), ticketOf("ada")} {
			if strings.Contains(log, secret) {
				f.Errorf("%s is in the log:\n%s", secret, log)
			}
		}
	})
}

func TestASlowClientHoldsUpNobodyAndIsDropped(t *testing.T) {
	simulate(t, play.ServerOptions{Connections: 3}, func(f *fixture) {
		link, first, second := f.pair(ui.RoomRequest{})
		if _, err := f.knock(link, watcher("slow")); err != nil {
			f.Fatal(err)
		}
		for range 50 {
			first.play("1")
			second.play("1")
		}
		first.isAt(100)
		f.refuses(link, watcher("next"), "429")
		time.Sleep(time.Minute)
		f.join(link, watcher("next")).isAt(100)
		first.isAt(100)
	})
}

func TestTwoServersNeverRunOneRoom(t *testing.T) {
	simulate(t, play.ServerOptions{}, func(f *fixture) {
		other := newFixture(f.T, play.ServerOptions{Data: f.data}, func(h http.Handler) http.Handler { return h })
		link, first, _ := f.pair(ui.RoomRequest{})
		first.play("2")
		other.refuses(link, player("bo"), "503")

		f.stop()
		synctest.Wait()
		if status, _ := f.get(f.url + "healthz"); status != http.StatusServiceUnavailable {
			f.Errorf("a stopped server's health is %d", status)
		}
		second := other.join(link, player("bo"))
		second.play("1")
		second.isAt(2)
	})
}

func TestALineCutShortByACrashIsDropped(t *testing.T) {
	simulate(t, play.ServerOptions{}, func(f *fixture) {
		link, first, second := f.pair(ui.RoomRequest{})
		first.play("1")
		first.ws.CloseNow()
		second.ws.CloseNow()
		time.Sleep(2 * time.Minute)
		file := f.fileOf(link)
		whole, _ := os.ReadFile(file)
		os.WriteFile(file, append(whole, `{"format":1,"id`...), 0o600)
		second = f.join(link, player("bo"))
		second.play("1")
		second.ws.CloseNow()
		time.Sleep(2 * time.Minute)
		f.join(link, player("ada")).isAt(2)
	})
}

func TestAnAbandonedSeatGoesToTheComputerAndBack(t *testing.T) {
	simulate(t, play.ServerOptions{}, func(f *fixture) {
		link, first, second := f.pair(ui.RoomRequest{Setup: turn.Setup{"sticks": "12"}})
		first.play("1")
		second.ws.CloseNow()
		handOver := ui.Event{Kind: ui.Press, Name: "Computer plays Second"}
		time.Sleep(15 * time.Second)
		first.send(handOver)
		if screen, _ := first.sees(); screen.Status != "Waiting 0:45 for bo to come back" {
			f.Errorf("the status is %q", screen.Status)
		}
		time.Sleep(time.Minute)
		first.isAt(1)
		first.send(handOver)
		time.Sleep(2 * time.Second)
		first.isAt(2)

		second = f.join(link, player("bo"))
		first.play("1")
		time.Sleep(2 * time.Second)
		second.isAt(3)
		second.play("1")
		first.isAt(4)
	})
}
