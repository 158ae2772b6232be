package city

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gridgame/gridgame/examples/nowitwent/gtfs"
)

//go:embed tampere
var builtIn embed.FS

// Load reads the feed in a zip or a folder, and any GeoJSON maps. Without a feed
// it returns the built-in downtown Tampere, which has a map unless others are given.
func Load(feedPath string, mapPaths ...string) (*City, error) {
	var features Map
	var names []string
	for _, path := range mapPaths {
		more, err := readMapFile(os.Open(path))
		if err != nil {
			return nil, fmt.Errorf("map %s: %w", path, err)
		}
		features = append(features, more...)
		names = append(names, filepath.Base(path))
	}
	whole, _ := filepath.Abs(feedPath) // so that "." has a name
	name := filepath.Base(whole)
	var feed *gtfs.Feed
	var errFeed, errMap error
	if feedPath != "" {
		feed, errFeed = gtfs.Open(feedPath)
	} else {
		name = "built-in Tampere"
		feed, errFeed = gtfs.Read(builtIn)
		if mapPaths == nil {
			features, errMap = readMapFile(builtIn.Open("tampere/map.geojson"))
		}
	}
	if err := cmp.Or(errFeed, errMap); err != nil {
		return nil, err
	}
	return New(strings.Join(append([]string{name}, names...), " + "), feed, features)
}

func readMapFile(file fs.File, err error) (Map, error) {
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadMap(file)
}
