package model

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

const tinyBody = "pageclass model 2\n" +
	"[about]\npages\t12\tabc\tdef\n" +
	"[heads]\nclass\treview\t-0.5\t0.25\t4\t0\t0.1\nreview\tsingle\t-1\t0\t0\t0\t0\nother\tforum\t0.5\t0\t0\t0\t0\n" +
	"[blends]\nreview\t0.125\t-0.8\t1\t0.2\t-0.3\t0.4\t-0.6\n" +
	"[rankers]\nname\tin-title\t12346\nprice\tbias\t-5000\nprice\tstruck-out\t-20000\n" +
	"[raw zones]\nrule\n" +
	"[lists]\nbrand\tnikon\nbrand\tсамсунг\nempty\nverdict de\ttesturteil*\n" +
	"[features]\nprice\ttitle\t100 -20\nreview\trule\t100 3000\t\t100 5\nreview\ttitle\t250 12345\t7\t50 -1\n" +
	"[words]\nnikon\tnikon\nreview\treviewed reviews\n"

const format1Body = "pageclass model 1\n" +
	"[about]\nsnippets\t12\tabc\n" +
	"[classes]\nreview\t-0.5\t0.25\t4\t0\t0.1\n" +
	"[raw zones]\nrule\n" +
	"[lists]\nbrand\tnikon*\n" +
	"[features]\nreview\ttitle\t250\t12345\n" +
	"[list stems]\nreview\treviewing\n[stems]\nnikon\tnikon\nreview\treviewed reviews\n"

func sealed(body string) string { return body + checksumLabel + checksum(body) + "\n" }

func tinySpec() Spec {
	return Spec{
		Kind: Pages, Examples: 12, Digest: "abc", Parent: "def",
		Heads: []Head{
			{
				Name: "review", Intercept: -0.5, Threshold: 0.25, Slope: 4, Share: 0.1,
				Blend: &Blend{Constant: 0.125, Floor: -0.8, SVM: 1, BestOwn: 0.2, BestOther: -0.3, Kinds: []float64{0.4, -0.6}},
			},
			{Name: "single", KindOf: "review", Intercept: -1},
			{Name: "forum", KindOf: "other", Intercept: 0.5},
		},
		Rankers:  map[string]map[string]float64{"price": {"struck-out": -2, "bias": -0.5}, "name": {"in-title": 1.23456}},
		RawZones: []string{"rule"},
		Lists:    Lists{"brand": {"самсунг", "nikon"}, "empty": nil, "verdict de": {"testurteil*"}},
		Features: []Feature{
			{"review", "title", []Weight{{2.5, 1.2345}, {2.5, 0.0007}, {0.5, -0.0001}}},
			{"review", "rule", []Weight{{1, 0.3}, {}, {1, 0.0005}}},
			{"price", "title", []Weight{{1, -0.002}, {}, {}}},
		},
		Words: map[string][]string{"review": {"reviews", "reviewed"}, "nikon": {"nikon"}},
	}
}

func TestFileIsSpelledOut(t *testing.T) {
	m, err := New(tinySpec())
	require.NoError(t, err)
	var file strings.Builder
	_, err = m.WriteTo(&file)
	require.NoError(t, err)
	assert.Equal(t, sealed(tinyBody), file.String())
	assert.Equal(t, checksum(tinyBody)[:16], m.ID())
	assert.ElementsMatch(t, tinySpec().Features, m.Spec().Features)
}

func TestFileRoundTrips(t *testing.T) {
	m, err := Parse(sealed(tinyBody))
	require.NoError(t, err)
	assert.Equal(t, tinySpec().Heads, m.Spec().Heads)
	again, err := New(m.Spec())
	require.NoError(t, err)
	assert.Equal(t, m, again)
}

func TestFormat1IsStillRead(t *testing.T) {
	m, err := Parse(sealed(format1Body))
	require.NoError(t, err)
	spec := m.Spec()
	assert.Equal(t, []Head{{Name: "review", Intercept: -0.5, Threshold: 0.25, Slope: 4, Share: 0.1}}, spec.Heads)
	assert.Equal(t, []Feature{{"review", "title", []Weight{{2.5, 1.2345}}}}, spec.Features)
	assert.Equal(t, Lists{"brand": {"nikon"}}, spec.Lists, "a * makes no prefix")
	assert.Equal(t, map[string][]string{"nikon": {"nikon"}, "review": {"reviewing", "reviewed", "reviews"}}, spec.Words)
}

func TestFileSavedOnWindows(t *testing.T) {
	m, err := Read(strings.NewReader("\uFEFF"+strings.ReplaceAll(sealed(tinyBody), "\n", "\r\n")), DefaultMaxSize)
	require.NoError(t, err)
	assert.Equal(t, checksum(tinyBody)[:16], m.ID())
}

