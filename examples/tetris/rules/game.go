package rules

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/gridgame/gridgame/grid"
	"github.com/gridgame/gridgame/piece"
	"github.com/gridgame/gridgame/turn"
)

// Apart names the setting under which the two sides of a battle keep their own
// clocks, as a match online needs.
const Apart = "apart"

// Game is Tetris, alone or as a battle for two.
var Game = turn.NewGame(turn.Info{
	Name:    "tetris",
	Version: 1,
	Seats:   []string{"player1", "player2"},
	Settings: slices.Concat(
		[]turn.Setting{{Name: turn.SeatsSetting, Default: "1", Help: "1 to play alone, 2 for a battle", Choices: []string{"1", "2"}}},
		wellSettings,
		[]turn.Setting{
			{Name: "delay", Default: "10", Help: "sixtieths of a second before a held key repeats"},
			{Name: "repeat", Default: "2", Help: "sixtieths of a second between repeats; 0 goes to the wall"},
			{Name: "practice", Default: "off", Help: "keeps the first speed, with undo and no score table", Choices: offOn},
			{Name: Apart, Default: "off", Help: "gives each side its own clock", Choices: offOn},
		}),
}, start)

// Placements is Tetris for one with time left out: a move lands a piece.
var Placements = turn.NewGame(turn.Info{
	Name:    "tetris",
	Version: 1,
	Seats:   []string{"player"},
	Settings: slices.Concat(wellSettings, []turn.Setting{
		{Name: "queue", Help: "the `letters` of the pieces to deal first, such as TIOLJ"},
		{Name: "reach", Default: "free", Help: "how pieces travel: with tucks and kicks, at top speed, or only down", Choices: reaches},
		{Name: "limit", Default: "1000000", Help: "the `number` of pieces after which a game is won"},
	}),
}, startPlacements)

var (
	wellSettings = []turn.Setting{
		{Name: "size", Default: "10x20", Help: "the field's columns and rows"},
		{Name: "pieces", Default: "bag", Help: "all seven in turn, or each by chance", Choices: []string{"bag", "uniform"}},
		{Name: "preview", Default: "3", Help: "how many pieces are shown to come, up to 5"},
	}
	offOn   = []string{"off", "on"}
	reaches = []string{piece.Free: "free", piece.Heavy: "heavy", piece.Straight: "straight"}

	smallest = grid.Size{W: 4, H: 4}
	largest  = grid.Size{W: grid.MaxStackWidth, H: grid.MaxStackHeight - headroom}
)

// headroom is the rows above the field, in which pieces appear, turn and are kicked.
const headroom = 8

// maxLimit keeps the score within 32 bits.
const maxLimit = 5_000_000

func newWell(setup turn.Setup, seed uint64) (Well, error) {
	size, err := grid.ParseSize(setup["size"])
	if err != nil {
		return Well{}, err
	}
	if size.W < smallest.W || size.H < smallest.H || size.W > largest.W || size.H > largest.H {
		return Well{}, fmt.Errorf("size must be from %v to %v, not %v", smallest, largest, size)
	}
	preview, err := setup.Int("preview", 0, MaxPreview)
	if err != nil {
		return Well{}, err
	}
	script := strings.NewReplacer(" ", "", ",", "").Replace(strings.ToUpper(setup["queue"]))
	if stray := strings.Trim(script, letters); stray != "" {
		return Well{}, fmt.Errorf("queue may hold only the letters %s, not %.1q", letters, stray)
	}
	w := Well{stack: grid.NewStack(size.W), height: size.H, queue: queue{
		preview: preview, script: script, uniform: setup["pieces"] == "uniform",
		bag: piece.NewBag(Kinds), dice: piece.NewDice(seed),
	}}
	w.queue.fill()
	w.spawn(w.queue.take())
	return w, nil
}

func startPlacements(setup turn.Setup, seed uint64) (*Well, error) {
	w, err := newWell(setup, seed)
	limit, errLimit := setup.Int("limit", 1, maxLimit)
	if err := cmp.Or(err, errLimit); err != nil {
		return nil, err
	}
	w.limit = limit
	w.reach = piece.Reach(slices.Index(reaches, setup["reach"]))
	return &w, nil
}

func start(setup turn.Setup, seed uint64) (*Position, error) {
	well, err := newWell(setup, seed)
	seats, errSeats := setup.Int(turn.SeatsSetting, 1, 2)
	delay, errDelay := setup.Int("delay", 1, turn.TickRate)
	repeat, errRepeat := setup.Int("repeat", 0, turn.TickRate)
	if err := cmp.Or(err, errSeats, errDelay, errRepeat); err != nil {
		return nil, err
	}
	apart := setup[Apart] == "on"
	if apart && seats == 1 {
		return nil, errors.New("a match online needs two seats")
	}
	side := Side{well: well, keys: keys{delay: delay, repeat: repeat}, practice: setup["practice"] == "on", holes: holeDice(seed)}
	for kind := range side.byKind {
		side.byKind[kind] = well.stack
	}
	side.begin(false)
	return &Position{sides: [2]Side{side, side}, seats: seats, apart: apart}, nil
}
