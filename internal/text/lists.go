package text

import (
	"embed"
	"fmt"
	"maps"
	"strings"

	"github.com/pageclass/pageclass/model"
)

//go:embed lists/*.txt
var listFiles embed.FS

// BuiltInLists returns the word lists that training starts from. Serving uses those in its model.
func BuiltInLists() (model.Lists, error) {
	files, err := listFiles.ReadDir("lists")
	if err != nil {
		return nil, err
	}
	all := model.Lists{}
	for _, file := range files {
		f, err := listFiles.Open("lists/" + file.Name())
		if err != nil {
			return nil, err
		}
		lists, err := model.ReadLists(f)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name(), err)
		}
		maps.Copy(all, lists)
	}
	return all, nil
}

// PageLists returns the built-in lists without those that only snippets are read with.
func PageLists() (model.Lists, error) {
	lists, err := BuiltInLists()
	maps.DeleteFunc(lists, func(name string, _ []string) bool { return strings.HasPrefix(name, "snippet-") })
	return lists, err
}
