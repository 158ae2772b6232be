package bot

import (
	"math"
	"sync"
)

// A rating is all that the search asks of a star. Its value counts towards the evaluation,
// and its urgency ranks the move. Both are given for each role.
type rating struct {
	value   [tempos][roles]int16
	urgency [roles]int16
	threat  threat
	suspect bool
}

// A star is that of the player to move, or of the player who waits.
const (
	mover = iota
	waiter
	roles
)

// Stars have other values while the player to move must stop an open three, since the
// opponent then has the initiative.
const (
	free = iota
	defending
	tempos
)

// ratings are the learned weights, laid out for the search.
type ratings struct {
	stars      [allStars]rating
	situations [situations]int32
	answers    [answers]int32
}

// unweighted knows the threats, which is enough to read a position's features.
var unweighted = sync.OnceValue(func() *ratings {
	r := new(ratings)
	for s := range everyStar() {
		r.stars[s] = rating{threat: s.threat(), suspect: s.suspect()}
		// A forbidden point is worth nothing, but White may still need it to stop a three.
		r.stars[s|forbidden] = rating{suspect: true}
		if s.threat() >= forcing {
			r.stars[s|forbidden].threat = forcing
		}
	}
	return r
})

func newRatings(e *evaluator) *ratings {
	var features []int
	weigh := func(first int, s star, role int) int16 {
		sum := 0
		features = appendStar(features[:0], first, s, role)
		for _, feature := range features {
			sum += e.Weight(feature)
		}
		return int16(max(math.MinInt16, min(sum, math.MaxInt16)))
	}
	r := new(*unweighted())
	var byKind [kinds]*rating
	for s := range everyStar() {
		if alike := byKind[s.kind()]; alike != nil {
			r.stars[s] = *alike
			continue
		}
		byKind[s.kind()] = &r.stars[s]
		for role := range roles {
			for tempo := range tempos {
				r.stars[s].value[tempo][role] = weigh(firstValue(tempo), s, role)
			}
			r.stars[s].urgency[role] = weigh(firstUrgency, s, role)
		}
	}
	for i := range r.situations {
		r.situations[i] = int32(e.Weight(firstSituation + i))
	}
	for i := range r.answers {
		r.answers[i] = int32(e.Weight(firstAnswer + i))
	}
	return r
}

func (r *ratings) of(s star) *rating { return &r.stars[s%allStars] }
