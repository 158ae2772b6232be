package gtfs

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
)

// A Service is the set of dates on which some trips run.
type Service struct {
	// Weekdays are those on which it runs from First to Last, Sunday first.
	Weekdays    [7]bool
	First, Last Date
	// Exceptions add dates to those, or take them away.
	Exceptions map[Date]bool
}

// On reports whether the service runs on a date.
func (s *Service) On(d Date) bool {
	if runs, ok := s.Exceptions[d]; ok {
		return runs
	}
	return s.First <= d && d <= s.Last && s.Weekdays[d.Weekday()]
}

// The directions of a search through dates, and a date beyond all others.
const (
	forwards, backwards Date = 1, -1
	never               Date = math.MaxInt32 / 2
)

// seek returns the first date of the service in one direction from a date,
// which itself counts, or never in that direction.
func (s *Service) seek(from, direction Date) Date {
	found := never * direction
	consider := func(d Date) {
		if (d-from)*direction >= 0 && d*direction < found*direction {
			found = d
		}
	}
	for d, runs := range s.Exceptions {
		if runs {
			consider(d)
		}
	}
	weekly := s.Weekdays != [7]bool{}
	for d := max(s.First, min(from, s.Last)); weekly && s.First <= d && d <= s.Last; d += direction {
		if s.On(d) {
			consider(d)
			break
		}
	}
	return found
}

// departures counts the vehicles that each service sends out in a day.
func (f *Feed) departures() []int {
	counts := make([]int, len(f.Services))
	for _, trip := range f.Trips {
		counts[trip.Service] += len(trip.Starts)
	}
	return counts
}

// seek is like [Service.seek], over all the services that have trips.
func (f *Feed) seek(from, direction Date) Date {
	found := never
	for i, count := range f.departures() {
		if count > 0 {
			found = min(found, f.Services[i].seek(from, direction)*direction)
		}
	}
	return found * direction
}

// Undated counts the trips that never run, because no calendar gives their service a date.
func (f *Feed) Undated() (trips int) {
	for i, count := range f.departures() {
		if f.Services[i].seek(-never, forwards) == never {
			trips += count
		}
	}
	return trips
}

// A Run is a trip as one vehicle makes it, on one day.
type Run struct {
	*Trip
	// Start is when it first departs, counted from the date that was asked for.
	Start Time
}

// Runs yields the runs of any day that are under way at some moment of a date
// from first to last. A run is under way from its first departure until just
// before its last arrival.
func (f *Feed) Runs(date Date, first, last Time) iter.Seq[Run] {
	return func(yield func(Run) bool) {
		running := make([]bool, len(f.Services))
		for days := Time(-2 * maxDays); days*Day <= last; days++ { // a trip may start that late, and last as long
			for i := range running {
				running[i] = f.Services[i].On(date + Date(days))
			}
			for i := range f.Trips {
				trip := &f.Trips[i]
				if !running[trip.Service] {
					continue
				}
				for _, start := range trip.Starts {
					start += days * Day
					if start <= last && first < start+trip.Duration() && !yield(Run{trip, start}) {
						return
					}
				}
			}
		}
	}
}

// UnderWay counts the vehicles that are under way at a moment.
func (f *Feed) UnderWay(date Date, at Time) (vehicles int) {
	for range f.Runs(date, at, at) {
		vehicles++
	}
	return vehicles
}

// Moment reads a date and a time of day. In place of either that is empty it
// picks a busy one. For a date without service it says which dates have it.
func (f *Feed) Moment(dateText, timeText string) (date Date, at Time, err error) {
	var errDate, errTime error
	if dateText == "" {
		date, errDate = f.busyDate()
	} else {
		date, errDate = ParseDate(dateText)
	}
	if timeText != "" {
		at, errTime = ParseTime(timeText)
	}
	if err := cmp.Or(errDate, errTime); err != nil {
		return 0, 0, err
	}
	if f.seek(date, forwards) != date && (timeText == "" || f.UnderWay(date, at) == 0) {
		return 0, 0, f.noService(date)
	}
	if timeText == "" {
		at = f.busyHour(date)
	}
	return date, at, nil
}

var errNeverRuns = errors.New("no trip of the feed runs on any date")

// busyDate picks the fullest day in the first fortnight of the largest service.
func (f *Feed) busyDate() (Date, error) {
	counts := f.departures()
	first := never
	most := 0
	for i, count := range counts {
		if d := f.Services[i].seek(-never, forwards); d != never && count > most {
			first = d
			most = count
		}
	}
	if first == never {
		return 0, errNeverRuns
	}
	const fortnight = 14
	totals := make([]int, fortnight)
	for i, count := range counts {
		for day := range totals {
			if f.Services[i].On(first + Date(day)) {
				totals[day] += count
			}
		}
	}
	// The latest of equals is the likeliest to have night buses from the day before.
	slices.Reverse(totals)
	return first + Date(len(totals)-1-slices.Index(totals, slices.Max(totals))), nil
}

// busyHour picks the hour in which most vehicles are under way.
func (f *Feed) busyHour(date Date) Time {
	var runs [24 * maxDays]int
	for _, trip := range f.Trips {
		if f.Services[trip.Service].On(date) {
			for _, start := range trip.Starts {
				for hour := start / Hour; int(hour) < len(runs) && hour*Hour <= start+trip.Duration(); hour++ {
					runs[hour]++
				}
			}
		}
	}
	return Time(slices.Index(runs[:], slices.Max(runs[:]))) * Hour
}

func (f *Feed) noService(date Date) error {
	first, last := f.seek(-never, forwards), f.seek(never, backwards)
	if first == never {
		return errNeverRuns
	}
	text := fmt.Sprintf("there is no service on %v: the feed runs from %v to %v", date, first, last)
	if first < date && date < last {
		text += fmt.Sprintf(", and the nearest dates with service are %v and %v", f.seek(date, backwards), f.seek(date, forwards))
	}
	return errors.New(text)
}
