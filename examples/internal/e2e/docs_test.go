package e2e

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var (
	goBlock = regexp.MustCompile("(?s)```go\n(.*?)```")
	link    = regexp.MustCompile(`\]\(([^)#:]+)(#[^)]*)?\)`)
)

func TestTheDocsCompileAndTheirLinksLeadSomewhere(t *testing.T) {
	root := os.DirFS("../../..")
	var code strings.Builder
	pages := map[string]string{}
	fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, _ error) error {
		if ext := path.Ext(name); ext == ".go" || ext == ".md" {
			data, _ := fs.ReadFile(root, name)
			if text := strings.ReplaceAll(string(data), "\r\n", "\n"); ext == ".go" {
				code.WriteString(text)
			} else {
				pages[name] = text
			}
		}
		return nil
	})
	if !goBlock.MatchString(pages["README.md"]) || !goBlock.MatchString(pages["docs/new-game.md"]) {
		t.Error("the README or the tutorial has no code")
	}
	for name, text := range pages {
		for _, block := range goBlock.FindAllStringSubmatch(text, -1) {
			if strings.Contains(code.String(), block[1]) {
				continue
			}
			program := filepath.Join(t.TempDir(), "main.go")
			os.WriteFile(program, []byte(block[1]), 0o600)
			if out, err := exec.Command("go", "run", program).CombinedOutput(); err != nil {
				t.Errorf("%s: this is neither quoted from the code nor a program that runs:\n%s\n%s", name, block[1], out)
			}
		}
		for _, target := range link.FindAllStringSubmatch(text, -1) {
			if _, err := fs.Stat(root, path.Join(path.Dir(name), target[1])); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}
