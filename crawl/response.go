package crawl

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/pageclass/pageclass/internal/limit"
)

// header is the fields that matter of a WARC or an HTTP header.
type header struct {
	firstLine                               string
	recordType, recordID, target, truncated string
	contentType, contentLength              string
	contentEncoding, transferEncoding       string
}

const maxHeaderSize = 1 << 20

// readHeader passes over lines that make no sense, which servers send and net/http refuses.
func readHeader(r *bufio.Reader) (h header, err error) {
	var line []byte
	for left := maxHeaderSize; ; {
		var size int
		if line, size, err = readLine(r, line[:0], left); err != nil {
			return h, err
		}
		if left -= size + 1; left < 0 {
			return h, limit.Error("header", maxHeaderSize)
		}
		if line = bytes.TrimSuffix(line, []byte("\r")); len(line) == 0 {
			return h, nil
		}
		if h.firstLine == "" {
			h.firstLine = string(line)
			continue
		}
		name, value, _ := bytes.Cut(line, []byte(":"))
		// In an uncompressed file, a header that was cut runs on into that of the next record.
		if h.recordType != "" && bytes.EqualFold(name, []byte("WARC-Type")) {
			return h, io.ErrUnexpectedEOF
		}
		h.set(name, bytes.TrimSpace(value))
	}
}

func (h *header) set(name, value []byte) {
	for _, field := range [...]struct {
		name  string
		value *string
	}{
		{"WARC-Type", &h.recordType}, {"WARC-Record-ID", &h.recordID}, {"WARC-Target-URI", &h.target},
		{"WARC-Truncated", &h.truncated}, {"Content-Type", &h.contentType}, {"Content-Length", &h.contentLength},
		{"Content-Encoding", &h.contentEncoding}, {"Transfer-Encoding", &h.transferEncoding},
	} {
		if len(name) == len(field.name) && bytes.EqualFold(name, []byte(field.name)) {
			*field.value = string(value)
		}
	}
}

// targetURI drops the angle brackets of WARC 1.0's grammar, which wget writes.
func (h *header) targetURI() string {
	return strings.TrimSuffix(strings.TrimPrefix(h.target, "<"), ">")
}

func (h *header) mediaType() string {
	mediaType, _, _ := strings.Cut(h.contentType, ";")
	return strings.ToLower(strings.TrimSpace(mediaType))
}

// mayBeHTML gives content that names no type the benefit of the doubt.
func (h *header) mayBeHTML() bool {
	return h.mediaType() == "" || strings.Contains(h.mediaType(), "html")
}

const skippedNotHTML = "not HTML"

// whyNoPage returns why a record is skipped, as far as its WARC header tells.
func (h *header) whyNoPage() string {
	switch kind := strings.ToLower(h.recordType); kind {
	case "response", "resource":
		if !h.mayBeHTML() && h.mediaType() != "application/http" {
			return skippedNotHTML
		}
		return ""
	case "warcinfo", "request", "metadata", "revisit", "conversion", "continuation":
		return kind + " record"
	default:
		return "other record"
	}
}

// readResponse reads the HTTP header, if the record has one, and leaves the body for whoever opens the page.
func (p *Page) readResponse(record header, content io.Reader) error {
	const smallBuffer = 1 << 10 // a larger read goes past the buffer
	r, h := bufio.NewReaderSize(content, smallBuffer), header{contentType: record.contentType}
	for status := 0; status < 200 && (record.mediaType() == "application/http" || hasPrefix(r, "HTTP/")); {
		if !hasPrefix(r, "HTTP/") {
			return errors.New("the record holds no HTTP response")
		}
		var err error
		if h, err = readHeader(r); err != nil {
			return err
		}
		words := append(strings.Fields(h.firstLine), "")
		if status, err = strconv.Atoi(words[1]); err != nil {
			return errors.New("the HTTP response has no status")
		}
		switch {
		case status >= 400:
			p.Skipped = "error page"
		case status >= 300:
			p.Skipped = "redirect"
		case status >= 200 && !h.mayBeHTML():
			p.Skipped = skippedNotHTML
		}
	}
	if p.ContentType = h.contentType; p.Skipped == "" {
		p.open = func() (io.ReadCloser, error) { return decodeBody(r, h, record.truncated != "") }
	}
	return nil
}
