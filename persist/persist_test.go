package persist_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

func sample(tb testing.TB) (*turn.Match[*toy.Pile, toy.Take], []byte) {
	match, _ := toy.Nim.NewMatch(nil, 1<<63+1)
	match.Clock = turn.Clock{Base: time.Minute, Increment: time.Second}
	for _, m := range []toy.Take{3, 2, 1} {
		match.Spend(1500 * time.Millisecond)
		match.Play(m)
	}
	match.Seek(1)
	match.Play(3)
	match.Undo()
	match.Spend(time.Second)
	data, err := persist.Marshal(match, persist.Meta{Players: []string{"a", "b"}, Assisted: true})
	if err != nil {
		tb.Fatal(err)
	}
	return match, data
}

func TestEverythingSurvives(t *testing.T) {
	live, data := sample(t)
	for name, form := range map[string][]byte{
		"as written":   data,
		"from Windows": append([]byte("\ufeff\r\n"), bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))...),
		"in capitals":  bytes.Replace(bytes.ToUpper(data), []byte("TRUE"), []byte("true"), 1),
	} {
		loaded, meta, err := persist.Unmarshal(toy.Nim, form)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if !reflect.DeepEqual(loaded.Tree(), live.Tree()) || loaded.Seed() != live.Seed() || loaded.Clock != live.Clock ||
			loaded.Elapsed() != live.Elapsed() || len(meta.Players) != 2 || !meta.Assisted {
			t.Errorf("%s: loaded %+v with %+v", name, loaded.Tree(), meta)
		}
	}
}

func TestBadSavesAreRefusedWithTheCause(t *testing.T) {
	_, data := sample(t)
	for _, c := range []struct {
		old, new, want string
		damaged        bool
	}{
		{`"3 2 1"`, `"3 2 7"`, `line 0, step 3: "7"`, true},
		{`"moves": "3"`, `"moves": "2"`, "same move", true},
		{`"after": 1`, `"after": 9`, "line 1 branches after step 9", true},
		{`"ply": 1`, `"ply": 8`, "does not exist", true},
		{`"1500 1500`, `"1500 x`, "milliseconds", true},
		{`"a",`, ``, "1 players for 2 seats", true},
		{`"lines"`, `"lanes"`, "lanes", true},
		{`"rules": 1,`, `"rules": 1`, "line 5 of the file", true},
		{`"ply": 1`, `"ply": "one"`, "cannot be string", true},
		{`"1m+1s"`, `"soon"`, "not a clock", true},
		{"\n}\n", "\n}{}", "goes on after its end", true},
		{`"nim"`, `"chess"`, `of "chess", not of nim`, false},
		{`"format": 1`, `"format": 3, "new": 1`, "newer version", false},
		{`"rules": 1`, `"rules": 2`, "newer version", false},
		{`"21"`, `"0"`, "sticks must be", false},
	} {
		_, _, err := persist.Unmarshal(toy.Nim, bytes.Replace(data, []byte(c.old), []byte(c.new), 1))
		if err == nil || !strings.Contains(err.Error(), c.want) || errors.Is(err, persist.ErrDamaged) != c.damaged {
			t.Errorf("%s to %s: got %v, want %q and damaged %v", c.old, c.new, err, c.want, c.damaged)
		}
	}
	for size := 1; size < len(data)-1; size++ {
		if _, _, err := persist.Unmarshal(toy.Nim, data[:size]); err == nil || !strings.Contains(err.Error(), "cut short") {
			t.Fatalf("cut to %d bytes: %v", size, err)
		}
	}
}

func TestASaveCannotAskForHoursOfReplay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := turn.NewGame(toy.Nim.Info, func(turn.Setup, uint64) (*slowPile, error) { return &slowPile{toy.Pile{Sticks: 1e6}}, nil })
		save := `{"format":1,"game":"nim","rules":1,"at":{},"lines":[{"moves":"` + strings.Repeat("1 ", 10_000) + `"}]}`
		if _, _, err := persist.Unmarshal(slow, []byte(save)); err == nil || !strings.Contains(err.Error(), "20s") || errors.Is(err, persist.ErrDamaged) {
			t.Errorf("got %v", err)
		}
	})
}

