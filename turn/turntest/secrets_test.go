package turntest_test

import (
	"strings"
	"testing"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

// A leaky table is Duel with one flaw in what it hides.
type leaky struct {
	toy.Table
	flaw string
	dice piece.Dice
}

func (l *leaky) Clone() *leaky { return new(*l) }

func (l *leaky) Redeal(viewer turn.Player, seed uint64) {
	l.dice = piece.NewDice(seed)
	switch l.flaw {
	case "hands left alone":
	case "mover for viewer":
		l.Table.Redeal(l.ToMove(), seed)
	default:
		l.Table.Redeal(viewer, seed)
	}
}

func (l *leaky) Conceals(toy.Card, turn.Player) bool {
	return l.ToMove() == 0 && l.flaw != "bids announced"
}

// A watched table shows a watcher the first player's view.
type watched struct{ toy.Table }

func (w *watched) Clone() *watched                        { return new(*w) }
func (w *watched) Watchable()                             {}
func (w *watched) Redeal(viewer turn.Player, seed uint64) { w.Table.Redeal(max(viewer, 0), seed) }

func duelOf[P turn.Position[P, toy.Card]](wrap func(toy.Table) P) turn.Game[P, toy.Card] {
	return turn.NewGame(toy.Duel.Info, func(setup turn.Setup, seed uint64) (P, error) {
		table, err := toy.Duel.Start(setup, seed)
		return wrap(*table), err
	})
}

func TestEachLeakIsFound(t *testing.T) {
	for flaw, want := range map[string]string{
		"":                 "",
		"hands left alone": "Redeal for first never changes what only second may see",
		"mover for viewer": "Redeal for second changed what is their own to see",
		"bids announced":   "Conceals makes one public",
	} {
		r := &recorder{T: t}
		game := duelOf(func(table toy.Table) *leaky { return &leaky{Table: table, flaw: flaw} })
		turntest.CheckSecrets(r, game, turntest.Options{}, func(l *leaky, seat turn.Player) grid.Set { return l.Private(seat) })
		if got := r.log.String(); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%s: got %q, want %q in it", flaw, got, want)
		}
	}
	if got := failure(t, duelOf(func(table toy.Table) *watched { return &watched{table} })); !strings.Contains(got, "a watcher sees something that second does not") {
		t.Errorf("got %q", got)
	}
}

// A coins game is one player tossing a coin five times, with a list of its chances.
type coins struct {
	dice          piece.Dice
	tosses, heads int
	weights       [2]int
}

func (c *coins) ToMove() turn.Player               { return 0 }
func (c *coins) Clone() *coins                     { return new(*c) }
func (c *coins) Redeal(_ turn.Player, seed uint64) { c.dice = piece.NewDice(seed) }
func (c *coins) ChanceOnly()                       {}
func (c *coins) Play(m toy.Take)                   { c.PlayChance(m, c.dice.Roll(2)) }
func (c *coins) PlayChance(_ toy.Take, i int)      { c.tosses, c.heads = c.tosses+1, c.heads+i }
func (c *coins) Outcome() turn.Outcome             { return turn.Outcome(c.tosses / 5) }
func (c *coins) AppendMoves(dst []toy.Take) []toy.Take {
	return append(dst, []toy.Take{1}[:1-c.tosses/5]...)
}
func (c *coins) AppendChances(dst []int, _ toy.Take) []int {
	return append(dst, c.weights[:1+min(c.weights[1], 1)]...)
}

func TestWrongChancesAreFound(t *testing.T) {
	for weights, want := range map[[2]int]string{{3, 3}: "", {1, 0}: "does not list", {9, 1}: "weights came"} {
		game := turn.NewGame(turn.Info{Name: "coins", Seats: []string{"solo"}},
			func(_ turn.Setup, seed uint64) (*coins, error) {
				return &coins{dice: piece.NewDice(seed), weights: weights}, nil
			})
		if got := failure(t, game); !strings.Contains(got, want) || (got == "") != (want == "") {
			t.Errorf("%v: got %q, want %q in it", weights, got, want)
		}
	}
}

// A lopsided table pays everyone the first player's lead.
type lopsided struct{ toy.Table }

func (l *lopsided) Clone() *lopsided       { return new(*l) }
func (l *lopsided) Payoff(turn.Player) int { return l.Rounds[0] - l.Rounds[1] }

func TestAPayoffThatIgnoresItsSeatIsFound(t *testing.T) {
	if got := failure(t, duelOf(func(table toy.Table) *lopsided { return &lopsided{table} })); !strings.Contains(got, "never gives a winner more") {
		t.Errorf("got %q", got)
	}
}
