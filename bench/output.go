package bench

import (
	"bufio"
	"encoding/csv"
	"errors"
	"os"
	"path/filepath"

	"periscope/bench/internal/summary"
)

// An output is a result file that replaces the old one only once it is whole.
// A failed write is remembered, and reported by commit.
type output struct {
	*bufio.Writer
	file *os.File
	path string
	rows *csv.Writer
}

// outputs are written side by side.
type outputs map[string]*output

func createOutputs(folder string, names []string) (outputs, error) {
	all := outputs{}
	for _, name := range names {
		file, err := os.Create(filepath.Join(folder, "."+name+".tmp"))
		if err != nil {
			all.discard()
			return nil, err
		}
		all[name] = &output{Writer: bufio.NewWriterSize(file, 64<<10), file: file, path: filepath.Join(folder, name)}
	}
	return all, nil
}

// writeRow adds a line of CSV, after the headers if it is the first.
func (o *output) writeRow(row summary.Row) error {
	if o.rows == nil {
		o.rows = csv.NewWriter(o.Writer)
		if err := o.rows.Write(row.Headers); err != nil {
			return err
		}
	}
	return o.rows.Write(row.Cells)
}

func (o *output) writeLine(line []byte) error {
	_, err := o.Write(append(line, '\n'))
	return err
}

func (all outputs) commit() error {
	var errs []error
	for _, o := range all {
		if o.rows != nil {
			o.rows.Flush()
		}
		err := errors.Join(o.Flush(), o.file.Close())
		if err == nil {
			err = os.Rename(o.file.Name(), o.path)
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

// discard removes whatever commit has not moved into place.
func (all outputs) discard() {
	for _, o := range all {
		o.file.Close()
		os.Remove(o.file.Name())
	}
}
