//go:build !js

package play_test

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"net/http/httptest"
	"os"

	"github.com/gridgame/gridgame/examples/play"
	"github.com/gridgame/gridgame/examples/play/view"
	"github.com/gridgame/gridgame/turn/turntest/toy"
)

// A game's front page and rooms can be one part of a larger site.
func ExampleApp_Handler() {
	app := play.New(toy.Nim, func(pile *toy.Pile, _ view.Context) view.Scene {
		return view.Scene{Status: fmt.Sprint(pile.Sticks, " sticks")}
	})
	folder, _ := os.MkdirTemp("", "rooms")
	defer os.RemoveAll(folder)
	ctx, stop := context.WithCancel(context.Background())
	defer stop()

	rooms, err := app.Handler(ctx, play.ServerOptions{Data: folder})
	if err != nil {
		log.Fatal(err)
	}
	mux := http.NewServeMux()
	mux.Handle("/games/nim/", rooms)

	answer := httptest.NewRecorder()
	mux.ServeHTTP(answer, httptest.NewRequest("GET", "/games/nim/healthz", nil))
	fmt.Print(answer.Body)
	// Output: ok
}
