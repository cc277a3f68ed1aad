// Package atomicfile replaces a file whole or not at all.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// Write writes content to path. If it fails or is interrupted, a file already there stays whole.
func Write(path string, content io.WriterTo) error {
	return Fill(path, func(w io.Writer) error {
		_, err := content.WriteTo(w)
		return err
	})
}

// Fill is [Write] for content that a function writes.
func Fill(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode := os.FileMode(0o644)
	if old, err := os.Stat(path); err == nil {
		if mode = old.Mode(); !mode.IsRegular() {
			return fmt.Errorf("%s is not a regular file", path)
		}
	}
	f, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	err = write(f)
	if err = errors.Join(err, f.Chmod(mode), f.Sync(), f.Close()); err == nil {
		err = os.Rename(f.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(f.Name()))
	}
	return nil
}
