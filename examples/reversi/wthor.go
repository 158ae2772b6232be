package main

import (
	"encoding/binary"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/gridgame/gridgame/examples/play"
	"github.com/gridgame/gridgame/grid"
)

// readWTHOR reads the games of a .wtb file, the format of the WTHOR database.
func readWTHOR(file play.File) ([]play.Record, error) {
	const header, game, beforeMoves = 16, 68, 8
	data := file.Data
	// Such a file begins with the century in which it was made, as no text does.
	if !strings.EqualFold(filepath.Ext(file.Name), ".wtb") && (len(data) < header || data[0] < 19 || data[0] > 21) {
		return nil, nil
	}
	if len(data) < header {
		return nil, fmt.Errorf("a WTHOR file has a header of %d bytes, and this has %d in all", header, len(data))
	}
	switch count, side := int64(binary.LittleEndian.Uint32(data[4:])), data[12]; {
	case side != 0 && side != 8:
		return nil, fmt.Errorf("the games are on a board of side %d, not 8", side)
	case data[13] == 1:
		return nil, fmt.Errorf("the file holds puzzles, not games")
	case count == 0 && len(data) > header:
		return nil, fmt.Errorf("it is a WTHOR list of players or tournaments; the games are in the .wtb files")
	case count == 0:
		return nil, fmt.Errorf("there are no games in it")
	case count*game != int64(len(data)-header):
		return nil, fmt.Errorf("the header promises %d games, which take %d bytes, but there are %d", count, count*game, len(data)-header)
	}
	year := binary.LittleEndian.Uint16(data[10:])
	var records []play.Record
	for entry := range slices.Chunk(data[header:], game) {
		record := play.Record{Tags: wthorTags(entry[:beforeMoves], year)}
		for _, square := range strings.TrimRight(string(entry[beforeMoves:]), "\x00") {
			record.Moves = append(record.Moves, grid.Pt(int(square%10)-1, int(square/10)-1).String())
		}
		records = append(records, record)
	}
	return records, nil
}

// wthorTags reads what precedes the moves of a game: its tournament and players, as
// numbers in the lists WTHOR.TRN and WTHOR.JOU, and Black's score.
func wthorTags(facts []byte, year uint16) map[string]string {
	if slices.Max(facts) == 0 {
		return nil // a game that was converted from its moves alone
	}
	tags := map[string]string{
		"Event": fmt.Sprint("tournament ", binary.LittleEndian.Uint16(facts)),
		"Black": fmt.Sprint("player ", binary.LittleEndian.Uint16(facts[2:])),
		"White": fmt.Sprint("player ", binary.LittleEndian.Uint16(facts[4:])),
	}
	if year != 0 {
		tags["Date"] = strconv.Itoa(int(year))
	}
	if black := int(facts[6]); black <= squares {
		tags["Result"] = fmt.Sprintf("%d-%d", black, squares-black)
	}
	return tags
}
