package crawl_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/internal/testpages"
)

func TestRecordsAreCopiedWholeAndHaveTheirPlaces(t *testing.T) {
	records, _ := fixtureRecords(t)
	plain, members := slices.Concat(records...), packed(records, testpages.Gzip)
	for name, c := range map[string]struct {
		input, want []byte
		output      string
		hasPlaces   bool
	}{
		"plain":          {plain, plain, "out.warc", true},
		"stored members": {members, members, "out.warc.gz", true},
		"unpacked":       {members, plain, "out.warc", true},
		"zstd":           {packed(records, zstdPacker(t)), plain, "out.warc", true},
		"gzipped whole":  {testpages.Gzip(plain), plain, "out.warc", false},
	} {
		copier, err := crawl.NewCopier(c.output)
		require.NoError(t, err)
		var written []byte
		for p := range (crawl.Reader{Originals: true}).Stream("-", bytes.NewBuffer(c.input)) {
			record, err := copier.Copy(p)
			require.NoError(t, err, name)
			written = append(written, record...)
			if assert.Equal(t, c.hasPlaces, p.Place.Length > 0, name) && c.hasPlaces {
				fetched := c.input[p.Place.Offset:][:p.Place.Length]
				assert.Equal(t, []crawl.Row{withoutPlaces([]crawl.Row{p.Classify(classifier(t))})[0]}, rowsOf(t, "a.warc", fetched), name)
			}
		}
		assert.Equal(t, c.want, written, name)
	}
}
