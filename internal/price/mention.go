package price

import (
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Mention is a number in a text, which is a price if it has a sign or stands in a price's place.
type Mention struct {
	Amount
	// From and To take in the sign. Digits is where the number starts.
	From, To, Digits int
	// Sign is nil for a bare number.
	Sign *Sign
}

// Mentions returns the numbers that lie in text[from:to], with their signs, which may lie outside. It leaves out percentages.
func (l *Locale) Mentions(text string, from, to int) iter.Seq[Mention] {
	return func(yield func(Mention) bool) {
		for at := from; at < to; {
			if _, size := digitAt(text[at:to]); size == 0 {
				at++
				continue
			}
			m, end, ok := l.read(text, at, to, false)
			if ok && !yield(m) {
				return
			}
			at = end
		}
	}
}

// ParseValue reads the first amount of a markup value that is meant for machines, such as "49.5". Those that are
// written for people all the same, such as "1.299,00 €", are read too.
func (l *Locale) ParseValue(value string) (Mention, bool) {
	at := strings.IndexFunc(value, unicode.IsDigit)
	if at < 0 || strings.HasPrefix(value, "-") {
		return Mention{}, false
	}
	if strings.ContainsAny(value, "eE") { // as some programs write large numbers
		if x, err := strconv.ParseFloat(value, 64); err == nil {
			amount, ok := ParseDecimal(strconv.FormatFloat(x, 'f', -1, 64))
			return Mention{Amount: amount, To: len(value)}, ok
		}
	}
	m, _, ok := l.read(value, at, len(value), true)
	return m, ok
}

// read reads the number at a place, and returns where the next may start.
func (l *Locale) read(text string, at, limit int, isForMachines bool) (m Mention, end int, ok bool) {
	n := scanNumber(text[at:limit])
	end = at + n.length
	if n.length == 0 || strings.HasPrefix(trimBlank(text[end:]), "%") {
		return Mention{}, end, false
	}
	m.From, m.Digits, m.To = at, at, end+dashLength(text[end:])
	multiplier := m.takeMultiplier(text)
	var rest number
	if multiplier > 1 && text[end] != ' ' && m.To < limit { // as in "1万2000円"
		if rest = scanNumber(text[m.To:limit]); rest.length > 0 {
			m.To += rest.length
			end = m.To
		}
	}
	l.takeSign(&m, text)
	isFraction := l.endsInFraction(&n, l.Currency(m.Sign), isForMachines)
	if _, isSure := n.endsInFraction(); !isSure && multiplier > 1 {
		isFraction = (n.mark == '.') == l.hasDecimalDot
	}
	if m.Amount, ok = n.amount(isFraction, multiplier); !ok {
		return Mention{}, end, false
	}
	if more, fits := rest.amount(false, 1); fits {
		m.Millionths += more.Millionths
	}
	if m.Sign != nil && m.To > end && m.To < limit && !m.HasFraction && text[end] != ' ' {
		if cents, ok := centsAtStart(text[m.To:limit]); ok { // as in "19€99"
			m.addCents(cents)
			m.To += centsLength
			end = m.To
		}
	}
	return m, end, true
}

// TakeCents adds to a whole amount the two digits at a place in the text, which the page has set apart from it.
// It reports whether they are there.
func (l *Locale) TakeCents(m *Mention, text string, at int) bool {
	cents, ok := centsAtStart(text[at:])
	if !ok || m.HasFraction {
		return false
	}
	m.addCents(cents)
	if m.To = at + centsLength; m.Sign == nil {
		l.takeSign(m, text)
	}
	return true
}

const centsLength = 2

func centsAtStart(text string) (cents int64, ok bool) {
	n := scanNumber(text)
	return n.head, n.length == centsLength && !strings.HasPrefix(trimBlank(text[centsLength:]), "%")
}

func (m *Mention) addCents(cents int64) { m.Amount = Amount{m.Millionths + cents*cent, true} }

func (m *Mention) takeMultiplier(text string) int64 {
	rest := strings.TrimPrefix(text[m.To:], " ")
	multiplier, length := multiplierAtStart(rest)
	if length > 0 {
		m.To = len(text) - len(strings.TrimPrefix(rest[length:], "."))
	}
	return multiplier
}

// takeSign gives a number the sign on either side. Of two, it takes that which does not belong to a neighbour,
// unless the other says more, as in "$5 CAD".
func (l *Locale) takeSign(m *Mention, text string) {
	head, tail := trimBlankEnd(text[:m.From]), trimBlank(text[m.To:])
	before, beforeLength := signAtEnd(head)
	after, afterLength := signAtStart(tail)
	from, to := len(head)-beforeLength, len(text)-len(tail)+afterLength
	if !l.accepts(before) || isOfOtherLine(text[len(head):m.From], text[max(from-1, 0):from]) {
		before = nil
	}
	_, nextDigit := digitAt(text[to:])
	isNextOnes := nextDigit > 0 && (to-afterLength > m.To || before != nil)
	if !l.accepts(after) || isNextOnes || isOfOtherLine(text[m.To:to-afterLength], text[to:min(to+1, len(text))]) {
		after = nil
	}
	previous, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(text[:from], " "))
	switch {
	case before != nil && after != nil && before != after && before.MayMean(after.Usual()):
		m.Sign, m.From, m.To = after, from, to
	case before != nil && (after == nil || !unicode.IsDigit(previous) && len(head) == m.From):
		m.Sign, m.From = before, from
	case after != nil:
		m.Sign, m.To = after, to
	}
}

func (l *Locale) accepts(sign *Sign) bool {
	return sign != nil && (!sign.isDoubtful || l.localCurrency(sign) != "")
}

// isOfOtherLine reports whether a sign is on another line than the number, and not alone there.
// gap is what lies between the two, and beyond the byte on the sign's far side.
func isOfOtherLine(gap, beyond string) bool {
	return strings.Contains(gap, "\n") && beyond != "" && beyond != "\n"
}

// dashLength returns that of the dash that stands for no cents, as in "1 299,-".
func dashLength(text string) int {
	if text == "" || !strings.ContainsRune(",.:", rune(text[0])) {
		return 0
	}
	if dashes := len(text[1:]) - len(strings.TrimLeft(text[1:], "-–—")); dashes > 0 {
		return 1 + dashes
	}
	return 0
}

func trimBlank(text string) string    { return strings.TrimLeftFunc(text, isBlank) }
func trimBlankEnd(text string) string { return strings.TrimRightFunc(text, isBlank) }
