package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/gridgame/gridgame/examples/play"
)

// obfLine is a diagram and the side to move, before any moves with their scores.
var obfLine = regexp.MustCompile(`(?im)^\s*[-.xo*]{64}\s+[xo*]\s*(;|$)`)

// readRecords reads the formats that only Reversi has.
func readRecords(file play.File) ([]play.Record, error) {
	if strings.EqualFold(filepath.Ext(file.Name), ".obf") || obfLine.MatchString(file.Text[:min(len(file.Text), 1<<10)]) {
		return readOBF(file.Text)
	}
	return readWTHOR(file)
}

// readOBF reads an Othello board file: a position on each line, and comments after % or #.
func readOBF(text string) (records []play.Record, err error) {
	for i, line := range strings.Split(text, "\n") {
		diagram, _, _ := strings.Cut(line, ";")
		diagram = strings.TrimSpace(diagram)
		isTitle := records == nil && len(diagram) < 60
		if diagram == "" || isTitle || diagram[0] == '%' || diagram[0] == '#' {
			continue
		}
		setup, err := startFrom(diagram)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		records = append(records, play.Record{Setup: setup})
	}
	if records == nil {
		return nil, errors.New("it has no line with 64 squares and the side to move")
	}
	return records, nil
}
