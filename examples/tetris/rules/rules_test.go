package rules

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest"
)

var (
	battle = turn.Setup{turn.SeatsSetting: "2"}
	online = turn.Setup{turn.SeatsSetting: "2", Apart: "on"}
)

// A fixture is a position that a test may set up by hand.
type fixture struct {
	*testing.T
	*Position
	*Well // the left one
	left  *Side
}

// newFixture starts with a piece over rows of garbage, which are drawn from the top.
func newFixture(t *testing.T, setup turn.Setup, kind Kind, rows ...string) fixture {
	p := gametest.Play(t, Game, setup, "").Position()
	s := &p.sides[0]
	for _, text := range rows {
		var row grid.Bits
		for x, mark := range text {
			if mark == '#' {
				row |= grid.Bit(x)
			}
		}
		s.well.stack.Push(row)
		s.byKind[Garbage].Push(row)
	}
	s.well.spawn(kind)
	return fixture{t, p, &s.well, s}
}

func (r fixture) play(moves string) fixture {
	r.Helper()
	for text := range strings.FieldsSeq(moves) {
		m, err := turn.Parse(r.Position, text)
		if err != nil {
			r.Fatalf("%s: %v", text, err)
		}
		r.Position.Play(m)
	}
	return r
}

func (r fixture) wantAt(want string) fixture {
	r.Helper()
	if got := Placement(r.pose).String(); got != want {
		r.Errorf("the piece is at %s, want %s", got, want)
	}
	return r
}

func (r fixture) want(what string, got, want int) {
	r.Helper()
	if got != want {
		r.Errorf("%s: %d, want %d", what, got, want)
	}
}

func (r fixture) refuses(text string, want error) {
	r.Helper()
	if _, err := turn.Parse(r.Position, text); !errors.Is(err, want) {
		r.Errorf("%s: got %v, want %v", text, err, want)
	}
}

// invariants checks what must hold after every move.
func invariants(before *Position, _ Move, after *Position) error {
	for seat := range after.seats {
		s := &after.sides[seat]
		w := &after.sides[seat].well
		painted := 0
		width := w.stack.Width()
		for kind := range s.byKind {
			painted += cells(&s.byKind[kind])
		}
		risen := cells(&w.stack) + width*w.lines - 4*w.pieces
		switch {
		case painted != cells(&w.stack):
			return errors.New("the colours do not match the stack")
		case risen%(width-1) != 0 || risen < 0 || after.seats == 1 && risen != 0:
			return errors.New("cells are not conserved")
		case !s.Lost() && (w.overflows() || !w.shape().Fits(&w.stack, w.pose.At)):
			return errors.New("the piece overlaps, or the field overflows")
		case before.sides[seat].Lost() && before.sides[seat] != *s:
			return errors.New("a side changed after it lost")
		}
	}
	return nil
}

func TestContract(t *testing.T) {
	turntest.CheckWith(t, Game, turntest.Options{MaxMoves: 25, Setups: []turn.Setup{
		{}, battle, online,
		{"size": "4x4", "pieces": "uniform", "preview": "0", "repeat": "0", "delay": "1"},
		{"size": "4x5", turn.SeatsSetting: "2", Apart: "on"},
	}}, invariants)
}

// playRandomKeys plays mostly keys, on fields so narrow that rows clear by chance.
func playRandomKeys(t *testing.T, seed uint64, visit func(before *Position, m Move, after *Position)) *Position {
	source := rand.New(rand.NewPCG(seed, 0))
	p, _ := Game.Start(turn.Setup{"size": "4x24", turn.SeatsSetting: "2", Apart: "on"}, seed)
	for !p.Outcome().Over() {
		m := Move{Seat: uint8(source.IntN(2)), Action: Action(source.IntN(int(Wait)))}
		if before := *p; p.CheckMove(m) == nil {
			p.Play(m)
			if err := invariants(&before, m, p); err != nil {
				t.Fatalf("seed %d, %v: %v", seed, m, err)
			}
			visit(&before, m, p)
		}
	}
	return p
}

func TestGarbageIsConserved(t *testing.T) {
	total := 0
	for seed := range uint64(300) {
		var sent [2]int
		p := playRandomKeys(t, seed, func(before *Position, m Move, after *Position) {
			sent[1-m.Seat] += attacks[after.sides[m.Seat].well.lines-before.sides[m.Seat].well.lines]
		})
		for seat, s := range p.sides {
			found := (cells(&s.well.stack)+4*s.well.lines-4*s.well.pieces)/3 + s.incoming
			for _, a := range p.inbox[seat] {
				found += a.rows
			}
			total += found
			if found != sent[seat] {
				t.Fatalf("seed %d: %d rows were sent to side %d, and %d are found", seed, sent[seat], seat, found)
			}
		}
	}
	if total == 0 {
		t.Error("no garbage was sent")
	}
}

