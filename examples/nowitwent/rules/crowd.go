package rules

import "iter"

// A crowd is all the passengers of a game, by number. Each is at all times in one
// group, or is a [Walker]. Groups are intrusive linked lists in the crowd, so that
// one copy of it copies them all.
type crowd []passenger

type passenger struct {
	next int32 // in its group
	// goal is a stop of the feed, or a stand for one who has been stranded.
	goal int32
	// ride is how far the goal was when a player picked the passenger up.
	ride int32
}

// A group is the passengers at a stop, in a vehicle or with a player.
type group struct{ first, size int32 }

func (c crowd) add(g *group, who int32) {
	c[who].next = g.first
	*g = group{who, g.size + 1}
}

func (c crowd) members(g group) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for who, left := g.first, g.size; left > 0; left-- {
			next := c[who].next // yield may move who to another group
			if !yield(who) {
				return
			}
			who = next
		}
	}
}

// removeIf removes the members of g for whom leave reports true. It is then up to leave to
// have put them somewhere else.
func (c crowd) removeIf(g *group, leave func(who int32) bool) {
	all := *g
	*g = group{}
	for who := range c.members(all) {
		if !leave(who) {
			c.add(g, who)
		}
	}
}
