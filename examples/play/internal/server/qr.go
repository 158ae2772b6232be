package server

import (
	"strings"

	"rsc.io/qr"
)

// Code draws a link as a QR code, two rows to a line, in light blocks for a dark ground.
func Code(link string) (lines []string) {
	const margin = 2
	code, err := qr.Encode(link, qr.L)
	if err != nil {
		return nil
	}
	blocks := map[[2]bool]string{{false, false}: "█", {false, true}: "▀", {true, false}: "▄", {true, true}: " "}
	for y := -margin; y < code.Size+margin; y += 2 {
		var line strings.Builder
		for x := -margin; x < code.Size+margin; x++ {
			line.WriteString(blocks[[2]bool{code.Black(x, y), code.Black(x, y+1)}])
		}
		lines = append(lines, line.String())
	}
	return lines
}
