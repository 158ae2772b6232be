package e2e

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
)

// A benchClient is sent what a browser is, and reads only how many moves have been made.
type benchClient struct {
	*testing.B
	ws      *websocket.Conn
	updates chan []byte
}

// newBenchClient connects, and reads all the while so that it answers pings, as a browser does.
func newBenchClient(b *testing.B, link string) benchClient {
	ws, _, err := websocket.Dial(b.Context(), link+"socket", nil)
	if err != nil {
		b.Fatal(err)
	}
	const backlog = 64 // enough for minutes of heartbeats
	c := benchClient{b, ws, make(chan []byte, backlog)}
	go func() {
		defer close(c.updates)
		for {
			_, update, err := ws.Read(b.Context())
			if err != nil {
				return
			}
			c.updates <- update
		}
	}()
	return c
}

func (c benchClient) send(format string, args ...any) {
	if err := c.ws.Write(c.Context(), websocket.MessageText, fmt.Appendf(nil, format, args...)); err != nil {
		panic(err)
	}
}

func (c benchClient) await(text string) {
	for update := range c.updates {
		if bytes.Contains(update, []byte(text)) {
			return
		}
	}
	panic("the connection ended before " + text)
}

// A benchRoom is a game of Gomoku between two pages.
type benchRoom [2]benchClient

func newBenchRoom(b *testing.B, front string) (room benchRoom) {
	link := newRoom(b, front)
	for seat := range room {
		c := newBenchClient(b, link)
		c.send(`{"protocol":2,"front":"browser","ticket":"a-ticket-for-seat-%d"}`, seat)
		c.await("Take a seat")
		c.send(`{"kind":"fit","size":{"W":128,"H":128}}`)
		c.send(`{"kind":"press","name":"Take a seat","fields":{"name":"player %d"}}`, seat)
		c.await(`"seated":true`)
		room[seat] = c
	}
	return room
}

// move fills the board in order, and returns once the other page has been sent the move.
func (room benchRoom) move(ply int) {
	room[ply%2].send(`{"kind":"click","at":{"X":%d,"Y":%d}}`, ply%15, ply/15)
	room[1-ply%2].await(fmt.Sprintf(`"ply":%d,"seated"`, ply+1))
}

// A benchServer is a real gomoku serve.
type benchServer struct {
	*process
	front string
}

func newBenchServer(b *testing.B) benchServer {
	if _, err := os.Stat("/proc/self/schedstat"); err != nil {
		b.Skip("it reads the server's figures from /proc")
	}
	p, front := serve(b, b.TempDir(), "gomoku", "-new-rooms", "100000", "-connections", "10000")
	return benchServer{p, front}
}

func (s benchServer) usage() (cpu time.Duration, kilobytes int) {
	dir := fmt.Sprint("/proc/", s.cmd.Process.Pid)
	threads, _ := filepath.Glob(dir + "/task/*/schedstat")
	for _, thread := range threads {
		var spent time.Duration
		text, _ := os.ReadFile(thread)
		fmt.Sscan(string(text), &spent)
		cpu += spent
	}
	status, _ := os.ReadFile(dir + "/status")
	kilobytes, _ = strconv.Atoi(string(regexp.MustCompile(`VmRSS:\s*(\d+)`).FindSubmatch(status)[1]))
	return cpu, kilobytes
}

func (s benchServer) open(b *testing.B, count int) []benchRoom {
	rooms := make([]benchRoom, count)
	for i := range rooms {
		rooms[i] = newBenchRoom(b, s.front)
	}
	return rooms
}

// BenchmarkRooms has 200 rooms make 60 moves each, as fast as they can. The time
// includes that of syncing the last of them.
func BenchmarkRooms(b *testing.B) {
	const count, moves = 200, 60
	for b.Loop() {
		server := newBenchServer(b)
		_, empty := server.usage()
		rooms := server.open(b, count)
		time.Sleep(time.Second)
		seated, _ := server.usage()
		var playing sync.WaitGroup
		for _, room := range rooms {
			playing.Go(func() {
				for ply := range moves {
					room.move(ply)
				}
			})
		}
		playing.Wait()
		time.Sleep(time.Second)
		played, full := server.usage()
		b.ReportMetric(count*moves/(played-seated).Seconds(), "moves/cpu-s")
		b.ReportMetric(float64(full-empty)/count, "KB/room")
		server.kill()
	}
}

// BenchmarkManyRooms has 2,000 rooms move once a second, and times each move from its
// click to its arrival at the other page.
func BenchmarkManyRooms(b *testing.B) {
	const count, moves = 2000, 20
	for b.Loop() {
		server := newBenchServer(b)
		rooms := server.open(b, count)
		delays := make([]time.Duration, count*moves)
		begin := time.Now().Add(time.Second)
		var playing sync.WaitGroup
		for i, room := range rooms {
			playing.Go(func() {
				for ply := range moves {
					due := begin.Add(time.Duration(ply)*time.Second + time.Duration(i)*time.Second/count)
					time.Sleep(time.Until(due))
					room.move(ply)
					delays[i*moves+ply] = time.Since(due)
				}
			})
		}
		playing.Wait()
		slices.Sort(delays)
		b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "median-ms")
		b.ReportMetric(delays[len(delays)*99/100].Seconds()*1000, "p99-ms")
		server.kill()
	}
}
