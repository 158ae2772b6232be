package record_test

import (
	"context"
	"fmt"

	"github.com/gridgame/gridgame/persist/record"
	"github.com/gridgame/gridgame/turn"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

func ExampleReader_PGN() {
	const games = `
[First "red"] [Second "blue"]
1. 3 {a good start} 2 (1... 1) 2. 1 1-0

[First "blue"] [Second "red"]
1. 3 3 2. 1 1/2-1/2 1. 7 *`

	reader := record.Reader[*toy.Pile, toy.Take]{Game: toy.Nim}
	for game, err := range reader.PGN(context.Background(), games) {
		if err != nil {
			fmt.Println(err)
			continue
		}
		fmt.Println(game.Names, game.Match.Moves(), game.Match.Outcome())
	}
	// Output:
	// [red blue] [3 2 1] won
	// [blue red] [3 3 1] drawn
	// game 3: line 6, move 1: "7" is not among the legal moves: 1 2 3; the record may be of another game
}

func ExampleDialect() {
	reader := record.Reader[*toy.Pile, toy.Take]{Game: toy.Nim}
	reader.Dialect = record.Dialect{
		FEN: func(fen string) (turn.Setup, error) { return turn.Setup{"sticks": fen}, nil },
		SGF: 99,
		Move: func(value string, _ turn.Setup) string {
			x, _, _ := record.Point(value)
			return fmt.Sprint(x + 1)
		},
	}
	for game := range reader.PGN(context.Background(), `[FEN "5"] 1. 3 *`) {
		fmt.Println(game.Match.Position().Sticks, "sticks left")
	}
	for game := range reader.Trees(context.Background(), "(;GM[99];B[ca];W[aa])") {
		fmt.Println(game.Match.Moves())
	}
	// Output:
	// 2 sticks left
	// [3 1]
}

func ExampleMarshalPGN() {
	match, _ := toy.Nim.NewMatch(turn.Setup{"sticks": "5"}, 7)
	record.PlayList(context.Background(), match, "1. 1 3")
	match.Undo()
	record.PlayList(context.Background(), match, "1, 3")

	data, _ := record.MarshalPGN(record.Game[*toy.Pile, toy.Take]{Match: match, Names: []string{"red", "blue"}})
	fmt.Printf("%s", data)
	// Output:
	// [Event "?"]
	// [Site "?"]
	// [Date "????.??.??"]
	// [Round "?"]
	// [First "red"]
	// [Second "blue"]
	// [Result "1-0"]
	// [GameName "nim"]
	// [GameSeed "7"]
	// [GameSettingSticks "5"]
	// [GameVersion "1"]
	//
	// 1. 1 1 {[%branch 2]} (1... 3) 2. 3 1-0
}
