package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/pageclass/pageclass/crawl"
)

// outputFile is the file that a flag names for a command to replace. It must not be anything that the command reads.
type outputFile struct {
	flag, path string
	existing   fs.FileInfo // nil for a new file
}

// reserveOutput fails before any work if the file that a flag names must not or cannot be replaced.
// alsoRead are the files that other flags name. The files that rows name are checked as the rows are read.
func (f *inputFlags) reserveOutput(s streams, flag, path string, alsoRead ...string) error {
	if path == "" {
		return nil
	}
	o := &outputFile{flag: flag, path: path}
	o.existing, _ = os.Stat(path) // any error but its absence comes back when it is written
	if isAmong(path, filesInUse(s, slices.Concat(f.Paths, alsoRead))) || slices.ContainsFunc(f.Paths, o.isLinkedFrom) {
		return usageError{fmt.Errorf("%s %s must not be an input, in an input folder, or standard output", flag, path)}
	}
	if o.existing != nil && !o.existing.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", path)
	}
	if !isFolder(filepath.Dir(path)) {
		return fmt.Errorf("%s %s: there is no folder %s", flag, path, filepath.Dir(path))
	}
	f.output = o
	return nil
}

// isLinkedFrom reports whether an input folder holds the file under any name.
func (o *outputFile) isLinkedFrom(input string) bool {
	if o.existing == nil || !isFolder(input) {
		return false
	}
	for file := range filesUnder(input) {
		if os.SameFile(file, o.existing) {
			return true
		}
	}
	return false
}

// checkPage fails if the page is a row that names the file. A nil outputFile passes every page.
func (o *outputFile) checkPage(p crawl.Page) error {
	if o != nil && o.existing != nil && p.NamesFile(o.existing) {
		return fmt.Errorf("%s %s must not be an input, but is the file of %s", o.flag, o.path, p.ID)
	}
	return nil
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
