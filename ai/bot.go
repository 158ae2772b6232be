package ai

import (
	"context"
	"math/rand/v2"

	"github.com/gridgame/gridgame/turn"
)

// A Bot is a strategy seated at a game. It hands the strategy a redealt copy of
// each position, so not even a strategy that tries to cheat can.
type Bot[P turn.Position[P, M], M turn.Move] struct {
	strategy Strategy[P, M]
	seat     turn.Player
	source   *rand.PCG
	seen     turn.Scratch[P, M]

	asleep, awake int // the ticks between which it has nothing to do
}

// NewBot seats a new strategy. All its chance comes from seed.
func NewBot[P turn.Position[P, M], M turn.Move](maker Maker[P, M], seat turn.Player, seed uint64) *Bot[P, M] {
	source := rand.NewPCG(seed, 0xb07+uint64(seat))
	return &Bot[P, M]{strategy: maker(Seat(seat), Seed(source.Uint64())), seat: seat, source: source}
}

// Move returns the bot's move, and whether it has one to make. In a game of turns
// it has when it is to move. In a real-time game, ask once a tick.
func (b *Bot[P, M]) Move(ctx context.Context, pos P) (m M, ok bool, err error) {
	rt, realTime := any(pos).(turn.RealTime[M])
	now := -1
	if split, ok := rt.(turn.Split[M]); ok {
		now, _ = split.Side(b.seat)
	} else if realTime {
		now = rt.Now()
	}
	if viewer(pos, b.seat) != b.seat || b.asleep <= now && now < b.awake {
		return m, false, nil
	}
	b.seen.Load(pos)
	b.seen.Redeal(b.seat, b.source.Uint64())
	m, err = b.strategy.Choose(ctx, b.seen.Pos)
	if err != nil {
		return m, false, err
	}
	if realTime && rt.Ticks(m) > 0 {
		b.asleep = now
		b.awake = now + rt.Ticks(m)
		return m, false, nil
	}
	return m, true, nil
}
