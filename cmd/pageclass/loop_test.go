package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pageclass/pageclass/internal/testpages"
)

func TestDocumentedLoop(t *testing.T) {
	_, section, _ := strings.Cut(readFile(t, testpages.Path("docs", "training.md")), "## Correcting a model")
	section, _, _ = strings.Cut(section, "\n## ")
	commands := regexp.MustCompile(`(?m)^ +pageclass (.*)$`).FindAllStringSubmatch(section, -1)
	require.Len(t, commands, 5)

	var warc bytes.Buffer
	packer := gzip.NewWriter(&warc)
	for _, p := range testpages.Fixtures(t) {
		_, err := packer.Write(testpages.Record("resource", p.ID, "https://"+p.ID+".example/", "Content-Type: text/html\r\n", p.HTML))
		require.NoError(t, err)
	}
	require.NoError(t, packer.Close())
	t.Chdir(filepath.Dir(writeFile(t, "crawl.warc.gz", warc.String())))

	// The user disagrees about one page, and takes each other's label from its name.
	const disputed = "other-en-shop-blog"
	label := func(rows string) (labelled string) {
		for row := range strings.Lines(rows) {
			name := regexp.MustCompile(`https://((\w+)-[\w-]+)\.example`).FindStringSubmatch(row)
			if name[1] == disputed {
				name[2] = "shop"
			}
			labelled += fmt.Sprintf(`{"label":%q,%s`, name[2], row[1:])
		}
		return labelled
	}
	var outcomes []outcome
	for _, command := range commands {
		args, file, redirects := strings.Cut(command[1], " > ")
		o := runWith("", strings.Fields(args)...)
		require.Equal(t, exitOK, o.status, "%s: %s", args, o.err)
		if file == "fixes.jsonl" {
			o.out = label(o.out)
		}
		if outcomes = append(outcomes, o); redirects {
			require.NoError(t, os.WriteFile(file, []byte(o.out), 0o600))
		}
	}
	assert.Contains(t, outcomes[0].err, "10 shop, 7 review, 7 other")
	assert.Contains(t, outcomes[2].err, "1 mended, 23 right already, 0 still wrong")
	assert.Contains(t, outcomes[3].out, disputed)
	assert.Contains(t, outcomes[4].err, "11 shop, 7 review, 6 other")
}
