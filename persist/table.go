package persist

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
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
}

// An Entry is one result in a [Table].
type Entry struct {
	Name  string    `json:"name"`
	Score int64     `json:"score"`
	Note  string    `json:"note,omitempty"`
	When  time.Time `json:"when"`
}

const scoreFormat = 1

type entryFile struct {
	Format int `json:"format"`
	Entry
}

// Add enters a result.
func (t Table) Add(e Entry) error {
	data, err := json.Marshal(entryFile{scoreFormat, e})
	if err != nil {
		return err
	}
	if err := os.MkdirAll(t.Dir, 0o777); err != nil {
		return err
	}
	return WriteFile(filepath.Join(t.Dir, rand.Text()+".json"), append(data, '\n'))
}

// Top returns the n best entries; of equal ones the earlier comes first. It sets
// damaged entries aside and reports them in the error, beside the rest.
func (t Table) Top(n int) ([]Entry, error) {
	files, err := os.ReadDir(t.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var entries []Entry
	for _, file := range files {
		if filepath.Ext(file.Name()) != ".json" {
			continue
		}
		if e, fault := readEntry(filepath.Join(t.Dir, file.Name())); fault != nil {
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

func readEntry(path string) (Entry, error) {
	data, err := readFile(path)
	if err != nil {
		return Entry{}, err
	}
	var file entryFile
	switch err := decode(data, &file, false); {
	case file.Format > scoreFormat:
		return Entry{}, fmt.Errorf("%s is from a newer version", path)
	case err != nil || file.Format < 1:
		return Entry{}, SetAside(path, errors.New("it is not a score"))
	}
	return file.Entry, nil
}
