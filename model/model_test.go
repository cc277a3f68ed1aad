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

const tinyBody = "pageclass model 1\n" +
	"[about]\nsnippets\t12\tabc\n" +
	"[classes]\nreview\t-0.5\t0.25\t4\t0\t0.1\n" +
	"[raw zones]\nrule\n" +
	"[lists]\nbrand\tnikon\nbrand\tсамсунг\nempty\n" +
	"[features]\nprice\ttitle\t100\t-20\nreview\trule\t100\t3000\nreview\ttitle\t250\t12345\n" +
	"[list stems]\n[stems]\nnikon\tnikon\nreview\treviewed reviews\n"

func sealed(body string) string { return body + checksumLabel + checksum(body) + "\n" }

func tinySpec() Spec {
	return Spec{
		Kind: Snippets, Examples: 12, Digest: "abc",
		Heads:    []Head{{Name: "review", Intercept: -0.5, Threshold: 0.25, Slope: 4, Share: 0.1}},
		RawZones: []string{"rule"},
		Lists:    Lists{"brand": {"самсунг", "nikon"}, "empty": nil},
		Features: []Feature{
			{"review", "title", []Weight{{2.5, 1.2345}}},
			{"review", "rule", []Weight{{1, 0.3}}},
			{"price", "title", []Weight{{1, -0.002}}},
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

func TestWordsAreReadFromBothSections(t *testing.T) {
	m, err := Parse(sealed(strings.Replace(tinyBody, "[list stems]\n", "[list stems]\nreview\treviewing\n", 1)))
	require.NoError(t, err)
	assert.Equal(t, map[string][]string{"nikon": {"nikon"}, "review": {"reviewing", "reviewed", "reviews"}}, m.Spec().Words)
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
		{edited("model 1", "model 2"), "newer"},
		{good[:len(good)/2], "cut short"},
		{good[:len(good)-9], "cut short"},
		{strings.Replace(good, "12345", "12346", 1), "checksum does not match"},
		{edited("12345", "many"), "line 15: want a whole number"},
		{edited("12345", "1\t2"), "too many fields"},
		{edited("price", "zebra"), "out of order"},
		{edited("-0.5", "NaN"), "want a number"},
		{edited("[stems]", "[stalks]"), "want [stems]"},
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
	lists, err := ReadLists(strings.NewReader("\uFEFF# note\r\n[Brand]\r\nNikon,  pentax , # too\r\n\r\nnikon\n[none]\n[cue]\nin\tstock"))
	require.NoError(t, err)
	assert.Equal(t, Lists{"brand": {"nikon", "pentax"}, "none": nil, "cue": {"in stock"}}, lists)

	for text, cause := range map[string]string{
		"nikon": "line 1: entries come before", "[a]\n[b c]": "line 2", "[a]\n\xF6\xE5": "line 2 is not UTF-8",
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
