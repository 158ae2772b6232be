package gtfs

import "slices"

// untimed is the time of a call whose row gives none.
const untimed Time = -1

// schedule gives a trip its calls, from the first that has a time to the last.
// A trip of one stop gets none.
func (t *Trip) schedule(rows []sequenced[Call]) error {
	rows, err := inSequence(rows)
	if err != nil || len(rows) < 2 {
		return err
	}
	timed := trimUntimed(rows)
	if len(timed) < 2 {
		return callError(rows[0], "the trip needs an arrival_time or a departure_time at two stops")
	}
	if err := unwrapTimes(timed); err != nil {
		return err
	}
	t.Calls = values(timed)
	interpolate(t.Calls)
	start := t.Calls[0].Depart
	for i, call := range t.Calls {
		t.Calls[i] = Call{call.Stop, max(call.Arrive-start, 0), call.Depart - start}
	}
	if t.Starts == nil {
		t.Starts = []Time{start}
	}
	return nil
}

func callError(row sequenced[Call], format string, args ...any) error {
	return errorAt("stop_times.txt", int(row.line), format, args...)
}

// inSequence sorts the rows of a trip, and drops those that repeat another.
func inSequence(rows []sequenced[Call]) ([]sequenced[Call], error) {
	sortBySequence(rows)
	rows = slices.CompactFunc(rows, func(a, b sequenced[Call]) bool { return a.sequence == b.sequence && a.value == b.value })
	for i := 1; i < len(rows); i++ {
		if rows[i].sequence == rows[i-1].sequence {
			return nil, callError(rows[i], "the trip has stop_sequence %d twice, and the rows disagree", rows[i].sequence)
		}
	}
	return rows, nil
}

func trimUntimed(rows []sequenced[Call]) []sequenced[Call] {
	for len(rows) > 0 && rows[0].value.Arrive == untimed {
		rows = rows[1:]
	}
	for len(rows) > 0 && rows[len(rows)-1].value.Arrive == untimed {
		rows = rows[:len(rows)-1]
	}
	return rows
}

// unwrapTimes makes the times of a trip go on past 24:00, and checks that they never fall.
func unwrapTimes(rows []sequenced[Call]) error {
	var before Time
	for i := range rows {
		call := &rows[i].value
		if call.Arrive == untimed {
			continue
		}
		call.Arrive = unwrap(call.Arrive, before)
		call.Depart = unwrap(call.Depart, call.Arrive)
		if call.Arrive < before || call.Depart < call.Arrive {
			return callError(rows[i], "the trip goes back in time")
		}
		if call.Depart >= maxDays*Day {
			return callError(rows[i], "the trip goes on past the limit of %d days", maxDays)
		}
		before = call.Depart
	}
	return nil
}

// unwrap takes a time that is over half a day earlier than the one before it to be
// past midnight: GTFS asks for 24:10 after 23:58, but many feeds have 00:10.
func unwrap(t, before Time) Time {
	for t < before-Day/2 {
		t += Day
	}
	return t
}

// interpolate spreads the calls without times evenly between those with them.
func interpolate(calls []Call) {
	timed := 0
	for i, call := range calls {
		if call.Arrive == untimed {
			continue
		}
		before := calls[timed].Depart
		for j := timed + 1; j < i; j++ {
			at := before + Time(int64(call.Arrive-before)*int64(j-timed)/int64(i-timed))
			calls[j].Arrive, calls[j].Depart = at, at
		}
		timed = i
	}
}
