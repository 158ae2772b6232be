package view

import "github.com/gridgame/gridgame/grid"

// A Map is a window on a world of whole-numbered places, with y growing downwards.
type Map struct {
	// Backdrop is what never changes. Keep the pointer the same from scene to
	// scene, and it is prepared and sent only once.
	Backdrop *Backdrop `json:"-"`
	// Centre is the place in the middle, and Span the distance across the shorter
	// side of the window.
	Centre grid.Point `json:"centre"`
	Span   int        `json:"span"`
	// Sprites are what moves. Those far outside the window are not sent.
	Sprites []Sprite `json:"-"`
}

// A Backdrop is the still part of a map, drawn in the order of its fields.
type Backdrop struct {
	Ground Color   `json:"ground"`
	Areas  []Area  `json:"areas"`
	Paths  []Path  `json:"paths"`
	Labels []Label `json:"labels"`
}

// An Area is a filled outline. Rings inside others are holes.
type Area struct {
	Rings [][]grid.Point `json:"rings"`
	Color Color          `json:"color"`
	// Glyph fills it in a terminal.
	Glyph string `json:"glyph,omitempty"`
}

// A Path is a line through points, Width wide in the map's units.
type Path struct {
	Points []grid.Point `json:"points"`
	Color  Color        `json:"color"`
	Width  int          `json:"width"`
}

// A Label names a place. Where labels would overlap, the earlier is shown.
type Label struct {
	At    grid.Point `json:"at"`
	Text  string     `json:"text"`
	Color Color      `json:"color"`
}

// A Sprite is a token at a place.
type Sprite struct {
	Token
	// ID tells it from the others from scene to scene. Higher ones are drawn on top.
	ID int        `json:"id"`
	At grid.Point `json:"at"`
	// Size is its width in the map's units. In a terminal it is its glyph, which
	// may be several characters.
	Size int `json:"size"`
	// Badge is a few characters at its side, such as a count.
	Badge string `json:"badge,omitempty"`
	// Reach is the radius of a circle around it.
	Reach int `json:"reach,omitempty"`
	// Tracked keeps it at the edge of the window while it is outside.
	Tracked bool `json:"tracked,omitempty"`
}
