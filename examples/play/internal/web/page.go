// Package web is the browser's front end: a page that knows no game, and the
// websocket that carries its screens and events.
package web

import (
	"embed"
	"io/fs"
	"net/http"
)

//go:embed page
var files embed.FS

// Page holds the files of the page.
var Page, _ = fs.Sub(files, "page")

// ServePage serves one of the page's files by its bare name, and the page itself for "".
// Every address in them is relative, so they work under any path.
func ServePage(w http.ResponseWriter, r *http.Request, name string) {
	if name == "" {
		name = "index.html"
	}
	if _, err := fs.Stat(Page, name); err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'")
	w.Header().Set("Referrer-Policy", "same-origin")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-cache")
	http.ServeFileFS(w, r, Page, name)
}

// AddSlash redirects to the folder whose name ends the request's path. The address is
// relative, since a proxy or a caller's mux may have stripped a prefix.
func AddSlash(w http.ResponseWriter, name string) {
	w.Header().Set("Location", name+"/")
	w.WriteHeader(http.StatusFound)
}
