package crawl

import (
	"regexp"
	"sync"
)

// pattern is a regular expression that is compiled on first use. Most runs need few, and start sooner.
type pattern func() *regexp.Regexp

func patternOf(expression string) pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
