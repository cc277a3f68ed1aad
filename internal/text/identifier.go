package text

import (
	"unicode"
	"unicode/utf8"
)

// appendUnglued appends an identifier to dst with a space at each camelCase hump.
func appendUnglued(dst, identifier []byte) []byte {
	from := 0
	for i := 1; i < len(identifier); i++ {
		if identifier[i]-'A' < 26 && identifier[i-1]-'a' < 26 {
			dst = append(append(dst, identifier[from:i]...), ' ')
			from = i
		}
	}
	return append(dst, identifier[from:]...)
}

// AppendIdentifierWords is appendUnglued for class names and the like, where digits and
// punctuation mean nothing: it makes spaces of them. dst must have room for twice the identifier.
func AppendIdentifierWords(dst, identifier []byte) []byte {
	n, last := len(dst), identifierByte{}
	dst = dst[:n+2*len(identifier)]
	for _, c := range identifier { // with no branches, as there is no pattern to predict
		this := identifierBytes[c]
		dst[n] = ' '
		n += int(last.lower & this.upper)
		dst[n] = this.becomes
		n += int(last.kept | this.kept)
		last = this
	}
	return dst[:n]
}

type identifierByte struct{ becomes, kept, lower, upper uint8 }

var identifierBytes = func() (table [256]identifierByte) {
	for c := range table {
		switch {
		case c >= utf8.RuneSelf:
			table[c] = identifierByte{becomes: byte(c), kept: 1}
		case unicode.IsLower(rune(c)):
			table[c] = identifierByte{becomes: byte(c), kept: 1, lower: 1}
		case unicode.IsUpper(rune(c)):
			table[c] = identifierByte{becomes: byte(c) | 0x20, kept: 1, upper: 1}
		default:
			table[c].becomes = ' '
		}
	}
	return table
}()
