package ai

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/gridgame/gridgame/turn"
)

// MaxScore bounds what an evaluator returns; anything beyond is cut to it.
const MaxScore = 1 << 26

// A Search is an alpha-beta search, as [AlphaBeta] returns it. Its fields are
// optional knowledge of the game, to be set before the first Choose. Like the
// evaluator they must leave pos as it was, and bear several threads.
type Search[P turn.Position[P, M], M turn.Move] struct {
	// Candidates appends the moves worth trying, the likeliest first: at least
	// one, and always the same for the same position. What the search proves then
	// holds only if no move that matters is left out.
	Candidates func(pos P, dst []M) []M

	// Margin says by how much p leads in a finished game. With it the search
	// plays for the widest win, not the quickest.
	Margin func(pos P, p turn.Player) int

	// Likeness is a looser Hash, equal for positions that are worth about the same, as
	// are those that differ only in which earlier ones could be repeated. Estimates are
	// remembered by it, and proofs by Hash alone.
	Likeness func(pos P) uint64

	// Endgame helps the exact solver, to which the search turns when the end is in reach.
	Endgame Endgame[P, M]

	// Quiescence is how many plies the search may go past its depth, so as not to
	// judge a position in the middle of an exchange. It follows forced replies in a
	// game with nothing hidden, and Noisy moves. It starts out as 16; 0 turns it off.
	Quiescence int

	// Noisy appends the legal moves that would change the evaluation sharply, such
	// as captures. A player may decline them, unless there is no other move.
	Noisy func(pos P, dst []M) []M

	// Selective has the search look less deep after unlikely moves (late-move
	// reductions) and deeper after forced ones. With Candidates and a Lead, it skips the
	// unlikely ones near the horizon. It plays better for its time, but may overlook
	// something within its nominal depth.
	Selective bool

	// ProbCut, if above zero, is about how far one more ply tends to change a score, in the
	// evaluator's units. Lines in which a shallow search misses the mark by more than the
	// remaining plies could make up are not searched deeply. It trades certainty for depth.
	ProbCut int

	// Shuffle lets the [Seed] choose among equally good moves.
	Shuffle bool

	// Noise is the most by which the search misjudges a position, in a way that
	// depends on the [Seed]. A little varies its play, and a lot makes it weak. It
	// never hides a win or a loss that is in sight.
	Noise int

	// WinValue is what a win is worth, in the evaluator's units, in a game with
	// chance or secrets, where it is averaged with evaluations. By default it is two
	// to four times the largest evaluation that the search has met.
	WinValue int

	// Lead is the evaluation with which a player expects three quarters of a win, for
	// [MoveReport.Expected]. By default it is the mean size of those in random play. If it
	// is set, the solver trusts the evaluator to order moves.
	Lead int

	base      base
	evaluator func(P) int
	table     table
	threads   []*thread[P, M]
	exact     bool     // it is to solve, however far off the end is
	untimed   bool     // no option limits it
	busy      *busySet // or nil, with one thread
}

// AlphaBeta returns a search that looks ahead one ply further at a time, until a
// limit stops it or it has seen the end of every line that matters. evaluate says
// how good an unfinished position is for the player to move. In a [turn.Payer] it
// should estimate the payoff, and in a solo game with a score, the final score.
//
// It takes the quickest win and the longest defence. If the game is a
// [turn.Hasher] it remembers positions, and its threads help each other through
// that memory; otherwise it uses one. With more than two players it expects all
// but its partners to be against it (paranoid search).
//
// In a game with chance it is expectimax: it averages over what chance can make of
// a move, exactly for a [turn.Chancer] and otherwise by sampling. With secrets it
// averages over deals in which its rivals can see everything, so prefer [MCTS].
func AlphaBeta[P turn.Position[P, M], M turn.Move](evaluate func(pos P) int, opts ...Option) *Search[P, M] {
	s := &Search[P, M]{Quiescence: 16, base: newBase(opts), evaluator: evaluate}
	c := s.base.config
	s.untimed = c.Time == 0 && c.Depth == 0 && c.Sims == 0
	return s
}

// Choose implements [Strategy].
func (s *Search[P, M]) Choose(ctx context.Context, pos P) (best M, err error) {
	if err := cmp.Or(s.base.err, searchable(pos)); err != nil {
		return best, err
	}
	if s.evaluator == nil && !s.exact {
		return best, errors.New("ai: AlphaBeta needs an evaluator")
	}
	if s.threads == nil {
		s.allocate(pos)
	}
	start := time.Now()
	config := s.base.config
	if s.untimed && !s.exact {
		config.Time = defaultTime
	}
	seed := s.base.source.Uint64()
	goal := goalOf(pos, s.evaluator)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s.table.nextSearch()
	if s.exact && len(s.threads) == 1 {
		s.table.shrink()
	}
	for _, t := range s.threads {
		t.budget = newBudget(ctx, config.Time, config.Sims)
		if err := t.moveTo(pos, goal, seed); err != nil {
			return best, err
		}
	}

	main := s.threads[0]
	if config.MultiPV { // only the main thread reports
		main.scale = scaleOf(config, pos, main.goal, s.evaluator, s.Lead)
	}

	// Lazy SMP: helpers only fill the transposition table, half of them one ply deeper.
	var helpers workers
	for i, t := range s.threads[1:] {
		helpers.start(func() { t.run(2-i%2, func() {}) })
	}
	main.run(1, func() { s.watch(s.threads[:1], start) })
	stop()
	helpers.wait()
	if main.unsolvable != nil && s.exact {
		return best, main.unsolvable
	}
	s.watch(s.threads, start)
	return main.root[0].line[0], nil
}

func (s *Search[P, M]) allocate(pos P) {
	threads := 1
	if _, ok := any(pos).(turn.Hasher); ok {
		threads = s.base.config.Threads
		s.table = newTable(s.base.config.Memory, threads > 1)
	}
	if threads > 1 {
		s.busy = new(busySet)
	}
	for range threads {
		s.threads = append(s.threads, &thread[P, M]{Search: s, hidden: turn.Hides[P]()})
	}
}

// watch reports what the first of the threads has found, and the work of them all.
func (s *Search[P, M]) watch(threads []*thread[P, M], start time.Time) {
	if s.base.config.Watch == nil {
		return
	}
	report := threads[0].report()
	for _, t := range threads {
		report.Nodes += t.budget.steps
	}
	report.Elapsed = time.Since(start)
	s.base.config.Watch(report)
}
