package gtp

import (
	"context"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/reversi/bot"
	"github.com/gridgame/gridgame/examples/reversi/rules"
)

var random = ai.Random[*rules.Position]

// exchange returns the responses to input, each without the blank line that ends it.
func exchange(t *testing.T, maker ai.Maker[*rules.Position, rules.Move], input string) []string {
	t.Helper()
	var out strings.Builder
	if err := Serve(strings.NewReader(input), &out, maker); err != nil {
		t.Fatal(err)
	}
	responses := strings.Split(out.String(), "\n\n")
	if rest := responses[len(responses)-1]; rest != "" {
		t.Fatalf("the output ends with %q", rest)
	}
	return responses[:len(responses)-1]
}

// plays returns the commands for moves by Black and White in turn.
func plays(moves string) (commands string) {
	for i, m := range strings.Fields(moves) {
		commands += "play " + rules.Game.Seats[i%2] + " " + m + "\n"
	}
	return commands
}

var (
	blackMustPass = plays("d3 c3 b3 b2 f5 a3 a1 c1")
	blackHasWon   = plays("d3 c3 b3 d2 e1 d6 d7 e3 f4")
	whiteHasWon   = plays("c4 c3 d3 e3 f4 g5 g4 g3 f5 c5 b4 a4")
	drawn         = plays(`d3 e3 f3 e2 f4 c4 e1 d6 c7 g3 d2 d1 f2 f1 c2 b3 h3 g4 c3 b8 c5 b2 g5 b5 b6 c6 f6 h2 a3 g1
		g2 a4 e6 h6 h1 c1 b1 h5 b4 e7 c8 a1 f7 d8 a2 a7 a5 g7 f8 d7 g6 b7 f5 a6 e8 g8 h8 h4 a8 h7`)
)

func TestConversations(t *testing.T) {
	for _, c := range []struct{ name, setup, input, want string }{
		{"ids", "", "7 protocol_version\n08 nonsense\n9\n", "=7 2|?08 unknown command|?9 unknown command"},
		{"comments and blank lines", "", "# hello\n\n \t\r\nname # yours\n", "= gridgame"},
		{"control characters", "", "\ufeff1\tpl\x00ay\x7f  B\tF5\r\n", "=1 "},
		{"UTF-16", "", "\xff\xfen\x00a\x00m\x00e\x00\r\x00\n\x00", "= gridgame"},
		{"no last newline", "", "name", "= gridgame"},
		{"quit", "", "quit\nname\n", "= "},
		{"known commands", "", "known_command undo\nknown_command redo\n", "= true|= false"},
		{"games", "", "list_games\nset_game Othello\nset_game Go\n", "= Othello|= |? unsupported game"},
		{"sizes", "play b f5\n", "boardsize 19\nplay w f6\nboardsize 8\nplay b f5\n", "? unacceptable size|= |= |= "},
		{"komi", "", "komi -6.5\nkomi some\n", "= |? syntax error: write komi DECIMAL"},
		{"bad arguments", "", "play b\nplay b i9\nplay red f5\nplay b f5 f6\n", strings.Repeat("|? syntax error: write play COLOUR VERTEX", 4)[1:]},
		{"bad numbers", "", "boardsize -8\nboardsize 2147483648\n", "? syntax error: write boardsize NUMBER|? syntax error: write boardsize NUMBER"},
		{"illegal moves", "", "play b a1\nplay b d4\nplay b pass\nplay w f4\nundo\n", strings.Repeat("? illegal move|", 4) + "? cannot undo"},
		{"out of turn", "", "genmove w\n", "? black is to move"},
		{"undo", "play b f5\n", "undo\nundo\nplay b d3\nclear_board\nundo\n", "= |? cannot undo|= |= |? cannot undo"},
		{"pass sent", blackMustPass, "play b PASS\nplay b pass\nplay w e3\n", "= |? illegal move|= "},
		{"pass generated", blackMustPass, "genmove b\nundo\ngenmove b\nplay w e3\n", "= pass|= |= pass|= "},
		{"pass left out", blackMustPass, "play w e3\nundo\nundo\nplay w c1\n", "= |= |= |= "},
		{"a refusal makes no pass", blackMustPass, "play w h8\nplay b pass\n", "? illegal move|= "},
		{"no score yet", "", "final_score\n", "? cannot score"},
		{"Black's score", blackHasWon, "final_score\n", "= B+64"},
		{"White's score", whiteHasWon, "final_score\n", "= W+64"},
		{"a draw", drawn, "final_score\n", "= 0"},
		{"after the end", blackHasWon, "genmove w\nplay b pass\nplay w a1\nundo\nundo\nfinal_score\n", "= pass|= |? illegal move|= |= |= B+64"},
		{"long line", "", "3 name" + strings.Repeat(" x", 1<<20) + "\nname\n", "?3 syntax error: a command has at most 1024 bytes|= gridgame"},
		{"long comment", "", "name #" + strings.Repeat("x", 1<<20) + "\n", "= gridgame"},
		{"board", "play b f5\n", "showboard\n", `= white to move, X black 4, O white 1
  a b c d e f g h
1 . . . . . . . .
2 . . . . . . . .
3 . . . . . . . .
4 . . . O X . . .
5 . . . X X X . .
6 . . . . . . . .
7 . . . . . . . .
8 . . . . . . . .`},
	} {
		want := strings.Repeat("= |", strings.Count(c.setup, "\n")) + c.want
		if got := strings.Join(exchange(t, random, c.setup+c.input), "|"); got != want {
			t.Errorf("%s: got %q, want %q", c.name, got, want)
		}
	}
}

