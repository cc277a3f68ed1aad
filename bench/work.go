package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
)

// workFolder holds all that the benchmarks install, build and write.
const workFolder = ".work"

func inWork(name string) string { return filepath.Join(workFolder, name) }

// inTrained names a file in the folder of trained peers. A peer that finds its file there does not train.
func inTrained(name string) string { return filepath.Join(workFolder, "trained", name) }

// execute runs a tool, and shows its output only if it fails.
func execute(name string, args ...string) error {
	if out, err := exec.Command(name, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", name, err, out)
	}
	return nil
}
