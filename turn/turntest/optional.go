package turntest

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gridgame/gridgame/turn"
)

// checkOptional holds each optional interface against the five methods. positions
// are those of the game so far, ending with a clone of pos.
func checkOptional[P turn.Position[P, M], M turn.Move](pos P, legal []M, positions []P, seed uint64) {
	source := rand.NewPCG(seed, 0)
	if _, ok := any(pos).(turn.Copier[P]); ok {
		checkCopier(pos, legal, positions[len(positions)/2])
	}
	if _, ok := any(pos).(turn.Hasher); ok {
		checkHasher(pos, legal, positions)
	}
	if _, ok := any(pos).(turn.Sampler[M]); ok {
		checkSampler(pos, legal, source, len(positions)%32 == 2)
	}
	if counter, ok := any(pos).(turn.Counter); ok {
		require(counter.CountMoves() == len(legal), "CountMoves gives %d for %d legal moves", counter.CountMoves(), len(legal))
	}
	if rt, ok := any(pos).(turn.RealTime[M]); ok && len(legal) > 0 {
		checkRealTime(pos, rt, legal, 1+int(seed%(turn.MaxWait-1)))
	}
	if _, ok := any(pos).(interface{ PlayChance(M, int) }); ok && len(legal) > 0 {
		checkChancer(pos, legal[seed%uint64(len(legal))], source, len(positions)%32 == 2)
	}
}

// checkGoals holds teams and payoffs against the outcome.
func checkGoals[P turn.Position[P, M], M turn.Move](pos, start P, seats int, n *notes) {
	outcome := pos.Outcome()
	payer, pays := any(pos).(turn.Payer)
	for a := range turn.Player(seats) {
		for b := range turn.Player(seats) {
			partners := turn.Partners(pos, a, b)
			require(partners == turn.Partners(start, a, b), "the teams of players %d and %d have changed", a, b)
			require(!partners || outcome.For(a) == outcome.For(b), "players %d and %d are partners, but only one has won", a, b)
			if pays && outcome.For(a) > outcome.For(b) {
				require(payer.Payoff(a) >= payer.Payoff(b), "player %d has won, with a lower payoff than player %d", a, b)
				n.leads[payer.Payoff(a) > payer.Payoff(b)]++
			}
		}
	}
}

func after[P turn.Position[P, M], M turn.Move](pos P, m M) P {
	defer func() {
		if p := recover(); p != nil {
			require(false, "playing %v next panics: %v%s", m, p, culprit())
		}
	}()
	pos = pos.Clone()
	pos.Play(m)
	return pos
}

func checkCopier[P turn.Position[P, M], M turn.Move](pos P, legal []M, stale P) {
	src, dst := pos.Clone(), stale.Clone()
	any(dst).(turn.Copier[P]).CopyFrom(src)
	requireEqual(pos, dst, "CopyFrom differs from Clone")
	if len(legal) > 0 {
		dst.Play(legal[0])
		requireEqual(pos, src, "playing on what CopyFrom made changed its source")
	}
}

func checkHasher[P turn.Position[P, M], M turn.Move](pos P, legal []M, positions []P) {
	hash := func(p P) uint64 { return any(p).(turn.Hasher).Hash() }
	require(hash(pos) == hash(pos.Clone()), "equal positions have different hashes")
	for _, other := range positions[:len(positions)-1] {
		if hash(other) == hash(pos) {
			alike := other.ToMove() == pos.ToMove() && other.Outcome() == pos.Outcome() && slices.Equal(other.AppendMoves(nil), legal)
			require(alike, "positions that play differently have the same hash")
		}
	}
}

func checkSampler[P turn.Position[P, M], M turn.Move](pos P, legal []M, source *rand.PCG, thorough bool) {
	draw := func() (P, M, bool) {
		next := pos.Clone()
		m, ok := any(next).(turn.Sampler[M]).PlayRandom(source.Uint64())
		return next, m, ok
	}
	next, m, ok := draw()
	require(ok == (len(legal) > 0), "PlayRandom reported %v with %d legal moves", ok, len(legal))
	if !ok {
		requireEqual(pos, next, "PlayRandom changed a finished game")
		return
	}
	require(slices.Contains(legal, m), "PlayRandom played the unlisted move %v", m)
	requireEqual(after(pos, m), next, "PlayRandom differs from Play")
	if thorough && len(legal) <= 32 {
		const rounds = 30 // a fair draw misses a move once in e³⁰ runs
		drawn := map[M]bool{}
		for i := 0; i < rounds*len(legal) && len(drawn) < len(legal); i++ {
			_, m, _ := draw()
			drawn[m] = true
		}
		require(len(drawn) == len(legal), "PlayRandom plays only %d of %d moves", len(drawn), len(legal))
	}
}

// checkChancer plays m in new deals, and compares how it turns out with the list.
func checkChancer[P turn.Position[P, M], M turn.Move](pos P, m M, source *rand.PCG, thorough bool) {
	game, ok := any(pos).(turn.Chancer[M])
	require(ok, "PlayChance is of no use without AppendChances, Redeal and ChanceOnly")
	var view turn.Scratch[P, M]
	key := func(next P) uint64 {
		if outcome := next.Outcome(); outcome.Over() {
			return uint64(outcome) // its dice can be seen, and would tell all apart
		}
		return view.Key(next, 0)
	}
	listed := map[uint64]int{}
	total := 0
	for i, weight := range game.AppendChances(nil, m) {
		require(weight > 0, "chance %d of %v has the weight %d", i, m, weight)
		next := pos.Clone()
		any(next).(turn.Chancer[M]).PlayChance(m, i)
		listed[key(next)] += weight
		total += weight
	}
	if total == 0 {
		listed[key(after(pos, m))] = 1
		total = 1
	}
	deals := 2
	seen := map[uint64]int{}
	if thorough {
		deals = 300
	}
	for range deals {
		k := key(after(redealt(pos, 0, source.Uint64()), m))
		require(listed[k] > 0, "%v can turn out in a way that AppendChances does not list", m)
		seen[k]++
	}
	for k, weight := range listed {
		// Six standard deviations and a little more are not reached by luck.
		share := float64(weight) / float64(total)
		expected := share * float64(deals)
		fair := math.Abs(float64(seen[k])-expected) <= 6*math.Sqrt(expected*(1-share))+6
		require(fair, "a chance of %v with %d of the %d weights came %d times in %d", m, weight, total, seen[k], deals)
	}
}

func checkRealTime[P turn.Position[P, M], M turn.Move](pos P, rt turn.RealTime[M], legal []M, ticks int) {
	now := func(p P) int { return any(p).(turn.RealTime[M]).Now() }
	for _, m := range sample(legal, ticks) {
		require(rt.Ticks(m) > 0 || now(after(pos, m)) == rt.Now(), "the input %v let time pass", m)
	}
	wait := rt.Wait(ticks)
	if !slices.Contains(legal, wait) {
		return // the players' sides run apart
	}
	require(rt.Ticks(wait) == ticks && rt.Mover(wait) == turn.Anyone, "Ticks or Mover is wrong for %v", wait)
	if waited := after(pos, wait); !waited.Outcome().Over() {
		require(now(waited) == rt.Now()+ticks, "%v moved the time from %d to %d", wait, rt.Now(), now(waited))
		requireEqual(after(pos, rt.Wait(ticks+1)), after(waited, rt.Wait(1)), "two waits differ from one of their sum")
	}
}
