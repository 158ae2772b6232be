package brain

import (
	"context"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
	"time"
	"weak"

	"golang.org/x/text/encoding/unicode"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/gomoku/bot"
	"github.com/gridgame/gridgame/examples/gomoku/rules"
)

type strategy = ai.Strategy[*rules.Position, rules.Move]

type chooser func(context.Context, *rules.Position) (rules.Move, error)

func (c chooser) Choose(ctx context.Context, pos *rules.Position) (rules.Move, error) {
	return c(ctx, pos)
}

// firstVacant plays 0,0, then 1,0 and so on, which shows what board it was given.
func firstVacant(...ai.Option) strategy {
	return chooser(func(_ context.Context, pos *rules.Position) (rules.Move, error) {
		return pos.AppendMoves(nil)[0], nil
	})
}

// talk sends commands and returns the replies, with | for a line's end in both.
func talk(t *testing.T, maker ai.Maker[*rules.Position, rules.Move], commands string) string {
	t.Helper()
	var out strings.Builder
	if err := Serve(strings.NewReader(strings.ReplaceAll(commands, "|", "\r\n")), &out, maker); err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(strings.TrimSuffix(out.String(), "\n"), "\n", "|")
}

const (
	sixOfTheirs = "BOARD|0,0,2|1,0,2|2,0,2|3,0,2|4,0,2|5,0,2|0,5,1|2,5,1|4,5,1|6,5,1|8,5,1|DONE"
	long        = "<long>"
)

// In replies, … stands for the rest of a line.
var dialogues = []struct{ name, commands, replies string }{
	{"a game", "START 20|BEGIN|TURN 1,0|TURN 19,19|END|BEGIN", "OK|0,0|2,0|3,0"},
	{"as typed", "\ufeffstart\t 5 ||  turn 0 , 0\nboard|| 0, 0, 2 |done|end ", "OK|1,0|1,0"},
	{"about", "ABOUT", `name="gridgame"`},
	{"unknown", "RECTSTART 9,8|YXBOARD|START 9", "UNKNOWN …|UNKNOWN …|OK"},
	{"sizes", "START 26|START 27|START 4|START|START x|TURN 25,25", "OK|ERROR the size must be from 5 to 26…|ERROR …|ERROR …|ERROR …|0,0"},
	{"before START", "BEGIN|TURN 1,1|RESTART|TAKEBACK 1,1|BOARD|1,1,2|DONE", strings.Repeat("|ERROR there is no board…", 5)[1:]},
	{"restart", "START 9|TURN 0,0|RESTART|BEGIN", "OK|1,0|OK|0,0"},
	{"bad turns", "START 9|BEGIN|TURN 0,0|TURN 9,0|TURN -1,0|TURN 1|TURN 1,0,0|TURN 1,0", "OK|0,0|ERROR 0,0 is taken|ERROR …|ERROR …|ERROR …|ERROR …|2,0"},
	{"out of turn", "START 9|BEGIN|BEGIN|BOARD|1,1,2|2,2,2|DONE|TURN 1,1", "OK|0,0|ERROR it cannot be my turn…|ERROR it cannot be my turn…|1,0"},
	{"takeback", "START 9|TURN 0,0|TAKEBACK 5,5|TAKEBACK 1,0|TAKEBACK 0,0|TURN 1,0", "OK|1,0|ERROR there is no stone on 5,5|OK|OK|0,0"},
	{"board in any order", "START 9|TURN 3,0|BOARD|2,0,1|0,0,2|1,0,2|DONE|TURN 4,0", "OK|0,0|3,0|5,0"},
	{"bad boards", "START 9|BEGIN|BOARD|1,1,3|x|DONE|BOARD|1,1,1|1,1,2|DONE|TURN 1,1", `OK|0,0|ERROR "1,1,3" is not a stone…|ERROR 1,1 is taken|1,0`},
	{"END in a board", "START 9|BOARD|END|DONE", "OK"},
	{"six", "START 9|" + sixOfTheirs + "|INFO rule 1|" + sixOfTheirs, "OK|ERROR the game is over|6,0"},
	{"other keys", "INFO folder C:\\My Brains|INFO evaluate 1,1|INFO|INFO time_left -5|START 9|BEGIN", "OK|0,0"},
	{"bad values", "INFO rule renju|INFO timeout_turn -1|START 9|BEGIN|BEGIN|BEGIN", "OK|ERROR rule must be…|ERROR timeout_turn must be…|0,0"},
	{"a bad value put right", "INFO rule renju|INFO rule 4|START 9|BEGIN", "OK|0,0"},
	{"other rules", "INFO rule 8|START 9|BEGIN|INFO rule 6|BEGIN|INFO RULE 5|BEGIN", "OK|ERROR rule 8 is not supported…|ERROR rule 6…|0,0"},
	{"swap2", "START 9|SWAP2BOARD|0,0|1,0|5,5|DONE|TURN 3,0|TAKEBACK 5,5|swap2board|0,0|1,0|2,0|3,0||4,4|done", "OK|2,0|4,0|OK|4,0"},
	{"bad swap2", "SWAP2BOARD|DONE|START 9|SWAP2BOARD|1,1|DONE|SWAP2BOARD|1,1|1,1|9,9|DONE|BEGIN", "ERROR there is no board…|OK|ERROR SWAP2BOARD takes 0, 3 or 5 stones, not 1|ERROR 1,1 is taken|0,0"},
	{"little memory", "INFO max_memory 1000|START 9|BEGIN|INFO max_memory 0|BEGIN", "OK|ERROR max_memory must be at least…|0,0"},
	{"long lines", "START 9|" + long + "|BOARD|" + long + "|DONE|BEGIN|" + long, "OK|ERROR the line is longer…|ERROR the line is longer…|0,0|ERROR the line is longer…"},
}

