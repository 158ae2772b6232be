package gtfs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// A draft is a trip whose rows are still being read.
type draft struct {
	Trip
	rows  []sequenced[Call]
	fault error // the first, for which it will be left out
}

// draftOf returns the trip of a row, and whether this is the first row to name it.
func (f *reader) draftOf(r *row) (*draft, bool) {
	n, isNew := f.trips.number(r)
	if isNew {
		f.drafts = append(f.drafts, draft{})
	}
	return &f.drafts[n], isNew
}

// knownDraftOf is draftOf for a trip that trips.txt must have.
func (f *reader) knownDraftOf(r *row) *draft {
	d, isNew := f.draftOf(r)
	if isNew {
		r.fail("unknown trip %.40q: it is not in trips.txt", r.text("trip_id"))
	}
	return d
}

func (f *reader) trip(r *row) error {
	d, isNew := f.draftOf(r)
	trip := Trip{Route: f.routes.find(r, "routes.txt"), Service: f.service(r), Shape: NoShape}
	f.services.inheritFault(r)
	if shape, ok := f.shapes.numbers[r.text("shape_id")]; ok {
		trip.Shape = shape
	}
	d.fault = cmp.Or(d.fault, r.fault)
	if isNew {
		d.Trip = trip
	} else if trip.Route != d.Route || trip.Service != d.Service || trip.Shape != d.Shape {
		d.fault = cmp.Or(d.fault, f.trips.errTwice(r))
	}
	return nil
}

func (f *reader) call(r *row) error {
	if r.fault == nil && r.text("start_pickup_drop_off_window") != "" {
		return nil // a ride on demand has no timetable
	}
	d := f.knownDraftOf(r)
	if d.fault != nil {
		return nil
	}
	call := Call{int32(f.stops.find(r, "stops.txt")), r.timeOrBlank("arrival_time"), r.timeOrBlank("departure_time")}
	if call.Arrive == untimed {
		call.Arrive = call.Depart
	}
	if call.Depart == untimed {
		call.Depart = call.Arrive
	}
	d.rows = append(d.rows, newSequenced(r, "stop_sequence", call))
	d.fault = r.fault
	return nil
}

// nightEnd is the latest end_time that is taken for the next morning, however
// early the frequency starts.
const nightEnd = 6 * Hour

func (f *reader) frequency(r *row) error {
	d := f.knownDraftOf(r)
	first := r.time("start_time")
	end := unwrap(r.time("end_time"), first)
	headway := Time(r.number("headway_secs", 1, int(maxDays*Day)))
	if end < first && end <= nightEnd {
		end += Day
	}
	if end < first {
		r.fail("end_time is before start_time")
	}
	d.fault = cmp.Or(d.fault, r.fault)
	// A row that ends as it starts stands for a single run.
	for start := first; d.fault == nil && (start < end || start == first); start += headway {
		d.Starts = append(d.Starts, start)
		f.repeated++
		if f.repeated > MaxDepartures {
			return r.errorf("the frequencies come to more than the limit of %d departures", MaxDepartures)
		}
	}
	return nil
}

// finishTrips puts the sound drafts in the feed, and counts the faulty ones.
func (f *reader) finishTrips() error {
	f.Trips = make([]Trip, 0, len(f.drafts))
	for i := range f.drafts {
		d := &f.drafts[i]
		if d.fault == nil {
			d.fault = d.schedule(d.rows)
		}
		d.rows = nil // to free the memory as the calls take it
		if d.fault != nil {
			f.LeftOut.add(d.fault)
		} else if d.Calls != nil {
			f.Trips = append(f.Trips, d.Trip)
		}
	}
	switch {
	case len(f.Trips) > 0:
		return nil
	case f.LeftOut.Count > 0:
		return fmt.Errorf("no trip can be read: %w", f.LeftOut.First)
	}
	return errors.New("stop_times.txt: there is no timetabled trip of two stops or more")
}

// Doubled counts the departures that are at the same time as another of their trip,
// because rows of its frequencies repeat or overlap.
func (f *Feed) Doubled() (departures int) {
	for _, trip := range f.Trips {
		if len(trip.Starts) > 1 {
			distinct := slices.Compact(slices.Sorted(slices.Values(trip.Starts)))
			departures += len(trip.Starts) - len(distinct)
		}
	}
	return departures
}
