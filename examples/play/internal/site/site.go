//go:build js

// Package site runs a game in a page with no server. The program is started twice: in
// the page, where it is a room, and in a worker, where it is the computer players.
package site

import (
	"context"
	"syscall/js"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/screen"
	"github.com/gridgame/gridgame/examples/play/internal/session"
	"github.com/gridgame/gridgame/examples/play/internal/store"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/turn"
)

// Run offers the game to the script that started the program, and never returns.
func Run[P turn.Position[P, M], M turn.Move](spec *game.Spec[P, M]) {
	thinker := &worker[P, M]{spec: spec, room: room.New(spec, room.Options{})}
	js.Global().Call("gridgameReady", map[string]any{
		"open":  js.FuncOf(func(_ js.Value, args []js.Value) any { return open(spec, args[0], args[1]) }),
		"think": js.FuncOf(func(_ js.Value, args []js.Value) any { return thinker.think(args[0].String()) }),
	})
	select {}
}

// open starts the room, which calls update with each of the page's updates.
func open[P turn.Position[P, M], M turn.Move](spec *game.Spec[P, M], update, computer js.Value) map[string]any {
	kept := store.Open(spec, storage{}, "gridgame/"+spec.Game.Name)
	home := &screen.Home[P, M]{Tables: kept.Tables}
	sess := session.New(spec, room.Options{Scores: kept, NextSeed: home.NextSeed})
	home.Room = sess.Room
	home.Go = sess.Go
	home.Keeper = kept.Keep(sess.Room)
	sess.Pace = session.Pace
	sess.Record = home.Keeper.Update
	sess.Thinker = inWorker(sess.Room, computer)
	_, conn := sess.Attach(room.Owner, room.Guest{Name: "you"}, screen.Config[P, M]{Front: ui.Browser, Home: home})
	go sess.Run(context.Background())
	go func() {
		var encoder ui.Encoder
		for screen := range conn.Screens {
			if changes := encoder.Update(screen); changes != nil {
				update.Invoke(string(changes))
			}
		}
	}()
	return map[string]any{
		"send": js.FuncOf(func(_ js.Value, args []js.Value) any {
			if e, ok := ui.ParseEvent([]byte(args[0].String())); ok {
				conn.Send(e)
			}
			return nil
		}),
		"flush": js.FuncOf(func(js.Value, []js.Value) any {
			sess.Call(func() { _ = home.Keeper.Flush() }) // the page is going, and cannot tell of a failure
			return nil
		}),
	}
}
