//go:build js

package site

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"syscall/js"
	"time"

	"github.com/gridgame/gridgame/examples/play/internal/session"
	"github.com/gridgame/gridgame/persist"
)

// storage implements [persist.Files] on the browser's localStorage. A key is a path,
// and a value the time of writing, a space, and the file.
type storage struct{}

// use turns what the browser throws, as when storage is full or forbidden, into an error.
func use(f func(local js.Value)) error {
	panicked := session.Safely(func() {
		// Even reading the property may throw, and only in a call does that become a panic.
		f(js.Global().Get("Reflect").Call("get", js.Global(), "localStorage"))
	})
	if panicked != nil {
		return errors.New("the browser's storage is full or switched off")
	}
	return nil
}

func (storage) List(dir string) (names []string, err error) {
	err = use(func(local js.Value) {
		for i := range local.Get("length").Int() {
			if rest, ok := strings.CutPrefix(local.Call("key", i).String(), dir+"/"); ok {
				name, _, _ := strings.Cut(rest, "/")
				names = append(names, name)
			}
		}
	})
	slices.Sort(names)
	return slices.Compact(names), err
}

func get(path string) (written time.Time, text string, err error) {
	value := js.Null()
	err = use(func(local js.Value) { value = local.Call("getItem", path) })
	if err != nil {
		return written, "", err
	}
	if value.IsNull() {
		return written, "", fs.ErrNotExist
	}
	micros, text, _ := strings.Cut(value.String(), " ")
	n, _ := strconv.ParseInt(micros, 10, 64)
	return time.UnixMicro(n), text, nil
}

func (storage) Stat(path string) (persist.Stamp, error) {
	written, text, err := get(path)
	return persist.Stamp{Size: int64(len(text)), Modified: written}, err
}

func (storage) Read(path string) ([]byte, error) {
	_, text, err := get(path)
	return []byte(text), err
}

func (storage) Write(path string, data []byte) error {
	return use(func(local js.Value) { local.Call("setItem", path, fmt.Sprintf("%d %s", time.Now().UnixMicro(), data)) })
}

func (storage) Remove(path string) error {
	return use(func(local js.Value) { local.Call("removeItem", path) })
}

func (s storage) SetAside(path string, cause error) error {
	data, err := s.Read(path)
	if err == nil {
		err = s.Write(path+".damaged", data)
	}
	if err == nil {
		err = s.Remove(path)
	}
	return errors.Join(fmt.Errorf("a damaged game was set aside: %w", cause), err)
}
