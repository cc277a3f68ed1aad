package markup

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// outline writes items as in `product(name=Kettle offers=offer(price=5))`.
func outline(items ...*Item) string {
	var all []string
	for _, item := range items {
		var values []string
		for _, p := range item.Properties {
			if p.Item != nil {
				p.Text = outline(p.Item)
			}
			values = append(values, p.Name+"="+p.Text)
		}
		all = append(all, item.Type+"("+strings.Join(values, " ")+")")
	}
	return strings.Join(all, " ")
}

func TestReadJSONLD(t *testing.T) {
	for name, c := range map[string]struct{ script, want string }{
		"nested":          {`{"@type":"Product","offers":{"@type":"Offer","price":49.50}}`, "product(offers=offer(price=49.50))"},
		"unwanted":        {`{"image":{"name":"a","x":[{"y":"}"}]},"name":"b","sku":null,"mpn":true}`, "(name=b)"},
		"list":            {`[{"name":"a"},{"name":["b",["c"]]}]`, "(name=a) (name=b name=c)"},
		"graph":           {`{"@graph":[{"name":"a"},{"name":"b"}]}`, "(name=a) (name=b)"},
		"types":           {`{"@type":["Thing","http:\/\/schema.org\/Product","Gadget"],"name":"a"}`, "product(name=a)"},
		"value object":    {`{"name":{"@language":"de","@value":"a"}}`, "(name=a)"},
		"trailing commas": {`{"name":["a",],"sku":"b",}`, "(name=a sku=b)"},
		"missing comma":   {"{\"name\":\"a\"\n\"sku\":\"b\"}", "(name=a sku=b)"},
		"missing value":   {`{"name":,"sku":"b"}`, "(sku=b)"},
		"missing at end":  {`{"offers":{"price":},"sku":"b"}`, "(offers=() sku=b)"},
		"line feed":       {"{\"name\":\" a\n\t b\u00a0\"}", "(name=a b)"},
		"bare quote":      {`{"name":"A 27" screen","sku":"b"}`, `(name=A 27" screen sku=b)`},
		"wrappers":        {"<!-- //<![CDATA[\n{/* \"sku\":1 */\"name\":\"a\" // b\n}\n//]]> -->", "(name=a)"},
		"in a row":        {`{"name":"a"};{"name":"b"}`, "(name=a) (name=b)"},
		"escapes":         {`{"name":"\u0427ай \ud83c\udf75 \"\\"}`, `(name=Чай 🍵 "\)`},
		"entities":        {`{"name":"A &amp;amp; B&#39;s","url":"/p?a=1&region=2&amp;b"}`, "(name=A & B's url=/p?a=1&region=2&b)"},
		"cut in a number": {`{"name":"a","offers":{"price":12`, "(name=a offers=())"},
		"cut in a string": {`{"name":"a","sku":"12`, "(name=a)"},
		"not JSON":        {`}]: "`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, c.want, outline(ReadJSONLD(nil, []byte(c.script), 0)...))
		})
	}
}

func TestReadJSONLDIsBounded(t *testing.T) {
	read := func(script string) []*Item { return ReadJSONLD(nil, []byte(script), 0) }
	assert.Len(t, read(strings.Repeat(`{"name":"a"}`, 1000)), maxItems)
	assert.Len(t, read(`{"name":[` + strings.Repeat(`1,`, 1000))[0].Properties, maxProperties)
	assert.Equal(t, strings.Repeat("語", maxText/3), read(`{"name":"` + strings.Repeat("語", 9000) + `"}`)[0].Properties[0].Text)

	deep := read(strings.Repeat(`{"item":`, 1e5) + "1" + strings.Repeat("}", 1e5-1) + `,"sku":"a"}`)
	assert.Equal(t, maxDepth, strings.Count(outline(deep...), "("))
	assert.Contains(t, outline(deep...), "sku=a")

	var items []*Item
	large := []byte(`{"name":[` + strings.Repeat(`"`+strings.Repeat("a", 1000)+`",`, 200) + "]}")
	for range 50 {
		items = ReadJSONLD(items, large, 0)
	}
	assert.Less(t, len(outline(items...)), maxSize)
}

func TestSkippingAllocatesNothing(t *testing.T) {
	allocations := func(skipped int) float64 {
		script := []byte(`{` + strings.Repeat(`"Description":{"name":["a\n",1]},`, skipped) + `"name":"a"}`)
		return testing.AllocsPerRun(5, func() { ReadJSONLD(nil, script, 0) })
	}
	assert.InDelta(t, allocations(0), allocations(100), 0)
}

func TestTerm(t *testing.T) {
	for name, want := range map[string]string{
		"http://schema.org/Product": "product", "https://schema.org/Offer/": "offer", "v:title": "title",
		"http://rdf.data-vocabulary.org/#Breadcrumb": "breadcrumb", " image\tpriceCurrency ": "pricecurrency",
		"Recipe HowTo": "recipe", "": "", strings.Repeat("a", 100): "",
	} {
		assert.Equal(t, want, Term([]byte(name)), name)
	}
	known := []byte("image gr:Name")
	assert.Zero(t, testing.AllocsPerRun(5, func() { Term(known) }))
	assert.True(t, IsWanted("review"))
	assert.False(t, IsWanted("product"))
	assert.False(t, IsWanted("description"))
}

func FuzzReadJSONLD(f *testing.F) {
	f.Add([]byte(`{"@type":"Product","@id":"a","name":"\u00e9 &lt;","offers":[{"@id":"a"},{"price":-1e3}]}`))
	f.Add([]byte(`"a \"b\" \\ \ud83c\udf75 \ud83c\n"`))
	f.Add([]byte(`/* */ [{"@graph":{"name":{"@value":"a" b"`))
	f.Fuzz(func(t *testing.T, script []byte) {
		items := ReadJSONLD(nil, script, 0)
		require.True(t, utf8.ValidString(outline(items...)))
		Interpret(items)
		if !json.Valid(script) || !utf8.Valid(script) {
			return
		}
		// Any valid value is passed exactly, whether it is read or skipped.
		items = ReadJSONLD(nil, fmt.Appendf(nil, `{"image":%s,"offers":{"name":%[1]s},"sku":"last"}`, script), 0)
		if len(script) > maxText {
			return
		}
		outer := items[len(items)-1].Properties
		require.Len(t, outer, 2)
		require.Equal(t, Property{Name: "sku", Text: "last"}, outer[1])

		var text string
		if json.Unmarshal(script, &text) == nil && !strings.Contains(text, "&") {
			words := bytes.FieldsFunc([]byte(text), isBlank)
			var got string
			for _, p := range outer[0].Item.Properties {
				got += p.Text
			}
			require.Equal(t, string(bytes.Join(words, []byte(" "))), got)
		}
	})
}
