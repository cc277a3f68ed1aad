package crawl

import (
	"errors"
	"io"
)

func readWARC(name string, _ io.Reader, yield func(Page) bool) bool {
	return yield(Page{ID: name, Err: errors.New("WARC is not supported")})
}
