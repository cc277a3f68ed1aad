package crawl

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
)

const skippedNotHTML = "not HTML"

// readPage fills in p from the record's block, and leaves the decoding of its body to whoever opens it.
func (r record) readPage(p *Page, warc header) {
	switch kind := strings.ToLower(warc.recordType); kind {
	case "response", "resource":
	case "warcinfo", "request", "metadata", "revisit", "conversion", "continuation":
		p.Skipped = kind + " record"
		return
	default:
		p.Skipped = "other record"
		return
	}
	content := r.block
	response, status, err := readResponse(&content, warc)
	if err != nil {
		p.Err = r.located(err)
		return
	}
	p.ContentType = response.effectiveType()
	switch {
	case status >= http.StatusBadRequest:
		p.Skipped = "error page"
	case status >= http.StatusMultipleChoices:
		p.Skipped = "redirect"
	case !isHTML(mediaTypeOf(p.ContentType), mediaTypeOf(warc.identifiedType)):
		p.Skipped = skippedNotHTML
	case status == http.StatusPartialContent && !isWholeRange(response.contentRange):
		p.Skipped = "partial response"
	case warc.segment != "":
		p.Err = r.located(errors.New("the page is split into WARC segments, which are not joined"))
	default:
		p.ContentType = asHTMLType(p.ContentType)
		r.setBody(p, content, response.encodings(), warc.truncated != "")
	}
}

// readResponse reads the final HTTP header. A record that has none stands for a response of its own type.
func readResponse(content *cursor, warc header) (response header, status int, err error) {
	isHTTP := func() bool {
		start, _ := content.ahead(len("HTTP/"))
		return bytes.HasPrefix(start, []byte("HTTP/"))
	}
	if kind := mediaTypeOf(warc.effectiveType()); kind != "application/http" && (!isHTML(kind, "") || !isHTTP()) {
		return header{contentType: warc.contentType}, http.StatusOK, nil
	}
	for status < http.StatusOK {
		if !isHTTP() {
			return response, 0, errors.New("the record holds no HTTP response")
		}
		if response, err = readHeader(content); err != nil {
			return response, 0, err
		}
		words := append(strings.Fields(response.firstLine), "")
		if status, err = strconv.Atoi(words[1]); err != nil {
			return response, 0, errors.New("the HTTP response has no status")
		}
	}
	return response, status, nil
}

// neverHTML matches the types that a crawler does not mistake a page for, as it does text/plain or text/x-php.
var neverHTML = patternOf(`^(image|audio|video|font)/|[/+-](pdf|g?zip|json|javascript|css|rss\+xml|atom\+xml)$`)

// isHTML weighs the media type that the server declared against the one that the crawler identified.
// Content of which neither says anything gets the benefit of the doubt.
func isHTML(declared, identified string) bool {
	switch {
	case strings.Contains(identified, "html"):
		return true
	case declared == "":
		return identified == "" || identified == "application/octet-stream"
	}
	return strings.Contains(declared, "html") && !neverHTML().MatchString(identified)
}

// asHTMLType replaces a type that the crawler has overruled, and keeps its charset.
func asHTMLType(contentType string) string {
	if isHTML(mediaTypeOf(contentType), "") {
		return contentType
	}
	_, parameters, _ := strings.Cut(contentType, ";")
	return strings.TrimSuffix("text/html;"+parameters, ";")
}

func isWholeRange(contentRange string) bool {
	var first, last, size int64
	_, err := fmt.Sscanf(strings.ToLower(contentRange), "bytes %d-%d/%d", &first, &last, &size)
	return err == nil && first == 0 && last == size-1
}

// storedBodies holds a *bytes.Buffer for each page that waits for a worker, and spares the reader their garbage.
var storedBodies sync.Pool

func (r record) setBody(p *Page, content cursor, encodings []string, truncated bool) {
	size := content.end - content.at
	// A zstd body chooses how much memory its decoder takes, so only one is decoded at a time.
	p.bulky = size > maxQueued || slices.Contains(encodings, "zstd")
	if size > maxQueued {
		stored := readerFunc(func(b []byte) (int, error) {
			n, err := content.Read(b)
			if err != nil {
				if damage := r.checkEnd(); damage != nil {
					return n, r.located(damage)
				}
			}
			return n, err
		})
		p.open = func() (io.ReadCloser, error) { return decodeBody(stored, encodings, truncated, nil) }
		return
	}
	whole, err := content.ahead(int(size))
	if err != nil {
		p.Err, p.bulky = r.located(err), false
		return
	}
	buffer, _ := storedBodies.Get().(*bytes.Buffer)
	buffer = cmp.Or(buffer, new(bytes.Buffer))
	buffer.Reset()
	buffer.Write(whole)
	p.open = func() (io.ReadCloser, error) {
		return decodeBody(bytes.NewReader(buffer.Bytes()), encodings, truncated, func() { storedBodies.Put(buffer) })
	}
}
