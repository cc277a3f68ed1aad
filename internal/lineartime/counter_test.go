package lineartime

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	_ "github.com/pageclass/pageclass/crawl" // so that a change to the counted code ends the caching of these tests
)

const countedPackages = "github.com/pageclass/pageclass/...,golang.org/x/text/unicode/norm,golang.org/x/net/html,bufio,bytes,strings"

// counter is a running testdata/counter, which measures work by Go's coverage counters and so is blind to the machine's load.
type counter struct {
	jobs   *json.Encoder
	counts *json.Decoder
}

func startCounter(t *testing.T) counter {
	t.Helper()
	dir := t.TempDir()
	program := filepath.Join(dir, "counter.exe")
	said, err := exec.CommandContext(t.Context(), "go", "build", "-o", program, "-buildvcs=false",
		"-tags=purego", // assembly has no counters
		"-covermode=atomic", "-coverpkg="+countedPackages+",./testdata/counter", "./testdata/counter").CombinedOutput()
	require.NoError(t, err, string(said))

	process := exec.CommandContext(t.Context(), program)
	process.Env, process.Stderr = append(os.Environ(), "GOCOVERDIR="+dir), os.Stderr
	in, err := process.StdinPipe()
	require.NoError(t, err)
	out, err := process.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, process.Start())
	t.Cleanup(func() { _ = process.Wait() }) // it is killed when the test ends
	return counter{json.NewEncoder(in), json.NewDecoder(out)}
}

// work returns how many blocks of code run on the input.
func (c counter) work(t *testing.T, format, input string) (blocks int) {
	t.Helper()
	require.NoError(t, c.jobs.Encode(struct {
		Format string
		Input  []byte
	}{format, []byte(input)}))
	require.NoError(t, c.counts.Decode(&blocks))
	require.Positive(t, blocks)
	return blocks
}
