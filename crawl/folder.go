package crawl

import (
	"archive/zip"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func (r Reader) readFolder(root string, yield func(Page) bool) (more bool) {
	more = true
	// The separator makes WalkDir follow a root that is a symbolic link. The callback returns no error.
	start := root + string(filepath.Separator)
	_ = filepath.WalkDir(start, func(path string, entry fs.DirEntry, err error) error {
		hidden := path != start && strings.HasPrefix(filepath.Base(path), ".")
		switch {
		case err != nil:
			more = yield(Page{ID: path, Err: err})
		case hidden:
			more = r.skip(path, "hidden", yield)
		case !entry.IsDir():
			more = r.readEntry(path, func(p Page) bool {
				if r.BaseURL != "" && p.ID == path && p.original.format == Auto {
					p.URL = mirroredURL(r.BaseURL, root, path)
				}
				return yield(p)
			})
		}
		switch {
		case !more:
			return fs.SkipAll
		case hidden && entry.IsDir():
			return fs.SkipDir
		}
		return nil
	})
	return more
}

func (r Reader) readEntry(path string, yield func(Page) bool) bool {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return yield(Page{ID: path, Err: err})
	case info.IsDir():
		return r.skip(path, "link to a folder, not followed", yield)
	case !info.Mode().IsRegular():
		return r.skip(path, "not a regular file", yield)
	case formatOfName(path) == Auto && (info.Size() == 0 || !r.mayHoldPages(path)):
		return r.skip(path, "not a page file", yield)
	}
	return r.readFile(path, info, yield)
}

func (r Reader) skip(path, reason string, yield func(Page) bool) bool {
	if info, err := os.Stat(path); err == nil {
		r.passOver(info)
	}
	return yield(Page{ID: path, Skipped: reason})
}

var (
	documentStart = patternOf(`^(?is:\s|<\?xml.*?>|<!--.*?-->)*<(?i:!doctype\s+html|html|head|body|meta|title)[\s>]`)
	pagesInData   = patternOf(`(?i)"html"\s*:\s*"|(?:<|\\u003c)(?:!doctype html|html)|^(?:.*[,;\t|])?"?html"?[,;\t|\r\n]`)
)

// mayHoldPages tells pages, and the files to read or refuse for theirs, from those that lie beside them.
// Reading a file that cannot be looked into reports why.
func (r Reader) mayHoldPages(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return !isAsset(path)
	}
	defer f.Close()
	h, err := readHead(f)
	switch foreign := h.foreign(path); {
	case err != nil, h.format() == WARC, r.Format != Auto && !isAsset(path):
		return true
	case foreign == zipArchive:
		return extension(path) == ".wacz" || zipHoldsPages(path)
	case foreign == jsonArray, foreign == table:
		return pagesInData().Match(h)
	case foreign != nil:
		// What app.js.br holds is told by the name under its compression.
		return !isAsset(path) && !isAsset(strings.TrimSuffix(path, filepath.Ext(path))) || strings.Contains(filepath.Base(path), ".json.")
	case h.format() == JSONL:
		return r.holdsRows(path)
	}
	return !isAsset(path) || documentStart().Match(h) || laterRow().Match(h)
}

// isAsset tells the names of the files that lie beside the pages in a mirrored site or a data set.
func isAsset(path string) bool {
	switch extension(path) {
	case ".css", ".js", ".mjs", ".map", ".json", ".webmanifest", ".wasm", ".xml", ".txt", ".md", ".csv", ".tsv", ".log", ".cdx", ".model",
		".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg", ".ico", ".woff", ".woff2", ".ttf", ".otf", ".eot",
		".mp3", ".mp4", ".webm", ".pdf", ".zip", ".db":
		return true
	}
	return false
}

func zipHoldsPages(path string) bool {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return !isAsset(path)
	}
	defer archive.Close()
	return extension(path) != ".epub" && slices.ContainsFunc(archive.File, func(f *zip.File) bool { return formatOfName(f.Name) != Auto })
}

// holdsRows tells JSON Lines from a site's own JSON, which is one object and seldom gives a page.
func (r Reader) holdsRows(path string) bool {
	f, err := os.Open(path)
	if err != nil {
		return true
	}
	defer f.Close()
	lines, objects := 0, 0
	for l := range r.lines(path, f) {
		var row struct {
			pageRow
			EmbedProvider optional `json:"provider_name"` // the "html" of oEmbed is no page
		}
		if decode(l, &row) == nil {
			objects++
		}
		if l.err != nil || objects == 2 || isGiven(row.HTML) && row.EmbedProvider == "" || row.hasMarkupInBody() || r.namesFile(path, row.Path) {
			return true
		}
		if lines++; lines == 2 {
			break
		}
	}
	return false
}

func (r Reader) namesFile(rowsFile, path string) bool {
	f, err := r.openNamed(rowsFile, path)
	return err == nil && f.Close() == nil
}

// mirroredURL returns the address of a file under root. wget names a folder's own page index.html, and leaves a query in the name.
func mirroredURL(base, root, path string) string {
	name, _ := filepath.Rel(root, path) // which was found under root
	name, query, _ := strings.Cut("/"+filepath.ToSlash(name), "?")
	if strings.HasSuffix(name, "/index.html") {
		name = strings.TrimSuffix(name, "index.html")
	}
	rest := url.URL{Path: name, RawQuery: strings.NewReplacer(" ", "%20", "#", "%23").Replace(query)}
	return strings.TrimRight(base, "/") + rest.RequestURI()
}
