package counts

import (
	"bytes"
	"math"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"

	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/internal/result"
	"github.com/pageclass/pageclass/internal/skim"
	"github.com/pageclass/pageclass/internal/terms"
	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/internal/text"
)

// namer counts pages and names their features.
type namer struct {
	*PageCounter
	dictionary *terms.Dictionary
}

func newNamer(tb testing.TB) namer {
	tb.Helper()
	lists, err := text.BuiltInLists()
	require.NoError(tb, err)
	d, err := PageSchema.NewDictionary(lists, nil)
	require.NoError(tb, err)
	return namer{NewPageCounter(d), d}
}

func (x namer) named(doc Document) map[string]int {
	named := map[string]int{}
	for zone, counts := range doc.Counts {
		for c := range PageSchema.Features(linear.Zone(zone), counts) {
			named[zoneNames[zone]+":"+x.dictionary.Name(c.ID)] = int(c.N)
		}
	}
	return named
}

func (x namer) fromBytes(tb testing.TB, page, url, contentType string) map[string]int {
	tb.Helper()
	doc, err := x.Read(strings.NewReader(page), result.Page{URL: url, ContentType: contentType}, math.MaxInt32)
	require.NoError(tb, err)
	return x.named(doc)
}

// fromTokens takes a page in UTF-8.
func (x namer) fromTokens(page, url string) map[string]int {
	about := result.Page{URL: url}
	parsed := x.BeginParsed(about)
	for z := html.NewTokenizer(strings.NewReader(page)); z.Next() != html.ErrorToken; {
		token := z.Token()
		parsed.Token(&token)
	}
	return x.named(x.EndParsed(about))
}

func TestFeatures(t *testing.T) {
	const sentence = "This sentence has exactly eight words in it. "
	x := newNamer(t)
	for name, c := range map[string]struct{ url, page, has, lacks string }{
		"zones": {
			page: `<title>Kettle reviews</title><meta name=description content=boiling><nav>menu</nav><h2>verdict</h2>` +
				`<p>` + sentence + sentence + `</p><p>label</p>`,
			has: "title:kettl review,description:boil,heading:verdict,prose:sentenc,fragment:label,text:menu," +
				"heading-cue:heading.verdict>=1,title-cue:title.review>=1",
			lacks: "fragment:menu,prose:label,text:kettl",
		},
		"buy controls": {
			url: "shop.example/x",
			page: `<header><a class=miniCart href=/c>Basket</a></header><h1>Kettle</h1><b>$</b>20 <button>Add to cart</button>` +
				`<input type=submit value=Купить><a href="https://other.example/">Buy</a><a href="//m.shop.example">Buy</a>`,
			has: "count:buy-controls>=4,count:under-h1.buy-buttons>=2,count:offsite-buy-links>=1,count:cart-tags>=1," +
				"count:priced-buy-controls>=2,button:add to cart",
			lacks: "count:offsite-buy-links>=2,count:content.cart-tags>=1",
		},
		"prices": {
			page:  `<div><img>1 200 руб.</div><div><img><span>€</span><span>5.50</span></div><p>12 kettles</p>`,
			has:   "count:prices>=2,count:priced-cards>=2",
			lacks: "count:prices>=4",
		},
		"brands and appraisal": {
			page:  `<p>Samsung, Samsung, Samsung и самсунга: отличный, отличная</p>`,
			has:   "count:brands>=4,count:distinct-brands>=2,count:appraisals>=2,count:distinct-appraisals>=1",
			lacks: "count:distinct-brands>=4,count:distinct-appraisals>=2",
		},
		"textual": {
			page:  `<p>` + sentence + sentence + `Stop.</p>`,
			has:   "count:words>=16,count:characters>=64,count:sentences-to-15>=2,count:sentences-to-3>=1",
			lacks: "count:words>=32,count:sentences-to-7>=1",
		},
		"URL": {
			url: "https://kettles.example/shop/productReviews", page: `<p>text</p>`,
			has: "count:url-shop-tokens>=2,count:url-review-tokens>=1,url:product review", lacks: "url:kettl",
		},
		"own address": {page: `<link rel=canonical href="https://a.example/catalog">text`, has: "url:catalog"},
		"attributes": {
			page: `<footer class=legal>a</footer><form action=/basket/add class="productForm"><input name=qty></form>`,
			has:  "attribute:basket,attribute:product,attribute:qti", lacks: "attribute:legal",
		},
		"types": {
			page: `<meta property=og:type content=Product><p itemtype="https://schema.org/Offer/">text` +
				`<script type="application/ld+json">{"@graph":[{"@type":["Review", "http://schema.org/Article"],},{'@type':'Brand'</script>`,
			has: "schema:og:product,schema:type:offer,schema:type:review,schema:type:article,schema:type:brand",
		},
		"foreign words are not used": {
			page: `<p>Das ist der Preis für die Ware</p><button>In den Warenkorb</button>`,
			has:  "count:buy-buttons>=1", lacks: "text:das",
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := x.fromBytes(t, c.page, c.url, "")
			for feature := range strings.SplitSeq(c.has, ",") {
				assert.Contains(t, got, feature)
			}
			for feature := range strings.SplitSeq(c.lacks, ",") {
				assert.NotContains(t, got, feature)
			}
		})
	}
}

