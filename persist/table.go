package persist

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"time"
)

// A Table is a list of best scores. It is a folder with one file an entry, so
// any number of processes can add to it at once with no lock, and damage to one
// entry spares the others.
type Table struct {
	Dir string
	// LowWins ranks smaller scores first, as for times.
	LowWins bool
	// Files holds the folder. By default it is on the [Disk].
	Files Files
}

// An Entry is one result in a [Table].
type Entry struct {
	Name  string    `json:"name"`
	Score int64     `json:"score"`
	Note  string    `json:"note,omitempty"`
	When  time.Time `json:"when"`
	// Game, if set, identifies the game. A table takes one entry for each.
	Game string `json:"game,omitempty"`
}

const scoreFormat = 1

type entryFile struct {
	Format int `json:"format"`
	Entry
}

func (t Table) files() Files { return cmp.Or(t.Files, Disk) }

// Add enters a result, unless its game has one already.
func (t Table) Add(e Entry) error {
	data, err := json.Marshal(entryFile{scoreFormat, e})
	if err != nil {
		return err
	}
	path := filepath.Join(t.Dir, url.QueryEscape(cmp.Or(e.Game, rand.Text()))+".json")
	if _, err := t.files().Stat(path); err == nil {
		return nil
	}
	return t.files().Write(path, append(data, '\n'))
}

// Top returns the n best entries; of equal ones the earlier comes first. It sets
// damaged entries aside and reports them in the error, beside the rest.
func (t Table) Top(n int) ([]Entry, error) {
	names, err := t.files().List(t.Dir)
	var entries []Entry
	for _, name := range names {
		if filepath.Ext(name) != ".json" {
			continue
		}
		if e, fault := t.readEntry(filepath.Join(t.Dir, name)); fault != nil {
			err = errors.Join(err, fault)
		} else {
			entries = append(entries, e)
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int {
		order := cmp.Compare(b.Score, a.Score)
		if t.LowWins {
			order = -order
		}
		return cmp.Or(order, a.When.Compare(b.When))
	})
	return entries[:min(n, len(entries))], err
}

func (t Table) readEntry(path string) (Entry, error) {
	data, err := t.files().Read(path)
	if err != nil {
		return Entry{}, err
	}
	var file entryFile
	switch err := decode(data, &file, false); {
	case file.Format > scoreFormat:
		return Entry{}, fmt.Errorf("%s is from a newer version", path)
	case err != nil || file.Format < 1:
		return Entry{}, t.files().SetAside(path, errors.New("it is not a score"))
	}
	return file.Entry, nil
}
