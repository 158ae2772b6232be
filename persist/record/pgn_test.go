package record_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

const event = "[Event \"?\"]\n\n"

// pgnCases are records of Reversi.
var pgnCases = map[string]string{
	"1. f5 d6 2. c3 *": "f5 d6 c3",
	"1.F5!? $14 {[%clk 1:00] (c4)} 1...D6 ; c4\n% c4\n2 c3": "f5 d6 c3",
	"Club games\n\n[event \"a ] b\"][Site \"c\"] f5d6, c3":  "f5 d6 c3",
	"1. f5 (1. d3 c5 (1... c3)) (1. c4) d6 (f6 1-0) *":      "f5 d6 (0: d3 c5) (1: c3) (0: c4) (1: f6)",
	mustPass + " c5 (e7) *":                                 mustPass + " pass c5 (9: e7)",

	"1. f5 1-0":                            "f5 = won[0] by record",
	"1. f5 0–1":                            "f5 = won[1] by record",
	"1. f5 ½-½":                            "f5 = drawn[] by record",
	"1. f5 30-34 1. d3 32-32":              "f5 = won[1] by record | d3 = drawn[] by record",
	`[Result "1/2-1/2"] f5 1-0`:            "f5 = drawn[] by record",
	`[Result "*"] f5 1-0`:                  "f5 = won[0] by record",
	`[Termination "Resignation"] f5 0-1`:   "f5 = won[1] by resignation",
	"e6 f4 e3 f6 g5 d6 e7 f5 c5 pass 0-1":  "e6 f4 e3 f6 g5 d6 e7 f5 c5",
	event + event + "f5 *\n\ufeff" + event: " | f5 | ",

	event + "f5 a1 c3 *\n" + event + "d3":                "game 1: line 3, move 2: a1 flips nothing | d3",
	event + "f5 {a\n\n" + event + "d3 {b}":               "game 1: line 3: a comment is not closed | d3",
	event + "f5 (d3 1-0\n" + event + "d3":                "game 1: line 3: a variation is not closed | d3",
	event + "f5 ) d6\n" + event + "d3":                   "game 1: line 3: a ) closes nothing | d3",
	event + "(f5) d3\n" + event + "d3":                   "game 1: line 3: a variation must follow the move that it replaces | d3",
	"[A b]\n[C d]\n[E \"f\"] f5\n" + event + "d3":        `game 1: line 1: a tag must be written [Name "value"] | d3`,
	event + "f5\n\n[A b]\n[E \"f\"] c4\n" + event + "d3": `f5 | game 2: line 5: a tag must be written [Name "value"] | d3`,
	`[FEN "8/8"] f5`:                                     "game 1: the game starts from the position in its FEN tag, which reversi cannot read",
	`[GameName "nim"][GameVersion "1"] 1`:                `game 1: the record is of "nim", not of reversi`,
	`[GameName "reversi"][GameVersion "2"] f5`:           "game 1: the record has rules version 2, but this game plays version 1",
	`[GamePly "2"] f5`:                                   `game 1: the GamePly tag must be a place in the game, not "2"`,
	"{nothing}":                                          "there are no games in it",
}

func TestPGN(t *testing.T) {
	for text, want := range pgnCases {
		expect(t, text, summary(reversiReader.PGN(t.Context(), text)), want)
	}
	deep := strings.Repeat("f5 (", 20_000)
	expect(t, deep, summary(reversiReader.PGN(t.Context(), deep)), "game 1: variations are nested more than 10000 deep")
	spaced := "1. a1 b2 2. d1 d2 3. g1 xb2 (3. g7) b4"
	expect(t, spaced, summary(millsReader.PGN(t.Context(), spaced)), "a1 b2 d1 d2 g1xb2 b4 (4: g7)")
	scored := `[Result "34-30"] f5 d6`
	expect(t, scored, summary(gomokuReader.PGN(t.Context(), scored)), "game 1: the result 34-30 is a score, and gomoku has none: the record is of another game")
}

