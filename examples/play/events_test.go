package play

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	mills "github.com/gridgame/gridgame/examples/mills/rules"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
)

// FuzzEvents feeds the host what a page might send, one message a line.
func FuzzEvents(f *testing.F) {
	f.Add(`{"kind":"click","at":{"X":0,"Y":0}}` + "\n" + `{"kind":"seek","ply":1}` + "\n" + `{"kind":"follow","ply":1,"index":0}`)
	f.Add(`{"kind":"keydown","name":"n"}` + "\n" + `{"kind":"change","fields":{"White":"x"}}` + "\n" + `{"kind":"press","name":"Start","fields":{"clock":"1m"}}`)
	f.Add(`{"kind":"fit","size":{"W":-1,"H":2}}` + "\n" + `{"kind":"scroll","at":{"X":9,"Y":-9}}` + "\n" + `{"kind":"keytap","name":"a"}`)
	f.Setenv("GRIDGAME_HOME", f.TempDir())
	f.Fuzz(func(t *testing.T, messages string) {
		call := &Call[*mills.Position, mills.Move]{app: millsApp()}
		s := newScreen(call)
		s.browser = true
		defer s.leave()
		s.beginFromFlags(false)
		for line := range strings.Lines(messages) {
			var e ui.Event
			// Hosting and joining are left out, since they would open sockets.
			if json.Unmarshal([]byte(line), &e) != nil || e.Kind == ui.Export || s.dialog != nil && strings.HasSuffix(s.dialog.Title, " a game") {
				continue
			}
			s.adjust()
			s.frame()
			s.handle(e)
			s.pass(time.Second)
		}
		if s.adjust(); s.frame().Stages == nil {
			t.Error("the board is gone")
		}
	})
}
