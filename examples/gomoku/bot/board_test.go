package bot

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/gridgame/gridgame/examples/gomoku/rules"
	"github.com/gridgame/gridgame/examples/internal/gametest"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

func TestShapes(t *testing.T) {
	for line, want := range map[string][2]shape{ // under freestyle, then the exact rule
		".....*.....": {nothing, nothing},
		"....x*.....": {wideTwo, wideTwo},
		"...x.*.....": {openTwo, openTwo},
		"..x..*.....": {narrowTwo, narrowTwo},
		"...xx*.....": {openThree, openThree},
		"...ox*.....": {two, two},
		"..x.x*.....": {brokenThree, brokenThree},
		".o.xx*.o...": {three, three},
		".o.xx*.ox..": {three, three},
		".x.x.*.....": {three, three},
		"..oxx*.o...": {nothing, nothing},
		".oxxx*.....": {four, four},
		"..xxx*.....": {openFour, openFour},
		"..xxx*.x...": {openFour, four},
		".x.xx*x.x..": {openFour, nothing},
		"..x.x*x.x..": {openFour, openFour},
		".oxxx*xo...": {five, five},
		"xxxxx*.....": {five, nothing},
	} {
		var own, barred stretch
		for i, c := range line {
			switch c {
			case 'x':
				own |= 1 << i
			case 'o':
				barred |= 1 << i
			}
		}
		if got := [2]shape{*freestyleShapes().at(own, barred), *exactShapes().at(own, barred)}; got != want {
			t.Errorf("%s: got %v, want %v", line, got, want)
		}
	}
}

// randomGames calls check with each unfinished position of a game on each size of
// board, under every rule. The stones crowd together, round the board's wrapped
// corners too, where lines that run off one edge could show at another.
func randomGames(t *testing.T, check func(*board) error) {
	t.Helper()
	source := rand.New(rand.NewPCG(1, 2))
	for side := rules.MinSize; side <= rules.MaxSize; side++ {
		for _, rule := range []string{"freestyle", "exact", "renju"} {
			setup := turn.Setup{"size": strconv.Itoa(side), "rule": rule}
			b, shift := newBoard(gametest.Play(t, rules.Game, setup, "").Position(), learned()), source.IntN(2)*(side-4)
			moves := slices.DeleteFunc(b.AppendMoves(nil), func(m rules.Move) bool {
				return (int(m.X)+side-shift)%side > 8 || (int(m.Y)+side-shift)%side > 8
			})
			source.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })
			var played []rules.Move
			for _, m := range moves {
				if b.ToMove() == rules.Black && b.game.Foul(m) != rules.NoFoul {
					continue
				}
				played = append(played, m)
				b.outcome = turn.Playing // random play may miss a certain win
				b.Play(m)
				if b.game.Outcome().Over() {
					break
				}
				if err := check(b); err != nil {
					t.Fatalf("%v after %s: %v", setup, strings.Join(turn.Notation(played), " "), err)
				}
			}
		}
	}
}

func TestPlayKeepsUpWithAFreshBoard(t *testing.T) {
	randomGames(t, func(b *board) error {
		if fresh := newBoard(&b.game, learned()); fresh.stars != b.stars || fresh.lead != b.lead || fresh.count != b.count {
			return fmt.Errorf("lead %v and counts %v, want %v and %v and equal stars", b.lead, b.count, fresh.lead, fresh.count)
		}
		return nil
	})
}

func TestFivesAgreeWithTheRules(t *testing.T) {
	randomGames(t, func(b *board) error {
		for _, m := range b.game.AppendMoves(nil) {
			next := b.game
			next.Play(m)
			mine, _ := b.starsAt(m)
			seen := b.ratings.of(mine).threat == winning
			if wins := next.Outcome().For(b.ToMove()) > 0; wins != seen {
				return fmt.Errorf("%v wins: %v, but the board says %v", m, wins, seen)
			}
		}
		return nil
	})
}

func TestForbiddenPointsAgreeWithTheRules(t *testing.T) {
	found := map[rules.Foul]int{}
	randomGames(t, func(b *board) error {
		for _, m := range b.game.AppendMoves(nil) {
			foul, seen := b.game.Foul(m), b.stars[b.game.Size().Index(m.Point())][rules.Black]&forbidden != 0
			found[foul]++
			if seen != (foul != rules.NoFoul) {
				return fmt.Errorf("%v: %v, but the board says %v", m, foul, seen)
			}
		}
		return nil
	})
	if len(found) != 4 {
		t.Errorf("not every foul came up: %v", found)
	}
}

