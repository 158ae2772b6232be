package turntest

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"

	"github.com/gridgame/gridgame/turn"
)

// notes are what a run has to tell under go test -v.
type notes struct {
	outcomes map[string]int
	// leads counts the games with a winner and a loser by whether their payoffs differed.
	leads  map[bool]int
	unseen map[string]map[string]bool // by viewer, the fields that Redeal has changed
}

func (n *notes) noneEnded() bool {
	return len(n.outcomes) == 1 && n.outcomes[turn.Playing.String()] > 0
}

func (n *notes) String() string {
	text := fmt.Sprint("outcomes: ", n.outcomes)
	for _, viewer := range slices.Sorted(maps.Keys(n.unseen)) {
		fields := slices.Sorted(maps.Keys(n.unseen[viewer]))
		var narrowest []string
		for _, field := range fields {
			if !slices.ContainsFunc(fields, func(other string) bool { return strings.HasPrefix(other, field+"[") }) {
				narrowest = append(narrowest, field)
			}
		}
		text += fmt.Sprintf("\n%s cannot see: %s", viewer, strings.Join(narrowest, ", "))
	}
	return text
}

// noteUnseen notes the fields in which a viewer's deal differs from the position.
func noteUnseen[P any](n *notes, viewer string, pos, dealt P) {
	if n.unseen[viewer] == nil {
		n.unseen[viewer] = map[string]bool{}
	}
	cmp.Equal(pos, dealt, everyField, cmp.Reporter(&differences{fields: n.unseen[viewer]}))
}

// differences is a reporter for package cmp that collects the names of fields.
type differences struct {
	path   cmp.Path
	fields map[string]bool
}

func (d *differences) PushStep(step cmp.PathStep) { d.path = append(d.path, step) }
func (d *differences) PopStep()                   { d.path = d.path[:len(d.path)-1] }

// Report names a difference as far as the game's own types go, with one index if
// that could be a seat's.
func (d *differences) Report(result cmp.Result) {
	if result.Equal() {
		return
	}
	own := d.path[0].Type()
	if own.Kind() == reflect.Pointer {
		own = own.Elem()
	}
	name := ""
	for i, step := range d.path {
		switch step := step.(type) {
		case cmp.StructField:
			if owner := d.path[i-1].Type().PkgPath(); owner != "" && owner != own.PkgPath() {
				d.fields[name] = true
				return
			}
			name = strings.TrimPrefix(name+step.String(), ".")
		case cmp.SliceIndex:
			list, _ := d.path[i-1].Values()
			if !strings.Contains(name, "[") && step.Key() >= 0 && list.Len() <= 8 {
				name += step.String()
			}
		}
	}
	d.fields[name] = true
}
