package main

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/pageclass/pageclass/internal/testpages"
	"github.com/pageclass/pageclass/model"
)

// timeCommandLine times whole processes on all cores, each beside its floor where it has one.
func timeCommandLine(s settings, dev []page, heldOut *model.Model) error {
	command, ownModel, empty := inWork("pageclass"), inWork("train.model"), inWork("empty")
	if err := cmp.Or(
		execute("go", "build", "-C", "..", "-o", filepath.Join("bench", command), "./cmd/pageclass"),
		os.WriteFile(empty+".go", []byte("package main\n\nfunc main() {}\n"), 0o600),
		execute("go", "build", "-o", empty, empty+".go"),
		heldOut.Save(ownModel),
		writeInputs(dev),
	); err != nil {
		return err
	}
	process := func(name string, repeats int, args ...string) contender[string] {
		return timed(name, repeats, func() error { return exec.Command(args[0], args[1:]...).Run() })
	}
	smallPage, devManifest := filepath.Join("..", "testdata", "pages", "shop-en-product.html"), s.corpus.path("dev.jsonl")

	fmt.Print("| command line, all cores | time | times its floor |\n|---|--:|--:|\n")
	for _, group := range []struct {
		firstIsFloor bool
		contenders   []contender[string]
	}{
		{true, []contender[string]{
			process("floor: an empty Go program", 20, empty),
			process("start-up to the first result", 20, command, "classify", smallPage),
			process("the same with one's own model file", 3, command, "classify", "-m", ownModel, smallPage),
		}},
		{true, []contender[string]{
			timed("floor: only decompressing the .warc.gz", 1, decompress),
			process("classify the .warc.gz", 1, command, "classify", inWork("dev.warc.gz")),
		}},
		{false, []contender[string]{
			process("classify a folder", 1, command, "classify", inWork("pages")),
			process("classify JSON Lines with inline HTML", 1, command, "classify", inWork("dev.jsonl")),
			process("classify JSON Lines of gzipped files", 1, command, "classify", devManifest),
			process("explain a folder", 1, command, "explain", inWork("pages")),
			process("eval", 1, command, "eval", "-m", ownModel, devManifest),
			process("train on train.jsonl", 1, command, "train", "-o", inWork("timed.model"), s.corpus.path("train.jsonl")),
		}},
	} {
		standings, err := takeTurns(group.contenders, s.rounds)
		if err != nil {
			return err
		}
		for _, row := range standings {
			seconds, ratio := median(row.times).Seconds(), ""
			if group.firstIsFloor {
				ratio = fmt.Sprintf("%.2f", seconds/median(standings[0].times).Seconds())
			}
			fmt.Printf("| %s | %.1f ms | %s |\n", row.name, seconds*1000, ratio)
		}
	}
	return nil
}

func timed(name string, repeats int, work func() error) contender[string] {
	return contender[string]{name, func() (time.Duration, []string, error) {
		start := time.Now()
		for range repeats {
			if err := work(); err != nil {
				return 0, nil, err
			}
		}
		return time.Since(start) / time.Duration(repeats), nil, nil
	}}
}

func decompress() error {
	f, err := os.Open(inWork("dev.warc.gz"))
	if err != nil {
		return err
	}
	defer f.Close()
	r, err := gzip.NewReader(bufio.NewReaderSize(f, 64<<10))
	if err != nil {
		return err
	}
	_, err = io.Copy(io.Discard, r)
	return err
}

func writeInputs(pages []page) error {
	var warc, lines bytes.Buffer
	rows := json.NewEncoder(&lines)
	rows.SetEscapeHTML(false)
	err := os.MkdirAll(inWork("pages"), 0o750)
	for _, p := range pages {
		warc.Write(testpages.Gzip(p.Response("", p.HTML)))
		err = cmp.Or(err, os.WriteFile(filepath.Join(inWork("pages"), p.ID+".html"), p.HTML, 0o600),
			rows.Encode(map[string]string{"id": p.ID, "url": p.URL, "html": strings.ToValidUTF8(string(p.HTML), " ")}))
	}
	return cmp.Or(err, os.WriteFile(inWork("dev.warc.gz"), warc.Bytes(), 0o600), os.WriteFile(inWork("dev.jsonl"), lines.Bytes(), 0o600))
}