func TestTagsAreKept(t *testing.T) {
	const text = `[WHITE "a \"b\" \\"] [Site "the "Crown""] [Date "????.??.??"] [Round "?"] [My_Tag "C:\"] f5 34-30`
	for game, err := range reversiReader.PGN(t.Context(), text) {
		tags := map[string]string{"Site": `the "Crown"`, "My_Tag": `C:\`, "Result": "34-30"}
		if diff := cmp.Diff(tags, game.Tags) + cmp.Diff([]string{"", `a "b" \`}, game.Names); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
		if again := roundTrip(t, reversiReader.Game, game); !cmp.Equal(again.Tags, tags) || !cmp.Equal(again.Names, game.Names) {
			t.Errorf("read back with %v and %q", again.Tags, again.Names)
		}
	}
}

func TestAResultThatNoLongerHoldsIsNotWritten(t *testing.T) {
	for game := range reversiReader.PGN(t.Context(), `[Termination "resignation"] f5 d6 1-0`) {
		game.Match.Undo()
		game.Match.PlayText("f6")
		if again := roundTrip(t, reversiReader.Game, game); again.Tags != nil {
			t.Errorf("read back with %v", again.Tags)
		}
	}
}

// roundTrip fails the test unless a game reads back from PGN as it was.
func roundTrip[P turn.Position[P, M], M turn.Move](t *testing.T, rules turn.Game[P, M], game record.Game[P, M]) (again record.Game[P, M]) {
	t.Helper()
	data, err := record.MarshalPGN(game)
	if err != nil {
		t.Fatal(err)
	}
	games := 0
	for again, err = range readerOf(rules).PGN(t.Context(), string(data)) {
		games++
	}
	if err != nil || games != 1 {
		t.Fatalf("%d games and error %v from\n%s", games, err, data)
	}
	if diff := cmp.Diff(contentsOf(game.Match), contentsOf(again.Match)); diff != "" {
		t.Fatalf("%s\nfrom\n%s", diff, data)
	}
	return again
}

// contents is all that a match holds, whatever the order in which its lines were made.
type contents struct {
	Setup    turn.Setup
	Seed     uint64
	Clock    turn.Clock
	Thinking time.Duration
	Outcome  turn.Outcome
	Ply      int
	Current  string
	// After holds the steps that follow each list of moves, oldest first.
	After map[string][]turn.Step[string]
}

func contentsOf[P turn.Position[P, M], M turn.Move](match *turn.Match[P, M]) contents {
	c := contents{match.Setup(), match.Seed(), match.Clock, match.Thinking(), match.Outcome(), match.Ply(), "", map[string][]turn.Step[string]{}}
	tree := match.Tree()
	paths := make([][]string, len(tree.Lines))
	for i, line := range tree.Lines {
		paths[i] = append(paths[i], paths[line.Parent][:line.Depth]...)
		for _, step := range line.Commands {
			path := strings.Join(paths[i], " ")
			c.After[path] = append(c.After[path], step)
			paths[i] = append(paths[i], step.Move)
		}
	}
	c.Current = strings.Join(paths[tree.Current], " ")
	return c
}

// playAtRandom plays, thinks, goes back and resigns at random, and checks PGN on the way.
func playAtRandom[P turn.Position[P, M], M turn.Move](t *testing.T, game turn.Game[P, M], setup turn.Setup, clock turn.Clock) {
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		match, err := game.NewMatch(setup, random.Uint64())
		if err != nil {
			t.Fatal(err)
		}
		match.Clock = clock
		for range 120 {
			switch moves := match.Position().AppendMoves(nil); random.IntN(20) {
			case 0, 1:
				match.Seek(random.IntN(match.Len() + 1))
			case 2, 3, 4:
				match.Spend(time.Duration(random.IntN(90_000)) * time.Millisecond)
			case 5:
				seat := turn.Player(random.IntN(len(match.Seats())))
				match.End(turn.Ending{Outcome: match.Forfeit(seat), Reason: turn.Resignation})
			case 6:
				match.End(turn.Ending{Outcome: turn.Drawn, Reason: turn.Recorded})
			case 7:
				roundTrip(t, game, record.Game[P, M]{Match: match})
			default:
				if len(moves) == 0 || match.Play(moves[random.IntN(len(moves))]) != nil {
					match.Undo()
				}
			}
		}
	}
}

// lookalikes is a game whose moves look like the rest of PGN.
var lookalikes = turn.NewGame(turn.Info{Name: "lookalikes", Version: 1, Seats: []string{"a", "b"}, Settings: []turn.Setting{{Name: "any-text"}}},
	func(turn.Setup, uint64) (*lookalikePosition, error) { return new(lookalikePosition), nil })

type lookalikePosition struct{ words int }

func (p *lookalikePosition) ToMove() turn.Player       { return turn.Player(p.words % 2) }
func (p *lookalikePosition) Play(toy.Call)             { p.words++ }
func (p *lookalikePosition) Outcome() turn.Outcome     { return turn.Playing }
func (p *lookalikePosition) Clone() *lookalikePosition { return new(*p) }
func (p *lookalikePosition) AppendMoves(dst []toy.Call) []toy.Call {
	return append(dst, "a", "1", "1.", "1-0", "11-15", "*", "(a)", "{", "[", `"\`, ";", "%", "$1", "a!", "1,2", "...", "é")
}

func TestAnyGameReadsBackFromPGN(t *testing.T) {
	clock := turn.Clock{Base: 3 * time.Minute, Increment: 2 * time.Second}
	playAtRandom(t, reversiReader.Game, nil, clock)
	playAtRandom(t, gomokuReader.Game, turn.Setup{"size": "5", "rule": "exact"}, turn.Clock{})
	playAtRandom(t, millsReader.Game, nil, clock)
	playAtRandom(t, toy.Nim, turn.Setup{"sticks": "9"}, clock)
	playAtRandom(t, toy.Pig, nil, clock)
	playAtRandom(t, toy.Race, nil, turn.Clock{})
	playAtRandom(t, lookalikes, turn.Setup{"any-text": "a\"] \n\\"}, turn.Clock{})
}

func FuzzPGN(f *testing.F) {
	for text := range pgnCases {
		f.Add(text)
	}
	f.Add(`[GameClock "1s"] [GameThinking "2s"] 1. 1 {[%emt 0:00:01.5] [%branch 2] [%end 1-0 agreement]} (2) 3`)
	f.Fuzz(func(t *testing.T, text string) {
		checkGames(t, reversiReader.Game, reversiReader.PGN(t.Context(), text))
		checkGames(t, nimReader.Game, nimReader.PGN(t.Context(), text))
	})
}
