package report

import (
	"bufio"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"periscope/bench/internal/summary"
)

// The result files, which are written afresh from the journal whenever a run stops.
const (
	SummaryFile     = "summary.json"
	GamesFile       = "games.jsonl"
	AnswersFile     = "answers.jsonl"
	PageFile        = "report.html"
	SummaryCSV      = "summary.csv"
	GamesCSV        = "games.csv"
	AnswersCSV      = "answers.csv"
	CallsCSV        = "calls.csv"
	SummaryMarkdown = "summary.md"
)

// openings match the start of each result file, as any release has written it.
var openings = map[string]*regexp.Regexp{
	SummaryFile:     regexp.MustCompile(`(?s)^\{\s+"format": \d+,.*"ranked_by":`),
	GamesFile:       regexp.MustCompile(`^\{"format":\d+,"shots":`),
	AnswersFile:     regexp.MustCompile(`^\{"format":\d+,"player":`),
	PageFile:        regexp.MustCompile(`<title>Periscope benchmark</title>`),
	SummaryCSV:      regexp.MustCompile(`^player,model,prompt,locale,`),
	GamesCSV:        regexp.MustCompile(`^player,game,shots,adjusted_shots,`),
	AnswersCSV:      regexp.MustCompile(`^player,position,kind,(skill|error),`),
	SummaryMarkdown: regexp.MustCompile("^" + summary.MarkdownOpening),
	CallsCSV:        regexp.MustCompile(`^\x{FEFF}?(player,(game,move|position),rejected,|$)`),
}

// FileNames lists every result file.
func FileNames() []string { return slices.Sorted(maps.Keys(openings)) }

// checkReplaceable refuses a file that Periscope did not write. An empty file holds nothing to lose.
func checkReplaceable(folder, name string) error {
	file, err := os.Open(filepath.Join(folder, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, 8<<10))
	if err == nil && len(start) > 0 && !openings[name].Match(start) {
		return fmt.Errorf("%s was not written by Periscope: move it, or choose another --out", file.Name())
	}
	return err
}

// An output is a result file that replaces the old one only once it is whole.
// A failed write is remembered, and reported by commit.
type output struct {
	*bufio.Writer
	file *os.File
	path string
	rows *csv.Writer
}

// outputs holds the files that are being written, by name.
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
