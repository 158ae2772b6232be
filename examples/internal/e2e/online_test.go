package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// join starts a guest with a home of its own.
func join(t testing.TB, game string, args ...string) *process {
	return start(t, t.TempDir(), game, append([]string{"join"}, args...)...)
}

// agreeOnTheEnd checks that programs have the same finished game.
func agreeOnTheEnd(t *testing.T, first *process, others ...*process) {
	t.Helper()
	want := first.state()
	for _, p := range others {
		if got := p.state(); got != want || strings.Contains(want, "playing") {
			t.Errorf("%q has %s, and %q has %s", first.cmd.Args[1:], want, p.cmd.Args[1:], got)
		}
	}
}

func TestTwoComputersPlayWhileAGuestWatches(t *testing.T) {
	t.Parallel()
	owner, link := host(t, t.TempDir(), "reversi", "-accept", "-players", "easy")
	watcher := join(t, "reversi", "-watch", link)
	guest := join(t, "reversi", "-players", "random", addressIn(link))
	agreeOnTheEnd(t, owner, guest, watcher)
}

func TestAKilledGuestComesBackAndNobodyElseGetsIn(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	owner, link := host(t, t.TempDir(), "mills")
	addr := addressIn(link)
	join(t, "reversi", addr).await("the host plays mills")

	guest := start(t, home, "mills", "join", "-name", "ada", addr)
	owner.await("ada, at 127.0.0.1, asks for the seat")
	owner.say("yes", "d2")
	guest.say("d2", "d6")
	guest.await("d2 is taken")
	owner.await("Black plays d6")
	guest.kill()
	owner.await("lost ada")

	join(t, "mills", "-name", "ada", link).await("the seat is taken")
	guest = start(t, home, "mills", "join", "-name", "ada", strings.Replace(addr, "127.0.0.1", "localhost", 1))
	owner.await("ada is back")
	owner.say("undo")
	guest.await("asks to take a move back")
	guest.say("y")
	owner.say("a1")
	guest.await("White plays a1")
	guest.say("log")
	guest.await("^a1$")
}

func TestAComputerHostDeclinesAndPlaysOn(t *testing.T) {
	t.Parallel()
	owner, link := host(t, t.TempDir(), "reversi", "-players", "easy")
	owner.in.Close()
	guest := join(t, "reversi", link)
	guest.say("new")
	guest.await("said no")
	guest.say("players easy,easy", "state")
	guest.await(`"ply":1,`)
}

func TestPlayersAgreeADrawPlayAgainAndResign(t *testing.T) {
	t.Parallel()
	_, url := serve(t, t.TempDir(), "gomoku")
	black := join(t, "gomoku", "-new", "-name", "ada", url)
	white := join(t, "gomoku", "-name", "bo", black.await(anyLink))
	black.say("hint", "h8")
	black.await("^error: .*hint")
	white.say("draw")
	black.await("bo offers a draw")
	black.say("yes")
	white.await("Draw by agreement")
	white.say("new")
	black.await("bo asks for a new game")
	black.say("yes", "a1")
	white.say("resign")
	black.await(`ada \(Black\) wins by resignation`)
	agreeOnTheEnd(t, black, white)
}

func TestAGuestSavesAndGoesOffline(t *testing.T) {
	t.Parallel()
	owner, link := host(t, t.TempDir(), "gomoku")
	guest := join(t, "gomoku", link)
	save := filepath.Join(t.TempDir(), "mine.json")
	owner.say("h8", "h10")
	guest.say("h9", "save "+save, "offline", "a1", "a2", "log")
	guest.await("^h8 h9 h10 a1 a2$")
	owner.await("lost ")
	start(t, t.TempDir(), "gomoku", "replay", "-json", save).await(`"ply":3,`)
}

func TestAGuestHasNoSaveOfHeartsUntilTheEnd(t *testing.T) {
	t.Parallel()
	_, url := serve(t, t.TempDir(), "hearts")
	save := filepath.Join(t.TempDir(), "hearts.json")
	person := join(t, "hearts", "-new", "-to", "1", "-players", "human,remote,remote,remote", url)
	link := person.await(anyLink)
	var computers []*process
	for range 3 {
		computers = append(computers, join(t, "hearts", "-players", "easy", link))
	}
	person.say("save "+save, "offline")
	person.await("wait until the end")
	person.await("wait until the end")
	person.say("moves")
	card := person.await(`^\w+[cdhs]\b`)
	person.say(card, "resign")
	person.await("by resignation")
	agreeOnTheEnd(t, person, computers...)
	person.say("save " + save)
	person.await("saved to")
	start(t, t.TempDir(), "hearts", "replay", "-json", save).await(`"ending":"resignation"`)
}

func TestGuestsComputersPlayHeartsAtAHost(t *testing.T) {
	t.Parallel()
	owner, link := host(t, t.TempDir(), "hearts", "-to", "1", "-players", "easy,remote,random,remote")
	agreeOnTheEnd(t, owner, join(t, "hearts", "-players", "easy", link), join(t, "hearts", "-players", "random", link))
}

func TestAGuestCannotHaveTheRoomThinkWithoutBounds(t *testing.T) {
	t.Parallel()
	_, link := host(t, t.TempDir(), "hearts")
	join(t, "hearts", "-players", "hard:threads=64", link).await("no limits but time")
	_, url := serve(t, t.TempDir(), "tetris")
	join(t, "tetris", "-new", "-players", "human,mcts:sims=1000000", url).await("their usual limits")
}

