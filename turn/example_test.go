package turn_test

import (
	"fmt"
	"strconv"
	"time"

	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

// Players count upwards by one or two, and whoever says ten wins.
type count struct{ said, turns int }

type number int

func (n number) String() string { return strconv.Itoa(int(n)) }

func (c *count) ToMove() turn.Player { return turn.Player(c.turns % 2) }
func (c *count) Play(n number)       { c.said, c.turns = int(n), c.turns+1 }
func (c *count) Clone() *count       { return new(*c) }

func (c *count) AppendMoves(dst []number) []number {
	for n := c.said + 1; n <= min(c.said+2, 10); n++ {
		dst = append(dst, number(n))
	}
	return dst
}

func (c *count) Outcome() turn.Outcome {
	if c.said == 10 {
		return turn.Won(c.ToMove().Other())
	}
	return turn.Playing
}

// Five methods make a game, and a match does the rest.
func Example() {
	game := turn.NewGame(turn.Info{Name: "ten", Version: 1, Seats: []string{"odd", "even"}},
		func(turn.Setup, uint64) (*count, error) { return &count{}, nil })

	match, _ := game.NewMatch(nil, 0)
	match.PlayText("2")
	fmt.Println(match.PlayText("7"))
	match.Play(3)
	match.Undo()
	match.Play(4)
	fmt.Println(match.Moves(), match.Branches(1), match.Outcome())
	// Output:
	// "7" is not among the legal moves: 3 4
	// [2 4] [3 4] playing
}

func ExamplePerft() {
	fmt.Println(turn.Perft(&count{}, 5), turn.Perft(&count{}, 10))
	// Output: 32 1
}

func ExampleClock() {
	match, _ := toy.Nim.NewMatch(nil, 0)
	match.Clock, _ = turn.ParseClock("1m+2s")
	match.Spend(10 * time.Second)
	match.Play(1)
	fmt.Println(match.Remaining(0))

	match.Spend(time.Minute)
	fmt.Println(match.OutOfTime(), match.Outcome() == turn.Won(0))
	// Output:
	// 52s true
	// true true
}

// In a real-time game, time is moves too.
func ExampleMatch_Tick() {
	match, _ := toy.Race.NewMatch(nil, 0)
	var pacer turn.Pacer
	for frame := range 50 {
		for range pacer.Advance(20 * time.Millisecond) {
			match.Tick()
		}
		if frame == 24 {
			match.PlayText("l0")
		}
	}
	fmt.Println(match.Moves())
	// Output: [w30 l0 w30]
}