func TestDialogues(t *testing.T) {
	for _, d := range dialogues {
		want := regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(d.replies), "…", "[^|]*") + "$")
		if got := talk(t, firstVacant, strings.ReplaceAll(d.commands, long, strings.Repeat("x", 3*maxLine))); !want.MatchString(got) {
			t.Errorf("%s:\n got %s\nwant %s", d.name, got, d.replies)
		}
	}
}

func TestOwnStonesAreOursWithEitherColour(t *testing.T) {
	const fours = "START 20|BOARD|0,0,2|1,0,2|2,0,2|3,0,2|19,19,1|18,19,1|17,19,1|16,19,1|"
	for _, commands := range []string{fours + "DONE", fours + "9,9,2|DONE"} {
		if got := talk(t, bot.Greedy, commands); got != "OK|15,19" {
			t.Errorf("%s: got %s, want the five at 15,19", commands, got)
		}
	}
}

func TestRenju(t *testing.T) {
	// 7,7 makes two threes. In the order listed the second board is a foul, but not in all.
	const threes = "START 15|BOARD|6,7,1|0,0,2|8,7,1|14,0,2|7,6,1|0,14,2|7,8,1|14,14,2|"
	if got := talk(t, bot.Greedy, threes+"DONE"); got != "OK|7,7" {
		t.Errorf("freestyle: got %s, want 7,7", got)
	}
	for _, commands := range []string{threes + "DONE", threes + "7,7,1|0,5,2|DONE"} {
		if got := talk(t, bot.Greedy, "INFO rule 4|"+commands); got == "OK|7,7" || strings.Contains(got, "ERROR") {
			t.Errorf("%s: got %s", commands, got)
		}
	}
}

func TestSwap2(t *testing.T) {
	for stones, want := range map[string]string{
		"":                       `\d+,\d+ \d+,\d+ \d+,\d+`,
		"7,7|0,0|8,7|":           "SWAP",
		"7,7|0,0|8,7|14,0|8,8|":  "SWAP",
		"0,0|7,7|14,0|8,7|0,14|": `\d+,\d+`,
	} {
		if got := talk(t, bot.Medium, "START 15|SWAP2BOARD|"+stones+"DONE"); !regexp.MustCompile(`^OK\|` + want + "$").MatchString(got) {
			t.Errorf("%s: got %s, want %s", stones, got, want)
		}
	}
	// Having swapped, we are Black.
	if got := talk(t, bot.Medium, "START 15|SWAP2BOARD|6,7|0,0|7,7|14,0|8,7|DONE|TURN 0,14"); got != "OK|SWAP|5,7" && got != "OK|SWAP|9,7" {
		t.Errorf("got %s, want a straight four", got)
	}
}

func TestGamesDifferButRunsRepeat(t *testing.T) {
	const games = 10
	for _, level := range []ai.Maker[*rules.Position, rules.Move]{bot.Easy, bot.Medium} {
		commands := "START 15" + strings.Repeat("|TURN 7,7|TURN 0,0|TURN 14,14|RESTART", games)
		got := talk(t, level, commands)
		played := slices.Compact(slices.Sorted(strings.SplitSeq(strings.Trim(got, "OK"), "OK")))
		if len(played) < games/2 || got != talk(t, level, commands) {
			t.Errorf("got %s, want games that differ, and the same again", got)
		}
	}
}

