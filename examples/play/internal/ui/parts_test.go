package ui

import (
	"bytes"
	"encoding/json"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/grid"
)

func mapScreen(xs ...int) *Screen {
	m := &view.Map{Backdrop: &view.Backdrop{Ground: "#000000"}, Span: 10}
	for id, x := range xs {
		m.Sprites = append(m.Sprites, view.Sprite{ID: id, At: grid.Pt(x, 0)})
	}
	return &Screen{Head: Head{Title: "t"}, Stages: []Stage{{Map: m}}}
}

func boardScreen(side int, stone grid.Point) *Screen {
	board := &view.Board{Size: grid.Size{W: side, H: side}, At: func(p grid.Point) (cell view.Cell) {
		if p == stone {
			cell.Token = view.Black
		}
		return cell
	}}
	scene := &view.Scene{Board: board, Panels: []view.Panel{{Title: "Next", Board: board}, {Facts: []view.Fact{{Label: "a", Value: "1"}}}}}
	return &Screen{
		Head: Head{Status: "Black to move"}, Progress: Progress{Ply: side}, Stages: Stages(scene, Window{Size: board.Size}),
		Seats: []Seat{{Name: "Black"}}, Buttons: []Button{{Label: "Undo", Key: "u"}},
		Moves: &Moves{Ply: 1, Len: 1, Rows: []MoveRow{{Ply: 1, Text: "a1", Others: []Branch{{1, "b2"}}}}},
	}
}

// assorted returns screens in which every kind of part comes, changes and goes.
func assorted() []*Screen {
	asking := boardScreen(3, grid.Pt(1, 1))
	asking.Dialog = &Dialog{ID: 1, Fields: []Field{{Name: "file"}}, Buttons: []Button{{Label: "OK"}}}
	asking.Once = Once{Lines: []Output{{Text: "hello"}}, Download: &File{"a.json", "{}"}}
	asking.Copy = &Copy{Save: "{}", Seat: -1}
	two := mapScreen(4)
	two.Stages = append(two.Stages, asking.Stages...)
	two.Keys = []view.Key{{Names: []string{"x"}, Label: "step"}}
	return []*Screen{boardScreen(12, grid.Pt(0, 11)), boardScreen(3, grid.Pt(0, 0)), asking, mapScreen(1, 2, 3), mapScreen(1, 5), two, {}}
}

func TestADecoderRebuildsAnyScreenAfterAnyOther(t *testing.T) {
	var encoder Encoder
	var decoder Decoder
	for i, first := range assorted() {
		for j, second := range assorted() {
			for _, want := range []*Screen{first, second} {
				update := encoder.Update(want)
				if update == nil {
					update = []byte("{}")
				}
				got, err := decoder.Apply(update)
				if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
					t.Fatalf("screens %d and %d: %v\n%s", i, j, err, diff)
				}
			}
		}
	}
}

func TestABoardWithManyLooksArrivesWhole(t *testing.T) {
	// There are enough to pass the backslash, and each comes twice.
	const looks = 300
	at := func(p grid.Point) view.Cell {
		return view.Cell{Token: view.Token{Text: strconv.Itoa(p.X)}, Marks: view.Mark(p.Y)}
	}
	board := &view.Board{Size: grid.Size{W: looks, H: 2}, At: at}
	scene := &view.Scene{Board: board, Panels: []view.Panel{{Board: board}}}
	screen, err := new(Decoder).Apply(new(Encoder).Update(&Screen{Stages: Stages(scene, Window{Size: board.Size})}))
	if err != nil {
		t.Fatal(err)
	}
	for _, got := range []*Board{screen.Stages[0].Board, screen.Stages[0].Panels[0].Board} {
		for p := range board.Size.Points() {
			if got.At(p) != at(p) || len(got.Looks) != looks {
				t.Fatalf("%v is %+v, among %d looks", p, got.At(p), len(got.Looks))
			}
		}
	}
}

func TestOnlyWhatChangedIsSent(t *testing.T) {
	var encoder Encoder
	encoder.Update(mapScreen(1, 2, 3))
	var changes map[string]*grid.Point
	json.Unmarshal(encoder.Update(mapScreen(1, 5)), &changes)
	if gone, ok := changes["0.sprite.2"]; len(changes) != 3 || changes["0.where.1"].X != 5 || !ok || gone != nil {
		t.Errorf("sent %v", changes)
	}
	if update := encoder.Update(mapScreen(1, 5)); update != nil {
		t.Errorf("sent %s for no change", update)
	}
}

// FuzzDecoder checks that a screen from any updates, one a line, can be passed on.
func FuzzDecoder(f *testing.F) {
	var encoder Encoder
	screens := assorted()
	for i := 2; i < len(screens); i++ {
		encoder = Encoder{}
		f.Add(bytes.Join([][]byte{encoder.Update(screens[i-1]), encoder.Update(screens[i])}, []byte("\n")))
	}
	f.Add([]byte(`{"stages":99,"7.row.-1":[{}],"7.board.0":{"size":{"W":1,"H":1}},"9.map.0":{}}`))
	f.Fuzz(func(t *testing.T, updates []byte) {
		var decoder Decoder
		for update := range bytes.Lines(updates) {
			screen, err := decoder.Apply(update)
			if err != nil {
				return
			}
			again, err := new(Decoder).Apply(new(Encoder).Update(screen))
			if err != nil || again.Head != screen.Head || len(again.Stages) != len(screen.Stages) {
				t.Fatalf("%+v is passed on as %+v: %v", screen, again, err)
			}
		}
	})
}
