package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/pageclass/pageclass/internal/libsvm"
)

// openNames reads the file of --libsvm, if it exists. It fails now for a file that must not or cannot be replaced later.
func openNames(path string, s streams, inputs []string) (libsvm.Names, error) {
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return libsvm.Names{}, err
	}
	if isAmong(path, filesInUse(s, inputs)) {
		return libsvm.Names{}, usageError{fmt.Errorf("--libsvm %s must not be an input, in an input folder, or the output", path)}
	}
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return libsvm.Names{}, nil
	case err == nil && !info.Mode().IsRegular():
		return libsvm.Names{}, fmt.Errorf("%s is not a regular file", path)
	}
	return readOptional(path, libsvm.ReadNames)
}

// filesInUse leaves out the inputs that cannot be found, which are reported in their turn.
func filesInUse(s streams, inputs []string) (files []fs.FileInfo) {
	for _, input := range inputs {
		if info, err := statInput(s.in, input); err == nil {
			files = append(files, info)
		}
	}
	if out, ok := s.out.(*os.File); ok {
		if info, err := out.Stat(); err == nil {
			files = append(files, info)
		}
	}
	return files
}

// isAmong reports whether path, or a folder above it, is one of files.
func isAmong(path string, files []fs.FileInfo) bool {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	for below := ""; path != below; path, below = filepath.Dir(path), path {
		info, err := os.Stat(path)
		if err == nil && slices.ContainsFunc(files, func(f fs.FileInfo) bool { return os.SameFile(f, info) }) {
			return true
		}
	}
	return false
}
