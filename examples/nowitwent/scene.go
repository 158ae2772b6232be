package main

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gridgame/gridgame/examples/nowitwent/city"
	"github.com/gridgame/gridgame/examples/nowitwent/rules"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

const (
	span        = 900 * city.Metre
	newsTime    = 2 * turn.TickRate
	warningTime = 5 * turn.TickRate // from the start of a game
)

// A painter draws positions, and keeps the backdrop of their city.
type painter struct {
	mu       sync.Mutex // a server draws for several rooms at once
	city     *city.City
	backdrop *view.Backdrop
}

func (p *painter) backdropOf(c *city.City) *view.Backdrop {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.city != c {
		p.city = c
		p.backdrop = backdrop(c)
	}
	return p.backdrop
}

// draw gives each person a map of their own. With none it follows the first seat.
func (p *painter) draw(pos *rules.Position, c view.Context) view.Scene {
	seat := turn.Player(max(0, slices.Index(c.Humans, true)))
	scene := p.stage(pos, seat)
	scene.Tokens = figures
	scene.Status = status(pos, seat)
	scene.Keys = keys(seat, arrows, letters)
	if rival := seat.Other(); len(c.Humans) == 2 && c.Humans[rival] {
		// The first player sits on the left, as do the letters and their map.
		scene.Keys = append(keys(seat, letters), keys(rival, arrows)...)
		scene.Beside = new(p.stage(pos, rival))
	} else if len(c.Humans) == 2 {
		scene.Panels[0].Facts = slices.Insert(scene.Panels[0].Facts, 1, fact(name(pos, rival), pos.Score(rival)))
	}
	return scene
}

func (p *painter) stage(pos *rules.Position, seat turn.Player) view.Scene {
	f := &pos.Figures()[seat]
	return view.Scene{
		Map:    &view.Map{Backdrop: p.backdropOf(pos.City()), Centre: pos.City().Point(f.Spot), Span: span, Sprites: sprites(pos, seat)},
		Panels: panels(pos, seat),
	}
}

func name(pos *rules.Position, seat turn.Player) string {
	return cmp.Or(pos.Name(seat), [...]string{"Orange", "Green"}[seat])
}

func fact(label string, value int) view.Fact {
	return view.Fact{Label: label, Value: strconv.Itoa(value)}
}

func panels(pos *rules.Position, seat turn.Player) []view.Panel {
	f := &pos.Figures()[seat]
	seconds := (pos.Remaining() + turn.TickRate - 1) / turn.TickRate
	score := view.Panel{Title: figures[seat].Glyph + " " + name(pos, seat), Facts: []view.Fact{fact("Score", f.Stats.Score())}}
	if len(pos.Figures()) == 1 {
		score.Facts = append(score.Facts, fact("Target", pos.Target()))
	}
	score.Facts = append(score.Facts, view.Fact{Label: "Time", Value: view.Time(time.Duration(seconds) * time.Second)})

	travel := view.Fact{Label: "Way", Value: "on foot"}
	if f.Vehicle != rules.OnFoot {
		travel.Value = "aboard"
	} else if f.Cycling > pos.Now() {
		travel = view.Fact{Label: "Bike", Value: fmt.Sprintf("%d s", (f.Cycling-pos.Now())/turn.TickRate+1)}
	}
	const steps = 12 // of the meter: finer ones would be sent on every tick
	charge := steps * min(pos.Now()-f.Charged+rules.Recharge, rules.Recharge) / rules.Recharge
	return []view.Panel{score, {
		Facts: []view.Fact{
			{Label: "Seats", Value: fmt.Sprintf("%d/%d", f.Load(), f.Seats())},
			travel,
			fact("Speed", pos.Speed(f)),
			{Label: "Stun", Value: fmt.Sprintf("%d m", f.Range()/city.Metre)},
		},
		Meter: view.Meter{Value: charge, Max: steps, Color: pink},
	}, {
		Facts: []view.Fact{
			fact("Stunned", f.Stats.Count(rules.Stunned)),
			fact("Picked up", f.Stats.Count(rules.PickedUp)),
			fact("Delivered", f.Stats.Count(rules.Delivered)),
			fact("Fines", f.Stats.Count(rules.Fined)),
			{Label: "Tip", Value: fmt.Sprintf("%d%%", f.Stats.Tip())},
		},
	}}
}

// status tells the city's time and the latest news, or else what to do next.
func status(pos *rules.Position, seat turn.Player) string {
	if pos.Outcome().Over() {
		return result(pos)
	}
	date, at := pos.Clock()
	clock := fmt.Sprintf("%.3s %.5s · ", date.Weekday(), at)
	f := &pos.Figures()[seat]
	if feed := pos.City().Feed; feed.LeftOut.Count > 0 && pos.Now() < warningTime {
		return clock + leftOut(feed)
	}
	if f.News.Count > 0 && pos.Now()-f.News.Tick < newsTime {
		return clock + headline(f.News)
	}
	if goals := slices.Sorted(pos.Goals(f)); len(goals) > 0 {
		way := func(stand grid.Cell) int { return f.Along(pos.City().Stands[stand].Paths) }
		nearest := slices.MinFunc(goals, func(a, b grid.Cell) int { return cmp.Compare(way(a), way(b)) })
		return clock + pos.City().Stands[nearest].Name + ", please"
	}
	if slices.ContainsFunc(pos.Walkers(), func(w rules.Walker) bool {
		return city.Within(pos.City().Point(w.Spot), pos.City().Point(f.Spot), span/3)
	}) {
		return clock + "Pick up the walkers"
	}
	return clock + "Stun a full bus"
}

func headline(n rules.News) string {
	text := [...]string{
		rules.Stunned: "Now it went!", rules.PickedUp: "Picked up #", rules.Delivered: "Delivered #", rules.Upgraded: "An upgrade!",
		rules.Cycled: "On a bike", rules.Boarded: "Aboard, and safe", rules.Fined: "Tickets, please! Fined",
	}[n.Event]
	text = strings.Replace(text, "#", strconv.Itoa(n.Count), 1)
	if n.Points != 0 {
		text += fmt.Sprintf(" (%+d)", n.Points)
	}
	return text
}

func result(pos *rules.Position) string {
	switch winner, won := pos.Outcome().Winner(); {
	case len(pos.Figures()) == 1 && won:
		return fmt.Sprintf("Final score %d: target reached", pos.Score(0))
	case len(pos.Figures()) == 1:
		return fmt.Sprintf("Final score %d: %d short of the target", pos.Score(0), pos.Target()-pos.Score(0))
	case won:
		return fmt.Sprintf("%s wins, %d–%d", name(pos, winner), pos.Score(winner), pos.Score(winner.Other()))
	}
	return fmt.Sprintf("A draw, %d each", pos.Score(0))
}
