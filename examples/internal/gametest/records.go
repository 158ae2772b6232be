package gametest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Replays fails the test unless replay -json prints all that is wanted for a file, on
// either stream.
func Replays(t *testing.T, program Program, file string, wants ...string) {
	t.Helper()
	out, errOut, _ := Run(t, program, file, "replay", "-json", "-")
	for _, want := range wants {
		if !strings.Contains(out+errOut, want) {
			t.Errorf("%.300q: got %s%s, want %s", file, out, errOut, want)
		}
	}
}

// Sample returns the text of a file in testdata.
func Sample(tb testing.TB, name string) string {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}
