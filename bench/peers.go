package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// startPeers installs and starts the peers in other languages. It names any that cannot be installed, and goes on.
func startPeers(data *corpus) (peers []contender) {
	training, scoring := pathList(data.paths(trainingManifests)), pathList(data.paths(scoringManifests))
	venv, target := inWork("venv"), inWork("cargo")
	python, driver := filepath.Join(venv, "bin", "python"), filepath.Join("peers", "peers.py")
	pythonErr := cmp.Or(execute("python3", "-m", "venv", venv),
		execute(python, "-m", "pip", "install", "-r", filepath.Join("peers", "requirements.txt")))
	rustErr := execute("cargo", "build", "--release", "--locked", "--target-dir", target,
		"--manifest-path", filepath.Join("peers", "trafilatura", "Cargo.toml"))

	for _, peer := range []struct {
		name    string
		err     error
		command []string
	}{
		{"Resiliparse, fastText", pythonErr, []string{python, driver, "fasttext", training, scoring}},
		{"selectolax, TF-IDF, LinearSVC", pythonErr, []string{python, driver, "sklearn", training, scoring}},
		{"rs-trafilatura", rustErr, []string{filepath.Join(target, "release", "trafilatura-peer"), scoring}},
	} {
		var c contender
		err := peer.err
		if err == nil {
			c, err = startPeer(peer.name, peer.command)
		}
		if err != nil {
			log.Printf("%s is left out: %v", peer.name, err)
			continue
		}
		peers = append(peers, c)
	}
	return peers
}

// pathList joins paths into one argument, as in $PATH.
func pathList(paths []string) string { return strings.Join(paths, string(os.PathListSeparator)) }

// startPeer starts a driver, which makes a pass for each line of its input and ends with this process.
func startPeer(name string, command []string) (contender, error) {
	driver := exec.Command(command[0], command[1:]...)
	driver.Env, driver.Stderr = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1"), os.Stderr
	requests, inErr := driver.StdinPipe()
	out, outErr := driver.StdoutPipe()
	if err := cmp.Or(inErr, outErr, driver.Start()); err != nil {
		return contender{}, err
	}
	answers := json.NewDecoder(out)
	c := contender{name, func() (time.Duration, []string, error) {
		var answer struct {
			Seconds float64
			Labels  []string
		}
		_, err := fmt.Fprintln(requests)
		err = cmp.Or(err, answers.Decode(&answer))
		return time.Duration(answer.Seconds * float64(time.Second)), answer.Labels, err
	}}
	_, _, err := c.pass() // waits out its training, so that it runs beside no timed pass
	return c, err
}
