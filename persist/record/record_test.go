package record_test

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strings"
	"testing"

	gomoku "github.com/gridgame/gridgame/examples/gomoku/rules"
	mills "github.com/gridgame/gridgame/examples/mills/rules"
	reversi "github.com/gridgame/gridgame/examples/reversi/rules"
	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

func readerOf[P turn.Position[P, M], M turn.Move](game turn.Game[P, M]) record.Reader[P, M] {
	return record.Reader[P, M]{Game: game, Dialect: record.Dialect{SGF: 99}}
}

var (
	reversiReader = readerOf(reversi.Game)
	gomokuReader  = readerOf(gomoku.Game)
	millsReader   = readerOf(mills.Game)
	nimReader     = readerOf(toy.Nim)
)

// mustPass leaves Black with nothing but a pass, in Reversi.
const mustPass = "f5 f6 d3 g5 h5 h4 f7 h6"

// summary gives each game's lines and any ending, or its error, with " | " between games.
func summary[P turn.Position[P, M], M turn.Move](games iter.Seq2[record.Game[P, M], error]) string {
	var parts []string
	for game, err := range games {
		if err != nil {
			parts = append(parts, err.Error())
			continue
		}
		text := strings.Join(turn.Notation(game.Match.Moves()), " ")
		for _, line := range game.Match.Tree().Lines[1:] {
			var moves []string
			for _, step := range line.Commands {
				moves = append(moves, step.Move)
			}
			text += fmt.Sprintf(" (%d: %s)", line.Depth, strings.Join(moves, " "))
		}
		if ending, ok := game.Match.Ending(); ok {
			text += fmt.Sprintf(" = %v%v by %s", ending.Outcome, ending.Outcome.Winners(), ending.Reason)
		}
		parts = append(parts, text)
	}
	return strings.Join(parts, " | ")
}

func expect(t *testing.T, text, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%.200q\n got %.300s\nwant %s", text, got, want)
	}
}

func TestReadingStopsWithItsContext(t *testing.T) {
	read := map[string]func(context.Context) iter.Seq2[record.Game[*toy.Pile, toy.Take], error]{
		"list": func(ctx context.Context) iter.Seq2[record.Game[*toy.Pile, toy.Take], error] {
			return nimReader.List(ctx, "1 2\n1 2\n1 2", record.EachLine)
		},
		"PGN": func(ctx context.Context) iter.Seq2[record.Game[*toy.Pile, toy.Take], error] {
			return nimReader.PGN(ctx, strings.Repeat("1. 1 2 *\n", 3))
		},
		"SGF": func(ctx context.Context) iter.Seq2[record.Game[*toy.Pile, toy.Take], error] {
			return nimReader.Trees(ctx, strings.Repeat("(;GM[99];B[1])", 3))
		},
		"records": func(ctx context.Context) iter.Seq2[record.Game[*toy.Pile, toy.Take], error] {
			return nimReader.Records(ctx, make([]record.Record, 3))
		},
	}
	for name, games := range read {
		ctx, cancel := context.WithCancel(t.Context())
		var errs []error
		for _, err := range games(ctx) {
			errs = append(errs, err)
			cancel()
		}
		cancel()
		if len(errs) != 2 || errs[0] != nil || errs[1] != context.Canceled {
			t.Errorf("%s yields %v", name, errs)
		}
	}
}

func TestReadingGivesUpOnNothingButBadGames(t *testing.T) {
	var last error
	yielded := 0
	for _, err := range nimReader.Trees(t.Context(), strings.Repeat("(;)", 5000)) {
		last = err
		yielded++
	}
	if _, single := errors.AsType[*record.GameError](last); single || yielded != 1001 {
		t.Errorf("%d errors, of which the last is %v", yielded, last)
	}
}

// checkGames fails the test unless something is yielded, and every game survives PGN.
func checkGames[P turn.Position[P, M], M turn.Move](t *testing.T, game turn.Game[P, M], games iter.Seq2[record.Game[P, M], error]) {
	yielded := false
	for read, err := range games {
		yielded = true
		if err == nil {
			roundTrip(t, game, record.Game[P, M]{Match: read.Match})
		}
	}
	if !yielded {
		t.Error("neither a game nor an error")
	}
}
