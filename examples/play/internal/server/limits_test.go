package server_test

import (
	"fmt"
	"net/http"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"github.com/gridgame/gridgame/examples/play"
	"github.com/gridgame/gridgame/examples/play/internal/server"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/turn"
)

func (f *fixture) answers(room ui.RoomRequest, status int, why string) {
	f.Helper()
	if got, answer := f.ask(room); got != status || !strings.Contains(answer, why) {
		f.Errorf("%.80v gets status %d: %s", room, got, answer)
	}
}

func TestEachAddressHasItsQuotas(t *testing.T) {
	simulate(t, play.ServerOptions{NewRooms: 2, Connections: 2, Proxied: true}, func(f *fixture) {
		from := func(addresses string) { f.header.Set("X-Forwarded-For", addresses) }
		from("2001:db8::1")
		link, _, _ := f.pair(ui.RoomRequest{})
		f.open(ui.RoomRequest{})
		for _, same := range []string{"2001:db8::1", "2001:db8::2", "192.0.2.9, 2001:db8::1"} {
			from(same)
			f.answers(ui.RoomRequest{}, http.StatusTooManyRequests, "too many rooms")
			f.refuses(link, watcher("cy"), "429")
		}
		time.Sleep(31 * time.Minute)
		f.open(ui.RoomRequest{})
		from("192.0.2.9")
		f.join(f.open(ui.RoomRequest{}), player("cy"))
	})
}

func TestTheServerHasACapOnConnectionsFromAllAddresses(t *testing.T) {
	simulate(t, play.ServerOptions{Proxied: true}, func(f *fixture) {
		link := f.open(ui.RoomRequest{})
		f.server.AddConnections(20_000 - 1)
		f.refuses(f.url+"r/"+server.NewID()+"/", player("ada"), "404")
		f.refuses(f.url, player("ada"), "front page")
		f.refuses(link, ui.Hello{}, "protocol")
		synctest.Wait()

		// Those that were turned away have left the last place free.
		last := f.join(link, player("ada"))
		f.header.Set("X-Forwarded-For", "192.0.2.9")
		f.refuses(link, player("bo"), "429")
		last.ws.CloseNow()
		synctest.Wait()
		f.join(link, player("bo")).isAt(0)
	})
}

func TestTheServerHasACapOnStoredRooms(t *testing.T) {
	data := t.TempDir()
	var link string
	simulate(t, play.ServerOptions{Data: data}, func(f *fixture) {
		synctest.Wait() // for the first sweep
		link = f.open(ui.RoomRequest{})
	})
	simulate(t, play.ServerOptions{Data: data}, func(f *fixture) {
		synctest.Wait() // which counts the room from before
		f.server.AddStored(200_000 - 2)
		f.open(ui.RoomRequest{})
		f.answers(ui.RoomRequest{}, http.StatusServiceUnavailable, "too many rooms")
		if files, _ := os.ReadDir(data); len(files) != 2 {
			f.Errorf("the folder has %v", files)
		}
		f.join(link, player("ada")).isAt(0)

		time.Sleep(61 * time.Minute) // the next sweep finds that there is space
		f.open(ui.RoomRequest{})
	})
}

func TestOnlyAProxyMaySayWhoIsAsking(t *testing.T) {
	simulate(t, play.ServerOptions{NewRooms: 1}, func(f *fixture) {
		f.open(ui.RoomRequest{})
		f.header.Set("X-Forwarded-For", "192.0.2.9")
		f.answers(ui.RoomRequest{}, http.StatusTooManyRequests, "too many rooms")
	})
}

func TestAnEmptyRoomMakesWayForAnother(t *testing.T) {
	simulate(t, play.ServerOptions{Rooms: 1}, func(f *fixture) {
		one, other := f.open(ui.RoomRequest{}), f.open(ui.RoomRequest{})
		guest := f.join(one, player("ada"))
		f.refuses(other, player("bo"), "503")
		f.answers(ui.RoomRequest{}, http.StatusServiceUnavailable, "too many rooms")
		guest.ws.CloseNow()
		time.Sleep(61 * time.Second)
		f.join(other, player("bo")).isAt(0)
	})
}

func TestAnIdleRoomLeavesMemoryAndThenTheDisk(t *testing.T) {
	simulate(t, play.ServerOptions{}, func(f *fixture) {
		link, first, second := f.pair(ui.RoomRequest{})
		first.play("1")
		time.Sleep(6*time.Hour - time.Minute)
		second.isAt(1)
		time.Sleep(2 * time.Minute)
		if screen, _ := second.sees(); !strings.Contains(screen.Once.Ended, "idle") {
			f.Errorf("the room ends with %q", screen.Once.Ended)
		}

		// Files are stamped with the real time.
		os.Chtimes(f.fileOf(link), time.Time{}, time.Now())
		time.Sleep(13 * 24 * time.Hour)
		if status, _ := f.get(link); status != http.StatusOK {
			f.Errorf("after 13 days the status is %d", status)
		}
		time.Sleep(26 * time.Hour)
		if files, _ := os.ReadDir(f.data); len(files) > 0 {
			f.Errorf("after 14 days there is still %v", files)
		}
		f.refuses(link, player("ada"), "404")
	})
}

