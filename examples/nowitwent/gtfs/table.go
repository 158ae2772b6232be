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
	maxRowBytes   = 1 << 20
	maxTitleRows  = 10 // that may stand above the header
	maxNameLength = 60
)

// A row is the current line of a table. Its methods take a column's name, and
// keep the first fault that they find, so that a caller need not check each.
type row struct {
	table           string
	line            int
	columns, fields []string
	fault           error
}

// scan calls visit for each row of a table that has the required columns. It stops
// if visit returns an error, or where it cannot tell one row from the next.
func scan(file io.Reader, table string, required []string, visit func(*row) error) error {
	// The allowance is renewed for each row, so that no row can fill the memory.
	allowance := &io.LimitedReader{R: file, N: maxRowBytes}
	lines := newCSVReader(allowance, required[0])
	r := row{table: table}
	for titles := 0; titles <= maxTitleRows; allowance.N = maxRowBytes {
		fields, err := lines.Read()
		if allowance.N == 0 {
			return errorAt(table, r.line+1, "the row is longer than 1 MB, or a quote in it is not closed")
		}
		if errors.Is(err, io.EOF) {
			if r.columns != nil || titles == 0 {
				return nil
			}
			break // there was text, but no header
		}
		if err != nil {
			return fmt.Errorf("%s: %w", table, err)
		}
		r.line, _ = lines.FieldPos(0)
		if err := r.load(fields); err != nil {
			return err
		}
		switch {
		case len(r.fields) == 0:
		case r.columns == nil:
			titles++
			err = r.readHeader(required)
		default:
			err = visit(&r)
		}
		if err != nil {
			return err
		}
	}
	return errorAt(table, 1, "there is no column %s; a table is UTF-8 text with commas between its columns", required[0])
}

// newCSVReader returns a lenient reader of a table that has the given column.
func newCSVReader(file io.Reader, column string) *csv.Reader {
	text := bufio.NewReader(file)
	if first, _, err := text.ReadRune(); err == nil && first != '\ufeff' {
		_ = text.UnreadRune() // it has just been read
	}
	start, _ := text.Peek(text.Size())
	lines := csv.NewReader(text)
	lines.Comma = separator(string(start), column)
	lines.TrimLeadingSpace = lines.Comma != '\t'
	lines.FieldsPerRecord = -1
	lines.LazyQuotes = true
	lines.ReuseRecord = true
	return lines
}

// separator returns what separates the names in the line that has a column's name:
// spreadsheets write semicolons or tabs where GTFS has commas.
func separator(text, column string) rune {
	for line := range strings.Lines(strings.ToLower(text)) {
		if !strings.Contains(line, column) {
			continue
		}
		if i := strings.IndexAny(line, ";\t"); i >= 0 && !strings.Contains(line, ",") {
			return rune(line[i])
		}
		break
	}
	return ','
}

// load starts a new row. It trims the fields, and drops the empty ones at the end.
func (r *row) load(fields []string) error {
	r.fields = nil
	r.fault = nil
	for i, field := range fields {
		if r.columns != nil && strings.Contains(field, "\n") && strings.Count(field, ",") >= len(r.columns)-1 {
			return r.errorf("a quote is not closed") // it has swallowed whole rows
		}
		fields[i] = strings.TrimSpace(field)
		if fields[i] != "" {
			r.fields = fields[:i+1]
		}
	}
	if r.columns != nil && len(r.fields) > len(r.columns) {
		r.fail("%d fields under %d columns: put quotes around a field that has a comma", len(r.fields), len(r.columns))
	}
	return nil
}

// readHeader takes the row for the header if it names any required column.
func (r *row) readHeader(required []string) error {
	var names []string
	for _, field := range r.fields {
		if strings.Contains(field, "\r") {
			return r.errorf("the lines end in CR alone: save the file with LF or CRLF")
		}
		names = append(names, strings.ToLower(field))
	}
	missing := slices.DeleteFunc(slices.Clone(required), func(name string) bool { return slices.Contains(names, name) })
	switch len(missing) {
	case 0:
		r.columns = names
	case len(required): // a title
	default:
		return r.errorf("there is no column %s", missing[0])
	}
	return nil
}

func errorAt(table string, line int, format string, args ...any) error {
	return fmt.Errorf("%s: line %d: %w", table, line, fmt.Errorf(format, args...))
}

func (r *row) errorf(format string, args ...any) error {
	return errorAt(r.table, r.line, format, args...)
}

func (r *row) fail(format string, args ...any) {
	if r.fault == nil {
		r.fault = r.errorf(format, args...)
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

// number returns a whole number from lo to hi. A spreadsheet may have added ".0" to it.
func (r *row) number(column string, lo, hi int) int {
	n, err := strconv.Atoi(strings.TrimSuffix(r.text(column), ".0"))
	if err != nil || n < lo || n > hi {
		r.fail("%s: %.20q is not a whole number from %d to %d", column, r.text(column), lo, hi)
		return lo
	}
	return n
}

func parsed[T Time | Date](r *row, column string, parse func(string) (T, error)) T {
	value, err := parse(strings.TrimSuffix(r.text(column), ".0"))
	if err != nil {
		r.fail("%s: %w", column, err)
	}
	return value
}

func (r *row) time(column string) Time { return parsed(r, column, ParseTime) }
func (r *row) date(column string) Date { return parsed(r, column, ParseDate) }

// timeOrBlank returns untimed for an empty field.
func (r *row) timeOrBlank(column string) Time {
	if r.text(column) == "" {
		return untimed
	}
	return r.time(column)
}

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
	return string(letters[:min(len(letters), maxNameLength)])
}
