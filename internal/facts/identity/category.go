package identity

import (
	"strings"

	"github.com/pageclass/pageclass/internal/rank"
	"github.com/pageclass/pageclass/internal/sheet"
)

var heights = [...]string{"last-step", "second-last-step", "earlier-step"}

// Categories adds the candidates for the category of the named product.
func (f *Finder) Categories(l *rank.List, name string) {
	s := f.sheet
	f.focus(name)
	for _, step := range f.crumbs {
		f.pool.add(step.text, step.source).note(heights[min(step.height, len(heights)-1)], true)
	}
	for p, isOwn := range f.products() {
		f.addMarkup(lastStep(p.Category), "markup", isOwn)
	}
	f.pool.add(lastStep(s.Meta("product:category")), "meta")
	for _, d := range f.labelled {
		if d.labels&categoryLabel != 0 && d.isSetOff {
			c := f.addShown(lastStep(d.value), "labelled", d.run)
			c.note("label-on-same-line", s.Lines[s.Runs[d.run].Line].FirstRun < int32(d.run))
		}
	}
	for _, run := range f.marked {
		if r := s.Runs[run]; r.Near&sheet.Category != 0 && f.isNearName(int(r.Line)) {
			f.addShown(f.markedValue(run), "category-class", run).note("link", r.Context&sheet.Link != 0)
		}
	}

	f.pool.list(l, func(c *candidate) {
		l.If("is-name", c.key == f.bareName)
		l.If("starts-name", strings.HasPrefix(f.bareName, c.key))
		l.If("in-title", strings.Contains(f.title, c.key))
		l.If("in-url", strings.Contains(f.path, c.key))
		l.If("is-site", f.isSite(c.key))
		l.If("is-root", isListed(c.value, rootWord|brandLabel|makerLabel))
		l.If("has-digits", digitCount(c.value) > 0)
		l.If("many-words", wordCount(c.value) > 4)
		l.Set("words-in-name", shareOfWords(c.value, f.bareName))
	})
}

// lastStep returns that of a path such as "Garden > Tools" or "Garden/Tools".
func lastStep(path string) string {
	path = trimMarks(path)
	return trimMarks(path[strings.LastIndexAny(path, ">/|")+1:])
}
