package rules

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest"
)

// drawn returns the setup for rows in which * is a mine and > the first click.
func drawn(rows ...string) turn.Setup {
	size := grid.Size{W: len(rows[0]), H: len(rows)}
	cells := strings.Join(rows, "")
	var mines []int
	for i, c := range cells {
		if c == '*' {
			mines = append(mines, i)
		}
	}
	return turn.Setup{"board": NewBoard(size, size.Point(strings.Index(cells, ">")), slices.Values(mines)).ID(false)}
}

// consistent checks the counts, and every number against the mines.
func consistent(_ *Position, _ Move, p *Position) error {
	var opened, flags, mines int
	for at := range p.seen.Points() {
		cell := p.seen.At(at)
		near := Cell(0)
		if cell == Flagged {
			flags++
		}
		if p.hidden == nil {
			continue
		}
		if p.hidden.At(at) == Mine {
			mines++
		}
		for q := range p.seen.Neighbours(at, grid.Around) {
			if p.hidden.At(q) == Mine {
				near++
			}
		}
		if cell < Mine {
			opened++
			if cell != near || p.hidden.At(at) == Mine || cell == 0 && p.countAround(at, Covered)+p.countAround(at, Flagged) > 0 {
				return fmt.Errorf("%v shows %d beside %d mines, or is a zero that has not spread", at, cell, near)
			}
		}
	}
	if opened != p.opened || flags != p.flags || p.hidden != nil && mines != p.mines {
		return fmt.Errorf("%d open, %d flags and %d mines, but the counts are %d, %d and %d", opened, flags, mines, p.opened, p.flags, p.mines)
	}
	return nil
}

func TestContract(t *testing.T) {
	turntest.CheckWith(t, Game, turntest.Options{Setups: []turn.Setup{
		{}, {"first": "zero", "size": "7x5", "mines": "3"}, {"first": "safe", "size": "4x3", "mines": "2"},
		{"first": "safe", "size": "9x1"}, drawn(">.*.", "....", "*..."),
	}}, consistent)
}

func TestFirstClickKeepsItsPromise(t *testing.T) {
	for at := range (grid.Size{W: 5, H: 4}).Points() {
		safe := gametest.Play(t, Game, turn.Setup{"size": "5x4", "mines": "19", "first": "safe"}, at.String())
		zero := gametest.Play(t, Game, turn.Setup{"size": "5x4", "mines": "11", "first": "zero"}, at.String())
		if safe.Outcome() != turn.Won(0) || zero.Position().Seen().At(at) != 0 {
			t.Errorf("%v: safe is %v, and zero shows %d", at, safe.Outcome(), zero.Position().Seen().At(at))
		}
	}
}

func TestUnpreparedGameDoesNotClaimNoGuess(t *testing.T) {
	if first := gametest.Play(t, Game, nil, "e5").Position().First(); first != Zero {
		t.Errorf("the first click is %s, want zero", first)
	}
}

func TestFlags(t *testing.T) {
	board := drawn(">*...", "*....", ".....", ".....")
	m := gametest.Play(t, Game, board, "flag:b1")
	turntest.Refuses(t, m, "b1", "has a flag")
	turntest.Refuses(t, m, "flag:a1", "already open")
	m = gametest.Play(t, Game, board, "flag:b1 f:b1 b1")
	if m.Outcome() != turn.Lost {
		t.Errorf("a mine whose flag was taken away: %v", m.Outcome())
	}
	m = gametest.Play(t, Game, board, "flag:d3 flag:c2 e4")
	if m.Outcome() != turn.Won(0) || m.Position().Flags() != 0 {
		t.Errorf("a flood over wrong flags: %v with %d flags", m.Outcome(), m.Position().Flags())
	}
}

func TestChords(t *testing.T) {
	board := drawn(">*..", "....", "...*")
	m := gametest.Play(t, Game, board, "")
	turntest.Refuses(t, m, "chord:a1", "flags around it number 0")
	turntest.Refuses(t, m, "chord:c3", "not open")
	m = gametest.Play(t, Game, board, "flag:b1 chord:a1")
	turntest.Refuses(t, m, "chord:a1", "nothing to open")
	if m.Position().Opened() != 3 {
		t.Errorf("%d cells are open, want 3", m.Position().Opened())
	}
	m = gametest.Play(t, Game, board, "flag:a2 c:a1")
	if m.Outcome() != turn.Lost {
		t.Errorf("a chord around a wrong flag: %v", m.Outcome())
	}
}

