package store

import (
	"errors"
	"net/url"
	"path/filepath"
	"slices"
	"time"

	"github.com/gridgame/gridgame/persist"
)

// topScores is how many entries of a table are shown.
const topScores = 10

func (s *Store[P, M]) table(name string) persist.Table {
	return persist.Table{Dir: filepath.Join(s.dir, scoresDir, url.QueryEscape(name)), LowWins: s.spec.LowWins, Files: s.files}
}

// Enter implements room.Scores.
func (s *Store[P, M]) Enter(table string, entry persist.Entry) (place int, err error) {
	entry.When = time.Now()
	err = s.table(table).Add(entry)
	top, damage := s.table(table).Top(topScores)
	place = 1 + slices.IndexFunc(top, func(e persist.Entry) bool { return e.Game == entry.Game && e.When.Equal(entry.When) })
	return place, errors.Join(err, damage)
}

// A Table is the best entries of a score table, and what is wrong with any others.
type Table struct {
	Name    string
	Entries []persist.Entry
	Err     error
}

// Tables returns all the score tables.
func (s *Store[P, M]) Tables() (tables []Table) {
	folders, _ := s.files.List(filepath.Join(s.dir, scoresDir))
	for _, folder := range folders {
		name, _ := url.QueryUnescape(folder)
		top, err := s.table(name).Top(topScores)
		tables = append(tables, Table{name, top, err})
	}
	return tables
}
