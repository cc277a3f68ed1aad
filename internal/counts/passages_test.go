package counts

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/page"
	"github.com/pageclass/pageclass/internal/testpages"
)

// passageEnds notes the place at which each passage ends.
type passageEnds struct {
	page.Listener
	places map[int]bool
}

func (l passageEnds) Passage(p *page.Passage) {
	l.places[p.Place(uint16(len(p.Tokens)))] = true
	l.Listener.Passage(p)
}

// Dashes fill a passage but are no tokens, so more of them only move the passage's end toward the start of the page.
func TestWherePassagesEndMakesNoDifference(t *testing.T) {
	const mostDashes, step = 8 << 10, 37
	x, ends := newNamer(t), map[int]bool{}
	x.walker = page.NewWalker(x.groups.words.reader, passageEnds{&x.groups, ends})
	// Each element that is counted by its place comes straight after text, where a passage may end.
	bare := testpages.Page{ID: "bare", HTML: []byte("</head>" + strings.ReplaceAll(
		"_<h1>_</h1>_<img>_<p>$5 _<p><button>Buy</button>_<h1>_</h1>_<form>_<input type=submit value=Buy></form>_<h2>_</h2>",
		"_", strings.Repeat("word ", step)))}
	for _, p := range append(testpages.Fixtures(t), bare) {
		before, after, found := strings.Cut(string(p.HTML), "</head>")
		require.True(t, found, p.ID)
		withDashes := func(n int) map[string]int {
			return x.fromBytes(t, before+"</head><div>"+strings.Repeat("-", n)+"</div>"+after, "", "")
		}
		clear(ends)
		want := withDashes(1)
		for n := step; n < mostDashes; n += step {
			require.Equal(t, want, withDashes(n), "%s after %d dashes", p.ID, n)
		}
		require.Greater(t, len(ends), 5, "%s: the dashes must move the ends", p.ID)
	}
}

func TestBlockLongerThanAPassageLosesNoWord(t *testing.T) {
	const repeats = 200
	x := newNamer(t)
	for dashes := 400; dashes < 420; dashes++ {
		sentence := strings.Repeat("-", dashes) + " Это чайник kettles. "
		got := x.fromBytes(t, `<p>`+strings.Repeat(sentence, repeats), "", "")
		require.Equal(t, []int{repeats, repeats}, []int{got["prose:чайник"], got["prose:kettl"]}, "%d dashes", dashes)
	}
}
