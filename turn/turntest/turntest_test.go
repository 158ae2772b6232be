package turntest_test

import (
	"errors"
	"flag"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

func TestSoundGamesPass(t *testing.T) {
	turntest.Check(t, toy.Nim)
	turntest.CheckWith(t, toy.Pig, turntest.Options{MaxMoves: 60})
	turntest.CheckWith(t, toy.Race, turntest.Options{MaxMoves: 40})
	turntest.Check(t, broken(""))
}

// A shelf is a game with every optional interface, and one flaw of choice. Players
// take turns to fill its six slots.
type shelf struct {
	flaw         string
	slots        []bool
	filled       int
	dice         piece.Dice
	luck, peeked int
}

type slot struct {
	index int
	flaw  string
}

var calls int // hidden state, for the flaws that need it

func (s slot) String() string {
	switch {
	case s.flaw == "twin notation":
		return fmt.Sprint("s", s.index/2)
	case s.flaw == "spaced notation":
		return fmt.Sprint("s ", s.index)
	}
	return fmt.Sprint("s", s.index)
}

func broken(flaw string) turn.Game[*shelf, slot] {
	return turn.NewGame(turn.Info{Name: "shelf", Seats: []string{"a", "b"}}, func(_ turn.Setup, seed uint64) (*shelf, error) {
		calls++
		if flaw == "own randomness" {
			seed += uint64(calls)
		}
		return &shelf{flaw: flaw, slots: make([]bool, 6), dice: piece.NewDice(seed)}, nil
	})
}

func (s *shelf) ToMove() turn.Player {
	if s.flaw == "no such player" {
		return turn.Player(s.filled)
	}
	return turn.Player(s.filled % 2)
}

func (s *shelf) AppendMoves(dst []slot) []slot {
	if s.flaw == "listing changes" {
		s.peeked++
	}
	if s.flaw == "dst dropped" {
		dst = nil
	}
	for i, full := range s.slots {
		if !full {
			dst = append(dst, slot{i, s.flaw})
		}
	}
	return dst
}

func (s *shelf) Play(m slot) {
	if s.flaw == "panic" && m.index == 4 && s.slots[1] {
		panic("boom")
	}
	s.slots[m.index] = true
	s.luck = s.dice.Roll(100)
	s.filled++
}

func (s *shelf) Outcome() turn.Outcome {
	if s.filled == 6 && s.flaw != "stuck" || s.filled == 5 && s.flaw == "moves after the end" {
		return turn.Drawn
	}
	return turn.Playing
}

func (s *shelf) Clone() *shelf {
	clone := *s
	if s.flaw != "shallow clone" {
		clone.slots = slices.Clone(s.slots)
	}
	if s.flaw == "forgetful clone" {
		clone.luck = 0
	}
	return &clone
}

func (s *shelf) CopyFrom(src *shelf) {
	*s = *src
	if s.flaw != "shallow copy" {
		s.slots = slices.Clone(src.slots)
	}
}

func (s *shelf) ParseMove(text string) (m slot, err error) {
	m.flaw = s.flaw
	_, err = fmt.Sscanf(text, "s%d", &m.index)
	if s.flaw == "misparse" {
		m.index = 5 - m.index
	}
	// Only loading parses a move while the game's clones are out of sight.
	if pc, _, _, _ := runtime.Caller(2); s.flaw == "misload" && strings.Contains(runtime.FuncForPC(pc).Name(), "readStep") {
		s.peeked++
	}
	return m, err
}

func (s *shelf) CheckMove(m slot) error {
	if s.slots[m.index] && s.flaw != "lax check" {
		return errors.New("full")
	}
	return nil
}

func (s *shelf) Hash() uint64 {
	if s.flaw == "blind hash" {
		return 1
	}
	return uint64(s.filled)
}

func (s *shelf) CountMoves() int {
	if s.flaw == "miscount" {
		return 1
	}
	return len(s.AppendMoves(nil))
}

func (s *shelf) PlayRandom(seed uint64) (m slot, ok bool) {
	moves := s.AppendMoves(nil)
	if len(moves) == 0 {
		return m, false
	}
	m = moves[seed%uint64(len(moves))]
	if s.flaw == "biased sampler" {
		m = moves[0]
	}
	s.Play(m)
	if s.flaw == "sampler plays otherwise" {
		s.luck++
	}
	return m, true
}

func (s *shelf) Redeal(_ turn.Player, seed uint64) {
	if s.flaw == "leaky redeal" {
		seed += uint64(s.dice.Roll(1000))
	}
	if s.flaw != "idle redeal" {
		s.dice = piece.NewDice(seed)
	}
}

// A recorder stands in for a test that is expected to fail.
type recorder struct {
	*testing.T
	log, notes strings.Builder
}

func (r *recorder) Errorf(format string, args ...any) { fmt.Fprintf(&r.log, format, args...) }
func (r *recorder) Fatalf(format string, args ...any) { r.Errorf(format, args...) }
func (r *recorder) Logf(format string, args ...any)   { fmt.Fprintf(&r.notes, format, args...) }
func (r *recorder) Log(...any)                        {}
func (r *recorder) Failed() bool                      { return r.log.Len() > 0 }
func (r *recorder) FailNow()                          {}

func failure[P turn.Position[P, M], M turn.Move](t *testing.T, game turn.Game[P, M], invariants ...turntest.Invariant[P, M]) string {
	r := &recorder{T: t}
	turntest.Check(r, game, invariants...)
	return r.log.String()
}

func TestEachFlawIsFound(t *testing.T) {
	for flaw, want := range map[string]string{
		"stuck":                   "the outcome is playing, but there are 0 moves",
		"moves after the end":     "the outcome is drawn, but there are 1 moves",
		"dst dropped":             "must keep dst",
		"no such player":          "cannot be to move",
		"twin notation":           "not a single word of its own",
		"spaced notation":         "not a single word of its own",
		"misparse":                "does not parse back",
		"lax check":               "was accepted",
		"listing changes":         "changed the position",
		"shallow clone":           "playing on",
		"forgetful clone":         "differs",
		"own randomness":          "equal seeds gave different games",
		"misload":                 "loading gave a different position",
		"shallow copy":            "CopyFrom made changed its source",
		"blind hash":              "the same hash",
		"miscount":                "CountMoves gives",
		"biased sampler":          "plays only 1 of",
		"sampler plays otherwise": "PlayRandom differs from Play",
		"leaky redeal":            "keeps something of the deal before",
		"idle redeal":             "Redeal ignores its own",
		"panic":                   "turntest_test.go:",
	} {
		if got := failure(t, broken(flaw)); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q in it", flaw, got, want)
		}
	}
}

