package ai_test

import (
	"strings"
	"testing"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

func TestASearchTurnsToTheSolverWithNoKnowledgeOfTheEnd(t *testing.T) {
	var proving bool
	watch := ai.Watch(func(r ai.Report) { proving = proving || r.Bounds != "" })
	m := choose(t, ai.AlphaBeta(nothing[*toy.Pile], ai.Sims(1e7), watch), &toy.Pile{Sticks: 21})
	if m != 1 || !proving {
		t.Errorf("it takes %v, and the solver ran: %v", m, proving)
	}
}

func TestTheSolverAgreesWithMinimax(t *testing.T) {
	for seed := range uint64(1500) {
		g := newMaze(seed, 2, 9, false)
		byMargin := seed%3 == 0
		all := seed%4 == 1
		var report ai.Report
		opts := []ai.Option{small, ai.Threads(1 + int(seed%5/4)), last(&report)}
		if all {
			opts = append(opts, ai.MultiPV())
		}
		s := ai.AlphaBeta(evaluateMaze, opts...)
		if byMargin {
			s.Margin = marginOfMaze
		}
		if seed%2 == 0 {
			s.Endgame.Remaining = func(g *maze) int { return (len(g.rooms) - g.at) / 3 }
		}
		for solver := s.Solver(); !g.Outcome().Over(); {
			m := choose(t, solver, g)
			me := g.ToMove()
			want := minimax(g, me, 0, -1, byMargin)
			if got := minimax(g.after(m), me, 1, -1, byMargin); got != want || report.Verdict != verdict(want) {
				t.Fatalf("seed %d, room %d: %v is worth %d and was reported as %v; want %d", seed, g.at, m, got, report, want)
			}
			for i, r := range report.Moves {
				if i == 0 || all {
					checkLine(t, g, r, byMargin)
				}
			}
			g.Play(m)
		}
	}
}

// checkLine fails unless a line ends the game with the value that its first move has.
func checkLine(t *testing.T, g *maze, r ai.MoveReport, byMargin bool) {
	t.Helper()
	end := g.Clone()
	want := 0
	for i, text := range r.Line {
		m, _ := turn.Parse(end, text)
		end.Play(m)
		if i == 0 {
			want = minimax(end, g.ToMove(), 1, -1, byMargin)
		}
	}
	if !end.Outcome().Over() || minimax(end, g.ToMove(), len(r.Line), -1, byMargin) != want || r.Verdict != verdict(want) {
		t.Fatalf("room %d: %v does not lead to %d", g.at, r, want)
	}
}

func TestTheSolverSaysWhatItCannotDo(t *testing.T) {
	_, chance := ai.Solve[*guessing]().Choose(t.Context(), newGuessing(1))
	three := &maze{rooms: []room{{exits: []int{1}}, {mover: 2, exits: []int{2}}, {outcome: turn.Drawn}}}
	_, seats := ai.Solve[*maze]().Choose(t.Context(), three)
	_, cycle := ai.Solve[*maze]().Choose(t.Context(), &maze{rooms: []room{{exits: []int{0}}}})
	for want, err := range map[string]error{"chance or secrets": chance, "more than two": seats, "too long": cycle} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q in it", err, want)
		}
	}
}

func TestAStoppedSolverGivesItsBounds(t *testing.T) {
	var report ai.Report
	choose(t, ai.Solve[*toy.Pile](ai.Sims(10_000), last(&report)), &toy.Pile{Sticks: 100})
	if report.Verdict != ai.Unknown || !strings.Contains(report.String(), "unsolved: no loss within") || !strings.Contains(report.Bounds, "no win within") {
		t.Errorf("got %v", report)
	}
}
