// Package play turns a game's rules and its view into a program.
//
//	func main() { play.New(rules.Game, draw).Main() }
//
// That program plays in line mode, on a full-screen terminal and in the browser, with
// computer players, undo, branches, kept games and replays. It hosts rooms that others
// join by a link, serves many of them, and writes itself out as a static site. The
// fields of [App] adjust it.
package play

import (
	"context"
	"os"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/examples/play/hook"
	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/screen"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
)

// An App is a game's program. Its fields are all optional, and come in groups:
//
//   - [hook.Words]: Title, Rules, Label, SecretLabel
//   - [hook.Computer]: Strategies, About, Model, Hint
//   - [hook.Input]: Points, CheckPicks, Click, AltLabel, OverlayLabel
//   - [hook.Motion]: Slides
//   - [hook.Timing]: Milestone, Practice
//   - [hook.Scores]: Rank, LowWins
//   - [hook.Records]: Read, Dialect
//   - [hook.Setups]: Configure, Hidden, Rare, Presets, Try, Once
//   - [CommandLine]: Notes, Flags, Commands
type App[P turn.Position[P, M], M turn.Move] struct {
	hook.All[P, M]
	CommandLine[P, M]

	game turn.Game[P, M]
	draw func(P, view.Context) view.Scene
}

// The types that hooks take and return.
type (
	Hint[M turn.Move] = hook.Hint[M]
	Click             = hook.Click
	Ranking           = hook.Ranking
	File              = hook.File
	Record            = record.Record
)

// New returns the program for a game. draw describes a position, of which it is given
// only what the viewer may see until the game is over. A server calls it for several
// rooms at once.
func New[P turn.Position[P, M], M turn.Move](game turn.Game[P, M], draw func(pos P, c view.Context) view.Scene) *App[P, M] {
	a := &App[P, M]{game: game, draw: draw}
	a.Title = screen.Capital(game.Name)
	a.Label = M.String
	a.Points = func(m M) []grid.Point {
		if p, err := grid.ParsePoint(m.String()); err == nil {
			return []grid.Point{p}
		}
		return nil
	}
	a.Strategies = map[string]ai.Maker[P, M]{"random": ai.Random[P], "mcts": ai.MCTS[P]}
	if !a.spec().RealTime() {
		a.Strategies["solve"] = ai.Solve[P]
	}
	a.setMCTSLevels(ai.MCTS[P])
	return a
}

// Main runs the program with the process's arguments, and exits.
func (a *App[P, M]) Main() {
	os.Exit(a.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func (a *App[P, M]) spec() *game.Spec[P, M] {
	return &game.Spec[P, M]{All: a.All, Game: a.game, Draw: a.draw}
}
