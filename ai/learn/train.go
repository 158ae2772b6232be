package learn

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"sync"
	"time"

	"github.com/gridgame/gridgame/turn"
)

// A Config describes a run of training. It needs Time or Games, and stops at whichever comes
// first. With Games alone and one thread, the same seed gives the same weights.
type Config struct {
	Time  time.Duration
	Games int
	Setup turn.Setup
	Seed  uint64
	// Threads is how many games are played at once. The default is one a processor.
	Threads int
	// From are weights to go on from.
	From *Weights
	// Lambda, from 0 to 1, is how much a position learns from the rest of its game, and not
	// only from the next position. A half suits most games.
	Lambda float64
	// Sims has self-play search so many positions for each move, in place of looking one move
	// ahead. The games are then far fewer, but better.
	Sims int
	// Checkpoint, if set, is called at growing intervals of up to a minute, and at the end.
	// An error from it ends the run.
	Checkpoint func(Progress) error
}

// Check says what is out of range, or returns nil.
func (c *Config) Check() error {
	switch {
	case c.Time < 0 || c.Games < 0 || c.Time == 0 && c.Games == 0:
		return errors.New("training needs a time or a number of games, above zero")
	case !(0 <= c.Lambda && c.Lambda <= 1):
		return errors.New("lambda must be from 0 to 1")
	case c.Threads < 0 || c.Threads > 256:
		return errors.New("threads must be from 1 to 256")
	case c.Sims < 0 || c.Sims > 1e9:
		return errors.New("sims must be from 1 to a billion")
	}
	return nil
}

// A trainer has actors play by a snapshot of the weights, which is renewed now and then,
// while they take turns to have the learner learn from their games.
type trainer[P turn.Position[P, M], M turn.Move] struct {
	model  *Model[P, M]
	config Config
	actors []*actor[P, M]

	mu       sync.Mutex
	header   header
	learner  *learner
	snapshot *Evaluator[P, M]
	begun    int // games
	stale    int // moves since the snapshot
}

// Train learns weights by self-play. If ctx ends first, it returns the best that a checkpoint
// has found, or without checkpoints the latest, and no error.
func (m Model[P, M]) Train(ctx context.Context, c Config) (*Weights, error) {
	t, err := newTrainer(&m, c)
	if err != nil {
		return nil, err
	}
	start := time.Now()
	best := curve{low: math.Inf(-1)}
	for interval := time.Second; ; interval = min(2*interval, time.Minute) {
		if err := t.selfPlay(ctx, time.Now().Add(max(interval, best.pause())), start.Add(c.Time)); err != nil {
			return nil, err
		}
		outOfTime := c.Time > 0 && time.Since(start)+best.testTime >= c.Time
		finished := outOfTime || c.Games > 0 && t.begun >= c.Games
		latest := t.weights()
		if c.Checkpoint != nil {
			progress := Progress{Elapsed: time.Since(start), Games: latest.Games}
			if err := t.checkpoint(ctx, &best, latest, progress, finished); err != nil {
				return nil, err
			}
			latest = best.weights
		}
		if finished || ctx.Err() != nil {
			return latest, nil
		}
	}
}

func newTrainer[P turn.Position[P, M], M turn.Move](m *Model[P, M], c Config) (*trainer[P, M], error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	first, err := m.firstEvaluator(c)
	if err != nil {
		return nil, err
	}
	t := &trainer[P, M]{model: m, config: c, header: first.weights.header, snapshot: first}
	t.learner = newLearner(first.weights, float32(c.Lambda))
	seeds := rand.NewPCG(c.Seed, uint64(t.header.Games)) // so that a run that resumes plays new games
	for range cmp.Or(c.Threads, runtime.GOMAXPROCS(0)) {
		t.actors = append(t.actors, newActor(first, &t.config, seeds.Uint64()))
	}
	return t, nil
}

// firstEvaluator has the weights to go on from, or else zeros.
func (m *Model[P, M]) firstEvaluator(c Config) (*Evaluator[P, M], error) {
	if c.From != nil {
		if err := c.From.suit(m.Game.Info, c.Setup); err != nil {
			return nil, err
		}
		return m.Load(c.From)
	}
	h, start, err := m.describe(c.Setup)
	if err != nil {
		return nil, err
	}
	n, err := m.design(h.Shape, start)
	if err != nil {
		return nil, err
	}
	h.Shape = n.shape
	return newEvaluator(m, &Weights{header: h, network: n, values: make([]int16, n.sets()*n.weights)}), nil
}

// selfPlay has every actor play and learn until a time, or until the games are used up. With a
// limit on time it breaks off a game at the end of the run, or one that holds up a checkpoint.
func (t *trainer[P, M]) selfPlay(ctx context.Context, until, end time.Time) error {
	if t.config.Time > 0 {
		const overrun = 10 * time.Second
		var stop context.CancelFunc
		ctx, stop = context.WithTimeout(ctx, min(time.Until(end), time.Until(until)+overrun))
		defer stop()
	}
	errs := make([]error, len(t.actors))
	var actors sync.WaitGroup
	for i, a := range t.actors {
		actors.Go(func() {
			for ctx.Err() == nil && time.Now().Before(until) {
				snapshot := t.begin()
				if snapshot == nil {
					return
				}
				a.use(snapshot)
				moves, err := a.playGame(ctx)
				if err != nil {
					errs[i] = err
					return
				}
				t.learn(a.episodes, moves)
			}
		})
	}
	actors.Wait()
	return cmp.Or(errs...)
}

// begin counts a game and returns the evaluator to play it by, or nil if none is left to play.
func (t *trainer[P, M]) begin() *Evaluator[P, M] {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.config.Games > 0 && t.begun >= t.config.Games {
		return nil
	}
	t.begun++
	return t.snapshot
}

func (t *trainer[P, M]) learn(episodes []episode, moves int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	for i := range episodes {
		t.learner.learn(&episodes[i])
	}
	t.header.Games++
	t.header.Moves += int64(moves)
	t.stale += moves

	// A snapshot takes time in proportion to the weights, so they set how often it pays. At
	// first it comes sooner, since a slow game might otherwise never see what it has learned.
	const weightsPerMove, least = 4, 200
	due := min(int64(len(t.learner.parameters)/weightsPerMove), t.header.Moves/4)
	if int64(t.stale) >= max(due, least) {
		t.snapshot = newEvaluator(t.model, t.weights())
		t.stale = 0
	}
}

// weights returns a copy of what has been learned.
func (t *trainer[P, M]) weights() *Weights {
	w := &Weights{header: t.header, network: t.snapshot.network}
	w.values, w.Step = t.learner.quantise()
	w.Error = t.learner.meanError
	return w
}
