package bot_test

import (
	"errors"
	"sync"
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/arena"
	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/examples/nowitwent/bot"
	"github.com/gridgame/gridgame/examples/nowitwent/city"
	"github.com/gridgame/gridgame/examples/nowitwent/rules"
	"github.com/gridgame/gridgame/turn"
)

type maker = ai.Maker[*rules.Position, rules.Move]

var game = rules.NewGame(sync.OnceValues(func() (*city.City, error) { return city.Load("") }))

// The arena also fails on any move that is not legal.
func play(t *testing.T, games int, setup turn.Setup, a, b maker) arena.Result {
	t.Helper()
	result, err := arena.Run(t.Context(), game, arena.Config{Games: games, Seed: 1, Workers: 1, Setup: setup}, a, b)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestEachLevelOutscoresTheOneBelow(t *testing.T) {
	score := func(m maker, games int) float64 { return play(t, games, nil, m, nil).Mean("score") }
	random := score(ai.Random[*rules.Position], 2)
	easy := score(bot.Easy, 3)
	medium := score(bot.Medium, 6)
	hard := score(bot.Hard, 6)
	if random <= 0 || easy < 5*random || medium <= easy || hard <= medium {
		t.Errorf("random scores %v, easy %v, medium %v and hard %v", random, easy, medium, hard)
	}
}

func TestPlaysEitherSeat(t *testing.T) {
	if r := play(t, 4, turn.Setup{"seats": "2", "length": "1"}, bot.Hard, ai.Random[*rules.Position]); r.Wins != 4 {
		t.Errorf("against random: %v", r)
	}
}

func TestSaysWhyItCannotMove(t *testing.T) {
	match := gametest.Play(t, game, turn.Setup{"length": "1"}, "")
	for _, opt := range []ai.Option{ai.Seat(1), ai.Depth(0)} {
		if m, err := bot.Hard(opt).Choose(t.Context(), match.Position()); err == nil {
			t.Errorf("chose %v with a bad option", m)
		}
	}
	for match.Tick() == nil {
	}
	if _, err := bot.Hard().Choose(t.Context(), match.Position()); !errors.Is(err, turn.ErrOver) {
		t.Errorf("after the end: %v", err)
	}
}