func TestRefusedMoves(t *testing.T) {
	m := gametest.Play(t, Game, turn.Setup{"size": "4x4", "mines": "2"}, "")
	for move, want := range map[string]string{
		"e1": "off the board", "dig:a1": "no action", "a1=0001": "1 mines, not 2", "a1=4001": "next to a1",
		"a1=8001": "on a mine", "a1=003": "4 digits", "flag:a1=0003": "only the first click",
	} {
		turntest.Refuses(t, m, move, want)
	}
	turntest.Refuses(t, gametest.Play(t, Game, turn.Setup{"size": "4x4", "mines": "2"}, "a1=0022"), "d4=c000", "only the first click")
}

func TestRefusedSetups(t *testing.T) {
	for want, setup := range map[string]turn.Setup{
		"from 1 to 16":       {"size": "5x5", "mines": "99"},
		"from 1 to 24":       {"size": "5x5", "mines": "25", "first": "safe"},
		`not "0"`:            {"mines": "0"},
		"1000x1000, not":     {"size": "1001x5"},
		`not "0x9"`:          {"size": "0x9"},
		`not "9999999999x9"`: {"size": "9999999999x9"},
		"no room":            {"size": "3x3"},
	} {
		if _, err := Game.Start(setup, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want an error with %q", setup, err, want)
		}
	}
}

func TestClicks(t *testing.T) {
	// Two openings, and c1 and c3, which touch no zero.
	if got := gametest.Play(t, Game, drawn(">....", "..*..", "....."), "").Position().Board().Clicks(); got != 4 {
		t.Errorf("3BV is %d, want 4", got)
	}
}

func TestRedealtGamesPlayOnAndHideTheMines(t *testing.T) {
	const games = 60
	moved := 0
	for seed := range uint64(games) {
		pos, _ := Game.Start(turn.Setup{"level": Levels[seed%3].Name, "first": "zero"}, seed)
		dice := piece.NewDice(seed)
		pos.Play(Move{At: grid.Pt(4, 4)})
		next := func() Move {
			for {
				if at := pos.seen.Point(dice.Roll(pos.seen.Area())); pos.seen.At(at) == Covered && pos.hidden.At(at) != Mine {
					return Move{At: at}
				}
			}
		}
		for i := 0; i < int(seed)/3 && pos.opened+pos.mines < pos.seen.Area()*7/8; i++ {
			pos.Play(next())
		}
		if pos.Outcome().Over() {
			continue
		}
		dealt := pos.Clone()
		dealt.Redeal(0, seed)
		if dealt.Board() != nil || !reflect.DeepEqual(dealt.Seen(), pos.Seen()) {
			t.Fatal("Redeal kept the mines, or changed what is seen")
		}
		dealt.Play(next())
		if err := consistent(nil, Move{}, dealt); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		if dealt.Board().Layout() != pos.Board().Layout() {
			moved++
		}
	}
	if moved < games*3/4 {
		t.Errorf("only %d of %d redeals moved a mine", moved, games)
	}
}

func TestLongGameOnTheLargestBoardStaysSmall(t *testing.T) {
	m := gametest.Play(t, Game, turn.Setup{"size": "1000x1000", "level": "expert", "first": "zero"}, "a1")
	for i := 0; m.Ply() < 10_000; i += 61 {
		move := Move{At: m.Position().seen.Point(i)}
		if m.Position().Board().At(move.At) == Mine {
			move.Action = Flag
		}
		_ = m.Play(move) // the cell may be open already
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	t.Logf("%d MB", memory.HeapAlloc>>20)
	if memory.HeapAlloc > 100<<20 || !m.Seek(5000) {
		t.Errorf("10,000 moves hold %d MB", memory.HeapAlloc>>20)
	}
}
