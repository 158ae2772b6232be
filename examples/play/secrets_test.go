package play

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/google/go-cmp/cmp"

	"github.com/gridgame/gridgame/ai"
	hearts "github.com/gridgame/gridgame/examples/hearts/rules"
	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/screen"
	"github.com/gridgame/gridgame/examples/play/internal/session"
	"github.com/gridgame/gridgame/examples/play/internal/terminal"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

func TestGamesThatLookAlikeToASeatSendItTheSameBytes(t *testing.T) {
	t.Run("duel", func(t *testing.T) { checkSecrets(t, toy.Duel, 2) })
	t.Run("hearts", func(t *testing.T) { checkSecrets(t, hearts.Game, 13) })
}

// A role is how the one who must learn nothing comes to the game.
type role string

const (
	alone   role = "alone"   // against the computer
	sharing role = "sharing" // with another person at the screen
	guest   role = "guest"
	watcher role = "watcher"
)

func checkSecrets[P turn.Position[P, M], M turn.Move](t *testing.T, rules turn.Game[P, M], plies int) {
	for viewer := range turn.Player(2) {
		twins := findTwins(t, rules, viewer, plies)
		for _, role := range []role{alone, sharing, guest, watcher} {
			for _, front := range []ui.Front{ui.Script, ui.Console, ui.Terminal, ui.Browser} {
				if role == sharing && front == ui.Script {
					continue // a script is never covered
				}
				t.Run(fmt.Sprint(viewer, role, "/", front), func(t *testing.T) {
					var sent [2][]string
					for world := range sent {
						synctest.Test(t, func(t *testing.T) { sent[world] = twins.transcript(t, world, role, front) })
					}
					if diff := cmp.Diff(sent[0], sent[1]); diff != "" {
						t.Errorf("%v and %v can be told apart:\n%.3000s", twins.lines[0], twins.lines[1], diff)
					}
				})
			}
		}
	}
}

// twins are two games that differ only in what viewer cannot see, and end on its turn.
type twins[P turn.Position[P, M], M turn.Move] struct {
	rules  turn.Game[P, M]
	viewer turn.Player
	seeds  [2]uint64
	lines  [2][]M
}

func findTwins[P turn.Position[P, M], M turn.Move](t *testing.T, rules turn.Game[P, M], viewer turn.Player, plies int) twins[P, M] {
	// The seed decides only what viewer cannot see.
	redealt := turn.NewGame(rules.Info, func(setup turn.Setup, seed uint64) (P, error) {
		pos, err := rules.Start(setup, 1)
		any(pos).(turn.Redealer).Redeal(viewer, seed)
		return pos, err
	})
	source := rand.New(rand.NewPCG(1, 2))
	for range 10000 {
		tw := twins[P, M]{rules: redealt, viewer: viewer, seeds: [2]uint64{source.Uint64(), source.Uint64()}}
		a, b := tw.match(t, 0).Position(), tw.match(t, 1).Position()
		for {
			if len(tw.lines[0]) >= plies && a.ToMove() == viewer {
				if !slices.Equal(tw.lines[0], tw.lines[1]) || a.ToMove() == 0 && len(rules.Seats) == 2 {
					return tw
				}
				break
			}
			pair, ok := alikeMoves(a, b, viewer, source)
			if !ok {
				break
			}
			a.Play(pair[0])
			b.Play(pair[1])
			tw.lines = [2][]M{append(tw.lines[0], pair[0]), append(tw.lines[1], pair[1])}
		}
	}
	t.Fatal("found no twins")
	return twins[P, M]{}
}

// alikeMoves returns a move for each position, after which viewer still sees the same.
func alikeMoves[P turn.Position[P, M], M turn.Move](a, b P, viewer turn.Player, source *rand.Rand) ([2]M, bool) {
	var scratch turn.Scratch[P, M]
	after := func(pos P, m M) P {
		pos = pos.Clone()
		pos.Play(m)
		return pos
	}
	// Cards that are passed to viewer must be the same, which shows only later.
	same := (a.ToMove()+1)%4 == viewer && source.IntN(4) > 0
	as, bs := a.AppendMoves(nil), b.AppendMoves(nil)
	for _, i := range source.Perm(len(as)) {
		for _, j := range source.Perm(len(bs)) {
			nextA, nextB := after(a, as[i]), after(b, bs[j])
			if same && as[i] != bs[j] || nextA.Outcome().Over() {
				continue
			}
			if scratch.Key(nextA, viewer) == scratch.Key(nextB, viewer) {
				return [2]M{as[i], bs[j]}, true
			}
		}
	}
	return [2]M{}, false
}

