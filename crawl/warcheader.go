package crawl

import (
	"bytes"
	"io"
	"strings"
)

// header is the fields that matter of a WARC or an HTTP header.
type header struct {
	firstLine                                string
	recordType, recordID, target             string
	truncated, segment, identifiedType       string
	contentType, contentLength, contentRange string
	contentEncoding, transferEncoding        string
}

const maxHeaderSize = 1 << 20

var endsInVersion = patternOf(warcVersion + `$`)

// readHeader passes over lines that make no sense, which servers send and net/textproto refuses.
// Where a WARC header was cut and runs on into that of the next record, it leaves c at that record.
func readHeader(c *cursor) (h header, err error) {
	start := c.at
	line, err := c.headerLine(maxHeaderSize)
	if err != nil {
		return h, err
	}
	h.firstLine = string(bytes.TrimSpace(line))
	var nextRecord int64          // where one may start
	field := make([]byte, 0, 512) // with the lines that it is folded into
	for {
		if line, err = c.headerLine(maxHeaderSize - int(c.at-start)); err != nil {
			return h, err
		}
		if line[0] != ' ' && line[0] != '\t' {
			if repeated := h.set(field); repeated && nextRecord > 0 {
				c.at = nextRecord
				return h, io.ErrUnexpectedEOF
			}
			field = field[:0]
		}
		if string(line) == "\r\n" || string(line) == "\n" {
			return h, nil
		}
		if i := bytes.LastIndex(line, []byte(warcMagic)); i >= 0 && strings.HasPrefix(h.firstLine, warcMagic) && endsInVersion().Match(line[i:]) {
			// A URL may end like a version line. Then only a field that comes again shows the cut.
			if nextRecord = c.at - int64(len(line)-i); !bytes.Contains(line[:i], []byte("://")) {
				c.at = nextRecord
				return h, io.ErrUnexpectedEOF
			}
		}
		field = append(append(field, ' '), bytes.TrimSpace(line)...)
	}
}

// set takes a field. Of a repeated one the first counts, unless its values make a list.
func (h *header) set(field []byte) (repeated bool) {
	name, value, _ := bytes.Cut(field, []byte(":"))
	name, value = bytes.TrimSpace(name), bytes.TrimSpace(value)
	const maxListSize = 4 << 10 // far more than makes sense, and it keeps the joining linear
	for _, known := range [...]struct {
		name   string
		value  *string
		isList bool
	}{
		{"WARC-Type", &h.recordType, false},
		{"WARC-Record-ID", &h.recordID, false},
		{"WARC-Target-URI", &h.target, false},
		{"WARC-Truncated", &h.truncated, false},
		{"WARC-Segment-Number", &h.segment, false},
		{"WARC-Identified-Payload-Type", &h.identifiedType, false},
		{"Content-Length", &h.contentLength, false},
		{"Content-Range", &h.contentRange, false},
		{"Content-Type", &h.contentType, true},
		{"Content-Encoding", &h.contentEncoding, true},
		{"Transfer-Encoding", &h.transferEncoding, true},
	} {
		if len(name) != len(known.name) || !bytes.EqualFold(name, []byte(known.name)) {
			continue
		}
		if repeated = *known.value != ""; !repeated {
			*known.value = string(value)
		} else if known.isList && len(*known.value) < maxListSize {
			*known.value += "," + string(value)
		}
	}
	return repeated
}

// targetURI drops the angle brackets of WARC 1.0's grammar, which wget writes.
func (h *header) targetURI() string {
	return strings.TrimSuffix(strings.TrimPrefix(h.target, "<"), ">")
}

// effectiveType picks among Content-Type values as browsers do (Fetch, "extract a MIME type"):
// the last valid one counts, and keeps an earlier charset if it repeats the type without one.
func (h *header) effectiveType() (chosen string) {
	for value := range strings.SplitSeq(h.contentType, ",") {
		kind := mediaTypeOf(value)
		invalid := chosen != "" && !strings.Contains(kind, "/") || kind == "*/*"
		repeats := chosen != "" && kind == mediaTypeOf(chosen) && !strings.Contains(strings.ToLower(value), "charset=")
		if !invalid && !repeats {
			chosen = strings.TrimSpace(value)
		}
	}
	return chosen
}

func mediaTypeOf(contentType string) string {
	mediaType, _, _ := strings.Cut(contentType, ";")
	return strings.ToLower(strings.TrimSpace(mediaType))
}
