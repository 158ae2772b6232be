package history_test

import (
	"fmt"

	"github.com/gridgame/gridgame/history"
)

type note struct{ text string }

func (n *note) write(words string) { n.text += words }
func (n *note) clone() *note       { return new(*n) }

// An editor's undo needs no inverse of an edit, and loses nothing that was undone.
func Example() {
	edits := history.New(&note{}, (*note).write, (*note).clone)
	edits.Do("Dear")
	edits.Do(" Sir")
	edits.Undo()
	edits.Do(" Madam")
	fmt.Println(edits.State().text)

	edits.Undo()
	fmt.Printf("%q\n", edits.Branches(edits.Depth()))
	edits.Follow(0)
	fmt.Println(edits.State().text, edits.CanUndo(), edits.CanRedo())
	// Output:
	// Dear Madam
	// [" Sir" " Madam"]
	// Dear Sir true false
}

func ExampleHistory_Merge() {
	edits := history.New(&note{}, (*note).write, (*note).clone)
	edits.Do("H")
	edits.Merge("i", "Hi")
	fmt.Println(edits.State().text, edits.Len())
	// Output: Hi 1
}
