package crawl

import (
	"bytes"
	"io"
	"unicode/utf8"

	"github.com/segmentio/encoding/json"
)

// unquoter reads a valid JSON string a piece at a time, so that a long page is not in memory twice.
type unquoter struct {
	rest   []byte // what is left between the quotes
	quoted []byte
	piece  string
}

const pieceSize = 32 << 10

func (u *unquoter) Read(p []byte) (int, error) {
	if u.piece == "" {
		if len(u.rest) == 0 {
			return 0, io.EOF
		}
		n := min(pieceSize, len(u.rest))
		for n < len(u.rest) && !startsCharacter(u.rest, n) {
			n++
		}
		u.quoted, u.rest = append(append(append(u.quoted[:0], '"'), u.rest[:n]...), '"'), u.rest[n:]
		if _, err := json.Parse(u.quoted, &u.piece, json.DontCopyString); err != nil {
			return 0, err
		}
	}
	n := copy(p, u.piece)
	u.piece = u.piece[n:]
	return n, nil
}

// startsCharacter is true only where s can be cut without splitting an escape, a surrogate pair or a rune.
func startsCharacter(s []byte, i int) bool {
	const escapeLen = len(`\uD83D`)
	before := s[i-escapeLen : i]
	if s[i] != '\\' {
		return utf8.RuneStart(s[i]) && bytes.IndexByte(before, '\\') < 0
	}
	return s[i-1] != '\\' && !bytes.EqualFold(before[:len(`\uD`)], []byte(`\uD`))
}
