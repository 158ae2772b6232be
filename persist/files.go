package persist

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Files is a place to keep files: the [Disk], or where there is none, such as in a
// browser, something that stands in for it. It is safe for concurrent use.
type Files interface {
	// List returns the names in a folder, which has none if it does not exist.
	List(dir string) ([]string, error)
	Stat(path string) (Stamp, error)
	// Read returns a file, or enough of it to tell that it is over [MaxSize].
	Read(path string) ([]byte, error)
	// Write is like [WriteFile], and makes any folders that it needs.
	Write(path string, data []byte) error
	Remove(path string) error
	// SetAside is like the function [SetAside].
	SetAside(path string, cause error) error
}

// A Stamp tells one version of a file from another.
type Stamp struct {
	Size     int64
	Modified time.Time
}

// Equal reports whether two stamps are of the same version.
func (s Stamp) Equal(other Stamp) bool {
	return s.Size == other.Size && s.Modified.Equal(other.Modified)
}

// Disk is the operating system's files.
var Disk Files = disk{}

type disk struct{}

func (disk) Read(path string) ([]byte, error)        { return readFile(path) }
func (disk) Remove(path string) error                { return os.Remove(path) }
func (disk) SetAside(path string, cause error) error { return SetAside(path, cause) }

func (disk) List(dir string) (names []string, err error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names, err
}

func (disk) Stat(path string) (Stamp, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Stamp{}, err
	}
	return Stamp{info.Size(), info.ModTime()}, nil
}

func (disk) Write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return WriteFile(path, data)
}