func (tw twins[P, M]) match(t *testing.T, world int) *turn.Match[P, M] {
	match, err := tw.rules.NewMatch(nil, tw.seeds[world])
	if err != nil {
		t.Fatal(err)
	}
	return match
}

// mistakes returns the moves of others in either game that viewer can never make.
func (tw twins[P, M]) mistakes(t *testing.T) (moves []M) {
	moves = slices.Concat(tw.lines[0], tw.lines[1])
	pos := tw.match(t, 0).Position()
	for ply := 0; ; ply++ {
		if legal := pos.AppendMoves(nil); pos.ToMove() == tw.viewer {
			moves = slices.DeleteFunc(moves, func(m M) bool { return slices.Contains(legal, m) })
		}
		if ply == len(tw.lines[0]) {
			return moves
		}
		pos.Play(tw.lines[0][ply])
	}
}

// rote is a computer player that knows its move for each thing that it may see.
type rote[P turn.Position[P, M], M turn.Move] map[uint64]M

func (r rote[P, M]) Choose(_ context.Context, pos P) (M, error) {
	return r[new(turn.Scratch[P, M]).Key(pos, pos.ToMove())], nil
}

// carelessApp has hooks that give away all that they are given.
func (tw twins[P, M]) carelessApp(t *testing.T, world int, leak func(string)) *App[P, M] {
	app := New(tw.rules, func(pos P, c view.Context) view.Scene {
		board := &view.Board{Size: grid.Size{W: 8, H: 8}, At: func(grid.Point) view.Cell { return view.Cell{} }}
		return view.Scene{Board: board, Status: fmt.Sprintf("seat %d sees %x", c.Viewer, crc32.ChecksumIEEE(fmt.Append(nil, pos)))}
	})
	app.Points = func(m M) []grid.Point {
		return []grid.Point{grid.Cell(crc32.ChecksumIEEE([]byte(m.String())) % 64).Point()}
	}
	app.Click = func(pos P, _ Click) (none M, ok bool) {
		leak(fmt.Sprint(pos))
		return none, false
	}
	app.Hint = func(_ context.Context, pos P) (Hint[M], error) {
		return Hint[M]{Move: pos.AppendMoves(nil)[0], Text: fmt.Sprint(pos)}, nil
	}
	moves := rote[P, M]{}
	pos := tw.match(t, world).Position()
	for _, m := range tw.lines[world] {
		moves[new(turn.Scratch[P, M]).Key(pos, pos.ToMove())] = m
		pos.Play(m)
	}
	app.Strategies["rote"] = func(...ai.Option) ai.Strategy[P, M] { return moves }
	return app
}

// transcript plays one of the twins, and returns all that a front end shows on the way.
func (tw twins[P, M]) transcript(t *testing.T, world int, role role, front ui.Front) []string {
	spy := &spy{front: front}
	s := session.New(tw.carelessApp(t, world, spy.note).spec(), room.Options{})
	s.Pace = session.Pace
	match := tw.match(t, world)
	other := 1 - tw.viewer
	seats := slices.Repeat([]room.Seat{{Player: "rote"}}, len(match.Seats()))
	holder := room.Owner
	config := screen.Config[P, M]{Front: front, Plain: terminal.Plain}
	if role != alone {
		seats[other] = room.Seat{Player: game.Human, Holder: room.Owner}
	}
	if role == alone || role == sharing {
		seats[tw.viewer] = room.Seat{Player: game.Human, Holder: room.Owner}
		config.Home = &screen.Home[P, M]{Room: s.Room, Go: s.Go, Unkept: errors.New("a test")}
	} else {
		seats[tw.viewer] = room.Seat{Player: game.Human, Holder: room.Holder(guest)}
		holder = room.Holder(role)
		config.Program = front != ui.Browser
	}
	if err := s.Room.Begin(room.Game[P, M]{Match: match, Seats: seats}); err != nil {
		t.Fatal(err)
	}
	elsewhere := map[turn.Player]*room.Client[P, M]{}
	for seat, at := range seats {
		if at.Person() && at.Holder != holder {
			elsewhere[turn.Player(seat)] = s.Room.Enter(at.Holder, room.Guest{})
		}
	}
	_, conn := s.Attach(holder, room.Guest{}, config)
	go s.Run(t.Context())
	spy.connect(conn)

	line := tw.lines[world]
	mistakes := tw.mistakes(t)
	for ply := 0; ply <= len(line); ply++ {
		var mover turn.Player
		s.Call(func() { mover = match.PositionAt(min(ply, match.Ply())).ToMove() })
		last := ply == len(line)
		if role == sharing && seats[mover].Person() {
			if last {
				spy.pry(ply, fmt.Sprint(mistakes[0]))
			}
			spy.away = mover == other
			spy.uncover()
		}
		switch client := elsewhere[mover]; {
		case last:
		case client != nil:
			s.Call(func() { _ = client.Play(line[ply]) })
		case seats[mover].Person():
			spy.typeMove(line[ply].String())
		}
		for spy.wait(0); !last && !seats[mover].Person() && ply == plyOf(s); {
			spy.wait(session.Pace / 2)
		}
		spy.away = spy.away && !last
	}
	if got := plyOf(s); got != len(line) {
		t.Fatalf("the game got to move %d of %v: %s", got, line, spy.shown[len(spy.shown)-1])
	}
	for _, ply := range []int{0, 1, 4, len(line) - 1, len(line)} {
		spy.pry(ply, fmt.Sprint(mistakes[ply%len(mistakes)]))
	}
	if config.Home == nil { // the owner's own save is the whole game
		spy.command("save x", "s")
	}
	spy.command("undo", "u")
	spy.pry(len(line), fmt.Sprint(mistakes[0]))
	spy.command("branch 1", "b")
	spy.command("redo", "r")
	if watchable := turn.CanWatch[P](len(seats)); strings.Contains(fmt.Sprint(spy.shown), " sees ") != (role != watcher || watchable) {
		t.Errorf("the view was shown when it should not be, or never: %.2000s", spy.shown)
	}
	return spy.shown
}