func TestAStrategyIsFreedBeforeTheNextIsMade(t *testing.T) {
	var last weak.Pointer[[1 << 20]byte]
	made := 0
	talk(t, func(...ai.Option) strategy {
		if last.Value() != nil {
			t.Errorf("strategy %d is still in memory", made)
		}
		table := new([1 << 20]byte)
		last = weak.Make(table)
		made++
		return chooser(func(_ context.Context, pos *rules.Position) (rules.Move, error) {
			return pos.AppendMoves(nil)[table[0]], nil
		})
	}, "START 9|BEGIN|RESTART|BEGIN|INFO timeout_turn 500|TURN 5,5")
	if made != 3 {
		t.Errorf("made %d strategies, want 3", made)
	}
}

func TestUTF16(t *testing.T) {
	commands, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("START 9\r\nBEGIN\r\n")
	if got := talk(t, firstVacant, commands); got != "OK|0,0" {
		t.Errorf("got %s", got)
	}
}

// The strategy thinks until it is stopped, on the test's own clock.
func TestLimits(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []struct {
		info        string
		least, most time.Duration // for two moves
		time        time.Duration
		memory      int
	}{
		{"INFO timeout_turn 300|INFO timeout_match 0|INFO time_left 2147483647", 500 * ms, 550 * ms, 300 * ms, 32 << 20},
		{"INFO timeout_turn 0|INFO max_memory 20971520", ms, 2 * ms, ms, 2 << 20},
		{"INFO timeout_turn 5000|INFO timeout_match 10000|INFO max_memory 9000000000", 500 * ms, 1000 * ms, 5000 * ms, 32 << 20},
		{"INFO time_left 1000|INFO timeout_match 180000", 20 * ms, 100 * ms, 0, 32 << 20},
		{"INFO timeout_match 1000|INFO time_left 20000", 1700 * ms, 2000 * ms, 0, 32 << 20},
		{"START 9|INFO time_left 0|INFO timeout_match 20000", 1700 * ms, 2000 * ms, 0, 32 << 20}, // of the game before
		{"INFO time_left -1", ms, 2 * ms, 0, 32 << 20},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			made := 0
			talk(t, func(opts ...ai.Option) strategy {
				made++
				if got, err := ai.Configure(opts...); err != nil || got.Time != c.time || got.Memory != c.memory {
					t.Errorf("%s: made with %+v, %v", c.info, got, err)
				}
				return chooser(func(ctx context.Context, pos *rules.Position) (rules.Move, error) {
					<-ctx.Done()
					return firstVacant().Choose(ctx, pos)
				})
			}, c.info+"|START 9|BEGIN|TURN 5,5")
			if took := time.Since(start); took < c.least || took > c.most || made != 1 {
				t.Errorf("%s: took %v with %d strategies, want %v to %v with one", c.info, took, made, c.least, c.most)
			}
		})
	}
}

func TestFailures(t *testing.T) {
	broken := errors.New("broken")
	if err := Serve(iotest.ErrReader(broken), io.Discard, firstVacant); err != broken {
		t.Errorf("reading: got %v", err)
	}
	r, w := io.Pipe()
	r.CloseWithError(broken)
	if err := Serve(strings.NewReader("ABOUT\n"), w, firstVacant); err != broken {
		t.Errorf("writing: got %v", err)
	}
	failing := func(...ai.Option) strategy {
		return chooser(func(context.Context, *rules.Position) (rules.Move, error) { return rules.Move{}, broken })
	}
	if got := talk(t, failing, "START 9|TURN 1,1|TAKEBACK 1,1"); got != "OK|ERROR broken|ERROR there is no stone on 1,1" {
		t.Errorf("choosing: got %s", got)
	}
}

func FuzzServe(f *testing.F) {
	for _, d := range dialogues {
		f.Add(d.commands)
	}
	replies := regexp.MustCompile(`^((OK|SWAP|\d+,\d+|(\d+,\d+ ){2}\d+,\d+|name="gridgame"|(ERROR|UNKNOWN) [^\r\n]+)\n)*$`)
	f.Fuzz(func(t *testing.T, commands string) {
		commands = strings.ReplaceAll(commands, "|", "\n")
		var out strings.Builder
		if err := Serve(strings.NewReader(commands), &out, bot.Greedy); err != nil {
			t.Fatal(err)
		}
		if got := out.String(); !replies.MatchString(got) || strings.Count(got, "\n") > strings.Count(commands, "\n")+1 {
			t.Errorf("got %q, want at most one well-formed reply a line", got)
		}
	})
}
