package price

import (
	"unicode"
	"unicode/utf8"
)

// number is groups of digits, of which the last may be a fraction.
type number struct {
	length int // in bytes
	// head is the value of the digits before the last mark, or of all if there is none, and tail of those after it in millionths.
	head, tail             int64
	headDigits, tailDigits int
	// mark is the last separator: a dot, a comma, or a space for any that can only group. groupMark is the one before it.
	mark, groupMark rune
}

// scanNumber reads the number that a text starts with, as far as its groups are well formed.
func scanNumber(text string) (n number) {
	n.head, n.headDigits, n.length = scanDigits(text, maxDigits+1)
	for n.length > 0 {
		r, size := utf8.DecodeRuneInString(text[n.length:])
		mark := markOf(r)
		if mark == 0 {
			break
		}
		value, digits, length := scanDigits(text[n.length+size:], places+1)
		if !n.continuesWith(mark, digits) {
			break
		}
		n.joinTail()
		n.mark, n.groupMark, n.length = mark, n.mark, n.length+size+length
		n.tail, n.tailDigits = toMillionths(value, digits), digits
	}
	return n
}

func (n *number) continuesWith(mark rune, digits int) bool {
	switch {
	case digits == 0:
		return false
	case n.mark == 0:
		return mark != ' ' || digits == 3 && n.headDigits <= 3 && n.head > 0
	case n.groupMark != 0 && n.groupMark != n.mark:
		return false // the fraction has been read
	case mark == n.mark:
		isIndian := mark == ',' && n.tailDigits == 2 && (digits == 2 || digits == 3)
		return isIndian || n.tailDigits == 3 && (digits == 3 || digits == 2 && mark != ' ')
	}
	return n.tailDigits == 3 && mark != ' '
}

// joinTail takes the last digits for a group.
func (n *number) joinTail() {
	if n.headDigits += n.tailDigits; n.headDigits <= maxDigits {
		n.head = (n.head*unit + n.tail) / (unit / powerOfTen(n.tailDigits))
	}
}

// endsInFraction tells by the number's shape alone, if it can: "1.299" may be either.
func (n *number) endsInFraction() (isFraction, isSure bool) {
	switch {
	case n.mark == 0 || n.mark == ' ':
		return false, true
	case n.groupMark != 0:
		return n.groupMark != n.mark || n.tailDigits != 3, true
	}
	return true, n.tailDigits != 3 || n.head == 0 || n.headDigits > 3
}

// amount returns the number times a multiplier, unless that is too large.
func (n *number) amount(endsInFraction bool, multiplier int64) (Amount, bool) {
	read := *n
	if !endsInFraction {
		read.joinTail()
		read.tail = 0
	}
	if read.headDigits > maxDigits || read.head+1 >= powerOfTen(maxDigits)/multiplier {
		return Amount{}, false
	}
	return Amount{(read.head*unit + read.tail) * multiplier, endsInFraction && multiplier == 1}, true
}

// scanDigits reads the digits that a text starts with. The value is that of the first few.
func scanDigits(text string, few int) (value int64, digits, length int) {
	for {
		digit, size := digitAt(text[length:])
		if size == 0 {
			return value, digits, length
		}
		if digits < few {
			value = value*10 + digit
		}
		digits, length = digits+1, length+size
	}
}

// digitAt returns the plain or full-width digit that a text starts with. Its size is zero if there is none.
func digitAt(text string) (digit int64, size int) {
	const fullWidthLead = 0xEF
	switch {
	case text == "":
	case text[0]-'0' <= 9:
		return int64(text[0] - '0'), 1
	case text[0] == fullWidthLead:
		if r, size := utf8.DecodeRuneInString(text); '０' <= r && r <= '９' {
			return int64(r - '０'), size
		}
	}
	return 0, 0
}

// toMillionths rounds a fraction, which undoes the noise of a float such as 19.989999999.
func toMillionths(value int64, digits int) int64 {
	if digits > places {
		return (value + 5) / 10
	}
	return value * powerOfTen(places-digits)
}

func powerOfTen(n int) int64 {
	power := int64(1)
	for range n {
		power *= 10
	}
	return power
}

func markOf(r rune) rune {
	switch {
	case r == '.' || r == '．':
		return '.'
	case r == ',' || r == '，':
		return ','
	case r == '\'' || r == '’' || unicode.Is(unicode.Zs, r):
		return ' '
	}
	return 0
}