func TestWatchersAndScreensAreCounted(t *testing.T) {
	simulate(t, play.ServerOptions{}, func(f *fixture) {
		link := f.open(ui.RoomRequest{})
		for i := range 64 {
			f.join(link, watcher(fmt.Sprint(i)))
		}
		f.refuses(link, watcher("cy"), "too many connections")

		// They keep no player out.
		ada := player("ada")
		ada.Slot = 1
		for range 4 {
			f.join(link, ada)
		}
		f.refuses(link, ada, "too many connections")
		page := player("bo")
		page.Front = ui.Browser
		page.Program = false
		bo := f.join(link, page)
		f.refuses(link, watcher("cy"), "too many connections")
		bo.send(ui.Event{Kind: ui.Press, Name: "Take a seat", Fields: map[string]string{"name": "bo"}})
		if screen, _ := bo.sees(); !screen.Seated {
			f.Error("a page gets no seat in a room full of watchers")
		}
	})
}

func TestMessagesAreBoundedInSizeAndRate(t *testing.T) {
	simulate(t, play.ServerOptions{}, func(f *fixture) {
		link, first, second := f.pair(ui.RoomRequest{})
		began := time.Now()
		for range 1000 {
			first.send(ui.Event{Kind: ui.Blur})
		}
		if took := time.Since(began); took < 2900*time.Millisecond {
			f.Errorf("1000 events are read in %v", took)
		}

		second.send(ui.Event{Kind: ui.Press, Name: strings.Repeat("x", 16<<10)})
		if _, err := second.sees(); err == nil {
			f.Error("a message of 16 KB is taken")
		}
		garbler := f.join(link, watcher("cy"))
		garbler.ws.Write(f.Context(), websocket.MessageText, []byte("{"))
		if _, err := garbler.sees(); err == nil {
			f.Error("a malformed message is taken")
		}
		time.Sleep(time.Second)
		first.play("1")
		first.isAt(1)
	})
}

func TestANameIsOneShortLine(t *testing.T) {
	simulate(t, play.ServerOptions{}, func(f *fixture) {
		link := f.open(ui.RoomRequest{})
		f.join(link, player("a\x1b\n\u202eb"+strings.Repeat("c", 1000)))
		screen, _ := f.join(link, player("bo")).sees()
		if name := screen.Seats[0].Player; name != "a b"+strings.Repeat("c", 21) {
			f.Errorf("the name is %q", name)
		}
	})
}

func TestAVisitorsSettingsAreBounded(t *testing.T) {
	simulate(t, play.ServerOptions{}, func(f *fixture) {
		for _, test := range []struct {
			room ui.RoomRequest
			why  string
		}{
			{ui.RoomRequest{Setup: turn.Setup{"sticks": "4097"}}, "at most 4096 cells"},
			{ui.RoomRequest{Setup: turn.Setup{"sticks": "../sticks.txt"}}, "letters and digits"},
			{ui.RoomRequest{Setup: turn.Setup{"sticks": strings.Repeat("1", 21)}}, "letters and digits"},
			{ui.RoomRequest{Setup: turn.Setup{"layout": "a"}}, "no setting"},
			{ui.RoomRequest{Setup: turn.Setup{"colour": "a"}}, "no setting"},
			{ui.RoomRequest{Players: []string{"human", "nobody"}}, "no strategy"},
			{ui.RoomRequest{Players: []string{"human", "hard:time=1s,memory=2000"}}, "no limits but"},
			{ui.RoomRequest{Players: slices.Repeat([]string{"remote"}, 3)}, "players"},
			{ui.RoomRequest{Clock: "soon"}, "clock"},
			{ui.RoomRequest{Clock: strings.Repeat("1", 16<<10)}, "too large"},
		} {
			f.answers(test.room, http.StatusBadRequest, test.why)
		}
	})
}

func TestRoomsShareTheComputersTime(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	simulate(t, play.ServerOptions{}, func(f *fixture) {
		var hogs []*guest
		for range 10 {
			hogs = append(hogs, f.join(f.open(ui.RoomRequest{Players: []string{"slow", "slow"}}), watcher("cy")))
		}
		time.Sleep(10 * time.Second)
		person := f.join(f.open(ui.RoomRequest{Players: []string{"human", "slow:time=1h,depth=99"}}), player("ada"))
		person.play("1")
		time.Sleep(1500 * time.Millisecond)
		person.isAt(2)
		for _, hog := range hogs {
			if screen, _ := hog.sees(); screen.Ply < 5 {
				f.Errorf("a room has had only %d moves", screen.Ply)
			}
		}
	})
}