func TestRequiredCommandsAreListed(t *testing.T) {
	listed := strings.TrimPrefix(exchange(t, random, "list_commands")[0], "= ")
	for name := range strings.FieldsSeq("protocol_version name version known_command list_commands quit boardsize clear_board komi play genmove") {
		if !strings.Contains("\n"+listed+"\n", "\n"+name+"\n") {
			t.Errorf("%s is not among %q", name, listed)
		}
	}
}

func TestWholeGame(t *testing.T) {
	responses := exchange(t, random, strings.Repeat("genmove b\ngenmove w\n", 60)+"final_score")
	if got := strings.Join(responses, ""); !regexp.MustCompile(`^(= ([a-h][1-8]|pass))+= (0|[BW]\+\d+)$`).MatchString(got) {
		t.Errorf("got %s", got)
	}
}

func TestGamesDifferButRunsRepeat(t *testing.T) {
	const games = 10
	input := strings.Repeat("clear_board\n"+strings.Repeat("genmove b\ngenmove w\n", 10), games)
	for _, level := range []ai.Maker[*rules.Position, rules.Move]{bot.Easy, bot.Medium} {
		responses := exchange(t, level, input)
		played := map[string]bool{}
		for game := range slices.Chunk(responses, len(responses)/games) {
			played[strings.Join(game, "")] = true
		}
		if len(played) != games || !slices.Equal(responses, exchange(t, level, input)) {
			t.Errorf("got %d different games of %d, or another run differed", len(played), games)
		}
	}
}

// A deadlineRecorder is a strategy that notes how long it is given, and fails.
type deadlineRecorder struct{ given *time.Duration }

func (w deadlineRecorder) Choose(ctx context.Context, _ *rules.Position) (rules.Move, error) {
	if deadline, ok := ctx.Deadline(); ok {
		*w.given = time.Until(deadline)
	}
	return 0, errors.New("no idea")
}

func TestClocksLimitThinking(t *testing.T) {
	for setup, hours := range map[string]time.Duration{
		"":                       0,
		"time_settings 0 0 0":    0,
		"time_settings 3600 1 0": 0,
		"time_settings 3600 1 0\ntime_left b 0 0":                0,
		"time_settings 892800 0 0":                               7,
		"time_settings 0 57600 2":                                7,
		"time_settings 892800 28800 1":                           14,
		"time_left b 86400 3\ntime_left w 1 1":                   7,
		"time_settings 892800 0 0\ntime_left b 0 0\nclear_board": 7,
	} {
		var given time.Duration
		responses := exchange(t, func(...ai.Option) ai.Strategy[*rules.Position, rules.Move] { return deadlineRecorder{&given} }, setup+"\ngenmove b")
		if given.Round(time.Hour) != hours*time.Hour || responses[len(responses)-1] != "? no idea" {
			t.Errorf("%q: given %v, want %d hours; responses %q", setup, given, hours, responses)
		}
	}
}

func TestClockGoesThroughItsPeriods(t *testing.T) {
	tc := timeControl{main: 5, period: 10, stones: 2}
	c := tc.start()[0]
	for i, want := range []clock{{true, 2, 0}, {true, 9, 1}, {true, 10, 2}, {true, 7, 1}} {
		c.spend(tc, 3)
		if c != want {
			t.Errorf("after move %d: %v, want %v", i+1, c, want)
		}
	}
}

func TestBrokenStreams(t *testing.T) {
	if err := Serve(iotest.ErrReader(io.ErrNoProgress), io.Discard, random); err != io.ErrNoProgress {
		t.Errorf("reading: %v", err)
	}
	r, w := io.Pipe()
	r.Close()
	if err := Serve(strings.NewReader("name\n"), w, random); err != io.ErrClosedPipe {
		t.Errorf("writing: %v", err)
	}
}

func FuzzServe(f *testing.F) {
	f.Add("1 boardsize 8\r\nclear_board # new\nkomi 0\ngenmove b\nundo\nlist_commands\nknown_command name\nquit")
	f.Add(blackMustPass + "time_settings 1 2 3\ntime_left w 0 0\ngenmove w\nshowboard\n")
	f.Add(blackHasWon + "final_score\nplay w pass\nset_game othello\n")
	wellFormed := regexp.MustCompile(`^[=?]\d* [ -~]*(\n[ -~]+)*$`)
	f.Fuzz(func(t *testing.T, input string) {
		responses := exchange(t, random, input)
		if lines := 1 + strings.Count(input, "\n"); len(responses) > lines {
			t.Errorf("%d responses to %d lines", len(responses), lines)
		}
		for _, response := range responses {
			if !wellFormed.MatchString(response) {
				t.Errorf("response %q", response)
			}
		}
	})
}
