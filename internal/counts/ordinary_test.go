package counts

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/pageclass/pageclass/internal/result"
	"github.com/pageclass/pageclass/internal/testpages"
)

// These tests take pages as the web really writes them, and want the features of the clean page.

const metaUTF8 = `<meta charset="utf-8">`

func (x namer) fromTree(t *testing.T, page string) map[string]int {
	t.Helper()
	doc, err := html.Parse(strings.NewReader(page))
	require.NoError(t, err)
	x.BeginParsed(result.Page{}).Tree(doc)
	return x.named(x.EndParsed(result.Page{}))
}

func replacing(old, replacement string) func(string) string {
	return func(page string) string { return strings.Replace(page, old, replacement, 1) }
}

func matching(pattern string, rewrite func(string) string) func(string) string {
	return func(page string) string { return regexp.MustCompile(pattern).ReplaceAllStringFunc(page, rewrite) }
}

func rewriting(pattern, template string) func(string) string {
	return func(page string) string { return regexp.MustCompile(pattern).ReplaceAllString(page, template) }
}

// inText rewrites the paragraphs that hold no markup.
func inText(rewrite func(string) string) func(string) string {
	return matching(`<p>[^<&]*</p>`, func(p string) string { return "<p>" + rewrite(p[len("<p>"):len(p)-len("</p>")]) + "</p>" })
}

func TestSameThroughEveryWayIn(t *testing.T) {
	const hidden = "buy now <button>add to cart</button> $5"
	megabytes := strings.Repeat("QUJD", 300_000)
	x := newNamer(t)
	for name, change := range map[string]func(string) string{
		"no declaration":       replacing(metaUTF8, ""),
		"late declaration":     replacing(metaUTF8, "<!--"+megabytes+"--><script>"+megabytes+"</script>"+metaUTF8),
		"upper-case tags":      matching(`</?[a-z0-9]+| [a-z]+="`, strings.ToUpper),
		"unquoted attributes":  rewriting(`="([a-z-]+)"`, `=$1`),
		"single quotes":        rewriting(`="([^"']*)"`, `='$1'`),
		"> in a value":         rewriting(`<(p|div|a)([ >])`, `<$1 title="a > b"$2`),
		"CRLF":                 rewriting(`\n`, "\r\n"),
		"minified":             rewriting(`>\s*\n\s*<`, `><`),
		"indented":             rewriting(`(<(p|div|li|h2)[ >])`, "\n\t\t    $1"),
		"svg title":            replacing("</h1>", "</h1><svg><title>Cart</title></svg>"),
		"hidden text":          replacing("</h1>", fmt.Sprintf("</h1><script>%[1]s</script><style>%[1]s</style><noscript>%[1]s</noscript><template>%[1]s</template><!--%[1]s-->", hidden)),
		"tags inside words":    inText(rewriting(`(\pL)(\pL{3,})`, "<b>$1</b>$2")),
		"invisible characters": inText(rewriting(`(\pL\pL)(\pL)(\pL)`, "$1&shy;$2\u200B$3")),
		"upper case and ё":     inText(func(s string) string { return strings.ToUpper(strings.ReplaceAll(s, "е", "ё")) }),
		"no-break spaces":      inText(rewriting(" ", "&nbsp;")),
		"numeric references":   inText(matching(`\pL`, func(s string) string { return fmt.Sprintf("&#%d;", []rune(s)[0]) })),
		"invalid bytes":        replacing("</h1>", "\xFF\xC3</h1>"),
		"megabytes first":      replacing("</head>", "<style>"+megabytes+`</style><link href="data:`+megabytes+`"></head>`),
		"closed twice":         rewriting(`</(h1|h2|title|a|button|nav|header|footer|b|main)>`, "$0$0"),
	} {
		t.Run(name, func(t *testing.T) {
			for _, fixture := range []string{"shop-en-product", "shop-ru-product", "review-en-single", "review-ru-single"} {
				p := testpages.Fixture(t, fixture)
				clean := string(p.HTML)
				want, page := x.fromBytes(t, clean, "", ""), change(clean)
				require.NotEqual(t, clean, page)
				require.Equal(t, want, x.fromBytes(t, page, "", ""), p.ID)
				require.Equal(t, want, x.fromTokens(page, ""), p.ID)
				require.Equal(t, want, x.fromTree(t, page), p.ID)
			}
		})
	}
}