type slowPile struct{ toy.Pile }

func (p *slowPile) Clone() *slowPile { return new(*p) }
func (p *slowPile) Play(m toy.Take)  { time.Sleep(time.Second); p.Pile.Play(m) }

func FuzzUnmarshal(f *testing.F) {
	_, data := sample(f)
	f.Add(data)
	f.Add([]byte(`{"format":1,"game":"nim","rules":1,"lines":[{"moves":"1"},{"moves":"2 2"},{"parent":1,"after":1,"moves":"1"}],"at":{"line":2}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		match, meta, err := persist.Unmarshal(toy.Nim, data)
		if err != nil {
			return
		}
		again, _ := persist.Marshal(match, meta)
		if loaded, _, err := persist.Unmarshal(toy.Nim, again); err != nil || !reflect.DeepEqual(loaded.Tree(), match.Tree()) {
			t.Errorf("what loaded does not load again: %v", err)
		}
	})
}

func TestWriteReplacesOnlySavesOfTheSameGame(t *testing.T) {
	match, data := sample(t)
	path := filepath.Join(t.TempDir(), "game.json")
	for old, replaced := range map[string]bool{"": true, string(data): true, "my notes": false, `{"a":1}`: false, `{"format":1,"game":"pig"}`: false} {
		os.WriteFile(path, []byte(old), 0o600)
		err := persist.Write(path, match, persist.Meta{})
		if now, _ := os.ReadFile(path); (err == nil) != replaced || (string(now) != old) != replaced {
			t.Errorf("over %.20q: error %v", old, err)
		}
	}
	for _, path := range []string{filepath.Dir(path), filepath.Join(path+".missing", "game.json")} {
		if err := persist.Write(path, match, persist.Meta{}); err == nil || !strings.Contains(err.Error(), path) {
			t.Errorf("%s: error %v", path, err)
		}
	}
}

func TestDamagedScoresAreSetAside(t *testing.T) {
	table := persist.Table{Dir: t.TempDir()}
	for i, score := range []int64{5, 9, 5} {
		table.Add(persist.Entry{Name: "abc"[i : i+1], Score: score, When: time.Unix(int64(i), 0)})
	}
	os.WriteFile(filepath.Join(table.Dir, "bad.json"), []byte(`{"format":1,"na`), 0o600)
	os.WriteFile(filepath.Join(table.Dir, "old.json"), []byte(`{"format":1,"name":"d","score":7,"when":"2027-01-02T03:04:05Z"}`), 0o600)
	top, err := table.Top(3)
	if len(top) != 3 || top[0].Name+top[1].Name+top[2].Name != "bda" || err == nil || !strings.Contains(err.Error(), "set aside") {
		t.Errorf("got %v, error %v", top, err)
	}
	if kept, _ := filepath.Glob(filepath.Join(table.Dir, "bad.json*")); len(kept) != 1 {
		t.Errorf("the damaged file is now %v", kept)
	}
	if _, err := table.Top(3); err != nil {
		t.Errorf("the second time: %v", err)
	}
}

func BenchmarkSaveAndLoad(b *testing.B) {
	for _, c := range []struct {
		name             string
		moves, forkEvery int
	}{{"60", 60, 1000}, {"100k", 1e5, 1e6}, {"1M", 1e6, 1e7}, {"1M in 100k branches", 1e6, 10}} {
		match, _ := toy.Nim.NewMatch(turn.Setup{"sticks": "100000000"}, 0)
		for i := 1; i <= c.moves; i++ {
			match.Play(1)
			if i%c.forkEvery == 0 {
				match.Undo()
				match.Play(2)
			}
		}
		data, _ := persist.Marshal(match, persist.Meta{})
		b.Run("save "+c.name, func(b *testing.B) {
			for b.Loop() {
				persist.Marshal(match, persist.Meta{})
			}
		})
		b.Run("load "+c.name, func(b *testing.B) {
			for b.Loop() {
				persist.Unmarshal(toy.Nim, data)
			}
		})
	}
}
