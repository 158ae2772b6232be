package gametest

import (
	"go/build"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// host says which of the host's packages each of them may import.
var host = map[string]string{
	"view":     "",
	"hook":     "view",
	"ui":       "view",
	"files":    "hook",
	"game":     "view hook files",
	"room":     "hook game",
	"store":    "game room",
	"screen":   "view hook files game room store ui",
	"session":  "hook game room screen ui",
	"terminal": "view ui",
	"console":  "ui",
	"web":      "ui",
	"site":     "view hook files game room store screen session ui",
	"server":   "view hook game room screen session ui terminal web",
	"network":  "game room screen session server ui web",
	"cli":      "view hook files game room store screen session ui terminal console web server network",
}

// worldly packages may reach files, sockets and flags. The rest run in a page too.
var worldly = []string{"terminal", "web", "server", "network", "cli"}

func TestTheHostsImportsPointOneWay(t *testing.T) {
	root := filepath.Join("..", "..", "play")
	dirs, _ := filepath.Glob(filepath.Join(root, "internal", "*"))
	for _, dir := range append(dirs, filepath.Join(root, "view"), filepath.Join(root, "hook")) {
		name := filepath.Base(dir)
		allowed, known := host[name]
		if !known {
			t.Errorf("the package %s is not in the table", name)
		}
		for _, imported := range importsOf(t, dir) {
			ours, isOurs := strings.CutPrefix(imported, module+"examples/")
			ours = strings.TrimPrefix(strings.TrimPrefix(ours, "play/"), "internal/")
			reaches := slices.Contains([]string{"os", "net", "flag"}, strings.Split(imported, "/")[0]) && imported != "net/url"
			if isOurs && !slices.Contains(strings.Fields(allowed), ours) || reaches && !slices.Contains(worldly, name) {
				t.Errorf("%s imports %s", name, imported)
			}
		}
	}
}

// importsOf returns what a package imports, here or in a page.
func importsOf(t *testing.T, dir string) (imports []string) {
	context := build.Default
	context.UseAllFiles = true
	pkg, err := context.ImportDir(dir, 0)
	if err != nil {
		t.Fatal(err)
	}
	return pkg.Imports
}
