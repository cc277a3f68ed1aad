package testpages

import (
	"bytes"
	"compress/gzip"
	"fmt"
)

// Record returns an uncompressed WARC record. fields are further header lines, each ending in CRLF.
func Record(kind, id, url, fields string, block []byte) []byte {
	return fmt.Appendf(nil, "WARC/1.1\r\nWARC-Type: %s\r\nWARC-Record-ID: %s\r\nWARC-Date: 2024-01-01T00:00:00Z\r\n"+
		"WARC-Target-URI: %s\r\n%sContent-Length: %d\r\n\r\n%s\r\n\r\n", kind, id, url, fields, len(block), block)
}

// HTTPRecord is the header field of a record that holds an HTTP response.
const HTTPRecord = "Content-Type: application/http; msgtype=response\r\n"

// Response returns the record of a page, with the given further HTTP header lines and body.
func (p Page) Response(fields string, body []byte) []byte {
	block := fmt.Appendf(nil, "HTTP/1.1 200 OK\r\nContent-Type: %s\r\n%s\r\n%s", p.ContentType, fields, body)
	return Record("response", p.ID, p.URL, HTTPRecord, block)
}

// Gzip returns data as one gzip member.
func Gzip(data []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(data) // a bytes.Buffer takes all
	_ = w.Close()
	return packed.Bytes()
}
