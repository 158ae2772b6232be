package screen

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/ai"
	"github.com/gridgame/gridgame/ai/review"
	"github.com/gridgame/gridgame/examples/play/hook"
	"github.com/gridgame/gridgame/examples/play/internal/ui"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

// betterBranch is the index of the branch that a review suggests.
const betterBranch = -1

// An analysis lists so many of the best moves, and so many of the expected line.
const listedBest, listedLine = 3, 6

// The colours of the best move's figure, and of the others'.
const bestInk, otherInk view.Color = "#ffd75e", "#f2f2f2"

func percent(expected float64) int { return int(math.Round(100 * expected)) }

func (s *Screen[P, M]) addStudyActions(list *actions) {
	c := s.client
	if c.MayAnalyse() != nil {
		return
	}
	analysis := button("Analysis", "e", c.ToggleAnalysis).toggle(c.Analysing())
	if !c.InControl() {
		analysis.Role = ui.Offer // it comes with the end of the game
	}
	list.add(true, analysis)
	if c.MayReview() != nil {
		return
	}
	judged := len(c.Review())
	reviews := button("Review", "v", c.ToggleReview).as(ui.Offer).toggle(c.Reviewing()).when(judged < c.Len())
	reviews.hidden = !c.Over() && !c.Loaded() && !c.Reviewing() && judged == 0
	list.add(true, reviews)
	_, marked := c.Better(c.Ply() - 1)
	follow := func() error { return s.followBranch(c.Ply()-1, betterBranch) }
	list.add(!reviews.hidden, button("Better move", "m", follow).as(ui.Offer).when(marked))
}

func (s *Screen[P, M]) followBranch(ply, index int) error {
	return s.travel(func() error {
		if index == betterBranch {
			return s.client.FollowBetter(ply)
		}
		return s.client.Follow(ply, index)
	})
}

// showAnalysis adds a panel with the bar and the expected line, and writes on the board
// what each move is worth.
func (s *Screen[P, M]) showAnalysis(stage *ui.Stage) {
	moves, deepening := s.client.Analysis()
	panel := ui.Panel{Title: "Analysis"}
	if c := s.client; c.Seats() > 2 && len(moves) > 0 {
		panel.Title += ": " + Capital(c.Places()[c.ToMove()].Title)
	}
	if deepening {
		panel.Title += "…"
	}
	if len(moves) > 0 {
		pos := s.client.Position()
		for _, m := range moves[:min(len(moves), listedBest)] {
			panel.Facts = append(panel.Facts, view.Fact{Label: s.labelOf(pos, m.Line[0]), Value: worth(m)})
		}
		if line := moves[0].Line; len(line) > 1 {
			panel.Facts = append(panel.Facts, view.Fact{Value: strings.Join(line[:min(len(line), listedLine)], " ")})
		}
		panel.Meter = view.Meter{Value: percent(moves[0].Expected), Max: 100}
		if stage.Board != nil {
			stage.Board = stage.Board.Annotated(s.figures(pos, moves))
		}
	}
	stage.Panels = append(slices.Clip(stage.Panels), panel)
}

// analysisText is the analysis for line mode: every move's worth, and the expected line.
func (s *Screen[P, M]) analysisText(moves []ai.MoveReport) string {
	pos := s.client.Position()
	worths := make([]string, len(moves))
	for i, m := range moves {
		worths[i] = s.labelOf(pos, m.Line[0]) + " " + worth(m)
	}
	return "analysis: " + strings.Join(worths, ", ") + "\nexpected line: " + strings.Join(moves[0].Line, " ")
}

func (s *Screen[P, M]) labelOf(pos P, notation string) string {
	m, err := turn.Parse(pos, notation)
	if err != nil {
		return notation
	}
	return s.spec.Label(m)
}

func worth(m ai.MoveReport) string {
	switch {
	case m.Plies > 0:
		return fmt.Sprintf("%s in %d", m.Verdict, m.Plies)
	case m.Verdict != ai.Unknown:
		return string(m.Verdict)
	}
	return fmt.Sprint(percent(m.Expected), "%")
}

