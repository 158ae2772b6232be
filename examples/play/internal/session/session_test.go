package session

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/gridgame/gridgame/examples/play/internal/game"
	"github.com/gridgame/gridgame/examples/play/internal/room"
	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

func TestTimeInWhichTheProcessIsStoppedIsNoPlayers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := New(&game.Spec[*toy.Pile, toy.Take]{Game: toy.Nim}, room.Options{})
		match, _ := s.Spec.NewMatch(nil, 0, turn.Clock{Base: time.Minute}, false)
		_ = s.Room.Begin(room.Saved(match, persist.Meta{}))
		s.Room.Enter(room.Owner, room.Guest{}).Attend(true)
		go s.Run(t.Context())
		time.Sleep(10 * time.Second)
		s.Call(func() { time.Sleep(time.Hour) }) // as after Ctrl-Z
		s.Call(func() {
			if left, _ := match.Remaining(0); left < 49*time.Second || left > 50*time.Second {
				t.Errorf("%v are left", left)
			}
		})
	})
}