func TestARestartedHostGoesOn(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	addr := freeAddress(t)
	owner, link := host(t, home, "gomoku", "-addr", addr)
	guest := join(t, "gomoku", link)
	owner.say("h8")
	guest.say("h9")
	owner.await("White plays h9")
	owner.kill()
	guest.await("lost the host")
	owner, again := host(t, home, "gomoku", "-addr", addr)
	if again != link {
		t.Fatalf("the link was %s, and is now %s", link, again)
	}
	owner.await("is back")
	owner.say("h10")
	guest.say("log")
	guest.await("^h8 h9 h10$")
}

func TestAGuestKeepsItsGameIfTheHostComesBackWithAnother(t *testing.T) {
	t.Parallel()
	owner, link := host(t, t.TempDir(), "gomoku", "-accept")
	addr := addressIn(link)
	guest := join(t, "gomoku", addr)
	owner.say("h8")
	guest.await("Black plays h8")
	owner.kill()
	owner, _ = host(t, t.TempDir(), "gomoku", "-accept", "-addr", addr)
	eventually(guest.ended)
	if output := guest.output(); !strings.Contains(output, "the host has left this game") || !strings.Contains(output, `"ply":1,`) {
		t.Errorf("the guest is not told, or has lost its game:\n%s", output)
	}
	join(t, "gomoku", "-name", "bo", addr) // the seat is still free
	owner.await("bo ")
}

func TestAGuestInABattleIsToldIfTheHostComesBackWithAnother(t *testing.T) {
	t.Parallel()
	owner, link := host(t, t.TempDir(), "tetris", "-accept")
	addr := addressIn(link)
	guest := join(t, "tetris", addr)
	guest.await("joined .*, as ")
	owner.kill()
	host(t, t.TempDir(), "tetris", "-accept", "-addr", addr)
	guest.await("the host has left this game")
}

func TestAHostsSeedHasAllItsBits(t *testing.T) {
	t.Parallel()
	// A seed for play alone is below 2⁵³, and so are four of 64 bits once in 2⁴⁴ runs.
	var seeds []uint64
	for range 4 {
		home := t.TempDir()
		owner, _ := host(t, home, "hearts")
		owner.kill()
		files, _ := filepath.Glob(filepath.Join(home, "hearts", "hosted", "*.room"))
		if len(files) != 1 {
			t.Fatalf("the rooms on file are %q", files)
		}
		var room struct{ Save struct{ Seed uint64 } }
		data, _ := os.ReadFile(files[0])
		if err := json.NewDecoder(bytes.NewReader(data)).Decode(&room); err != nil {
			t.Fatal(err)
		}
		seeds = append(seeds, room.Save.Seed)
	}
	if slices.Max(seeds) < 1<<53 {
		t.Errorf("the seeds are %x", seeds)
	}
}

func TestGuestsOutlastAKilledServer(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	server, url := serve(t, data, "gomoku")
	black := join(t, "gomoku", "-new", "-clock", "5m", url)
	white := join(t, "gomoku", black.await(anyLink))
	black.say("h8")
	white.await("Black plays h8")
	server.kill()
	white.say("h9")
	serve(t, data, "gomoku", "-addr", addressIn(url))
	black.say("log")
	black.await("^h8 h9$")
}

func TestAnOldGuestIsToldToUpgrade(t *testing.T) {
	t.Parallel()
	_, link := host(t, t.TempDir(), "mills")
	conn, err := net.Dial("tcp", addressIn(link))
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	fmt.Fprintln(conn, `{"kind":"hello","protocol":1,"game":"mills","rules":1}`)
	if answer, _ := io.ReadAll(conn); !strings.HasPrefix(string(answer), `{"kind":"refuse","text":"the host has a newer version`) {
		t.Errorf("the host answers %q", answer)
	}
}

func TestAFailedJoinSaysWhy(t *testing.T) {
	t.Parallel()
	old, err := net.Listen("tcp", anyPort)
	if err != nil {
		t.Fatal(err)
	}
	defer old.Close()
	go func() {
		if conn, err := old.Accept(); err == nil {
			defer conn.Close()
			conn.Read(make([]byte, 1))
			fmt.Fprintln(conn, `{"kind":"refuse","text":"malformed message"}`)
			io.Copy(io.Discard, conn)
		}
	}()
	_, url := serve(t, t.TempDir(), "mills")
	_, link := host(t, t.TempDir(), "mills")
	for _, test := range [][]string{
		{"cannot reach the host", freeAddress(t)},
		{"the host has version 0.1.0", old.Addr().String()},
		{"no such room", link[:len(link)-5]},
		{"no such room", url + "r/abcdefghijklmnopqrst"},
		{"front page", url},
		{"no server's front page", "-new", link},
		{"neither a link nor an address", "ftp://" + addressIn(url)},
	} {
		guest := join(t, "mills", test[1:]...)
		status := guest.finish()
		output := guest.output()
		if status != 1 || !strings.Contains(output, test[0]) || strings.Contains(output, "dial tcp") {
			t.Errorf("join %q ends with status %d: %s", test[1:], status, output)
		}
	}
}

func TestABattleOutlastsItsGuestAndItsHost(t *testing.T) {
	t.Parallel()
	hostHome := t.TempDir()
	guestHome := t.TempDir()
	// Line mode has no keys, so each side only lets its pieces fall.
	args := []string{"-size", "4x4", "-addr", freeAddress(t)}
	owner, link := host(t, hostHome, "tetris", args...)
	guest := start(t, guestHome, "tetris", "join", link)
	guest.await("joined .*, as ")
	guest.kill()
	guest = start(t, guestHome, "tetris", "join", link)
	guest.await("joined .*, as ")
	owner.kill()
	owner, _ = host(t, hostHome, "tetris", args...)
	agreeOnTheEnd(t, owner, guest)
}
