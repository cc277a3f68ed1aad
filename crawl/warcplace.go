package crawl

import (
	"bytes"
	"errors"
	"io"
)

// Place is where a WARC record is stored, as a CDX index gives it. It is zero if the record has no place of its own.
type Place struct {
	// File is empty for a stream named "-".
	File           string
	Offset, Length int64
}

// stored returns the place of a record whose end has been checked.
func (r record) stored() Place {
	end := r.block.end
	if m := r.members; m != nil {
		if r.start > 0 {
			return Place{}
		}
		const lineEnds = 16
		// A file's first member may be the whole stream, whose next record is not waited for.
		for m.err == nil && r.in.err == nil && r.in.end() < end+lineEnds && (r.offset > 0 || m.moreIsAtHand() || m.zstd.frame.last) {
			r.in.fill()
		}
		if !m.unread && !errors.Is(m.err, io.EOF) || len(bytes.TrimLeft(r.in.from(end, 0), "\r\n")) > 0 {
			return Place{}
		}
		end = m.next()
	}
	place := Place{Offset: r.offset, Length: end - r.offset}
	if r.name != "-" {
		place.File = r.name
	}
	return place
}

// original copies a record whose end has been checked: its gzip member if it has one, or else its plain bytes.
func (r record) original(place Place) original {
	if m := r.members; m != nil && place.Length > 0 && m.offset == r.offset && m.decoder == &m.gzip {
		if member := m.file.copyOf(place.Offset, place.Offset+place.Length); member != nil {
			return original{format: WARC, content: member, isGzip: true}
		}
	}
	content, ending := r.in.copyOf(r.start, r.block.end), "\r\n\r\n"
	if content == nil {
		return original{format: WARC}
	}
	if r.in.hasPrefix(r.block.end, "\n\n") {
		ending = "\n\n"
	}
	return original{format: WARC, content: append(content, ending...)}
}

// copyOf returns nil if the bytes are no longer at hand, or are too many to hold.
func (w *window) copyOf(start, end int64) []byte {
	if w.earliest(start) > start || end-start > maxCopySize {
		return nil
	}
	content := make([]byte, end-start, end-start+int64(len("\r\n\r\n")))
	if _, err := io.ReadFull(&cursor{window: w, at: start, end: end}, content); err != nil {
		return nil
	}
	return content
}
