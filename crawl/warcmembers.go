package crawl

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/klauspost/compress/gzip"
)

// members decompresses a run of gzip members or zstd frames: one, and those after it that start no record.
// So a record may span members, as with bgzip, while a cut record ends with its run and harms no other.
type members struct {
	file   *window
	stored cursor
	input  *bufio.Reader // over stored; the gzip reader is fastest on this type
	gzip   gzip.Reader
	zstd   warcZstd

	offset  int64     // in the file, of the current member
	decoder io.Reader // of the current member
	err     error     // what decoder gave last
	head    []byte    // content that was read to see how the member starts
	magic   [len(warcMagic)]byte
	unread  bool // the current member is open, and starts the next run

	resumedAt int64 // the offset of the member last found after damage
	wasted    int64 // the stored bytes that were read in vain
}

func newMembers(file *window) *members {
	m := &members{file: file, stored: cursor{window: file, end: noEnd}, resumedAt: -1}
	m.input = bufio.NewReader(&m.stored)
	return m
}

func (m *members) close() { m.zstd.close() }

// position returns the offset in the file up to which the decoder has read.
func (m *members) position() int64 { return m.stored.at - int64(m.input.Buffered()) }

// next returns the offset in the file at which a run that has ended is followed by something else.
func (m *members) next() int64 {
	if m.unread {
		return m.offset
	}
	return m.position()
}

func (m *members) startAt(offset int64) bool {
	return isCompressed(m.file.from(offset, zstdMagicSize))
}

func (m *members) startRun(offset int64) {
	if !m.unread || m.offset != offset {
		m.open(offset)
	}
	m.unread = false
}

// open starts on the member at offset, and tells whether it starts a record.
func (m *members) open(offset int64) bool {
	m.offset, m.stored.at, m.file.neededFrom, m.head = offset, offset, offset, m.magic[:0]
	m.input.Reset(&m.stored)
	if m.file.hasPrefix(offset, gzipMagic) {
		if m.decoder, m.err = &m.gzip, m.gzip.Reset(m.input); errors.Is(m.err, io.EOF) {
			m.err = io.ErrUnexpectedEOF
		}
		m.gzip.Multistream(false)
	} else {
		m.decoder, m.err = m.zstd.open(m.input)
	}
	for len(m.head) < len(m.magic) && m.err == nil {
		var n int
		n, m.err = m.decoder.Read(m.magic[len(m.head):])
		m.head = m.magic[:len(m.head)+n]
	}
	return string(m.head) == warcMagic
}

// Read stops at the end of each member, with no error, so that only a further call waits for the next.
func (m *members) Read(p []byte) (n int, err error) {
	switch {
	case m.unread:
		return 0, io.EOF
	case len(m.head) > 0:
		n = copy(p, m.head)
		m.head = m.head[n:]
		return n, nil
	case m.err == nil:
		if n, m.err = m.decoder.Read(p); errors.Is(m.err, io.EOF) {
			return n, nil
		}
		return n, m.err
	case !errors.Is(m.err, io.EOF):
		return 0, m.err
	case !m.startAt(m.position()):
		return 0, io.EOF
	}
	// A member that fails at once is a run of its own, and so gets its own error row.
	m.unread = m.open(m.position()) || m.err != nil && !errors.Is(m.err, io.EOF)
	return 0, nil
}

// moreIsAtHand tells whether the current member can be read on without waiting.
func (m *members) moreIsAtHand() bool {
	return !errors.Is(m.err, io.EOF) && (m.file.seeker != nil || m.position() < m.file.end())
}

// afterDamage returns from where to seek the next member. A cut one runs on into those that follow, so that
// is just after its start, unless going back has already cost many times the file's size.
func (m *members) afterDamage() int64 {
	if m.wasted += m.position() - m.offset; m.hasWastedEnough(m.position()) {
		return max(m.position(), m.offset+1)
	}
	return m.offset + 1
}

func (m *members) hasWastedEnough(offset int64) bool { return m.wasted > 16*offset+maxRewind }

// canResumeAt tells a member of the file from bytes that only look like the start of one. c is the byte at offset.
func (m *members) canResumeAt(offset int64, c byte) bool {
	if c != gzipMagic[0] && c != zstdFrameMagic[0] || !m.startAt(offset) || m.hasWastedEnough(offset) {
		return false
	}
	const bgzipField = "BC\x02\x00"
	m.unread = m.open(offset) || m.decoder == &m.gzip && bytes.HasPrefix(m.gzip.Extra, []byte(bgzipField))
	if !m.unread {
		m.wasted += m.position() - offset
	} else if string(m.head) != warcMagic {
		m.resumedAt = offset
	}
	return m.unread
}

// foundAfterDamage tells whether the member at offset was found after damage, and starts inside a record.
func (m *members) foundAfterDamage(offset int64) bool { return m.resumedAt == offset }
