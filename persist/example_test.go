package persist_test

import (
	"bytes"
	"fmt"
	"os"

	"github.com/gridgame/gridgame/persist"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

func Example() {
	match, _ := toy.Nim.NewMatch(nil, 7)
	match.Play(3)
	match.Play(1)
	match.Undo()
	match.Play(2)

	data, _ := persist.Marshal(match, persist.Meta{Players: []string{"human", "hard"}})
	fmt.Print(string(data))

	_, _, err := persist.Unmarshal(toy.Nim, bytes.Replace(data, []byte("3 1"), []byte("3 9"), 1))
	fmt.Println(err)
	// Output:
	// {
	//   "format": 1,
	//   "game": "nim",
	//   "rules": 1,
	//   "setup": {
	//     "sticks": "21"
	//   },
	//   "seed": 7,
	//   "players": [
	//     "human",
	//     "hard"
	//   ],
	//   "lines": [
	//     {
	//       "moves": "3 1"
	//     },
	//     {
	//       "after": 1,
	//       "moves": "2"
	//     }
	//   ],
	//   "at": {
	//     "line": 1,
	//     "ply": 2
	//   }
	// }
	// line 0, step 2: "9" is not among the legal moves: 1 2 3
}

func ExampleTable() {
	dir, _ := os.MkdirTemp("", "scores")
	defer os.RemoveAll(dir)

	times := persist.Table{Dir: dir, LowWins: true}
	times.Add(persist.Entry{Name: "tortoise", Score: 90})
	times.Add(persist.Entry{Name: "hare", Score: 95})
	top, _ := times.Top(1)
	fmt.Println(top[0].Name)
	// Output: tortoise
}
