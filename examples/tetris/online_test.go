package main

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/tetris/bot"
	"github.com/gridgame/gridgame/examples/tetris/rules"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/remote"
)

// A duel is two machines on a link, each with a bot, in simulated time.
type duel struct {
	*testing.T
	link     *link
	machines [2]*remote.Session[*rules.Position, rules.Move]
	bots     [2]*ai.Bot[*rules.Position, rules.Move]
}

func inDuel(t *testing.T, size string, seed uint64, players [2]string, test func(*duel)) {
	synctest.Test(t, func(t *testing.T) {
		d := &duel{T: t, link: newLink(seed)}
		match, err := rules.Game.NewMatch(turn.Setup{turn.SeatsSetting: "2", rules.Apart: "on", "size": size}, seed)
		if err == nil {
			d.machines[0], err = remote.Host(match, 1, d.link, remote.Options{Accept: true})
		}
		if err != nil {
			t.Fatal(err)
		}
		d.machines[1] = remote.Join(rules.Game, d.link.dial, remote.Options{})
		defer time.Sleep(time.Second) // for the link to empty
		for seat, name := range players {
			defer d.machines[seat].Close()
			if name != "" {
				d.bots[seat] = ai.NewBot(bot.Players()[name], turn.Player(seat), seed)
			}
		}
		test(d)
	})
}

// frame gives each machine a sixtieth of a second.
func (d *duel) frame() {
	time.Sleep(time.Second / turn.TickRate)
	for seat, s := range d.machines {
		for len(s.Events()) > 0 {
			s.Handle(<-s.Events())
		}
		if s.Ready() && d.bots[seat] != nil {
			m, ok, err := d.bots[seat].Move(d.Context(), s.Match().Position())
			if ok {
				err = s.Play(m)
			}
			if err != nil {
				d.Fatal(err)
			}
		}
		s.Tick()
	}
}

func (d *duel) over(seat int) bool {
	match := d.machines[seat].Match()
	return match != nil && match.Outcome().Over()
}

func TestBattlesOverABadLinkEndAlike(t *testing.T) {
	outcomes := map[turn.Outcome]int{}
	cuts := 0
	attacks := 0
	for seed := range uint64(210) {
		// Narrow fields make for much garbage and short battles.
		size := []string{"4x6", "4x8", "5x6"}[seed%3]
		if seed%50 == 0 {
			size = "10x20"
		}
		players := [][2]string{{"greedy", "hard"}, {"greedy", "greedy"}, {"hard", "medium"}, {"medium", "greedy"}}[seed%4]
		if seed >= 200 { // sides that nobody plays lose on the same tick
			size = "4x4"
			players = [2]string{}
		}
		inDuel(t, size, seed, players, func(d *duel) {
			chance := rand.New(rand.NewPCG(seed, 2))
			for !d.over(0) || !d.over(1) {
				d.frame()
				if d.machines[1].Ready() && chance.IntN(3*turn.TickRate) == 0 {
					d.link.cut(time.Duration(chance.IntN(1000)) * time.Millisecond)
					cuts++
				}
				for seat, s := range d.machines {
					if s.Status() == remote.Ended {
						d.Fatalf("seed %d, seat %d: %v", seed, seat, s.Err())
					}
				}
			}
			host := d.machines[0].Match()
			guest := d.machines[1].Match()
			if host.Outcome() != guest.Outcome() || !slices.Equal(host.Moves(), guest.Moves()) {
				d.Fatalf("seed %d: the machines end with different games", seed)
			}
			outcomes[host.Outcome()]++
			for _, m := range host.Moves() {
				if m.Action == rules.Receive {
					attacks++
				}
			}
		})
	}
	t.Logf("%d–%d and %d draws, with %d cuts and %d attacks", outcomes[turn.Won(0)], outcomes[turn.Won(1)], outcomes[turn.Drawn], cuts, attacks)
	if len(outcomes) != 3 || cuts < 100 || attacks < 100 {
		t.Error("the battles are too tame to prove anything")
	}
}

func TestTheWinnerLearnsItThoughTheLoserLeavesAtOnce(t *testing.T) {
	for loser, players := range [][2]string{{"random", "easy"}, {"easy", "random"}} {
		inDuel(t, "10x20", 1, players, func(d *duel) {
			for match := d.machines[loser].Match; match() == nil || !match().Position().Of(turn.Player(loser)).Lost(); {
				d.frame()
			}
			d.machines[loser].Close()
			for range turn.TickRate {
				d.frame()
			}
			if got := d.machines[1-loser].Match().Outcome(); got != turn.Won(turn.Player(1-loser)) {
				d.Errorf("seat %d has left, and the game is %v", loser, got)
			}
		})
	}
}

func TestALostConnectionEndsTheMatch(t *testing.T) {
	inDuel(t, "10x20", 1, [2]string{"easy", "easy"}, func(d *duel) {
		for i := range 40 * turn.TickRate {
			d.frame()
			if i == turn.TickRate {
				d.link.cut(time.Hour)
			}
		}
		for _, s := range d.machines {
			if now := s.Match().Position().Now(); !strings.Contains(fmt.Sprint(s.Err()), "no connection") || now > 2*turn.TickRate {
				d.Errorf("the match ends at tick %d with %v", now, s.Err())
			}
		}
	})
}

// TestMain lets the test binary stand in for the program.
func TestMain(m *testing.M) {
	if os.Getenv("TETRIS_AS_PROGRAM") != "" {
		main()
	}
	os.Exit(m.Run())
}

func TestTwoProcessesOnLoopback(t *testing.T) {
	dir := t.TempDir()
	start := func(name string, args ...string) (*exec.Cmd, *bufio.Reader) {
		cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
		cmd.Env = append(os.Environ(), "TETRIS_AS_PROGRAM=1", "GRIDGAME_HOME="+dir)
		cmd.Stdin = strings.NewReader("save " + filepath.Join(dir, name) + "\n")
		cmd.Stderr = os.Stderr
		out, _ := cmd.StdoutPipe()
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		return cmd, bufio.NewReader(out)
	}
	host, hostOut := start("host", "host", "-addr", "127.0.0.1:0", "-accept", "-size", "8x6", "-seed", "1", "-players", "hard")
	line, _ := hostOut.ReadString('\n')
	address := regexp.MustCompile(`127\.0\.0\.1:\d+`).FindString(line)
	if address == "" {
		t.Fatalf("the host says %q", line)
	}
	guest, guestOut := start("guest", "join", "-players", "random", address)
	_, _ = io.Copy(io.Discard, io.MultiReader(hostOut, guestOut))
	if errHost, errGuest := host.Wait(), guest.Wait(); errHost != nil || errGuest != nil {
		t.Fatalf("the host ends with %v, and the guest with %v", errHost, errGuest)
	}
	hosts := load(t, filepath.Join(dir, "host"))
	guests := load(t, filepath.Join(dir, "guest"))
	if hosts.Outcome() != turn.Won(0) || !slices.Equal(hosts.Moves(), guests.Moves()) {
		t.Errorf("the host saves a game that is %v after %d moves, and the guest one of %d", hosts.Outcome(), hosts.Ply(), guests.Ply())
	}
}
