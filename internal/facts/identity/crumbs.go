package identity

import (
	"strings"

	"github.com/pageclass/pageclass/internal/phrase"
	"github.com/pageclass/pageclass/internal/sheet"
)

const (
	maxTrails = 3
	maxSteps  = 12
	// maxStep is the length in bytes of the longest step that may be a category.
	maxStep = 100
)

// crumb is a step of a breadcrumb trail between the site's home and the product.
type crumb struct {
	text   string
	source string
	height int // 0 for the last step before the product
}

// readCrumbs finds the trails in markup and the one that the page shows.
func (f *Finder) readCrumbs() {
	f.crumbs = f.crumbs[:0]
	for _, trail := range f.sheet.Trails[:min(len(f.sheet.Trails), maxTrails)] {
		f.addTrail(trail, "markup-trail")
	}
	var steps [maxSteps]string
	if shown := f.namedTrail(steps[:0]); len(shown) > 0 {
		f.addTrail(shown, "shown-trail")
	} else {
		f.addTrail(f.unnamedTrail(steps[:0]), "unnamed-trail")
	}
}

// namedTrail appends the steps in the first element that is named as breadcrumbs.
func (f *Finder) namedTrail(steps []string) []string {
	s := f.sheet
	for i, run := range s.Runs {
		if run.Context&sheet.Breadcrumb == 0 || run.Context&sheet.H1 != 0 {
			if len(steps) > 1 {
				break
			}
			steps = steps[:0]
			continue
		}
		if steps = appendSteps(steps, s.Run(i)); len(steps) >= maxSteps {
			break
		}
	}
	return steps
}

// unnamedTrail appends the links of a line before the name that has arrows or slashes between them.
func (f *Finder) unnamedTrail(steps []string) []string {
	const reach = 40
	s := f.sheet
	for i := f.nameLine; i >= max(f.nameLine-reach, 0); i-- {
		line := s.Lines[i]
		if line.Any&sheet.Link == 0 || line.EndRun-line.FirstRun < 3 || line.EndRun-line.FirstRun > 2*maxSteps {
			continue
		}
		if second := strings.TrimLeft(s.Run(int(line.FirstRun)+1), " "); strings.IndexFunc(second, isArrow) != 0 {
			continue
		}
		for run := int(line.FirstRun); run < int(line.EndRun); run++ {
			steps = appendSteps(steps, s.Run(run))
		}
		break
	}
	return steps
}

func isArrow(r rune) bool { return strings.ContainsRune(">›»→＞/\\", r) }

// appendSteps appends those of a text such as "Garden > Tools".
func appendSteps(steps []string, text string) []string {
	for step := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '/' && isArrow(r) }) {
		if step = trimMarks(step); step != "" && len(steps) < maxSteps {
			steps = append(steps, step)
		}
	}
	return steps
}

// addTrail keeps the steps of a trail that are neither the product nor the whole shop.
func (f *Finder) addTrail(steps []string, source string) {
	height := 0
	for i := min(len(steps), maxSteps) - 1; i >= 0; i-- {
		step := steps[i]
		if match := words().AtStart(step); match.Lists&backWord != 0 {
			step = trimMarks(step[match.To:])
		}
		if len(step) > maxStep || isListed(step, rootWord) {
			continue
		}
		key := phrase.Bare(step)
		if key == "" || f.isProduct(key, i == len(steps)-1) || i == 0 && f.isSite(key) {
			continue
		}
		f.crumbs = append(f.crumbs, crumb{step, source, height})
		height++
	}
}

// isProduct tells whether a step stands for the product. The last may be a longer or a shorter form of its name.
func (f *Finder) isProduct(key string, isLast bool) bool {
	if key == f.bareName {
		return true
	}
	return isLast && f.bareName != "" &&
		(strings.Contains(key, f.bareName) || 2*len(key) > len(f.bareName) && strings.Contains(f.bareName, key))
}