func TestChanceWithoutRedealIsFound(t *testing.T) {
	game := turn.NewGame(toy.Nim.Info, func(_ turn.Setup, seed uint64) (*toy.Pile, error) { return &toy.Pile{Sticks: 5 + int(seed%2)}, nil })
	if got := failure(t, game); !strings.Contains(got, "must be a turn.Redealer") {
		t.Errorf("got %q", got)
	}
	turntest.CheckWith(t, game, turntest.Options{NothingHidden: true})
}

func TestAGameThatNeverEndsIsFound(t *testing.T) {
	game := turn.NewGame(toy.Nim.Info, func(turn.Setup, uint64) (*toy.Pile, error) { return &toy.Pile{Sticks: 1000}, nil })
	if got := failure(t, game); !strings.Contains(got, "no game ended") {
		t.Errorf("got %q", got)
	}
}

func TestAFailureShrinksToFlags(t *testing.T) {
	got := failure(t, toy.Nim, func(_ *toy.Pile, m toy.Take, after *toy.Pile) error {
		if m == 3 && after.Turn == 0 {
			return errors.New("the second player took three")
		}
		return nil
	})
	_, moves, _ := strings.Cut(got, `-seed 0 -moves "`)
	if !strings.Contains(got, "the second player took three") || !strings.HasPrefix(moves[min(1, len(moves)):], ` 3"`) {
		t.Errorf("got %q", got)
	}
}

func TestTheKitLeavesRapidAloneAndSpeaksOnce(t *testing.T) {
	before := flag.Lookup("rapid.seed").Value.String()
	got := failure(t, broken("stuck"))
	if strings.Count(got, "to see it") != 1 || flag.Lookup("rapid.seed").Value.String() != before {
		t.Errorf("got %q, and the seed %v", got, flag.Lookup("rapid.seed").Value)
	}
}
