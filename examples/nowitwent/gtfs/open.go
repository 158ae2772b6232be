package gtfs

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"strings"
)

// The limits of a feed.
const (
	// MaxSize is the most bytes that a zip may unpack to, or a folder's tables hold.
	MaxSize = 1 << 30
	// MaxDepartures is the most runs that the frequencies may come to.
	MaxDepartures = 2_000_000
)

var errTooLarge = fmt.Errorf("the feed unpacks to more than the limit of %d MB", MaxSize>>20)

// Open reads the feed in a zip file or a folder.
func Open(name string) (*Feed, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	var feed *Feed
	switch {
	case info.IsDir():
		feed, err = Read(os.DirFS(name))
	case info.Mode().IsRegular():
		feed, err = openZip(name)
	default:
		err = errNoFeed
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return feed, nil
}

var errNoFeed = errors.New("a feed is a folder or a whole zip file, and this is neither")

func openZip(name string) (*Feed, error) {
	archive, err := zip.OpenReader(name)
	if errors.Is(err, zip.ErrFormat) {
		return nil, errNoFeed
	} else if err != nil {
		return nil, err
	}
	defer archive.Close()
	// Package zip fails on a file that is longer than it says.
	var size uint64
	for _, file := range archive.File {
		size += min(file.UncompressedSize64, MaxSize+1)
		if size > MaxSize {
			return nil, errTooLarge
		}
	}
	return Read(archive)
}

// locate returns the paths of the tables by their names in lower case. They may
// be up to two folders deep.
func locate(files fs.FS) (map[string]string, error) {
	for _, pattern := range []string{"*", "*/*", "*/*/*"} {
		paths, _ := fs.Glob(files, pattern+".[tT][xX][tT]") // the pattern is sound
		found := map[string]string{}
		folder := ""
		size := int64(0)
		for _, p := range paths {
			name := strings.ToLower(path.Base(p))
			if !isTable(name) {
				continue
			}
			if folder != "" && folder != path.Dir(p) {
				return nil, fmt.Errorf("there are feeds in both %s and %s: give one of them", folder, path.Dir(p))
			}
			info, err := fs.Stat(files, p)
			if err != nil {
				return nil, err
			}
			size += info.Size()
			if size > MaxSize {
				return nil, errTooLarge
			}
			found[name] = p
			folder = path.Dir(p)
		}
		if len(found) > 0 {
			return found, nil
		}
	}
	return nil, nil
}
