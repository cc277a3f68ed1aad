package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/pageclass/pageclass/crawl"
	"github.com/pageclass/pageclass/features"
	"github.com/pageclass/pageclass/internal/atomicfile"
	"github.com/pageclass/pageclass/internal/libsvm"
)

type featuresCommand struct {
	inputFlags
	keepFlag
	Names string `name:"libsvm" placeholder:"NAMES" help:"Write LIBLINEAR's format. Line N of the file NAMES names index N; if the file exists it is extended."`
}

// featureWriter writes a row that is not skipped to s.out, and returns it as it is to be counted.
type featureWriter func(s streams, row crawl.FeatureRow) (crawl.Row, error)

func (c *featuresCommand) Run(s streams) error {
	if err := c.applyToPages(&c.inputFlags, featureFields); err != nil {
		return err
	}
	if c.Names == "" {
		return c.write(s, func(s streams, row crawl.FeatureRow) (crawl.Row, error) { return row.Row, row.WriteJSON(s.out) })
	}
	if len(c.Keep) > 0 {
		return usageError{errors.New("--keep has no effect with --libsvm")}
	}
	if err := c.reserveOutput(s, "--libsvm", c.Names); err != nil {
		return err
	}
	names, err := readOptional(c.Names, libsvm.ReadNames)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	err = c.write(s, libsvmWriter(&names))
	if err != nil && !errors.Is(err, errInputFailed) && !errors.Is(err, errInterrupted) {
		return err
	}
	return cmp.Or(atomicfile.Write(c.Names, &names), err) // the lines of a partial run need their names too
}

func (c *featuresCommand) write(s streams, write featureWriter) error {
	reader := features.Reader{MaxPageSize: int64(c.MaxPageSize), MaxURLSize: int(c.MaxURLSize)}
	var count tally
	err := withProgress(s, c.Paths, func(s streams, advance func(int64)) error {
		rows := crawl.Map(c.pages(s, advance), func(p crawl.Page) crawl.FeatureRow { return p.Features(reader) })
		return writeEach(s.out, rows, func(row crawl.FeatureRow, w io.Writer) (err error) {
			if row.Skipped == "" {
				row.Row, err = write(streams{out: w, err: s.err}, row)
			}
			count.add(row.Row)
			return err
		})
	})
	return count.close(s, err)
}

// libsvmWriter names failed inputs on standard error, since the format has no place for them.
func libsvmWriter(names *libsvm.Names) featureWriter {
	return func(s streams, row crawl.FeatureRow) (crawl.Row, error) {
		if row.Error == "" {
			line, err := names.Line(row.Notes.Label, row.Features)
			if err == nil {
				_, err = s.out.Write(line)
				return row.Row, err
			}
			row.Error = err.Error()
		}
		s.warn(fmt.Errorf("%s: %s", row.ID, row.Error))
		return row.Row, nil
	}
}
