package gtfs

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A Time is a number of seconds from the midnight that begins a day. A trip that
// runs into the next day has times beyond 24 hours.
type Time int32

// Lengths of time.
const (
	Minute Time = 60
	Hour        = 60 * Minute
	Day         = 24 * Hour

	maxDays = 10 // in days: no time of a feed is later
)

// ParseTime reads a time such as 8:05 or 25:10:30.
func ParseTime(text string) (Time, error) {
	hours, rest, _ := strings.Cut(text, ":")
	minutes, seconds, exact := strings.Cut(rest, ":")
	if !exact {
		seconds = "00"
	}
	h, errH := strconv.ParseUint(hours, 10, 16)
	m, errM := strconv.ParseUint(minutes, 10, 8)
	s, errS := strconv.ParseUint(seconds, 10, 8)
	if errH != nil || errM != nil || errS != nil || h >= 24*maxDays || m > 59 || s > 59 || len(minutes) != 2 {
		return 0, fmt.Errorf("%.20q is not a time such as 08:05:30", text)
	}
	return Time(h)*Hour + Time(m)*Minute + Time(s), nil
}

// String returns the time as HH:MM:SS.
func (t Time) String() string {
	return fmt.Sprintf("%02d:%02d:%02d", int(t/Hour), int(t/Minute%60), int(t%Minute))
}

// A Date is a number of days from 1 January 1970.
type Date int32

// ParseDate reads a date such as 2021-12-15 or 20211215.
func ParseDate(text string) (Date, error) {
	layout := "20060102"
	if strings.Contains(text, "-") {
		layout = "2006-1-2"
	}
	t, err := time.Parse(layout, text)
	if err != nil {
		return 0, fmt.Errorf("%.20q is not a date such as 2021-12-15 or 20211215", text)
	}
	return Date(t.Unix() / int64(Day)), nil
}

func (d Date) midnight() time.Time { return time.Unix(int64(d)*int64(Day), 0).UTC() }

// Weekday returns the day of the week.
func (d Date) Weekday() time.Weekday { return d.midnight().Weekday() }

// String returns the date as YYYY-MM-DD.
func (d Date) String() string { return d.midnight().Format(time.DateOnly) }