func TestAnyInterleavingEndsAlike(t *testing.T) {
	for seed := range uint64(200) {
		var streams [2][]Move
		var p *Position
		want := playRandomKeys(t, seed, func(before *Position, m Move, _ *Position) {
			streams[m.Seat] = append(streams[m.Seat], m)
			if p == nil {
				p = before
			}
		})
		for seat, stuck := int(seed%2), 0; !p.Outcome().Over(); { // each side goes as far as it may
			if rest := streams[seat]; len(rest) > 0 && p.CheckMove(rest[0]) == nil {
				p.Play(rest[0])
				streams[seat] = rest[1:]
				stuck = 0
				continue
			}
			seat = 1 - seat
			stuck++
			if stuck > 2 {
				t.Fatalf("seed %d: neither side can go on", seed)
			}
		}
		if p.Outcome() != want.Outcome() {
			t.Fatalf("seed %d: the outcome is %d or %d", seed, p.Outcome(), want.Outcome())
		}
	}
}

func TestClearsScoreAndAttack(t *testing.T) {
	for n, want := range [][2]int{{0, 0}, {200, 0}, {400, 2}, {800, 4}, {1600, 8}} {
		r := newFixture(t, battle, I, slices.Repeat([]string{".#########"}, n)...).play("c +l w30 -l d w2")
		r.want("score", r.score, want[0])
		r.want("the rival's meter", r.Of(1).Incoming(), want[1])
		r.play("d2")
		r.want("the rival's cells", cells(&r.Of(1).well.stack), 4+9*want[1])
		r.want("the meter afterwards", r.Of(1).Incoming(), 0)
	}
}

func TestGarbageLeavesThePiecesAlike(t *testing.T) {
	r := newFixture(t, battle, I)
	r.Of(1).incoming = 4
	r.play("d d2 d d2 d d2")
	if r.queue != r.Of(1).well.queue {
		t.Error("the sides have different pieces")
	}
}

func TestSpeeds(t *testing.T) {
	for k, speed := range gravity {
		seconds := math.Pow(0.8-0.007*float64(k), float64(k))
		if want := wholeRow / (seconds * turn.TickRate); math.Abs(float64(speed)-want) > 1 {
			t.Errorf("speed %d is %d, want %.1f", k, speed, want)
		}
	}
	newFixture(t, nil, T).play("w59").wantAt("d20u").play("w1").wantAt("d19u").play("+s w30").wantAt("d8u")
	for practice, want := range map[string]string{"off": "d1u", "on": "d20u"} {
		r := newFixture(t, turn.Setup{"practice": practice}, T)
		r.lines = 1000
		r.play("w1").wantAt(want)
	}
}

func TestAnOverhangStopsAPiece(t *testing.T) {
	r := newFixture(t, nil, O, ".....#....", "", "").play("+s w60").wantAt("e4u")
	r.play("l w20").wantAt("d1u").play("r").wantAt("e1u")
}

func TestAnUprightITurnsAtTheWall(t *testing.T) {
	for _, turn := range []string{"c", "a"} {
		for key, want := range map[string]int{"+l": 0, "+r": 6} {
			r := newFixture(t, nil, I).play("s s s c " + key + " w30 " + turn)
			r.want("the column", r.pose.At.X, want)
			r.want("the width", r.shape().Size().W, 4)
		}
	}
}

func TestATKicksIntoThreeRows(t *testing.T) {
	r := newFixture(t, nil, T, "##........", "#.........", "#.########", "#..#######", "#.########")
	r.play("+s w60 -s l l").wantAt("b4u").play("c").wantAt("b1r").play("d")
	r.want("rows", r.lines, 3)
}

func TestKeysRepeat(t *testing.T) {
	newFixture(t, nil, T).play("+r w9").wantAt("e20u").play("w1").wantAt("f20u").play("w2").wantAt("g20u").play("-r w9").wantAt("g20u")
	newFixture(t, turn.Setup{"delay": "3", "repeat": "0"}, T).play("+l w2").wantAt("c20u").play("w1").wantAt("a20u")
	newFixture(t, nil, T).refuses("-l", errNotDown)
}

func TestTheRepeatResumesAfterATapTheOtherWay(t *testing.T) {
	newFixture(t, nil, T).play("+r w10 +l w3").wantAt("e20u").play("-l w30").wantAt("h20u")
}

func TestATurnDoesNotRepeat(t *testing.T) { newFixture(t, nil, T).play("c w59").wantAt("e19r") }