func TestSameInEveryEncoding(t *testing.T) {
	x := newNamer(t)
	for label, fixture := range map[string]string{
		"windows-1251": "review-ru-single", "koi8-r": "shop-ru-product", "windows-1252": "shop-de-product",
		"utf-16le": "shop-ru-catalog", "utf-16be": "shop-en-product", "utf-8": "shop-ru-catalog",
	} {
		clean := string(testpages.Fixture(t, fixture).HTML)
		clean = strings.NewReplacer("«", `'`, "»", `'`, "—", "-", "–", "-", "№", "N", "×", "x", "…", "...").Replace(clean)
		want, bare := x.fromBytes(t, clean, "", ""), strings.Replace(clean, metaUTF8, "", 1)
		encoding, err := htmlindex.Get(label)
		require.NoError(t, err)
		ways := map[string][2]string{
			"header":     {bare, "text/html; charset=" + label},
			"stale meta": {strings.Replace(clean, "utf-8", "iso-8859-5", 1), "text/html; charset=" + label},
		}
		if strings.HasPrefix(label, "utf") {
			ways["byte order mark"] = [2]string{"\uFEFF" + bare, "text/html; charset=koi8-r"}
		} else {
			ways["early meta"] = [2]string{strings.Replace(clean, "utf-8", label, 1), ""}
			ways["late meta"] = [2]string{strings.Replace(bare, "</head>",
				`<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=`+label+`"></head>`, 1), "text/html"}
		}
		for way, c := range ways {
			page, err := encoding.NewEncoder().String(c[0])
			require.NoError(t, err, label)
			assert.Equal(t, want, x.fromBytes(t, page, "", c[1]), "%s, %s", label, way)
		}
	}
}

func TestUnclosedElementsSwallowNothing(t *testing.T) {
	x := newNamer(t)
	const rest = `<main><h1>Kettle</h1><p>It boils water for all the family in just three minutes and then turns itself off.</p>` +
		`<button>Buy</button></main>`
	for _, name := range []string{
		"title", "h1", "h2", "a", "button", "b", "span", "nav", "header", "footer", "aside", "svg", "label", "select", "p", "li",
	} {
		want := x.fromBytes(t, "<"+name+">Label</"+name+">"+rest, "", "")
		assert.Equal(t, want, x.fromBytes(t, "<"+name+">Label"+rest, "", ""), name)
	}
	for _, name := range []string{"textarea", "noscript", "iframe", "template"} {
		assert.Equal(t, x.fromBytes(t, "<"+name+"></"+name+">"+rest, "", ""), x.fromBytes(t, "<"+name+">"+rest, "", ""), name)
	}
	for _, tag := range []string{"<script src=a.js />", "<style/>", "<title/>"} {
		assert.Equal(t, x.fromBytes(t, rest, "", ""), x.fromBytes(t, tag+rest, "", ""), tag)
	}
	assert.Equal(t, x.fromBytes(t, rest, "", ""), x.fromBytes(t, rest+`<a href="/cut off in the mid`, "", ""))
}

func TestLineEndsInsideALongValue(t *testing.T) {
	x := newNamer(t)
	page := `<div class="` + strings.Repeat("row\n", 15) + `item">text</div>`
	assert.Equal(t, x.fromBytes(t, page, "", ""), x.fromBytes(t, strings.ReplaceAll(page, "\n", "\r\n"), "", ""))
}

func TestWordsAndReferences(t *testing.T) {
	x := newNamer(t)
	got := x.fromBytes(t, `<td>price</td><td>list</td>cat<br>dog red`+"\xFF"+`blue &amp;lt; <form action="?a=1&region=2">`, "", "")
	for _, feature := range []string{"text:price", "text:list", "text:cat", "text:dog", "text:red", "text:blue", "text:lt", "attribute:region"} {
		assert.Contains(t, got, feature)
	}
}

func TestSameURLWords(t *testing.T) {
	x := newNamer(t)
	const page = `<a href="http://магазин.рф/a">Купить</a>`
	want := x.fromBytes(t, page, "https://магазин.рф/каталог/best-kettles", "")
	require.Contains(t, want, "url:каталог")
	for _, url := range []string{
		"https://xn--80aairftm.xn--p1ai/%D0%BA%D0%B0%D1%82%D0%B0%D0%BB%D0%BE%D0%B3/best-kettles",
		"магазин.рф/каталог/bestKettles", " HTTPS://WWW.МАГАЗИН.РФ/КАТАЛОГ/BEST_KETTLES\n",
		"https://магазин.рф/каталог/best-kettles?utm_source=shop&gclid=review&yclid=1#reviews",
	} {
		assert.Equal(t, want, x.fromBytes(t, page, url, ""), url)
	}
}

func TestBlankTextBeforeABlockMakesNoDifference(t *testing.T) {
	x := newNamer(t)
	const before, after = `<button>Sold out<span>`, `<div>$5</div></span></button>`
	assert.Equal(t, x.fromTokens(before+" "+after, ""), x.fromTokens(before+after, ""))
}
