package crawl

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
)

// openNamed opens the regular file that a row of rowsFile names, if it lies where such a row may reach.
func (r Reader) openNamed(rowsFile, path string) (*os.File, error) {
	folder := filepath.Dir(rowsFile)
	if isPipe := rowsFile == "-" || rowsFile == "" || folder == "/dev" || folder == "/dev/fd"; isPipe && r.Root == "" {
		return nil, fmt.Errorf(`rows from a stream cannot name a file, here %q: give its folder with --root (Reader.Root in Go), or the page as "html"`, path)
	}
	allowed := cmp.Or(r.Root, folder)
	name, ok := localName(allowed, folder, path)
	if !ok {
		name, ok = localName(allowed, allowed, path)
	}
	if !ok {
		return nil, fmt.Errorf("%q leads out of the folder %s: give a folder that holds it with --root (Reader.Root in Go)", path, allowed)
	}
	root, err := os.OpenRoot(allowed)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	if info, err := root.Stat(name); err == nil && !info.Mode().IsRegular() { // opening a pipe would wait for a writer
		return nil, fmt.Errorf("%q is not a regular file: name the file of one page", path)
	}
	return root.Open(name)
}

// localName returns the name within root of a path that starts from base. It is os.Root
// that confines a row, but it takes no absolute path or link, even one that stays inside.
func localName(root, base, path string) (name string, ok bool) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(resolved(base), path)
	}
	name, err := filepath.Rel(resolved(root), resolved(path))
	return name, err == nil && filepath.IsLocal(name)
}

// resolved returns path as an absolute one, without links if it exists.
func resolved(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
