package persist

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// WriteFile replaces or creates a file in one step, and returns once the data is
// on disk. An existing file keeps its permissions and any link to it by name.
// After an error or a crash the old file is as it was.
func WriteFile(path string, data []byte) error {
	err := replace(path, data)
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err // the temporary file's name would only puzzle
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, err := os.Stat(path)
	if err == nil && old.Mode().Perm()&0o200 == 0 {
		return fs.ErrPermission
	}
	dir := filepath.Dir(path)
	f, err := os.OpenFile(filepath.Join(dir, "."+rand.Text()+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	if old != nil {
		_ = f.Chmod(old.Mode().Perm()) // some file systems have no permissions
	}
	_, err = f.Write(data)
	if err := errors.Join(err, f.Sync(), f.Close()); err != nil {
		return err
	}
	if err := os.Rename(f.Name(), path); err != nil {
		return err
	}
	// The rename lasts once its folder is synced, which not every system allows.
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
	return nil
}

// SetAside renames a damaged file so that nothing overwrites it, and returns an
// error that gives the cause and the new name.
func SetAside(path string, cause error) error {
	aside := path + "." + rand.Text()[:6] + ".damaged"
	if err := os.Rename(path, aside); err != nil {
		return errors.Join(cause, err)
	}
	return fmt.Errorf("a damaged file was set aside as %s: %w", aside, cause)
}
