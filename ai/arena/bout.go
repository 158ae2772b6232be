package arena

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/turn"
)

// A bout is one game of a run. Unless it is recorded it has no match, since a game
// may have a hundred million moves.
type bout[P turn.Position[P, M], M turn.Move] struct {
	game     turn.Game[P, M]
	config   Config
	recorded bool

	pos   P
	match *turn.Match[P, M]
	mine  turn.Player   // the first strategy's seat
	sides []turn.Player // the first seat of each side
	bots  []*ai.Bot[P, M]
}

func (g *bout[P, M]) run(ctx context.Context, number, seats int, a, b ai.Maker[P, M]) error {
	source := rand.New(rand.NewPCG(g.config.Seed, uint64(number/seats)))
	if err := g.start(source.Uint64()); err != nil {
		return err
	}
	setup, _ := g.game.Complete(g.config.Setup) // start has checked it
	g.mine = turn.Player(number % seats)
	for seat := range turn.Player(seats) {
		isPartner := func(p turn.Player) bool { return turn.Partners(g.pos, p, seat) }
		if !slices.ContainsFunc(g.sides, isPartner) {
			g.sides = append(g.sides, seat)
		}
		maker := b
		if isPartner(g.mine) {
			maker = a
		}
		g.bots = append(g.bots, ai.NewBot(maker.With(ai.Setup(setup)), seat, source.Uint64()+uint64(number)))
	}
	if err := g.open(source); err != nil {
		return err
	}
	return g.finish(ctx)
}

func (g *bout[P, M]) start(seed uint64) (err error) {
	if !g.recorded {
		g.pos, err = g.game.Start(g.config.Setup, seed)
		return err
	}
	g.match, err = g.game.NewMatch(g.config.Setup, seed)
	if err == nil {
		g.pos = g.match.Position()
	}
	return err
}

// open makes the random moves that begin a game of turns.
func (g *bout[P, M]) open(source *rand.Rand) error {
	for range g.config.Opening {
		if g.pos.Outcome().Over() || g.pos.ToMove() == turn.Anyone {
			break
		}
		moves := g.pos.AppendMoves(nil)
		if err := g.play(moves[source.IntN(len(moves))]); err != nil {
			return err
		}
	}
	return nil
}

// finish asks each bot in turn, and in a real-time game then lets a tick pass.
func (g *bout[P, M]) finish(ctx context.Context) error {
	rt, realTime := any(g.pos).(turn.RealTime[M])
	left := cmp.Or(g.config.MaxMoves, 1e8)
	for seat := 0; left > 0 && !g.pos.Outcome().Over(); seat = (seat + 1) % (len(g.bots) + 1) {
		var m M
		var err error
		moved := realTime
		if seat < len(g.bots) {
			m, moved, err = g.bots[seat].Move(ctx, g.pos)
		} else if realTime {
			m = rt.Wait(1)
		}
		if moved {
			left--
			err = g.play(m)
		}
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return err
		}
	}
	return nil
}

func (g *bout[P, M]) play(m M) error {
	if g.recorded {
		return g.match.Play(m)
	}
	m, err := g.game.Admit(g.pos, m)
	if err == nil {
		g.pos.Play(m)
	}
	return err
}