// wins reports whether who can force five within some plies, by the rules alone.
func wins(pos rules.Position, who turn.Player, plies int) bool {
	if pos.Outcome().Over() || plies == 0 {
		return pos.Outcome().For(who) > 0
	}
	attacking := pos.ToMove() == who
	for _, m := range pos.AppendMoves(nil) {
		next := pos
		next.Play(m)
		if wins(next, who, plies-1) == attacking {
			return attacking
		}
	}
	return !attacking
}

// winsByThreats is wins for five plies, where the first move is one of the board's double threats.
func winsByThreats(pos rules.Position, who turn.Player) bool {
	b := newBoard(&pos, unweighted())
	return slices.ContainsFunc(pos.AppendMoves(nil), func(m rules.Move) bool {
		mine, _ := b.starsAt(m)
		made := b.ratings.of(mine).threat
		next := pos
		next.Play(m)
		return (made == doubleThree || made == fourThree) && wins(next, who, 4)
	})
}

func TestEarlyOutcomesAreTrueAndCoverThreePlies(t *testing.T) {
	var early, doubles int
	randomGames(t, func(b *board) error {
		if b.game.Size().W > 9 {
			return nil
		}
		want := turn.Playing
		for _, who := range []turn.Player{rules.Black, rules.White} {
			if wins(b.game, who, 3) {
				want = turn.Won(who)
				early++
			}
		}
		// A block that is itself unstoppable is left for the search to find.
		blocking := b.count[b.ToMove().Other()][winning] == 1 && !b.outcome.Over()
		// So is a four that White has yet to make against a forbidden point.
		trapping := b.game.Rule() == rules.Renju && want == turn.Won(rules.White) && !b.outcome.Over()
		if want == turn.Playing && b.outcome.Over() { // by a double threat, which takes five plies
			want = b.outcome
			doubles++
			if !winsByThreats(b.game, b.ToMove()) {
				return errors.New("a double threat does not win")
			}
		}
		if b.outcome != want && !blocking && !trapping {
			return fmt.Errorf("outcome %d, want %d", b.outcome, want)
		}
		return nil
	})
	if early < 20 || doubles == 0 {
		t.Errorf("only %d positions were decided, and %d by double threats", early, doubles)
	}
}

func TestMovesThatFailTheDemandLose(t *testing.T) {
	failed := 0
	randomGames(t, func(b *board) error {
		me, d := b.ToMove(), b.demand()
		if b.outcome.Over() || d.defence == quiet {
			return nil
		}
		for _, m := range b.AppendMoves(nil) {
			if _, ok := d.urgency(b.starsAt(m)); !ok {
				failed++
				next := *b
				next.Play(m)
				if next.outcome != turn.Won(me.Other()) {
					return fmt.Errorf("%v is left out, but does not lose", m)
				}
			}
		}
		return nil
	})
	if failed < 1000 {
		t.Errorf("only %d moves were left out", failed)
	}
}

func TestStarsOfOneKindDifferOnlyInOrder(t *testing.T) {
	sorted := map[int][]shape{}
	for s := range everyStar() {
		var all []shape
		for axis := range grid.Axes {
			all = append(all, s.along(axis))
		}
		slices.Sort(all)
		if known := sorted[s.kind()]; s.kind() >= kinds || known != nil && !slices.Equal(known, all) {
			t.Fatalf("%v is of kind %d, like %v", all, s.kind(), known)
		}
		sorted[s.kind()] = all
	}
	if len(sorted) != kinds {
		t.Errorf("there are %d kinds, want %d", len(sorted), kinds)
	}
}

func TestTheBoardAddsUpWhatWasLearned(t *testing.T) {
	e := Model.Embed(weights)()
	randomGames(t, func(b *board) error {
		want := 0
		for _, feature := range features(&b.game, b.ToMove(), nil) {
			want += e.Weight(feature)
		}
		if got := b.staticValue(); got != want {
			return fmt.Errorf("the lead is %d, and its features weigh %d", got, want)
		}
		return nil
	})
}
