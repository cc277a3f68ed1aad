package subject

import (
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// score is a number of points that a text gives.
type score struct {
	value, best float64 // best is zero if it is not stated
	form        form
	length      int // of its text
}

// form is how a score is written.
type form uint8

const (
	bareNumber form = iota
	percentage
	starCount
	starRow
	fraction
)

// scale returns the best score: the stated one, or else the least usual one that holds the value.
func (s score) scale() float64 {
	switch {
	case s.best > 0:
		return s.best
	case s.value <= 5:
		return 5
	case s.value <= 10:
		return 10
	}
	return 100
}

// isValid turns away the lowest tenth too: "1/10" and "10/100" are nearly always a counter or a speed.
func (s score) isValid() bool { return s.value > s.scale()/10 && s.value <= s.scale() }

func (s score) equals(other score) bool {
	return math.Abs(s.value/s.scale()-other.value/other.scale()) < 1e-6
}

func (s score) String() string {
	return strconv.FormatFloat(s.value, 'f', -1, 64) + "/" + strconv.FormatFloat(s.scale(), 'f', -1, 64)
}

// readNumber reads up to three digits and two decimals. Its length is zero if the text starts with no such number.
func readNumber(text string) (value float64, length int) {
	whole := countDigits(text)
	if whole == 0 || whole > 3 || whole > 1 && text[0] == '0' {
		return 0, 0
	}
	length = whole
	if whole < len(text) && (text[whole] == '.' || text[whole] == ',') {
		if decimals := countDigits(text[whole+1:]); decimals > 2 {
			return 0, 0
		} else if decimals > 0 {
			length += 1 + decimals
		}
	}
	digits := 0
	for i := range length {
		if i != whole {
			digits = 10*digits + int(text[i]-'0')
		}
	}
	return float64(digits) / math.Pow10(max(length-whole-1, 0)), length
}

func countDigits(text string) (n int) {
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

// readScore reads the "8", "85%", "4 stars", "8.5/10" or "4 stars out of 5" with which a text starts.
// It is not valid if the number is something else, such as a part of a date.
func readScore(text string) score {
	value, length := readNumber(text)
	if length == 0 {
		return score{}
	}
	s, rest := score{value: value, form: bareNumber, length: length}, skipSpace(text[length:])
	if strings.HasPrefix(rest, "%") {
		return score{value, 100, percentage, len(text) - len(rest) + 1}
	}
	cue := cues().AtStart(rest)
	if cue.Lists&(cueStars|cuePoints) != 0 {
		if s.length = len(text) - len(rest) + cue.To; cue.Lists&cueStars != 0 {
			s.form = starCount
		}
		rest = skipSpace(rest[cue.To:])
		cue = cues().AtStart(rest)
	}
	if cue.Lists&cueOutOf == 0 {
		return s
	}
	s.form, rest = fraction, skipSpace(rest[cue.To:])
	s.best, length = readNumber(rest)
	rest = rest[length:]
	if !isUsualScale(s.best) || rest != "" && (rest[0] == '/' || rest[0] == '%' || isLetter(rest[0])) {
		return score{}
	}
	if unit := cues().AtStart(skipSpace(rest)); unit.Lists&(cueStars|cuePoints) != 0 {
		rest = skipSpace(rest)[unit.To:]
	}
	s.length = len(text) - len(rest)
	return s
}

func isUsualScale(best float64) bool {
	return best == 5 || best == 6 || best == 10 || best == 20 || best == 100
}

// skipSpace passes a line's end too, since a score's parts are often blocks of their own.
func skipSpace(text string) string {
	if text != "" && (text[0] == ' ' || text[0] == '\n') {
		return text[1:]
	}
	return text
}

// readStars reads the row of stars, such as "★★★½☆", with which a text starts.
func readStars(text string) score {
	s := score{form: starRow}
	var stars float64
	for rest := text; ; stars++ {
		r, size := utf8.DecodeRuneInString(rest)
		switch r {
		case '★', '⭐':
			s.value++
		case '½':
			s.value += 0.5
		case '☆':
		default:
			if s.best = max(stars, 5); stars < 3 || !isUsualScale(s.best) {
				s.value = 0
			}
			return s
		}
		rest = strings.TrimPrefix(rest[size:], "\ufe0f") // which asks for an emoji
		s.length = len(text) - len(rest)
		rest = strings.TrimPrefix(rest, " ")
	}
}
