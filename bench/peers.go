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
func startPeers(data *corpus) (peers []contender[string]) {
	training, scoring := pathList(data.paths(trainingManifests)), pathList(data.paths(scoringManifests))
	python, pythonErr := installPython()
	driver, target := filepath.Join("peers", "peers.py"), inWork("cargo")
	rustErr := execute("cargo", "build", "--release", "--locked", "--target-dir", target,
		"--manifest-path", filepath.Join("peers", "trafilatura", "Cargo.toml"))

	for _, peer := range []struct {
		name    string
		err     error
		command []string
	}{
		{"Resiliparse, fastText", pythonErr, []string{python, driver, "fasttext", inTrained("fasttext.bin"), training, scoring}},
		{"selectolax, TF-IDF, LinearSVC", pythonErr, []string{python, driver, "sklearn", inTrained("sklearn.pickle"), training, scoring}},
		{"rs-trafilatura", rustErr, []string{filepath.Join(target, "release", "trafilatura-peer"), scoring}},
	} {
		var c contender[string]
		err := peer.err
		if err == nil {
			c, err = startPeer[string](peer.name, peer.command)
		}
		if err != nil {
			log.Printf("%s is left out: %v", peer.name, err)
			continue
		}
		peers = append(peers, c)
	}
	return peers
}

// installPython returns an interpreter that has the peers' packages.
func installPython() (python string, err error) {
	venv := inWork("venv")
	python = filepath.Join(venv, "bin", "python")
	return python, cmp.Or(execute("python3", "-m", "venv", venv),
		execute(python, "-m", "pip", "install", "-r", filepath.Join("peers", "requirements.txt")))
}

// pathList joins paths into one argument, as in $PATH.
func pathList(paths []string) string { return strings.Join(paths, string(os.PathListSeparator)) }

// startPeer starts a driver, which makes a pass for each line of its input and ends with this process.
func startPeer[Answer answer](name string, command []string) (contender[Answer], error) {
	driver := exec.Command(command[0], command[1:]...)
	driver.Env, driver.Stderr = append(os.Environ(), "OMP_NUM_THREADS=1", "OPENBLAS_NUM_THREADS=1", "PYTHONDONTWRITEBYTECODE=1"), os.Stderr
	requests, inErr := driver.StdinPipe()
	out, outErr := driver.StdoutPipe()
	if err := cmp.Or(inErr, outErr, driver.Start()); err != nil {
		return contender[Answer]{}, err
	}
	replies := json.NewDecoder(out)
	c := contender[Answer]{name, func() (time.Duration, []Answer, error) {
		var reply struct {
			Seconds float64
			Answers []Answer
		}
		_, err := fmt.Fprintln(requests)
		err = cmp.Or(err, replies.Decode(&reply))
		return time.Duration(reply.Seconds * float64(time.Second)), reply.Answers, err
	}}
	var ready struct{}
	return c, replies.Decode(&ready) // waits out its training, so that it runs beside no timed pass
}
