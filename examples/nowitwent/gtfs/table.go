package gtfs

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	longestRow  = 1 << 20
	titleRows   = 10 // that may stand above the header
	longestName = 60
)

// A row is the current line of a table. Its methods take a column's name, and
// keep the first fault that they find, so that a caller need not check each.
type row struct {
	columns, fields []string
	line            int
	fault           error
}

// scan calls visit for each row of a table that has the required columns.
func scan(file io.Reader, required []string, visit func(*row)) error {
	// The allowance is renewed for each row, so that no row can fill the memory.
	allowance := &io.LimitedReader{R: file, N: longestRow}
	text := bufio.NewReader(allowance)
	if first, _, err := text.ReadRune(); err == nil && first != '\ufeff' {
		_ = text.UnreadRune() // it has just been read
	}
	lines := csv.NewReader(text)
	start, _ := text.Peek(text.Size())
	lines.Comma = separator(string(start), required[0])
	lines.FieldsPerRecord, lines.LazyQuotes, lines.TrimLeadingSpace, lines.ReuseRecord = -1, true, lines.Comma != '\t', true
	var r row
	for titles := 0; titles <= titleRows; allowance.N = longestRow {
		fields, err := lines.Read()
		if allowance.N == 0 {
			return fmt.Errorf("line %d: the row is longer than 1 MB", r.line+1)
		} else if errors.Is(err, io.EOF) && (r.columns != nil || titles == 0) {
			return nil
		} else if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		r.line, _ = lines.FieldPos(0)
		switch r.take(fields); {
		case len(r.fields) == 0 || r.fault != nil:
		case r.columns == nil:
			titles++
			r.readHeader(required)
		case len(r.fields) > len(r.columns):
			r.fail("%d fields under %d columns: put quotes around a field that has a comma", len(r.fields), len(r.columns))
		default:
			visit(&r)
		}
		if r.fault != nil {
			return fmt.Errorf("line %d: %w", r.line, r.fault)
		}
	}
	return fmt.Errorf("line 1: there is no column %s; a table is UTF-8 text with commas between its columns", required[0])
}

// separator returns what parts the names in the line that has a column's name:
// spreadsheets write semicolons or tabs where GTFS has commas.
func separator(text, column string) rune {
	for line := range strings.Lines(strings.ToLower(text)) {
		if i := strings.IndexAny(line, ";\t"); strings.Contains(line, column) && i >= 0 && !strings.Contains(line, ",") {
			return rune(line[i])
		} else if strings.Contains(line, column) {
			break
		}
	}
	return ','
}

// take trims the fields, and drops the empty ones at the end.
func (r *row) take(fields []string) {
	r.fields = nil
	for i, field := range fields {
		if r.columns != nil && strings.Contains(field, "\n") && strings.Count(field, ",") >= len(r.columns)-1 {
			r.fail("a quote is not closed") // it has swallowed whole rows
		}
		if fields[i] = strings.TrimSpace(field); fields[i] != "" {
			r.fields = fields[:i+1]
		}
	}
}

// readHeader takes the row for the header if it names any required column.
func (r *row) readHeader(required []string) {
	var names []string
	for _, field := range r.fields {
		if names = append(names, strings.ToLower(field)); strings.Contains(field, "\r") {
			r.fail("the lines end in CR alone: save the file with LF or CRLF")
		}
	}
	missing := slices.DeleteFunc(slices.Clone(required), func(name string) bool { return slices.Contains(names, name) })
	if len(missing) < len(required) {
		if r.columns = names; len(missing) > 0 {
			r.fail("there is no column %s", missing[0])
		}
	}
}

func (r *row) fail(format string, args ...any) {
	if r.fault == nil {
		r.fault = fmt.Errorf(format, args...)
	}
}

// text returns a field, which is empty if the table or the row leaves it out.
func (r *row) text(column string) string {
	if i := slices.Index(r.columns, column); i >= 0 && i < len(r.fields) {
		return r.fields[i]
	}
	return ""
}

// id returns a field that must not be empty.
func (r *row) id(column string) string {
	id := r.text(column)
	if id == "" {
		r.fail("%s is empty", column)
	}
	return id
}

func (r *row) number(column string, lo, hi int) int {
	n, err := strconv.Atoi(strings.TrimSuffix(r.text(column), ".0"))
	if err != nil || n < lo || n > hi {
		r.fail("%s: %.20q is not a whole number from %d to %d", column, r.text(column), lo, hi)
		return lo
	}
	return n
}

func parsed[T Time | Date](r *row, column string, parse func(string) (T, error)) T {
	value, err := parse(r.text(column))
	if err != nil {
		r.fail("%s: %w", column, err)
	}
	return value
}

func (r *row) time(column string) Time { return parsed(r, column, ParseTime) }
func (r *row) date(column string) Date { return parsed(r, column, ParseDate) }

func (r *row) place(latColumn, lonColumn string) Place {
	// Degrees have no thousands, so a comma can only be a decimal one.
	lat, errLat := strconv.ParseFloat(strings.Replace(r.text(latColumn), ",", ".", 1), 64)
	lon, errLon := strconv.ParseFloat(strings.Replace(r.text(lonColumn), ",", ".", 1), 64)
	place, ok := PlaceAt(lat, lon)
	if errLat != nil || errLon != nil || !ok {
		r.fail("%s and %s: %.20q and %.20q are not degrees such as 61.4976", latColumn, lonColumn, r.text(latColumn), r.text(lonColumn))
	}
	return place
}

// Label returns a name as one short line with nothing in it but text.
func Label(name string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) })
	letters := []rune(strings.Join(words, " "))
	return string(letters[:min(len(letters), longestName)])
}

// An index numbers the IDs of one file in the order in which they come.
type index map[string]int

// number returns the number of an ID, and whether it is new.
func (x index) number(id string) (int, bool) {
	n, known := x[id]
	if !known {
		n = len(x)
		x[strings.Clone(id)] = n // or it would keep its whole row in memory
	}
	return n, !known
}

// define numbers the ID in a column, which no earlier row may have.
func (r *row) define(column string, x index) {
	if _, isNew := x.number(r.id(column)); !isNew {
		r.fail("%s %.40q is there twice", column, r.text(column))
	}
}

// find returns the number of the ID in a column, which another file defines.
func (r *row) find(column string, x index, file string) int {
	n, ok := x[r.id(column)]
	if !ok {
		r.fail("unknown %s %.40q: it is not in %s", strings.TrimSuffix(column, "_id"), r.text(column), file)
	}
	return n
}
