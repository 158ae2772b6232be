package gametest

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const module = "github.com/gridgame/gridgame/"

// library says what each package of the library may import besides the standard one.
var library = map[string][]string{
	"grid":           {},
	"history":        {},
	"piece":          {"grid"},
	"turn":           {"history"},
	"persist":        {"turn", "history"},
	"persist/record": {"turn", "history"},
	"turn/remote":    {"turn", "persist"},
	"turn/turntest":  {"turn", "persist", "pgregory.net/rapid", "github.com/google/go-cmp/cmp", "github.com/google/go-cmp/cmp/cmpopts"},
	"ai":             {"turn"},
	"ai/arena":       {"ai", "turn"},
	"ai/learn":       {"ai", "ai/arena", "grid", "turn"},
	"ai/review":      {"ai", "turn"},
}

var gameNames = regexp.MustCompile(`(?i)reversi|othello|gomoku|\bmills\b|minesweeper|tetris|nowitwent`)

func TestImportsPointOneWayAndTheLibraryKnowsNoGame(t *testing.T) {
	root := filepath.Join("..", "..", "..")
	checked := 0
	fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, _ error) error {
		dir := path.Dir(name)
		allowed, inLibrary := library[dir]
		inGame := strings.HasPrefix(dir, "examples/") && slices.Contains([]string{"rules", "bot"}, path.Base(dir))
		if path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go") || !inLibrary && !inGame {
			return nil
		}
		checked++
		source, _ := os.ReadFile(filepath.Join(root, name))
		if game := gameNames.Find(source); inLibrary && game != nil {
			t.Errorf("%s speaks of %s", name, game)
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		for _, spec := range file.Imports {
			imported, own := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), module)
			standard := !own && !strings.Contains(imported, ".")
			forGames := library[imported] != nil && imported != "turn/turntest" || strings.HasPrefix(imported, path.Dir(dir)+"/")
			if !standard && !slices.Contains(allowed, imported) && !(inGame && forGames) {
				t.Errorf("%s imports %s", name, imported)
			}
		}
		return nil
	})
	if checked < 50 {
		t.Errorf("only %d files were checked", checked)
	}
}
