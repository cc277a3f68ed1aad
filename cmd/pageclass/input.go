package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pageclass/pageclass/crawl"
)

// sourceFlags say what to read, be it pages or snippets.
type sourceFlags struct {
	Paths []string `arg:"" name:"path" help:"Files, compressed or not, or - for standard input. Pages may be in folders too."`

	MaxLineSize    size `group:"Limits" default:"${line}" help:"Of a line of JSON Lines."`
	MaxSnippetSize size `group:"Limits" default:"${snippet}" help:"Of the fields of a snippet."`

	kept []string // the fields of --keep
}

// inputFlags say what to read, and how if it is pages.
type inputFlags struct {
	sourceFlags

	Format      string      `group:"Input" enum:"auto,html,jsonl,warc" default:"auto" help:"One of ${enum}."`
	Root        folder      `group:"Input" placeholder:"DIR" help:"The folder whose files a row's path may name. By default that of its JSON Lines file, and none for standard input."`
	URL         string      `group:"Input" help:"The URL of the page, if the input is one HTML page."`
	BaseURL     baseURL     `group:"Input" placeholder:"URL" help:"The address of a mirrored folder, which gives its pages theirs."`
	ContentType contentType `group:"Input" placeholder:"TYPE" help:"Overrides the Content-Type of all pages given as bytes, as in 'text/html; charset=windows-1251'."`
	Lang        languageTag `group:"Input" placeholder:"TAG" help:"The language of all pages, such as en, instead of finding it."`
	Verbose     bool        `group:"Input" help:"Name each skipped input, with the reason, on standard error."`

	MaxPageSize size `group:"Limits" default:"${page}" help:"Of a page, decompressed."`
	MaxURLSize  size `group:"Limits" default:"${url}" help:"Of a URL."`

	output *outputFile   // nil if the command writes no file
	copier *crawl.Copier // nil without --write
}

const standardInput = "-"

var errURLOfMany = errors.New("--url is for one HTML page, not for several paths, a folder, WARC or JSON Lines")

// AfterApply is kong's hook for flags that have been parsed.
func (f *inputFlags) AfterApply() error {
	if f.URL != "" && (len(f.Paths) > 1 || slices.ContainsFunc(f.Paths, isFolder) || f.Format == "jsonl" || f.Format == "warc") {
		return errURLOfMany
	}
	if f.BaseURL != "" && (!slices.ContainsFunc(f.Paths, isFolder) || f.Format == "jsonl" || f.Format == "warc") {
		return errors.New("--base-url has no effect without a folder of HTML files")
	}
	return nil
}

// pages ends early if the input shows a mistake in the flags, and leaves that in s.refusal.
func (f *inputFlags) pages(s streams, progress func(int64)) iter.Seq[crawl.Page] {
	reader := crawl.Reader{
		Format: crawl.Format(strings.TrimPrefix(f.Format, "auto")), Root: string(f.Root), ContentType: string(f.ContentType),
		MaxLineSize: int(f.MaxLineSize), Keep: f.kept, Originals: f.copier != nil, BaseURL: string(f.BaseURL), Progress: progress,
	}
	return func(yield func(crawl.Page) bool) {
		for _, path := range f.Paths {
			pages := reader.Files(path)
			if path == standardInput {
				pages = reader.Stream(path, s.in)
			}
			for p := range pages {
				if err := f.checkPage(path, p); err != nil {
					s.refusal.set(err)
					return
				}
				if f.Verbose && p.Skipped != "" {
					s.warn(fmt.Errorf("%s: skipped: %s", strings.TrimSpace(p.ID+" "+p.URL), p.Skipped))
				}
				p.URL, p.Lang = cmp.Or(f.URL, p.URL), string(f.Lang)
				if !yield(p) {
					return
				}
			}
		}
	}
}

// checkPage finds the mistakes in the flags that only a page from path can show.
func (f *inputFlags) checkPage(path string, p crawl.Page) error {
	if isWholeInput := p.ID == path; f.URL != "" && !isWholeInput {
		return errURLOfMany
	}
	if f.copier != nil {
		if err := f.copier.Check(p); err != nil {
			return fmt.Errorf("--write: %w", err)
		}
	}
	return f.output.checkPage(p)
}

func (f *sourceFlags) snippets(s streams, progress func(int64)) iter.Seq[crawl.Snippet] {
	reader := crawl.Reader{MaxLineSize: int(f.MaxLineSize), Keep: f.kept, Progress: progress}
	return func(yield func(crawl.Snippet) bool) {
		more := true
		pass := func(row crawl.Snippet) bool {
			more = yield(row)
			return more
		}
		for _, path := range f.Paths {
			if !more {
				return
			}
			if path == standardInput {
				reader.Snippets(path, s.in)(pass)
				continue
			}
			file, err := os.Open(path)
			if err != nil {
				pass(crawl.Snippet{ID: path, Err: err})
				continue
			}
			reader.Snippets(path, file)(pass)
			file.Close()
		}
	}
}

func statInput(stdin io.Reader, path string) (os.FileInfo, error) {
	if f, ok := stdin.(*os.File); ok && path == standardInput {
		return f.Stat()
	}
	return os.Stat(path)
}

// filesUnder yields the regular files in a folder, to any depth, and those that its links name. What cannot be read is reported in its turn.
func filesUnder(root string) iter.Seq[fs.FileInfo] {
	return func(yield func(fs.FileInfo) bool) {
		_ = filepath.WalkDir(root+string(filepath.Separator), func(path string, _ fs.DirEntry, _ error) error {
			if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && !yield(info) {
				return fs.SkipAll
			}
			return nil
		})
	}
}
