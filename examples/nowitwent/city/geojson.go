package city

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gridgame/gridgame/examples/nowitwent/gtfs"
	"github.com/gridgame/gridgame/grid"
)

// MaxMapSize is the most bytes that a map may have.
const MaxMapSize = 32 << 20

// A Map is the features of a GeoJSON file.
type Map []Feature[gtfs.Place]

// A Feature is a thing on a map. The Lines of an area are its outlines.
type Feature[P gtfs.Place | grid.Point] struct {
	Name  string
	Kind  Kind
	Lines [][]P

	flatKind Kind // its kind without its nested tags
}

// A Kind is what a feature is, going by its OpenStreetMap tags.
type Kind uint8

// The kinds. Only streets matter to the game.
const (
	Street Kind = iota
	MainStreet
	River
	OtherLine
	Lake
	OtherArea
	Landmark
)

// An object is any part of a GeoJSON text.
type object struct {
	Type        string
	Features    []object
	Geometry    *object
	Geometries  []object
	Coordinates json.RawMessage
	Properties  properties
}

// ReadMap reads GeoJSON.
func ReadMap(r io.Reader) (Map, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxMapSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > MaxMapSize {
		return nil, fmt.Errorf("it is larger than the limit of %d MB", MaxMapSize>>20)
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	var root object
	err = json.Unmarshal(data, &root)
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d: this is not GeoJSON: %w", 1+bytes.Count(data[:e.Offset], []byte("\n")), err)
	} else if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("this is not GeoJSON: %s cannot be a JSON %s", cmp.Or(e.Field, "the whole"), e.Value)
	}
	var m Map
	if err := cmp.Or(err, m.add(root, properties{})); err != nil {
		return nil, err
	}
	return m, nil
}

// withoutNestedTags returns the map as its flat tags alone describe it.
func (m Map) withoutNestedTags() (flat Map, changed bool) {
	for _, f := range m {
		changed = changed || f.Kind != f.flatKind
		f.Kind = f.flatKind
		flat = append(flat, f)
	}
	return flat, changed
}

// add appends the features in o, which has the properties p unless it brings its own.
func (m *Map) add(o object, p properties) error {
	switch o.Type {
	case "FeatureCollection", "GeometryCollection":
		for i, part := range slices.Concat(o.Features, o.Geometries) {
			if err := m.add(part, p); err != nil {
				return fmt.Errorf("feature %d: %w", i+1, err)
			}
		}
		return nil
	case "Feature":
		if o.Geometry == nil {
			return nil
		}
		return m.add(*o.Geometry, o.Properties)
	}
	t := p.allTags()
	lines, kindOf, err := o.outline()
	if err != nil {
		return err
	}
	f := Feature[gtfs.Place]{Name: gtfs.Label(string(t.Name)), Kind: kindOf(t), flatKind: kindOf(p.tags)}
	for _, line := range lines {
		places := make([]gtfs.Place, len(line))
		for i, position := range line {
			ok := len(position) >= 2
			if ok {
				places[i], ok = gtfs.PlaceAt(position[1], position[0])
			}
			if !ok {
				return fmt.Errorf("%v is not a longitude and a latitude in degrees", position[:min(len(position), 3)])
			}
		}
		if len(places) > 0 {
			f.Lines = append(f.Lines, places)
		}
	}
	if f.Lines != nil {
		*m = append(*m, f)
	}
	return nil
}

// outline returns the positions of a geometry as a list of lines, however deep
// they nest, and what tells its kind from its tags.
func (o object) outline() (lines [][][]float64, kindOf func(tags) Kind, err error) {
	lines = [][][]float64{{nil}}
	switch o.Type {
	case "Point":
		kindOf = tags.point
		err = json.Unmarshal(o.Coordinates, &lines[0][0])
	case "MultiPoint":
		kindOf = tags.point
		err = json.Unmarshal(o.Coordinates, &lines[0])
	case "LineString":
		kindOf = tags.line
		err = json.Unmarshal(o.Coordinates, &lines[0])
	case "MultiLineString":
		kindOf = tags.line
		err = json.Unmarshal(o.Coordinates, &lines)
	case "Polygon":
		kindOf = tags.area
		err = json.Unmarshal(o.Coordinates, &lines)
	case "MultiPolygon":
		var polygons [][][][]float64
		kindOf = tags.area
		err = json.Unmarshal(o.Coordinates, &polygons)
		lines = slices.Concat(polygons...)
	default:
		return nil, nil, fmt.Errorf("%.20q is not a type of GeoJSON", o.Type)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("the coordinates are not those of a %s", o.Type)
	}
	return lines, kindOf, nil
}
