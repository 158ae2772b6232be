//go:build !js

package play

import (
	"context"
	"log/slog"
	"net/http"

	"github.com/gridgame/gridgame/examples/play/internal/cli"
	"github.com/gridgame/gridgame/examples/play/internal/server"
)

// ServerOptions adjust [App.Handler]. The zero value will do.
type ServerOptions struct {
	// Data is the folder of the rooms, which several servers may share. By default it
	// is in the user's configuration folder.
	Data string
	// Public is the URL by which visitors reach the handler, if a proxy changes the host.
	Public string
	// Proxied trusts the header X-Forwarded-For from other machines, and not only from this one.
	Proxied bool
	// Log is slog.Default if nil.
	Log *slog.Logger
	// Rooms is the most rooms in memory. NewRooms is the most that one address may open
	// in an hour, and Connections the most that it may have. Zero is the usual limit.
	Rooms, NewRooms, Connections int
}

// Handler returns what the serve command serves: a front page, and rooms that run until
// ctx ends. Mount it under any path that ends in a slash, with or without [http.StripPrefix].
func (a *App[P, M]) Handler(ctx context.Context, options ServerOptions) (http.Handler, error) {
	handler, err := cli.NewServer(ctx, a.spec(), server.Options(options))
	if err != nil {
		return nil, err
	}
	return handler, nil
}
