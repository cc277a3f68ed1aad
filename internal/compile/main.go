// Command compile writes the tables that a package embeds beside its model: compile MODEL TABLES.
package main

import (
	"log"
	"os"

	"github.com/pageclass/pageclass/internal/counts"
	"github.com/pageclass/pageclass/model"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: compile MODEL TABLES")
	}
	tables, err := compile(os.Args[1])
	if err == nil {
		err = os.WriteFile(os.Args[2], tables, 0o666)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func compile(path string) ([]byte, error) {
	m, err := model.Load(path)
	if err != nil {
		return nil, err
	}
	schema := counts.PageSchema
	if m.Spec().Kind == model.Snippets {
		schema = counts.SnippetSchema
	}
	compiled, err := schema.Compile(m)
	if err != nil {
		return nil, err
	}
	return compiled.Tables()
}
