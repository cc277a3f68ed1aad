// Command counter reads inputs and says how many blocks of code each one ran. Build it with -cover -covermode=atomic.
//
// Standard input is a stream of JSON objects with a Format and an Input, and each is answered by a line with the count.
package main

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"runtime/coverage"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/pageclass"
	"github.com/pageclass/pageclass/snippet"
)

type job struct {
	Format string
	Input  []byte
}

func main() {
	if err := serve(); !errors.Is(err, io.EOF) {
		log.Fatal(err)
	}
}

func serve() error {
	classifier, err := pageclass.New(pageclass.Options{})
	if err != nil {
		return err
	}
	for jobs := json.NewDecoder(os.Stdin); ; {
		var j job
		if err := jobs.Decode(&j); err != nil {
			return err
		}
		if err := coverage.ClearCounters(); err != nil {
			return err
		}
		j.run(classifier)
		var counters bytes.Buffer
		if err := coverage.WriteCounters(&counters); err != nil {
			return err
		}
		fmt.Println(sum(counters.Bytes()))
	}
}

// run drops results and errors alike: refusing an input must take linear time too.
func (j job) run(classifier *pageclass.Classifier) {
	switch text := string(j.Input); j.Format {
	case "page":
		_, _ = classifier.Classify(bytes.NewReader(j.Input), pageclass.Page{})
	case "snippet":
		_, _ = snippet.Classify(snippet.Snippet{Title: text, URL: text, Summary: text})
	default:
		for page := range (crawl.Reader{Format: crawl.Format(j.Format)}).Stream("-", bytes.NewReader(j.Input)) {
			page.Classify(classifier)
		}
	}
}

// sum adds up a counter file of one segment, whose layout is in Go's internal/coverage/defs.go.
func sum(file []byte) (total uint64) {
	const fileHeaderSize, segmentHeaderSize = 32, 16
	segment := file[fileHeaderSize:]
	functions := binary.LittleEndian.Uint64(segment)
	tablesSize := binary.LittleEndian.Uint32(segment[8:]) + binary.LittleEndian.Uint32(segment[12:])
	rest := segment[segmentHeaderSize+tablesSize:]
	next := func() uint64 {
		n, size := binary.Uvarint(rest)
		rest = rest[size:]
		return n
	}
	for range functions {
		counters := next()
		next() // the package
		next() // the function
		for range counters {
			total += next()
		}
	}
	return total
}
