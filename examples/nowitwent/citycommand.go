package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"

	"github.com/gridgame/gridgame/examples/nowitwent/city"
	"github.com/gridgame/gridgame/examples/nowitwent/gtfs"
	"github.com/gridgame/gridgame/examples/nowitwent/rules"
)

func cityCommand(load func() (*city.City, error)) command {
	var asJSON bool
	return command{
		Name: "city", Usage: "[-json]", Example: "-json -date 2021-12-15 -at 08:00:31",
		Help:  "Counts the feed's stops and routes, and the vehicles that are under way at a moment.",
		Flags: func(flags *flag.FlagSet) { flags.BoolVar(&asJSON, "json", false, "print the counts as JSON") },
		Run: func(_ context.Context, call *call) error {
			c, err := load()
			if err != nil {
				return err
			}
			warn(call.Err, c.Feed) // first, since it may be why a date has no service
			date, at, err := c.Feed.Moment(call.Setup["date"], call.Setup["at"])
			if err != nil {
				return err
			}
			counts := struct {
				Stops    int    `json:"stops"`
				Routes   int    `json:"routes"`
				Vehicles int    `json:"vehicles"`
				Date     string `json:"date"`
				At       string `json:"at"`
				LeftOut  int    `json:"left_out,omitempty"`
			}{len(c.Stops), len(c.Feed.Routes), c.Feed.UnderWay(date, at), date.String(), at.String(), c.Feed.LeftOut.Count}
			if asJSON {
				return json.NewEncoder(call.Out).Encode(counts)
			}
			_, err = fmt.Fprintf(call.Out, "%s has %d stops and %d routes, and its town is around %s.\nVehicles under way on %v at %v: %d\n",
				rules.CityID(c), counts.Stops, counts.Routes, c.Stands[0].Name, date, at, counts.Vehicles)
			return err
		},
	}
}

// warn says what is wrong with a feed that could be read.
func warn(w io.Writer, feed *gtfs.Feed) {
	if feed.LeftOut.Count > 0 {
		fmt.Fprintf(w, "%s. The first fault: %v\n", leftOut(feed), feed.LeftOut.First)
	}
	if n := feed.Skipped.Count; n > 0 {
		fmt.Fprintf(w, "%s skipped. The first fault: %v\n", plural(n, "faulty row was", "faulty rows were"), feed.Skipped.First)
	}
	if n := feed.Undated(); n > 0 {
		fmt.Fprintf(w, "%d trips never run, because no calendar gives their service a date.\n", n)
	}
	if n := feed.Doubled(); n > 0 {
		fmt.Fprintf(w, "%s doubled, because rows of frequencies.txt repeat or overlap.\n", plural(n, "departure is", "departures are"))
	}
}

func leftOut(feed *gtfs.Feed) string {
	return plural(feed.LeftOut.Count, "faulty trip was", "faulty trips were") + " left out"
}

func plural(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}
