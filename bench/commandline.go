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

func inWork(name string) string { return filepath.Join(workFolder, name) }

// timeCommandLine times whole processes on all cores, each beside its floor where it has one.
func timeCommandLine(corpus string, pages []page, heldOut *model.Model, rounds int) error {
	command, saved, empty := inWork("pageclass"), inWork("train.model"), inWork("empty")
	if err := cmp.Or(
		execute("go", "build", "-C", "..", "-o", filepath.Join("bench", command), "./cmd/pageclass"),
		os.WriteFile(empty+".go", []byte("package main\n\nfunc main() {}\n"), 0o600),
		execute("go", "build", "-o", empty, empty+".go"),
		heldOut.Save(saved),
		writeInputs(pages),
	); err != nil {
		return err
	}
	training, dev := filepath.Join(corpus, "train.jsonl"), filepath.Join(corpus, "dev.jsonl")
	process := func(name string, repeats int, args ...string) contender {
		return timed(name, repeats, func() error { return exec.Command(args[0], args[1:]...).Run() })
	}
	onDev := func(name string, args ...string) contender {
		return process(name, 1, append([]string{command, args[0], "-m", saved}, args[1:]...)...)
	}
	standings, err := race([]contender{
		process("an empty Go program", 20, empty),
		process("start-up to the first result", 20, command, "classify", filepath.Join("..", "testdata", "pages", "shop-en-product.html")),
		timed("only decompressing the .warc.gz", 1, decompress),
		onDev("classify the .warc.gz", "classify", inWork("dev.warc.gz")),
		onDev("classify a folder", "classify", inWork("pages")),
		onDev("classify JSON Lines with inline HTML", "classify", inWork("dev.jsonl")),
		onDev("classify JSON Lines of gzipped files", "classify", dev),
		onDev("explain a folder", "explain", inWork("pages")),
		onDev("eval", "eval", dev),
		process("train on train.jsonl", 1, command, "train", "-o", inWork("timed.model"), training),
	}, rounds)
	if err != nil {
		return err
	}
	fmt.Print("\n| command line, all cores | time |\n|---|--:|\n")
	for _, s := range standings {
		fmt.Printf("| %s | %.1f ms |\n", s.name, median(s.times).Seconds()*1000)
	}
	return nil
}

func timed(name string, repeats int, work func() error) contender {
	return contender{name, func() (time.Duration, []string, error) {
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
		warc.Write(testpages.Gzip(testpages.Page{ID: p.ID, URL: p.URL, ContentType: p.ContentType}.Response("", p.html)))
		err = cmp.Or(err, os.WriteFile(filepath.Join(inWork("pages"), p.ID+".html"), p.html, 0o600),
			rows.Encode(map[string]string{"id": p.ID, "url": p.URL, "html": strings.ToValidUTF8(string(p.html), " ")}))
	}
	return cmp.Or(err, os.WriteFile(inWork("dev.warc.gz"), warc.Bytes(), 0o600), os.WriteFile(inWork("dev.jsonl"), lines.Bytes(), 0o600))
}