func TestListSizes(t *testing.T) {
	lists, err := text.BuiltInLists()
	require.NoError(t, err)
	cyrillic := func(name string) (n int) {
		for _, entry := range lists[name] {
			if entry >= "а" {
				n++
			}
		}
		return n
	}
	assert.GreaterOrEqual(t, len(lists["brand"]), 1500)
	assert.GreaterOrEqual(t, cyrillic("brand"), 100)
	assert.GreaterOrEqual(t, cyrillic("appraisal"), 165)
	assert.GreaterOrEqual(t, len(lists["appraisal"])-cyrillic("appraisal"), 165)
	for _, name := range []string{
		"buy", "currency", "markup-furniture", "markup-comments", "markup-cart", "markup-price", "markup-button",
	} {
		assert.NotEmpty(t, lists[name], name)
	}
}

func TestWaysInAgreeOnFixtures(t *testing.T) {
	assert.Zero(t, requireWaysAgree(t, testpages.Fixtures(t)))
}

func TestWaysInAgreeOnCorpus(t *testing.T) {
	pages := testpages.Corpus(t, "train.jsonl", "dev.jsonl")
	departures := requireWaysAgree(t, pages)
	t.Logf("%d of %d pages have a listed departure", departures, len(pages))
	assert.Less(t, departures, len(pages)/100)
}

// requireWaysAgree compares whole reads, one-byte reads and tokens, and counts the pages that the skimmer mended.
func requireWaysAgree(t *testing.T, pages []testpages.Page) (departures int) {
	t.Helper()
	x := newNamer(t)
	for _, p := range pages {
		want := x.fromBytes(t, string(p.HTML), p.URL, p.ContentType)

		about := result.Page{URL: p.URL}
		x.BeginBeside(about)
		outcome, err := x.skimmer.Read(iotest.OneByteReader(bytes.NewReader(p.HTML)), p.ContentType, math.MaxInt32, x.walker)
		require.NoError(t, err)
		require.Equal(t, want, x.named(x.end(about, outcome, nil)), "%s in one-byte reads", p.ID)

		if outcome.Mended > 0 {
			departures++
			continue
		}
		decoded := p.HTML
		if outcome.Charset != skim.UTF8 {
			encoding, _ := charset.Lookup(outcome.Charset)
			decoded, err = encoding.NewDecoder().Bytes(p.HTML)
			require.NoError(t, err)
		}
		require.Equal(t, want, x.fromTokens(string(decoded), p.URL), "%s from tokens", p.ID)
	}
	return departures
}
