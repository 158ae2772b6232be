// Package store keeps a player's games and scores between runs, in a folder or in
// whatever else is a [persist.Files].
package store

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
)

// The parts of a game's folder. Every kept game is an ordinary save in a file of its own.
const (
	gamesDir     = "games"
	oldGamesDir  = "autosaves" // of 0.1.0, which would evict games from it
	scoresDir    = "scores"
	summariesDoc = "summaries.json" // a cache, which may be lost
)

// A Store is one game's folder. It is safe for concurrent use, by several processes too.
type Store[P turn.Position[P, M], M turn.Move] struct {
	spec  *game.Spec[P, M]
	files persist.Files
	dir   string

	mu        sync.Mutex
	summaries map[string]Summary // by ID, or nil until they are needed
}

// Open returns the store in a folder, which need not exist yet.
func Open[P turn.Position[P, M], M turn.Move](spec *game.Spec[P, M], files persist.Files, dir string) *Store[P, M] {
	return &Store[P, M]{spec: spec, files: files, dir: dir}
}

// A File is a kept game that has not been read.
type File struct {
	ID    string
	path  string
	stamp persist.Stamp
}

// A Summary is what a list shows of a kept game.
type Summary struct {
	game.State
	ID      string     `json:"id"`
	Players []string   `json:"players"`
	Setup   turn.Setup `json:"setup"`
	When    time.Time  `json:"when"`
	// Problem says why the game cannot be opened, if it cannot.
	Problem string `json:"problem,omitempty"`
	Damaged bool   `json:"-"`

	Size   int64  `json:"size,omitempty"`
	Digest string `json:"digest,omitempty"`
}

// List returns the kept games, newest first.
func (s *Store[P, M]) List() ([]File, error) {
	var list []File
	for _, dir := range []string{gamesDir, oldGamesDir} {
		names, err := s.files.List(filepath.Join(s.dir, dir))
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			id, isSave := strings.CutSuffix(name, ".json")
			path := filepath.Join(s.dir, dir, name)
			if stamp, err := s.files.Stat(path); isSave && err == nil {
				list = append(list, File{id, path, stamp})
			}
		}
	}
	slices.SortFunc(list, func(a, b File) int {
		return cmp.Or(b.stamp.Modified.Compare(a.stamp.Modified), cmp.Compare(a.ID, b.ID))
	})
	return list, nil
}

// Find returns the kept game that has an ID.
func (s *Store[P, M]) Find(id string) (File, error) {
	list, err := s.List()
	if err != nil {
		return File{}, err
	}
	i := slices.IndexFunc(list, func(f File) bool { return strings.EqualFold(f.ID, id) })
	if i < 0 {
		return File{}, fmt.Errorf("there is no kept game %.30q", id)
	}
	return list[i], nil
}

// Delete removes a game for good.
func (s *Store[P, M]) Delete(f File) error { return s.files.Remove(f.path) }

// Load reads a kept game. One that is damaged is set aside.
func (s *Store[P, M]) Load(ctx context.Context, f File) (*turn.Match[P, M], persist.Meta, error) {
	match, meta, err := s.read(ctx, f)
	if errors.Is(err, persist.ErrDamaged) {
		err = s.files.SetAside(f.path, err)
	}
	return match, meta, err
}

func (s *Store[P, M]) read(ctx context.Context, f File) (*turn.Match[P, M], persist.Meta, error) {
	data, err := s.files.Read(f.path)
	if err != nil {
		return nil, persist.Meta{}, err
	}
	return persist.UnmarshalContext(ctx, s.spec.Game, data)
}

// Summarise calls each with the summary of one file after another, until it returns
// false. A game is replayed only if it has changed since it was last summarised.
func (s *Store[P, M]) Summarise(ctx context.Context, list []File, each func(File, Summary) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	cache := filepath.Join(s.dir, summariesDoc)
	if s.summaries == nil {
		s.summaries = map[string]Summary{}
		data, _ := s.files.Read(cache)
		_ = json.Unmarshal(data, &s.summaries)
	}
	added := false
	for _, f := range list {
		summary, known := s.summaries[f.ID]
		if !known || !f.stamp.Equal(persist.Stamp{Size: summary.Size, Modified: summary.When}) {
			summary = s.summarise(ctx, f)
			if summary.Problem == "" {
				s.summaries[f.ID] = summary
				added = true
			}
		}
		if ctx.Err() != nil || !each(f, summary) {
			break
		}
	}
	if added {
		s.writeSummaries(cache)
	}
}

func (s *Store[P, M]) writeSummaries(cache string) {
	list, _ := s.List()
	kept := map[string]bool{}
	for _, f := range list {
		kept[f.ID] = true
	}
	maps.DeleteFunc(s.summaries, func(id string, _ Summary) bool { return !kept[id] })
	data, _ := json.Marshal(s.summaries)
	_ = s.files.Write(cache, data) // without it, the next list is only slower
}

func (s *Store[P, M]) summarise(ctx context.Context, f File) Summary {
	summary := Summary{ID: f.ID, When: f.stamp.Modified, Size: f.stamp.Size}
	match, meta, err := s.read(ctx, f)
	if err != nil {
		summary.Game = s.spec.Game.Name
		summary.Problem = err.Error()
		summary.Damaged = errors.Is(err, persist.ErrDamaged)
		return summary
	}
	summary.Digest = game.Digest(match)
	summary.State = game.FinalState(match, meta)
	if turn.HasSecrets[P](len(match.Seats())) && !match.Outcome().Over() {
		summary.Score = nil
	}
	summary.Players = meta.Players
	if len(meta.Players) == 0 {
		summary.Players = game.Against(game.Human, len(match.Seats()))
	}
	summary.Setup = s.spec.Lasting(match.Setup())
	return summary
}

// Search returns the newest game whose summary passes a test, if there is one.
func (s *Store[P, M]) Search(ctx context.Context, test func(Summary) bool) (found File, ok bool) {
	list, _ := s.List()
	s.Summarise(ctx, list, func(f File, summary Summary) bool {
		found = f
		ok = test(summary)
		return !ok
	})
	return found, ok
}
