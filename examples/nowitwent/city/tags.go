package city

import (
	"encoding/json"
	"slices"
	"strings"
)

// properties hold a feature's OpenStreetMap tags, flat or nested.
type properties struct {
	tags
	Tags      json.RawMessage // from osmtogeojson and Overpass
	OtherTags json.RawMessage `json:"other_tags"` // from GDAL, as is the next
	AllTags   json.RawMessage `json:"all_tags"`
}

type tags struct{ Name, Highway, Natural, Water, Waterway, Railway, Boundary tag }

// A tag is the value of a property. One that is not text counts as none.
type tag string

func (t *tag) UnmarshalJSON(value []byte) error {
	_ = json.Unmarshal(value, (*string)(t))
	return nil
}

func (p properties) allTags() tags {
	t := p.tags
	for _, nested := range []json.RawMessage{p.Tags, p.OtherTags, p.AllTags} {
		if nested != nil {
			_ = json.Unmarshal(unquoteTags(nested), &t) // anything but an object holds no tags
		}
	}
	return t
}

var hstoreToJSON = strings.NewReplacer(`"=>"`, `":"`, "\n", " ", "\r", " ", "\t", " ")

// unquoteTags turns a string of tags, in JSON or in hstore's "key"=>"value", into
// an object. It returns any other value as it is.
func unquoteTags(value []byte) []byte {
	var text string
	if err := json.Unmarshal(value, &text); err != nil {
		return value
	}
	if !strings.HasPrefix(text, "{") {
		text = "{" + hstoreToJSON.Replace(text) + "}"
	}
	return []byte(text)
}

func (tags) point() Kind { return Landmark }

func (t tags) line() Kind {
	switch {
	case slices.Contains([]tag{"motorway", "trunk", "primary", "secondary"}, t.Highway):
		return MainStreet
	case t.Highway != "":
		return Street
	case t.Waterway != "":
		return River
	case t.Railway+t.Natural+t.Boundary != "":
		return OtherLine
	}
	return Street
}

func (t tags) area() Kind {
	if t.Natural == "water" || t.Water+t.Waterway != "" {
		return Lake
	}
	return OtherArea
}
