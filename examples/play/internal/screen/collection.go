package screen

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/examples/play/hook"
	"github.com/gridgame/gridgame/examples/play/internal/files"
	"github.com/gridgame/gridgame/examples/play/internal/store"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/turn"
)

// A collection is a file of games to pick from.
type collection[P turn.Position[P, M], M turn.Move] struct {
	reader   files.Reader[P, M]
	file     hook.File
	captions []string
}

// search returns the numbers of the games whose captions have every word of a query.
// A number also finds the game that has it, and first.
func (c *collection[P, M]) search(query string) (numbers []int) {
	words := strings.Fields(strings.ToLower(query))
	asked, _ := strconv.Atoi(strings.TrimSpace(query))
	if 1 <= asked && asked <= len(c.captions) {
		numbers = append(numbers, asked)
	}
	for i, caption := range c.captions {
		caption = strings.ToLower(caption)
		lacks := func(word string) bool { return !strings.Contains(caption, word) }
		if i+1 != asked && !slices.ContainsFunc(words, lacks) {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// browse lists a page of the games that a query finds.
func (s *Screen[P, M]) browse(c *collection[P, M], query string, page int) {
	const onAPage = 8
	found := c.search(query)
	first := page * onAPage
	end := min(first+onAPage, len(found))
	list := actions{
		button("Search", "", simply(func() { s.browse(c, s.dialog.values["search"], 0) })).as(ui.Primary),
		button("Previous", "", simply(func() { s.browse(c, query, page-1) })).when(page > 0),
		button("Next", "", simply(func() { s.browse(c, query, page+1) })).when(end < len(found)),
		closeButton("Close"),
	}
	for _, n := range found[first:end] {
		label := fmt.Sprintf("%d. %.200s", n, c.captions[n-1])
		open := func() { s.openNth(c.reader, n, func() (hook.File, error) { return c.file, nil }) }
		list = append(list, button(label, "", simply(open)).as(ui.Item))
	}
	help := fmt.Sprintf("%s found; search by player, event, date or number", plural(len(found), "game"))
	s.open(ui.Dialog{Title: path.Base(c.file.Name), Menu: true, Fields: []ui.Field{{Name: "search", Value: query, Help: help}}}, list...)
}

// openNth opens one game of a file at its start, to be looked through.
func (s *Screen[P, M]) openNth(reader files.Reader[P, M], n int, read func() (hook.File, error)) {
	s.wait("Loading", func(ctx context.Context) func() error {
		var chosen files.Game[P, M]
		file, err := read()
		if err == nil {
			chosen, _, err = reader.Nth(ctx, file, n)
		}
		return func() error {
			if err != nil {
				return err
			}
			chosen.Match.Seek(0)
			if err := s.Home.Resume(Loaded(chosen), store.File{}); err != nil {
				return err
			}
			s.Say(strings.TrimSuffix(fmt.Sprintf("game %d of %s: %s", n, file.Name, chosen.Caption()), ": "))
			return nil
		}
	})
}

// browseGiven offers the collection that the program was started with.
func (s *Screen[P, M]) browseGiven() {
	file := *s.Home.Collection
	s.Home.Collection = nil
	s.load(s.reader(), func() (hook.File, error) { return file, nil })
}
