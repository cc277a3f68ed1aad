// Package price reads amounts of money from a page's text and markup, exactly and by the page's own conventions.
package price

import (
	"strconv"
	"strings"
)

const (
	places    = 6
	unit      = 1_000_000
	maxDigits = 12 // before the decimal mark
	cent      = unit / 100
)

// Amount is an exact sum of money.
type Amount struct {
	Millionths int64
	// HasFraction is set if it was written with one, even of zeros.
	HasFraction bool
}

// Format returns a decimal such as "49.50". A fraction has at least the usual digits of the currency, which may be empty.
func (a Amount) Format(currency string) string {
	whole := strconv.FormatInt(a.Millionths/unit, 10)
	fraction := strconv.FormatInt(unit+a.Millionths%unit, 10)[1:]
	length := len(strings.TrimRight(fraction, "0"))
	if length > 0 || a.HasFraction {
		length = max(length, minorDigits(currency))
	}
	if length == 0 {
		return whole
	}
	return whole + "." + fraction[:length]
}

// ParseDecimal is the reverse of [Amount.Format].
func ParseDecimal(decimal string) (Amount, bool) {
	n := scanNumber(decimal)
	if n.length == 0 || n.length != len(decimal) {
		return Amount{}, false
	}
	return n.amount(n.mark != 0, 1)
}
