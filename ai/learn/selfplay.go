package learn

import (
	"context"
	"slices"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/turn"
)

const (
	// exploration is the part of the moves that are random (ε-greedy). Searches spend most of
	// their time in positions that good play never reaches, and must judge those too.
	exploration = 0.1
	// maxOpening is the most random moves that a game begins with.
	maxOpening = 4
	// maxMoves ends a game that may never end, which is then learned from as far as it went.
	maxMoves = 50_000
)

// An actor plays games against itself on one goroutine, and writes them down as episodes.
type actor[P turn.Position[P, M], M turn.Move] struct {
	*greedy[P, M]
	config   *Config
	search   ai.Strategy[P, M] // or nil, if it plays greedily
	report   ai.Report         // the search's latest that has a value
	episodes []episode         // for each seat, or one if the seats' values follow from each other
	features []int
}

func newActor[P turn.Position[P, M], M turn.Move](e *Evaluator[P, M], c *Config, seed uint64) *actor[P, M] {
	a := &actor[P, M]{greedy: e.newGreedy(seed), config: c, episodes: make([]episode, 1)}
	if e.weights.EachSeat {
		seats, _ := e.model.Game.Seated(c.Setup) // training has checked it
		a.episodes = make([]episode, len(seats))
	}
	return a
}

// use has the actor play by newer weights.
func (a *actor[P, M]) use(e *Evaluator[P, M]) {
	if a.config.Sims > 0 && (a.search == nil || e != a.Evaluator) {
		const bytesPerPosition = 32
		memory := max(1<<16, min(a.config.Sims, 1<<20)*bytesPerPosition)
		a.search = e.Player(ai.Sims(a.config.Sims), ai.Memory(memory), ai.Seed(a.random.Uint64()), ai.Watch(a.watch))
	}
	a.Evaluator = e
}

func (a *actor[P, M]) watch(r ai.Report) {
	if r.Bounds == "" {
		a.report = r
	}
}

// found returns the value that the search has found for the player to move in pos. It is the
// inverse of [Evaluator.Evaluate], but for what is proven.
func (a *actor[P, M]) found(pos P) (value float32, ok bool) {
	score := float32(a.report.Score)
	proven := a.report.Verdict != ai.Unknown
	switch {
	case a.report.Depth == 0 || a.weights.EachSeat: // MCTS has a scale of its own
		return 0, false
	case a.weights.Goal == forScore:
		return score - a.points(pos), true
	case a.weights.Goal == forPayoff, a.weights.Goal == forMargin && proven:
		return score, true
	case a.weights.Goal == forMargin || a.hides:
		return score / Unit, true
	}
	return tanh(score / Unit), true
}

// playGame fills the episodes, and returns the number of moves.
func (a *actor[P, M]) playGame(ctx context.Context) (moves int, err error) {
	pos, err := a.model.Game.Start(a.config.Setup, a.random.Uint64())
	if err != nil {
		return 0, err
	}
	for i := range a.episodes {
		a.episodes[i].reset()
	}
	opening := a.random.IntN(maxOpening + 1)
	for ; !pos.Outcome().Over() && moves < maxMoves && ctx.Err() == nil; moves++ {
		if err := a.move(ctx, pos, moves < opening); err != nil {
			return moves, err
		}
	}
	for seat := range a.episodes {
		e := &a.episodes[seat]
		if pos.Outcome().Over() {
			e.final = a.model.final(pos, turn.Player(seat), a.weights.Goal)
		} else if len(e.steps) > 0 {
			e.steps[len(e.steps)-1].explored = true
		}
	}
	return moves, nil
}

// move makes a move, and adds a step to each episode.
func (a *actor[P, M]) move(ctx context.Context, pos P, opening bool) error {
	m, explored, err := a.choose(ctx, pos, opening)
	if err != nil {
		return err
	}
	if a.model.Afterstate != nil {
		reading, points := a.readAfterstate(a.reader, pos, m)
		a.leave(points, explored)
		a.record(&a.episodes[0], reading, 1)
		return a.model.play(pos, m)
	}
	for seat := range a.episodes {
		viewer, sign := a.viewer(pos, turn.Player(seat))
		step := a.record(&a.episodes[seat], a.read(a.reader, pos, viewer), sign)
		if value, ok := a.found(pos); ok {
			step.searched = true
			step.found = sign * value
		}
	}
	before := a.points(pos)
	err = a.model.play(pos, m)
	a.leave(a.points(pos)-before, explored)
	return err
}

func (a *actor[P, M]) record(e *episode, r *reading, sign float32) *step {
	e.weights = r.appendWeights(e.weights, a.network)
	e.steps = append(e.steps, step{end: len(e.weights), sign: sign})
	return &e.steps[len(e.steps)-1]
}

// leave notes how play went on from the latest step.
func (a *actor[P, M]) leave(reward float32, explored bool) {
	for _, e := range a.episodes {
		if len(e.steps) > 0 {
			e.steps[len(e.steps)-1].reward = reward
			e.steps[len(e.steps)-1].explored = explored
		}
	}
}

func (a *actor[P, M]) choose(ctx context.Context, pos P, opening bool) (m M, explored bool, err error) {
	a.list(pos)
	// In a solo game chance brings variety enough, and random moves would cut every game short.
	explores := !(a.hides && a.weights.Goal == forScore) && len(a.moves) > 1
	explored = explores && (opening || a.random.Float32() < exploration)
	switch {
	case a.search != nil:
		a.report = ai.Report{}
		m, err = a.search.Choose(ctx, pos)
		a.recordChoice(pos, m)
	case !explored:
		m = a.moves[a.best(pos)]
		a.recordChoice(pos, m)
	}
	if explored {
		m = a.moves[a.random.IntN(len(a.moves))]
	}
	return m, explored, err
}

func (a *actor[P, M]) recordChoice(pos P, chosen M) {
	// Where all moves lose, the choice says little.
	if a.model.MoveFeatures == nil || len(a.moves) == 1 || a.report.Verdict == ai.Loss {
		return
	}
	taken := slices.Index(a.moves, chosen)
	if taken < 0 {
		return
	}
	e := &a.episodes[0]
	e.choices = append(e.choices, choice{moves: len(a.moves), taken: taken})
	for _, m := range a.moves {
		a.features = a.model.MoveFeatures(pos, m, a.features[:0])
		a.checkFeatures(a.features)
		for _, feature := range a.features {
			e.moveWeights = append(e.moveWeights, int32(firstFeature+feature))
		}
		e.moveEnds = append(e.moveEnds, len(e.moveWeights))
	}
}