func TestLockDelay(t *testing.T) {
	grounded := func() fixture { return newFixture(t, nil, T).play(strings.Repeat("s ", 19)) }
	r := grounded().play("w29")
	r.want("pieces before half a second", r.pieces, 0)
	r.want("pieces after it", r.play("w1").pieces, 1)

	r = grounded().play(strings.Repeat("w29 l w29 r ", 7) + "w29 l w29 r")
	r.want("pieces after 16 moves", r.pieces, 0)
	r.want("pieces a tick later", r.play("w1").pieces, 1)

	r = newFixture(t, nil, O, "######....").play(strings.Repeat("s ", 19) + strings.Repeat("w1 l w1 r ", 10) + "r r s w29 r w29")
	r.want("pieces after a move on a lower row", r.pieces, 0)
}

func TestKicksCannotHoldAPieceUpForEver(t *testing.T) {
	r := newFixture(t, nil, I).play(strings.Repeat("s ", 19))
	for r.pieces == 0 {
		if r.left.Ghost().Y+1 >= r.pose.At.Y {
			r.play("c a")
		}
		r.play("w1")
		if r.Now() > maxStall+1 {
			t.Fatal("the piece is still in the air")
		}
	}
}

func TestHoldWorksOnceAPiece(t *testing.T) {
	r := newFixture(t, nil, T)
	next := r.Well.Next()[0]
	r.play("l c h h")
	if r.kind != next || r.left.held != T {
		t.Errorf("%v falls and %v is held, want %v and T", r.kind, r.left.held, next)
	}
	r.play("d h").wantAt("d20u").want("the kind", int(r.kind), int(T))
}

func TestAFloodOfGarbageEndsTheGameCleanly(t *testing.T) {
	for _, rows := range []int{22, 1000} {
		r := newFixture(t, battle, T)
		r.left.incoming = rows
		r.play("d").refuses("l", errLost)
		r.play("w1")
		if r.Position.Outcome() != turn.Won(1) || invariants(r.Position, Move{}, r.Position) != nil {
			t.Errorf("%d rows leave the game %v", rows, r.Position.Outcome())
		}
	}
}

func TestTheEarlierLossDecides(t *testing.T) {
	for moves, want := range map[string]turn.Outcome{
		"d d2":        turn.Drawn,
		"d t2":        turn.Won(1),
		"t t t d d2":  turn.Won(0),
		"t t d t2":    turn.Playing,
		"t d t2 d2":   turn.Drawn,
		"t t d t2 w1": turn.Won(1),
	} {
		r := newFixture(t, online, T)
		r.sides[0].incoming = 22
		r.sides[1].incoming = 22
		if got := r.play(moves).Position.Outcome(); got != want {
			t.Errorf("%s: outcome %d, want %d", moves, got, want)
		}
	}
	r := newFixture(t, battle, T)
	r.sides[1] = r.sides[0]
	for !r.Position.Outcome().Over() {
		r.play("w60")
	}
	r.want("two idle sides", int(r.Position.Outcome()), int(turn.Drawn))
}

func TestSidesStayTogether(t *testing.T) {
	r := newFixture(t, online, T).play(strings.Repeat("t ", maxLead))
	r.refuses("t", errAhead)
	r.refuses("d", errAhead)
	r.refuses("g", errNotSent)
	r.play("t2 t")

	r = newFixture(t, online, O, "####..####", "####..####").play("d")
	r.refuses("g2", errNotSent)
	r.play(strings.Repeat("t t2 ", maxLead)).refuses("t2", errAhead)
	r.play("g2 t2").refuses("g2", errNotSent)

	newFixture(t, battle, T).refuses("t", errTogether)
	newFixture(t, nil, T).refuses("l2", errSeat)
}

func TestWordsForMoves(t *testing.T) {
	match := gametest.Play(t, Game, battle, "LEFT +right2 wait:30 cw1 ccw drop2")
	if got := strings.Join(turn.Notation(match.Moves()), " "); got != "l +r2 w30 c a d2" {
		t.Errorf("the moves are %s", got)
	}
	turntest.Refuses(t, match, "w61", "from w1 to w60")
	turntest.Refuses(t, match, "l3", "not a move")
}

func FuzzParseMove(f *testing.F) {
	for _, seed := range []string{"l", "+right2", "wait:60", "w256", "g2", ""} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, _ := Game.Start(online, 1)
		if m, err := turn.Parse(p, text); err == nil && !slices.Contains(p.AppendMoves(nil), m) {
			t.Errorf("%q reads as the unlisted %v", text, m)
		}
	})
}
