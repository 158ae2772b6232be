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

	// Selective has the search look less deep after unlikely moves and deeper
	// after forced ones. It plays better for its time, but may overlook something
	// within its nominal depth.
	Selective bool

	// Noise is the most by which the search misjudges a position, in a way that
	// depends on the [Seed]. A little varies its play, and a lot makes it weak. It
	// never hides a win or a loss that is in sight.
	Noise int

	base
	evaluate func(P) int
	table    table
	threads  []*thread[P, M]
}

// AlphaBeta returns a search that looks ahead one ply further at a time, until a
// limit stops it or it has seen the end of every line that matters. evaluate says
// how good an unfinished position is for the player to move.
//
// It takes the quickest win and the longest defence. If the game is a
// [turn.Hasher] it remembers positions, and its threads help each other through
// that memory; otherwise it uses one. With more than two players it expects all
// to be against it. In a game with chance or secrets it plays the move that is
// best in most of several deals.
func AlphaBeta[P turn.Position[P, M], M turn.Move](evaluate func(pos P) int, opts ...Option) *Search[P, M] {
	s := &Search[P, M]{base: newBase(opts), evaluate: evaluate}
	if evaluate == nil {
		s.err = errors.New("ai: AlphaBeta needs an evaluator")
	}
	if s.Time == 0 && s.Depth == 0 && s.Sims == 0 {
		s.Time = defaultTime
	}
	return s
}

// Choose implements [Strategy].
func (s *Search[P, M]) Choose(ctx context.Context, pos P) (best M, err error) {
	if err := cmp.Or(s.err, searchable(pos)); err != nil {
		return best, err
	}
	if s.threads == nil {
		s.equip(pos)
	}
	deals := 1
	if _, hidden := any(pos).(turn.Redealer); hidden {
		deals = 9
	}
	votes := map[M]int{}
	for range deals {
		m, err := s.run(ctx, pos, deals)
		if err != nil {
			return best, err
		}
		if votes[m]++; votes[m] > votes[best] {
			best = m
		}
		if ctx.Err() != nil {
			break
		}
	}
	return best, nil
}

func (s *Search[P, M]) equip(pos P) {
	threads := 1
	if _, ok := any(pos).(turn.Hasher); ok {
		s.table, threads = newTable(s.Memory), s.Threads
	}
	for range threads {
		s.threads = append(s.threads, &thread[P, M]{Search: s})
	}
}

// run searches one of several deals, with its share of the budget.
func (s *Search[P, M]) run(ctx context.Context, pos P, deals int) (best M, err error) {
	start, seed := time.Now(), s.source.Uint64()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s.table.age++
	for _, t := range s.threads {
		t.budget = newBudget(ctx, (s.Time+time.Duration(deals-1))/time.Duration(deals), (s.Sims+deals-1)/deals)
		if !t.moveTo(pos, seed, deals > 1) {
			return best, errors.New("ai: Candidates gave no move")
		}
	}
	var helpers crew
	for i, t := range s.threads[1:] {
		// Helpers only fill the table. Every other one runs a ply ahead.
		helpers.start(func() { t.deepen(2-i%2, func() {}) })
	}
	lead := s.threads[0]
	report := func(threads ...*thread[P, M]) {
		if s.Watch != nil {
			r := lead.findings()
			for _, t := range threads {
				r.Nodes += t.budget.steps
			}
			r.Elapsed = time.Since(start)
			s.Watch(r)
		}
	}
	lead.deepen(1, func() { report(lead) })
	stop()
	helpers.wait()
	report(s.threads...)
	return lead.line[0], nil
}
