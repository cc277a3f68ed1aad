package pageclass

import (
	"io"
	"maps"
	"slices"

	"github.com/pageclass/pageclass/internal/counts"
	"github.com/pageclass/pageclass/internal/facts"
	"github.com/pageclass/pageclass/internal/sheet"
	"github.com/pageclass/pageclass/model"
)

// Extract is [Classifier.Classify] that also finds, in the same pass, the page's title, its canonical URL, and
// the product that it sells or reviews. Where the model has no kinds or no fact rankers, the embedded ones serve.
func (c *Classifier) Extract(r io.Reader, p Page) (Extraction, error) {
	var x Extraction
	err := c.extractFrom(r, p, func(e *extractor) { x = e.extraction() })
	return x, err
}

// ExplainFacts returns each fact that [Classifier.Extract] finds, with the features that chose it.
func (c *Classifier) ExplainFacts(r io.Reader, p Page) ([]FactExplanation, error) {
	var why []FactExplanation
	err := c.extractFrom(r, p, func(e *extractor) {
		if e.sought != nil {
			why = e.finder.Explain(e.collector.End(), e.sought, e.rankers)
		}
	})
	return why, err
}

func (c *Classifier) extractFrom(r io.Reader, p Page, use func(*extractor)) error {
	w := c.engine.borrow()
	defer c.engine.release(w)
	if err := c.beginFacts(w, p); err != nil {
		return err
	}
	doc, err := c.read(w, r, p)
	if err != nil {
		return err
	}
	c.endFacts(w, p, doc)
	use(w.extractor)
	return nil
}

// extractor is the memory that facts need. A workspace has none until it is first asked for them.
type extractor struct {
	collector sheet.Collector
	finder    facts.Finder
	rankers   facts.Rankers
	// standIn is a workspace of the embedded model, if the one in use has no kinds of shop or none of review.
	standIn      *workspace
	standInJudge *Classifier

	result Result
	sought []facts.Field
}

func (c *Classifier) beginFacts(w *workspace, p Page) error {
	if w.extractor == nil {
		e, err := newExtractor(c.engine)
		if err != nil {
			return err
		}
		w.extractor = e
	}
	e := w.extractor
	e.collector.Begin(p)
	w.counter.Beside = &e.collector
	if e.standIn != nil && p.Kind == "" {
		e.standIn.counter.Beside = &e.collector
		w.counter.Beside = e.standIn.counter.BeginBeside(p)
	}
	return nil
}

func newExtractor(own *engine) (*extractor, error) {
	builtIn, err := defaultClassifier()
	if err != nil {
		return nil, err
	}
	outline := &own.compiled.Outline
	e := &extractor{rankers: facts.Rankers{}}
	maps.Copy(e.rankers, builtIn.engine.compiled.Outline.Rankers)
	maps.Copy(e.rankers, outline.Rankers)
	hasKinds := func(label Label) bool {
		return slices.ContainsFunc(outline.Heads, func(h model.Head) bool { return h.KindOf == label.String() })
	}
	if !hasKinds(Shop) || !hasKinds(Review) {
		e.standIn, e.standInJudge = builtIn.engine.borrow(), builtIn
	}
	return e, nil
}

// endFacts judges the page, and decides which facts it has.
func (c *Classifier) endFacts(w *workspace, p Page, doc counts.Document) {
	e := w.extractor
	e.result = c.judge(w, doc)
	switch kind := e.result.Kind; {
	case doc.WhyHollow == counts.DeadEnd:
		e.sought = nil
	case p.Kind != "" && (doc.WhyUnknown == "" || doc.WhyUnknown == counts.TooLittleText): // markup may say all that scripts would show
		e.sought = facts.Sought(Unknown, p.Kind)
	case e.result.Label != Shop && e.result.Label != Review:
		e.sought = nil
	case kind == "":
		kind = e.standInJudge.rule.KindOf(e.standIn.scorer, e.standIn.counter.EndBeside(p, doc), e.result.Label)
		fallthrough
	default:
		e.sought = facts.Sought(e.result.Label, kind)
	}
}

func (e *extractor) extraction() Extraction {
	if e.sought == nil {
		head := e.collector.Head()
		return Extraction{Result: e.result, Title: head.Title, Canonical: head.Canonical}
	}
	s := e.collector.End()
	values := e.finder.Find(s, e.sought, e.rankers)
	return Extraction{Result: e.result, Title: s.Title, Canonical: s.Canonical, Product: values.Product()}
}