// figures gives each point that can be picked next the worth of the best move through it:
// in per cent, and in tenths for a terminal's single column.
func (s *Screen[P, M]) figures(pos P, moves []ai.MoveReport) map[grid.Point]view.Token {
	legal := map[string]M{}
	for _, m := range pos.AppendMoves(nil) {
		legal[m.String()] = m
	}
	figures := map[grid.Point]view.Token{}
	picks := s.board.picks
	for _, report := range slices.Backward(moves) {
		m, ok := legal[report.Line[0]]
		if !ok {
			continue
		}
		points := s.points(m)
		if len(points) <= len(picks) || !slices.Equal(points[:len(picks)], picks) || !s.plainClickMakes(pos, m, points[0]) {
			continue
		}
		n := percent(report.Expected)
		token := view.Token{Glyph: strconv.Itoa(min(n/10, 9)), Text: strconv.Itoa(n), Color: otherInk, Name: worth(report)}
		if report.Expected == moves[0].Expected {
			token.Color = bestInk
		}
		figures[points[len(picks)]] = token
	}
	return figures
}

// plainClickMakes is false of a move such as a flag, whose worth is not that of its cell.
func (s *Screen[P, M]) plainClickMakes(pos P, m M, at grid.Point) bool {
	if s.spec.Click == nil {
		return true
	}
	clicked, ok := s.spec.Click(pos, hook.Click{At: at, Seat: pos.ToMove()})
	return ok && clicked == m
}

// markRow adds the review's mark and better move to the row of move i.
func (s *Screen[P, M]) markRow(row *ui.MoveRow, i int) {
	m, marked := s.client.Better(i)
	if !marked {
		return
	}
	row.Text += s.client.Review()[i].Mark.Sign()
	label := s.spec.Label(m)
	if !slices.ContainsFunc(row.Others, func(b ui.Branch) bool { return b.Text == label }) {
		row.Others = append(row.Others, ui.Branch{Index: betterBranch, Text: label})
	}
}

// course returns the review's graph for the viewer, or else for the first seat. Among more
// than two, only a seat's own moves tell how it stands.
func (s *Screen[P, M]) course() *ui.Course {
	c := s.client
	judged := c.Review()
	if len(judged) == 0 {
		return nil
	}
	seat := max(c.Viewer(), 0)
	standing := 50 // per cent
	course := &ui.Course{Seat: Capital(c.Places()[seat].Title)}
	for i, j := range judged {
		if by := c.Step(i).By; by == seat {
			standing = percent(j.Expected)
		} else if c.Seats() == 2 {
			standing = 100 - percent(j.Expected)
		}
		course.Percent = append(course.Percent, standing)
		if j.Mark == review.Mistake || j.Mark == review.Blunder {
			course.Marked = append(course.Marked, i+1)
		}
	}
	return course
}

// reviewNotice tells how far the review has got, or what it made of the last move.
func (s *Screen[P, M]) reviewNotice() string {
	c := s.client
	judged := c.Review()
	ply := c.Ply()
	if c.Reviewing() {
		return fmt.Sprintf("reviewing move %d of %d", len(judged)+1, c.Len())
	}
	better, marked := c.Better(ply - 1)
	if !marked {
		return ""
	}
	j := judged[ply-1]
	return fmt.Sprintf("move %d, %s%s (%s), gave up %d%%; %s was better", ply, c.Step(ply-1).Label, j.Mark.Sign(), j.Mark, percent(j.Loss), s.spec.Label(better))
}

func (s *Screen[P, M]) announceStudy(err error) {
	if err != nil {
		s.Say(fmt.Sprintf("the computer cannot judge this: %v", err))
		return
	}
	marks := map[review.Mark]int{}
	for _, j := range s.client.Review() {
		marks[j.Mark]++
	}
	s.Say(fmt.Sprintf("reviewed: blunders %d, mistakes %d, inaccuracies %d", marks[review.Blunder], marks[review.Mistake], marks[review.Inaccuracy]))
}
