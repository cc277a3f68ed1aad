package crawl

import (
	"slices"

	"github.com/segmentio/encoding/json"
)

// Fields is a JSON object with some fields of an input row, each value as it was written. It is empty if there are none.
type Fields string

// fields returns those of the named fields that the line has, in the order of the names.
func (l line) fields(names []string) Fields {
	if len(names) == 0 {
		return ""
	}
	var all map[string]json.RawMessage
	_ = decode(l, &all) // the row reports a line that is not valid
	var object []byte
	for i, name := range names {
		if value := all[name]; len(value) > 0 && !slices.Contains(names[:i], name) {
			object = appendField(object, name, value)
		}
	}
	if object == nil {
		return ""
	}
	return Fields(append(object, '}'))
}

// appendField adds to a JSON object that is not closed yet, and opens one that is empty.
func appendField(object []byte, name string, value json.RawMessage) []byte {
	separator := byte(',')
	if len(object) == 0 {
		separator = '{'
	}
	object = json.AppendEscape(append(object, separator), name, 0)
	return append(append(object, ':'), value...)
}
