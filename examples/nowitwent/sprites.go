package main

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/gridgame/gridgame/examples/nowitwent/city"
	"github.com/gridgame/gridgame/examples/nowitwent/rules"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/turn"
)

const (
	busBlue view.Color = "#4da3ff"
	tramRed view.Color = "#e0483e"
	pink    view.Color = "#ff8ad8"
	yellow  view.Color = "#ffe14d"
	alarmed view.Color = "#ff4545"
	violet  view.Color = "#b79cff"
	cyan    view.Color = "#5fe0e6"
	white   view.Color = "#f2f4f8"
)

var (
	figures = []view.Token{
		{Glyph: "@", Shape: view.Disc, Text: "@", Color: "#ff9f2e", Name: "orange"},
		{Glyph: "&", Shape: view.Disc, Text: "&", Color: "#5fe07a", Name: "green"},
	}
	items = [...]view.Token{
		rules.Shoes: {Glyph: "F", Shape: view.Diamond, Text: "F", Color: violet, Name: "faster shoes"},
		rules.Seats: {Glyph: "S", Shape: view.Diamond, Text: "S", Color: violet, Name: "more seats"},
		rules.Range: {Glyph: "R", Shape: view.Diamond, Text: "R", Color: violet, Name: "longer range"},
		rules.Bike:  {Glyph: "B", Shape: view.Diamond, Text: "B", Color: cyan, Name: "bike"},
	}
	stop   = view.Token{Glyph: "○", Shape: view.Ring, Color: stopName, Name: "stop"}
	walker = view.Token{Glyph: "☺", Shape: view.Burst, Color: yellow, Name: "passenger"}
)

// A sprite's ID is its layer, from the bottom, plus its number there.
const (
	stopLayer = iota * 1_000_000
	itemLayer
	walkerLayer
	vehicleLayer
	flagLayer
	inspectorLayer
	figureLayer
)

// A cast gathers the sprites of one player's map.
type cast struct {
	pos     *rules.Position
	sprites []view.Sprite
}

func sprites(pos *rules.Position, seat turn.Player) []view.Sprite {
	c := cast{pos: pos}
	c.addVehicles()
	c.addStops()
	for i, item := range pos.Items() {
		if item.Kind == rules.Bike || pos.Figures()[seat].Levels[item.Kind] < rules.TopLevel {
			c.add(itemLayer+i, items[item.Kind], city.At(item.At), 36)
		}
	}
	for _, w := range pos.Walkers() {
		c.add(walkerLayer+int(w.ID), walker, w.Spot, 22)
	}
	c.addInspectors()
	c.addGoals(seat)
	c.addFigures(seat)
	return c.sprites
}

// add returns the new sprite, which may be changed until the next is added.
func (c *cast) add(id int, token view.Token, at city.Spot, metres int) *view.Sprite {
	c.sprites = append(c.sprites, view.Sprite{Token: token, ID: id, At: c.pos.City().Point(at), Size: metres * city.Metre})
	return &c.sprites[len(c.sprites)-1]
}

func badge(count int) string {
	if count == 0 {
		return ""
	}
	return strconv.Itoa(count)
}

// addStops comes after addVehicles, and before all else.
func (c *cast) addStops() {
	waiting := make([]int, len(c.pos.City().Stands))
	for i, s := range c.pos.City().Stops {
		if s.Corner != city.OutOfTown {
			waiting[s.Corner] += c.pos.Waiting(i)
		}
	}
	vehicles := c.sprites
	for stand, count := range waiting {
		s := c.add(stopLayer+stand, stop, city.At(grid.Cell(stand)), 26)
		if !slices.ContainsFunc(vehicles, func(v view.Sprite) bool { return city.Within(v.At, s.At, s.Size) }) {
			s.Badge = badge(count) // or the two numbers would read as one
		}
	}
}

func (c *cast) addVehicles() {
	vehicles := c.pos.Vehicles()
	for i := range vehicles {
		v := &vehicles[i]
		route := c.pos.City().Feed.Routes[v.Route()]
		line := fmt.Sprintf("%.3s", route.Name)
		token := view.Token{Glyph: line, Shape: view.Block, Text: line, Color: busBlue, Name: "bus"}
		if route.Tram {
			token.Glyph = "T" + line
			token.Color = tramRed
			token.Name = "tram"
		}
		if v.Stunned > c.pos.Now() {
			token.Glyph = "zZ"
			token.Text = "zZ"
			token.Color = pink
			token.Name = "stunned " + token.Name
		}
		at, _, _ := c.pos.Locate(v)
		c.sprites = append(c.sprites, view.Sprite{Token: token, ID: vehicleLayer + v.ID, At: at, Size: 32 * city.Metre, Badge: badge(v.Load())})
	}
}

func (c *cast) addInspectors() {
	for i, in := range c.pos.Inspectors() {
		token := view.Token{Glyph: "!", Shape: view.Disc, Text: "!", Color: white, Name: "inspector"}
		hunting := in.Hunting && in.Halted <= c.pos.Now()
		if hunting {
			token.Glyph = "!!"
			token.Text = "!!"
			token.Color = alarmed
		} else if in.Halted > c.pos.Now() {
			token.Glyph = "z"
			token.Text = "z"
			token.Color = pink
		}
		c.add(inspectorLayer+i, token, in.Spot, 38).Tracked = hunting
	}
}

// addGoals flags the stops of a player's passengers, and marks where a click leads.
func (c *cast) addGoals(seat turn.Player) {
	f := &c.pos.Figures()[seat]
	color := figures[seat].Color
	if f.Going {
		c.add(flagLayer, view.Token{Glyph: "×", Shape: view.Cross, Color: color, Name: "destination"}, city.At(f.Goal), 22)
	}
	counts := map[grid.Cell]int{}
	for stand := range c.pos.Goals(f) {
		counts[stand]++
	}
	for stand, count := range counts {
		flag := c.add(flagLayer+1+int(stand), view.Token{Glyph: "⚑", Shape: view.Flag, Color: yellow, Name: "drop-off"}, city.At(stand), 46)
		flag.Badge = badge(count)
		flag.Reach = rules.Reach
		flag.Tracked = true
	}
}

func (c *cast) addFigures(viewer turn.Player) {
	for seat, f := range c.pos.Figures() {
		id := figureLayer + seat
		if seat == int(viewer) {
			id += len(figures)
		}
		s := c.add(id, figures[seat], f.Spot, 40)
		s.Badge = badge(f.Load())
		s.Tracked = true
		const flash = turn.TickRate / 4
		if since := c.pos.Now() - (f.Charged - rules.Recharge); since >= rules.Recharge && seat == int(viewer) {
			s.Reach = f.Range()
		} else if since < flash {
			s.Reach = f.Range() * (since + 1) / flash
			s.Color = pink
		}
		if f.Vehicle != rules.OnFoot {
			s.Shape = view.Block
		} else if f.Excused > c.pos.Now() && c.pos.Now()/flash%2 == 0 {
			s.Color = white
		}
	}
}