func plyOf[P turn.Position[P, M], M turn.Move](s *session.Session[P, M]) (ply int) {
	s.Call(func() { ply = s.Room.Game().Match.Ply() })
	return ply
}

// A spy tries whatever a front end offers, and notes all that it is shown.
type spy struct {
	front  ui.Front
	conn   ui.Conn
	render func(*ui.Screen) string
	away   bool // another person has the device
	shown  []string
}

func (s *spy) connect(conn ui.Conn) {
	s.conn = conn
	switch s.front {
	case ui.Browser:
		var encoder ui.Encoder
		s.render = func(f *ui.Screen) string { return string(encoder.Update(f)) }
	case ui.Terminal:
		model := terminal.NewModel(conn)
		model.Update(tea.WindowSizeMsg{Width: 80, Height: 24})
		s.render = func(f *ui.Screen) string {
			model.Update(f)
			return model.View().Content + fmt.Sprint(f.Copy, f.Once.Download)
		}
	default:
		s.render = func(f *ui.Screen) string { return fmt.Sprint(f.Once.Lines, f.Progress, f.Copy) }
	}
	s.wait(0)
}

func (s *spy) note(text string) {
	if !s.away {
		s.shown = append(s.shown, text)
	}
}

func (s *spy) wait(d time.Duration) {
	time.Sleep(d)
	for synctest.Wait(); len(s.conn.Screens) > 0; synctest.Wait() {
		s.note(s.render(<-s.conn.Screens))
	}
}

func (s *spy) send(events ...ui.Event) {
	for _, e := range events {
		s.conn.Send(e)
		s.wait(0)
	}
}

// command types a line or presses a key, as suits the front end.
func (s *spy) command(line, key string) {
	if s.front.Lines() {
		s.send(ui.Event{Kind: ui.Line, Name: line})
	} else {
		s.send(ui.Event{Kind: ui.KeyTap, Name: key})
	}
}

func (s *spy) press(label string) { s.send(ui.Event{Kind: ui.Press, Name: label}) }

func (s *spy) uncover() {
	s.send(ui.Event{Kind: ui.Line})
	s.press("Show")
}

func (s *spy) typeMove(move string) {
	s.command(move, ":")
	s.send(ui.Event{Kind: ui.Press, Name: "OK", Fields: map[string]string{"move": move}})
	s.press("Cancel")
}

// pry looks at a ply in every way that there is.
func (s *spy) pry(ply int, mistake string) {
	if s.front.Lines() {
		for _, line := range []string{fmt.Sprint("goto ", ply), "board", "moves", "log", "branches", "state", "hint", "help", "players", "rules", "nonsense", mistake} {
			s.send(ui.Event{Kind: ui.Line, Name: line})
		}
		return
	}
	s.send(ui.Event{Kind: ui.Seek, Ply: ply}, ui.Event{Kind: ui.Click})
	s.typeMove(mistake)
	for _, label := range []string{"Hint", "Help", "Close", "Menu", "Close", "Watch"} {
		s.press(label)
	}
	s.wait(time.Second / 20)
	s.press("Stop")
}
