package cli

import (
	"bytes"
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/gridgame/gridgame/examples/play/internal/web"
	"github.com/gridgame/gridgame/persist"
)

// siteFiles replace the page's connection by one to a room in the page itself.
//
//go:embed site
var siteFiles embed.FS

const wasmFile = "game.wasm"

func (p *Program[P, M]) siteCommand() Command[P, M] {
	return Command[P, M]{
		Name: "site", Usage: "DIR", Args: [2]int{1, 1}, Example: "public",
		Help: "Writes the game as static files that run in a browser. It needs Go and the game's source.",
		Run: func(ctx context.Context, c *Call[P, M]) error {
			dir := c.Args[0]
			if err := checkSiteDir(dir); err != nil {
				return err
			}
			files, err := buildSite(ctx)
			if err != nil {
				return err
			}
			if err := os.MkdirAll(dir, 0o777); err != nil {
				return err
			}
			for name, data := range files {
				if err := persist.WriteFile(filepath.Join(dir, name), data); err != nil {
					return err
				}
			}
			fmt.Fprintf(c.Out, "Wrote %s to %s. Any file server can host it; a browser will not run it from the disk itself.\n", c.Spec.Title, dir)
			return nil
		},
	}
}

// checkSiteDir keeps a site from being written over someone's own pages.
func checkSiteDir(dir string) error {
	entries, _ := os.ReadDir(dir)
	if _, err := os.Stat(filepath.Join(dir, wasmFile)); err == nil {
		return nil
	}
	for _, entry := range entries {
		if _, err := fs.Stat(web.Page, entry.Name()); err == nil {
			return fmt.Errorf("will not replace %s: %s is no site that this program wrote", entry.Name(), dir)
		}
	}
	return nil
}

// buildSite returns the site's files by name.
func buildSite(ctx context.Context) (map[string][]byte, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("site compiles the game to WebAssembly, so it needs the go command on the PATH")
	}
	source, target := sourceOfMain()
	run := func(args ...string) (string, error) {
		command := exec.CommandContext(ctx, "go", args...)
		command.Dir = source
		command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0")
		var complaints bytes.Buffer
		command.Stderr = &complaints
		out, err := command.Output()
		if err != nil {
			err = errors.New(cmp.Or(strings.TrimSpace(complaints.String()), err.Error()))
		}
		return strings.TrimSpace(string(out)), err
	}
	if name, err := run("list", "-f", "{{.Name}}", target); err != nil || name != "main" {
		return nil, fmt.Errorf("site needs the game's source: run it in the module that has %s", target)
	}
	temp, err := os.MkdirTemp("", "site")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(temp)
	if _, err := run("build", "-trimpath", "-ldflags=-s -w", "-o", filepath.Join(temp, wasmFile), target); err != nil {
		return nil, fmt.Errorf("the game does not compile to WebAssembly:\n%w", err)
	}
	goroot, err := run("env", "GOROOT")
	if err != nil {
		return nil, err
	}

	files := map[string][]byte{}
	own, _ := fs.Sub(siteFiles, "site")
	for _, folder := range []fs.FS{web.Page, own, os.DirFS(temp)} {
		entries, _ := fs.ReadDir(folder, ".")
		for _, entry := range entries {
			files[entry.Name()], err = fs.ReadFile(folder, entry.Name())
			if err != nil {
				return nil, err
			}
		}
	}
	files["wasm_exec.js"], err = os.ReadFile(filepath.Join(goroot, "lib", "wasm", "wasm_exec.js"))
	return files, err
}

// sourceOfMain returns where to run the go command and what to build: the folder that the
// program was compiled in if that is still there, or else its package from the current one.
func sourceOfMain() (dir, target string) {
	calls := make([]uintptr, 64)
	frames := runtime.CallersFrames(calls[:runtime.Callers(0, calls)])
	for frame, more := frames.Next(); more; frame, more = frames.Next() {
		if _, err := os.Stat(frame.File); err == nil && frame.Function == "main.main" {
			return filepath.Dir(frame.File), "."
		}
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Path != "command-line-arguments" {
		return "", info.Path
	}
	return "", "."
}