func TestBadFilesAreRefusedWithTheCause(t *testing.T) {
	good := sealed(tinyBody)
	edited := func(old, replacement string) string { return sealed(strings.Replace(tinyBody, old, replacement, 1)) }
	for _, c := range []struct{ file, cause string }{
		{"", "not a pageclass model"},
		{strings.Repeat("<html>", 1000), "not a pageclass model"},
		{edited("model 2", "model 3"), "newer"},
		{good[:len(good)/2], "cut short"},
		{good[:len(good)-9], "cut short"},
		{strings.Replace(good, "12345", "12346", 1), "checksum does not match"},
		{edited("12345", "many"), "line 24: want a whole number"},
		{edited("12345", "1\t2"), "too many fields"},
		{edited("100 -20", "-20"), "want a whole number"},
		{edited("\t-0.6", ""), "want a number"},
		{edited("-0.6", "-0.6\t1"), "too many fields"},
		{edited("[blends]\nreview", "[blends]\nsingle"), "the blend is of no class"},
		{edited("class\treview", "shop\treview"), "there is no class"},
		{edited("other\tforum\t0.5\t0\t0\t0\t0", "class\tshop\t0\t0\t1\t0\t0.5"), "a class follows a kind"},
		{edited("\t4\t", "\t0\t"), "the calibration is impossible"},
		{sealed(strings.Replace(format1Body, "[classes]", "[heads]", 1)), "want [classes]"},
		{edited("-5000", "-0.5"), "line 12: want a whole number"},
		{edited("price\ttitle", "zebra\ttitle"), "out of order"},
		{edited("-0.5", "NaN"), "want a number"},
		{edited("[words]", "[stems]"), "want [words]"},
		{good + strings.Repeat(" ", 1024), "limit of 1 KiB"},
	} {
		_, err := Read(strings.NewReader(c.file), 1024)
		assert.ErrorContains(t, err, c.cause)
	}
}

func TestAnyChangedByteIsNoticed(t *testing.T) {
	good := sealed(tinyBody)
	for i := range len(good) - 1 {
		_, err := Parse(good[:i] + string(good[i]^1) + good[i+1:])
		assert.Error(t, err, "byte %d", i)
	}
}

// FuzzParse seals its input, so that mutations reach the parser and not only the checksum.
func FuzzParse(f *testing.F) {
	f.Add(tinyBody)
	f.Add(format1Body)
	f.Add("pageclass model 1\n[about]\n[classes]\n")
	f.Fuzz(func(t *testing.T, body string) {
		for _, file := range []string{body, sealed(body)} {
			m, err := Parse(file)
			if err != nil {
				continue
			}
			again, err := New(m.Spec())
			require.NoError(t, err)
			require.Equal(t, m.Spec().Heads, again.Spec().Heads)
			require.Equal(t, m.Spec().Rankers, again.Spec().Rankers)
			require.Equal(t, m.Spec().Features, again.Spec().Features)
		}
	})
}

func TestSave(t *testing.T) {
	m, err := New(tinySpec())
	require.NoError(t, err)
	dir := t.TempDir()
	path := filepath.Join(dir, "own.model")
	require.NoError(t, os.WriteFile(path, []byte("old"), 0o600))
	old, err := os.Open(path)
	require.NoError(t, err)
	defer old.Close()

	require.NoError(t, m.Save(path))
	loaded, err := Load(path)
	require.NoError(t, err)
	assert.Equal(t, m, loaded)

	info, err := old.Stat()
	require.NoError(t, err)
	assert.EqualValues(t, len("old"), info.Size(), "the old file is replaced, never written into")
	require.Error(t, m.Save(dir))
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, left, 1)
}

func TestReadLists(t *testing.T) {
	lists, err := ReadLists(strings.NewReader("\uFEFF# note\r\n[Brand]\r\nNikon,  pentax , # too\r\n\r\nnikon\n[none]\n[cue]\nin\tstock\n[cue  DE]\nVersand*"))
	require.NoError(t, err)
	assert.Equal(t, Lists{"brand": {"nikon", "pentax"}, "none": nil, "cue": {"in stock"}, "cue de": {"versand*"}}, lists)
	assert.Equal(t, []string{"brand", "cue", "none"}, lists.Names())

	for text, cause := range map[string]string{
		"nikon": "line 1: entries come before", "[a]\n[b c]": "line 2", "[a]\n\xF6\xE5": "line 2 is not UTF-8",
		"[a]\nab*": "is no prefix", "[a]\nin stock*": "is no prefix",
	} {
		_, err := ReadLists(strings.NewReader(text))
		assert.ErrorContains(t, err, cause)
	}
}

func TestListsSurviveBothForms(t *testing.T) {
	entry := rapid.StringMatching(`[a-zа-я$]{1,6}( [a-z]{1,4})?`)
	generator := rapid.MapOf(rapid.StringMatching(`[a-z][a-z0-9-]{0,5}`), rapid.SliceOf(entry))
	for seed := range 100 {
		spec := tinySpec()
		spec.Lists = generator.Example(seed)
		m, err := New(spec)
		require.NoError(t, err)
		read, err := ReadLists(strings.NewReader(m.Spec().Lists.String()))
		require.NoError(t, err)
		require.Equal(t, spec.Lists.tidy(), read)
	}
}
