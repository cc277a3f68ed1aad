package main

import (
	"context"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/apache/beam/sdks/v2/go/pkg/beam"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/io/filesystem"
	"github.com/apache/beam/sdks/v2/go/pkg/beam/register"
)

func init() {
	register.Function3x1(listFiles)
	register.Emitter1[string]()
}

// beamPath turns a file:// URL, which Beam has no file system for, into its path. It leaves any other name as it is.
func beamPath(name string) (string, error) {
	rest, isFileURL := strings.CutPrefix(name, "file://")
	if !isFileURL {
		return name, nil
	}
	// url.Parse would take a glob's "?" for the start of a query.
	if rest = strings.TrimPrefix(rest, "localhost"); !strings.HasPrefix(rest, "/") {
		return "", fmt.Errorf("%s: a file URL needs an absolute path, as in file:///data/crawl", name)
	}
	return url.PathUnescape(rest)
}

// listFiles emits the files that a glob matches, and the WARC files in the local folders that it matches.
func listFiles(ctx context.Context, glob string, emit func(string)) error {
	storage, err := filesystem.New(ctx, glob)
	if err != nil {
		return err
	}
	defer storage.Close()
	matches, err := storage.List(ctx, glob)
	if err != nil {
		return err
	}
	var files []string
	for _, match := range matches {
		if info, err := os.Stat(match); err == nil && info.IsDir() {
			inFolder, err := warcsIn(ctx, match)
			if err != nil {
				return err
			}
			files = append(files, inFolder...)
		} else if !strings.HasSuffix(match, "/") { // an object store's marker of a folder
			files = append(files, match)
		}
	}
	if len(files) == 0 {
		return fmt.Errorf("%s matches no file", glob)
	}
	for _, file := range files {
		emit(file)
	}
	return nil
}

var warcName = regexp.MustCompile(`(?i)\.warc(\.gz|\.zst)?$`)

// warcsIn looks to any depth, and counts hidden and other files as skipped.
func warcsIn(ctx context.Context, folder string) (files []string, err error) {
	err = fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		switch hidden := name != "." && strings.HasPrefix(filepath.Base(name), "."); {
		case err != nil:
			return fmt.Errorf("%s: %w", folder, err)
		case entry.IsDir() && hidden:
			return fs.SkipDir
		case entry.IsDir():
		case hidden || !warcName.MatchString(name):
			beam.NewCounter(namespace, skippedCounter).Inc(ctx, 1)
		default:
			files = append(files, filepath.Join(folder, name))
		}
		return nil
	})
	return files, err
}
