package remote

import "github.com/gridgame/gridgame/turn"

// mergeIfOver replaces a finished match by one with the two sides' moves in order of
// time. They reached each program in another order; this way both keep the same.
func (s *Session[P, M]) mergeIfOver() {
	if !s.match.Outcome().Over() {
		return
	}
	match, err := s.game.NewMatch(s.match.Setup(), s.match.Seed())
	if err != nil {
		return
	}
	g := merger[P, M]{match: match, split: any(match.Position()).(turn.Split[M])}
	if g.merge(s.match.Moves()) {
		s.match = match
	}
}

// A merger plays two sides' moves into a match.
type merger[P turn.Position[P, M], M turn.Move] struct {
	match *turn.Match[P, M]
	split turn.Split[M]
	sides [2][]M // what is left to play
}

// merge plays moves to the end, and reports false if the game breaks the contract
// of [turn.Split].
func (g *merger[P, M]) merge(moves []M) bool {
	// What was played in one program, with waits for both sides, stays as it is.
	shared := 0
	for i, m := range moves {
		if g.split.Mover(m) == turn.Anyone {
			shared = i + 1
		}
	}
	for _, m := range moves[:shared] {
		if g.match.Play(m) != nil {
			return false
		}
	}
	for _, m := range moves[shared:] {
		p := g.split.Mover(m)
		g.sides[p] = append(g.sides[p], m)
	}
	for !g.match.Outcome().Over() {
		if !g.step() {
			return false
		}
	}
	return true
}

// step plays the next move of the side that is behind, unless that must wait for
// the other. Of two sides at the same tick, inputs go before the tick itself.
func (g *merger[P, M]) step() bool {
	first, _ := g.split.Side(0)
	second, _ := g.split.Side(1)
	switch {
	case first == second && g.ticksNext(0) && g.ticksNext(1) && g.tickTogether():
		return true
	case second < first || first == second && g.ticksNext(0) && !g.ticksNext(1):
		return g.play(1) || g.play(0)
	}
	return g.play(0) || g.play(1)
}

func (g *merger[P, M]) ticksNext(p turn.Player) bool {
	return len(g.sides[p]) > 0 && g.split.Ticks(g.sides[p][0]) > 0
}

func (g *merger[P, M]) play(p turn.Player) bool {
	if len(g.sides[p]) == 0 || g.match.Play(g.sides[p][0]) != nil {
		return false
	}
	g.sides[p] = g.sides[p][1:]
	return true
}

// tickTogether plays a tick of each side as one wait, if that does the same. Waits
// in a row are recorded as one, which makes the save several times smaller.
func (g *merger[P, M]) tickTogether() bool {
	apart, okApart := g.digestsAfter(g.sides[0][0], g.sides[1][0])
	together, okTogether := g.digestsAfter(g.split.Wait(1))
	if !okApart || !okTogether || apart != together {
		return false
	}
	if g.match.Tick() != nil {
		return false
	}
	g.sides = [2][]M{g.sides[0][1:], g.sides[1][1:]}
	return true
}

// digestsAfter reports false unless the moves are legal and the game goes on.
func (g *merger[P, M]) digestsAfter(moves ...M) (digests [2]uint64, ok bool) {
	pos := g.match.Position().Clone()
	for _, m := range moves {
		if turn.Check(pos, m) != nil {
			return digests, false
		}
		pos.Play(m)
	}
	for p := range turn.Player(2) {
		_, digests[p] = any(pos).(turn.Split[M]).Side(p)
	}
	return digests, !pos.Outcome().Over()
}
