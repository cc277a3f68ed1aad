package robots

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
)

// rules are the lines of a robots.txt that bind one crawler.
type rules []rule

type rule struct {
	pattern *regexp.Regexp
	length  int
	allows  bool
}

// allow follows the longest rule that matches, and Allow in a tie.
func (rs rules) allow(pathAndQuery string) bool {
	target, best := canonical(pathAndQuery), rule{allows: true}
	for _, r := range rs {
		if (r.length > best.length || r.length == best.length && r.allows) && r.pattern.MatchString(target) {
			best = r
		}
	}
	return best.allows
}

// parse returns the rules of the groups that name agent, or else of those for "*". It passes over lines that it does not know.
func parse(text, agent string) rules {
	var own, common rules
	var isNamed, inOwn, inCommon, groupHasRules bool
	for line := range strings.FieldsFuncSeq(strings.TrimPrefix(text, "\uFEFF"), func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = strings.Cut(line, "#")
		key, value, _ := strings.Cut(line, ":")
		switch key, value = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value); key {
		case "user-agent":
			if groupHasRules {
				inOwn, inCommon, groupHasRules = false, false, false
			}
			token, _, _ := strings.Cut(value, "/")
			inOwn, inCommon = inOwn || strings.EqualFold(token, agent), inCommon || token == "*"
			isNamed = isNamed || inOwn
		case "allow", "disallow":
			groupHasRules = true
			switch {
			case value == "":
			case inOwn:
				own = append(own, newRule(value, key == "allow"))
			case inCommon:
				common = append(common, newRule(value, key == "allow"))
			}
		}
	}
	if isNamed {
		return own
	}
	return common
}

func newRule(path string, allows bool) rule {
	prefix, isWhole := strings.CutSuffix(path, "$")
	literals := strings.Split(prefix, "*")
	for i, literal := range literals {
		literals[i] = regexp.QuoteMeta(canonical(literal))
	}
	pattern := "^" + strings.Join(literals, ".*")
	if isWhole {
		pattern += "$"
	}
	return rule{regexp.MustCompile(pattern), len(unescape(path)), allows}
}

// canonical gives one spelling, in ASCII, to paths that differ only in what they percent-encode.
func canonical(path string) string {
	var ascii []byte
	for _, b := range []byte(unescape(path)) {
		if b <= ' ' || b > '~' {
			ascii = fmt.Appendf(ascii, "%%%02X", b)
		} else {
			ascii = append(ascii, b)
		}
	}
	return string(ascii)
}

var escapedByte = regexp.MustCompile(`%[[:xdigit:]]{2}`)

// unescape leaves the delimiters of a path and a query encoded, since they mean something else when bare.
func unescape(path string) string {
	return escapedByte.ReplaceAllStringFunc(path, func(escape string) string {
		if b, err := url.PathUnescape(escape); err == nil && !strings.ContainsAny(b, "/?&=%") {
			return b
		}
		return strings.ToUpper(escape)
	})
}
