package pageclass_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/pageclass/pageclass"

// goList returns the distinct lines that go list prints, sorted.
func goList(t *testing.T, args ...string) []string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", append([]string{"list"}, args...)...).Output()
	require.NoError(t, err)
	lines := strings.FieldsFunc(string(out), func(r rune) bool { return r == '\n' })
	require.NotEmpty(t, lines)
	return slices.Compact(slices.Sorted(slices.Values(lines)))
}

func TestImportersLinkFewModules(t *testing.T) {
	assert.Subset(t, // x/sys is linked only where there are vector kernels
		[]string{"github.com/kljensen/snowball", module, "golang.org/x/net", "golang.org/x/sys", "golang.org/x/text"},
		goList(t, "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}", ".", "../snippet"))
}

func TestEachClassifierLinksOnlyItsOwnModel(t *testing.T) {
	assert.NotContains(t, goList(t, "-deps", "../snippet"), module+"/pageclass")
	assert.NotContains(t, goList(t, "-deps", "."), module+"/snippet")
}

func TestOnlyScanImportsUnsafe(t *testing.T) {
	const importers = `{{range .Imports}}{{if eq . "unsafe"}}{{$.ImportPath}}{{end}}{{end}}`
	assert.Equal(t, []string{module + "/internal/scan"}, goList(t, "-f", importers, "../..."))
}

// The source is read because a count of running goroutines misses one that has ended, and includes the runtime's.
func TestServingStartsNoGoroutine(t *testing.T) {
	const ownFiles = `{{if and .Module .Module.Main}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`
	files := token.NewFileSet()
	for _, path := range goList(t, "-deps", "-f", ownFiles, ".", "../snippet") {
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		require.NoError(t, err)
		for node := range ast.Preorder(file) {
			assert.False(t, startsGoroutine(node), "%s starts a goroutine", files.Position(node.Pos()))
		}
	}
}

func startsGoroutine(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.GoStmt:
		return true
	case *ast.SelectorExpr: // of a sync.WaitGroup, or of package time or context
		return node.Sel.Name == "Go" || node.Sel.Name == "AfterFunc"
	}
	return false
}
