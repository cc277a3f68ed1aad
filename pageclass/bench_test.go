package pageclass_test

import (
	"bytes"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/model"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/train"
)

var heldOut struct {
	once  sync.Once
	model *model.Model
}

// heldOutModel has seen none of the sites in dev.jsonl, and so few of their words.
func heldOutModel(b *testing.B) *model.Model {
	b.Helper()
	manifest := testpages.CorpusFile(b, "train.jsonl")
	heldOut.once.Do(func() {
		pages, err := train.ReadPages(crawl.Reader{}.Files(manifest), train.PageOptions{})
		require.NoError(b, err)
		heldOut.model, err = pages.Train(train.DefaultPageSettings())
		require.NoError(b, err)
	})
	return heldOut.model
}

func tokenizeOnly(p testpages.Page) {
	z := html.NewTokenizer(bytes.NewReader(p.HTML))
	for kind := z.Next(); kind != html.ErrorToken; {
		kind = z.Next()
	}
}

// race times passes of judge over pages, each with a new classifier that remembers nothing.
func race(b *testing.B, o pageclass.Options, pages []testpages.Page, judge func(c *pageclass.Classifier, i int)) {
	b.Helper()
	o.Model = heldOutModel(b)
	size := 0
	for _, p := range pages {
		size += len(p.HTML)
	}
	b.SetBytes(int64(size))

	tokenize := func() {
		for _, p := range pages {
			tokenizeOnly(p)
		}
	}
	testpages.Race(b, len(pages), "page", "tokenizer", tokenize, func() func() {
		c := newClassifier(b, o)
		return func() {
			for i := range pages {
				judge(c, i)
			}
		}
	})
}

func raceBytes(b *testing.B, o pageclass.Options, pages []testpages.Page) {
	b.Helper()
	var r bytes.Reader
	race(b, o, pages, func(c *pageclass.Classifier, i int) {
		r.Reset(pages[i].HTML)
		if _, err := c.Classify(&r, pageOf(pages[i])); err != nil {
			b.Fatal(err)
		}
	})
}

func where(pages []testpages.Page, keep func(testpages.Page) bool) []testpages.Page {
	return slices.DeleteFunc(slices.Clone(pages), func(p testpages.Page) bool { return !keep(p) })
}

func BenchmarkClassify(b *testing.B) {
	dev := testpages.Corpus(b, "dev.jsonl")
	russian := where(dev, func(p testpages.Page) bool { return p.Lang == "ru" })
	legacy, small := slices.Clone(russian), slices.Clone(dev)
	for i, p := range legacy {
		var err error
		legacy[i].HTML, err = encoding.ReplaceUnsupported(charmap.Windows1251.NewEncoder()).Bytes(p.HTML)
		require.NoError(b, err)
		legacy[i].ContentType = "text/html; charset=windows-1251"
	}
	var large []testpages.Page
	for i, p := range dev {
		start := max(bytes.Index(p.HTML, []byte("<h1")), 0)
		small[i].HTML = p.HTML[start:min(start+2<<10, len(p.HTML))]
		if len(large) == 0 || len(large[len(large)-1].HTML) > 5<<20 {
			large = append(large, testpages.Page{ContentType: "text/html; charset=utf-8"})
		}
		large[len(large)-1].HTML = append(large[len(large)-1].HTML, p.HTML...)
	}
	bytesPerTag := func(p testpages.Page) int { return len(p.HTML) / (1 + bytes.Count(p.HTML, []byte("<"))) }

	for _, c := range []struct {
		name  string
		pages []testpages.Page
	}{
		{"dev", dev},
		{"English", where(dev, func(p testpages.Page) bool { return p.Lang == "en" })},
		{"Russian", russian},
		{"windows-1251", legacy},
		{"2KB", small},
		{"5MB", large},
		{"text-heavy", where(dev, func(p testpages.Page) bool { return textShare(p) > 0.25 })},
		{"markup-heavy", where(dev, func(p testpages.Page) bool { return bytesPerTag(p) < 45 })},
	} {
		b.Run(c.name, func(b *testing.B) { raceBytes(b, pageclass.Options{}, c.pages) })
	}
	b.Run("sequential", func(b *testing.B) { raceBytes(b, pageclass.Options{Mode: pageclass.Sequential}, dev) })
}

// textShare is the share of a page's bytes that are text outside scripts and styles, less indentation.
func textShare(p testpages.Page) float64 {
	size, hidden := 0, false
	for z := html.NewTokenizer(bytes.NewReader(p.HTML)); ; {
		switch z.Next() {
		case html.ErrorToken:
			return float64(size) / float64(len(p.HTML))
		case html.TextToken:
			if !hidden {
				size += len(bytes.TrimSpace(z.Raw()))
			}
		default:
			name, _ := z.TagName()
			hidden = string(name) == "script" || string(name) == "style"
		}
	}
}

func BenchmarkExplain(b *testing.B) {
	dev := testpages.Corpus(b, "dev.jsonl")
	race(b, pageclass.Options{}, dev, func(c *pageclass.Classifier, i int) {
		if _, err := c.Explain(bytes.NewReader(dev[i].HTML), pageOf(dev[i])); err != nil {
			b.Fatal(err)
		}
	})
}

// BenchmarkParsed times only what is added to the work of a caller who has tokens or a tree.
func BenchmarkParsed(b *testing.B) {
	dev := testpages.Corpus(b, "dev.jsonl")
	tokens, trees := make([][]html.Token, len(dev)), make([]*html.Node, len(dev))
	for i, p := range dev {
		for z := html.NewTokenizer(bytes.NewReader(p.HTML)); z.Next() != html.ErrorToken; {
			tokens[i] = append(tokens[i], z.Token())
		}
		trees[i], _ = html.Parse(bytes.NewReader(p.HTML)) // nil for a page nested too deep
	}
	b.Run("tokens", func(b *testing.B) {
		race(b, pageclass.Options{}, dev, func(c *pageclass.Classifier, i int) {
			feed := c.NewFeed(pageOf(dev[i]))
			for _, token := range tokens[i] {
				feed.Add(token)
			}
			if _, err := feed.Result(); err != nil {
				b.Fatal(err)
			}
		})
	})
	b.Run("tree", func(b *testing.B) {
		race(b, pageclass.Options{}, dev, func(c *pageclass.Classifier, i int) {
			if _, err := c.ClassifyTree(trees[i], pageOf(dev[i])); err != nil {
				b.Fatal(err)
			}
		})
	})
}

// BenchmarkTwoGoroutines has each goroutine make a pass with one shared classifier. It needs two cores.
func BenchmarkTwoGoroutines(b *testing.B) {
	dev, o := testpages.Corpus(b, "dev.jsonl"), pageclass.Options{Model: heldOutModel(b)}
	var elapsed [2]time.Duration
	for b.Loop() {
		for i := range elapsed {
			c := newClassifier(b, o)
			runtime.GC()
			var running sync.WaitGroup
			start := time.Now()
			for goroutine := range i + 1 {
				running.Go(func() {
					for n := range dev {
						p := dev[(n+goroutine*len(dev)/2)%len(dev)]
						if _, err := c.Classify(bytes.NewReader(p.HTML), pageOf(p)); err != nil {
							b.Error(err)
						}
					}
				})
			}
			running.Wait()
			elapsed[i] += time.Since(start)
		}
	}
	b.ReportMetric(2*elapsed[0].Seconds()/elapsed[1].Seconds(), "x-one")
}
