package play

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	mills "github.com/gridgame/gridgame/examples/mills/rules"
	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/examples/play/internal/screen"
	"github.com/gridgame/gridgame/examples/play/internal/terminal"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/turn"
)

// FuzzEvents feeds a room what the owner's page and a guest might send, one message a
// line. A line that begins with a space is the guest's.
func FuzzEvents(f *testing.F) {
	for _, seed := range []string{
		`{"kind":"click","at":{"X":0,"Y":0}};{"kind":"seek","ply":1};{"kind":"follow","ply":1,"index":0}`,
		`{"kind":"keydown","name":"n"};{"kind":"change","fields":{"White":"x"}};{"kind":"press","name":"Start","fields":{"clock":"1m"}}`,
		`{"kind":"fit","size":{"W":-1,"H":2}};{"kind":"scroll","at":{"X":9,"Y":-9}};{"kind":"keytap","name":"a"}`,
		` {"kind":"press","name":"Take a seat","fields":{"name":"bob"}};{"kind":"click"}; {"kind":"keytap","name":"d"};{"kind":"keytap","name":"y"}`,
		`{"kind":"play","name":"a1"}; {"kind":"line","name":"d1"}; {"kind":"line","name":"undo"};{"kind":"keytap","name":"esc"}; {"kind":"line","name":"computer black"}`,
		`{"kind":"import","name":"x","data":"YTE="};{"kind":"keytap","name":"u"};{"kind":"keytap","name":"b"}; {"kind":"line","name":"branches"}`,
	} {
		f.Add(strings.ReplaceAll(seed, ";", "\n"), strings.Contains(seed, `"line"`))
	}
	type (
		P = *mills.Position
		M = mills.Move
	)
	f.Fuzz(func(t *testing.T, messages string, guestTypes bool) {
		spec := millsApp().spec()
		r := room.New(spec, room.Options{})
		match, _ := spec.NewMatch(nil, 1, turn.Clock{}, false)
		_ = r.Begin(room.Game[P, M]{Match: match, Seats: room.SeatsFor([]string{game.Human, game.Remote}, room.Owner)})
		finish := func() {}
		home := &screen.Home[P, M]{Room: r, Unkept: errors.New("a test"), Go: func(work func(context.Context) func()) func() {
			finish = work(t.Context())
			return func() {}
		}}
		visitor := screen.Config[P, M]{Front: ui.Browser, Plain: terminal.Plain}
		if guestTypes {
			visitor.Front = ui.Console
			visitor.Program = true
		}
		owner := screen.New(spec, r.Enter(room.Owner, room.Guest{}), screen.Config[P, M]{Front: ui.Browser, Home: home})
		guest := screen.New(spec, r.Enter("guest", room.Guest{Sits: guestTypes}), visitor)
		settle := func() {
			for _, s := range []*screen.Screen[P, M]{owner, guest} {
				s.Advance(time.Second)
				s.Update()
				if s.Frame().Stages == nil && !s.Front.Lines() {
					t.Fatal("the board is gone")
				}
			}
		}
		settle()
		for line := range strings.Lines(messages) {
			e, ok := ui.ParseEvent([]byte(line))
			switch {
			case !ok:
			case line[0] == ' ':
				guest.Handle(e)
			default:
				owner.Handle(e)
			}
			for finish != nil {
				next := finish
				finish = nil
				next()
			}
			r.Advance(time.Second)
			settle()
		}
	})
}
