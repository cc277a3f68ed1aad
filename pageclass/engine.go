package pageclass

import (
	_ "embed"
	"sync"

	"github.com/pageclass/pageclass/internal/counts"
	"github.com/pageclass/pageclass/internal/linear"
	"github.com/pageclass/pageclass/model"
)

// engine is a model made ready to serve.
type engine struct {
	compiled   *linear.Compiled
	model      func() *model.Model
	workspaces sync.Pool
}

// workspace is all the memory that one page needs.
type workspace struct {
	counter   *counts.PageCounter
	scorer    *linear.Scorer
	extractor *extractor
}

func newEngine(m *model.Model) (*engine, error) {
	compiled, err := counts.PageSchema.Compile(m)
	return &engine{compiled: compiled, model: func() *model.Model { return m }}, err
}

//go:generate go run ../internal/compile default.model default.tables

var (
	//go:embed default.model
	embeddedFile string
	//go:embed default.tables
	embeddedTables []byte
)

var embeddedEngine = sync.OnceValues(func() (*engine, error) {
	compiled, err := counts.PageSchema.Open(embeddedTables)
	return &engine{compiled: compiled, model: linear.Embedded(embeddedFile)}, err
})

func (e *engine) borrow() *workspace {
	if w, ok := e.workspaces.Get().(*workspace); ok {
		return w
	}
	return &workspace{counter: counts.NewPageCounter(&e.compiled.Lexicon), scorer: e.compiled.NewScorer()}
}

func (e *engine) release(w *workspace) {
	w.counter.Beside = nil
	e.workspaces.Put(w)
}
