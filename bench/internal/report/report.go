// Package report writes a run's result files from its journal, and joins the
// journals of several runs. It calls no player.
//
// Start at Results.Write. Package summary works out the figures, and package
// page writes report.html. Games and answers are streamed by number and then by
// player, so memory stays flat and the files do not depend on what finished first.
package report

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"periscope/bench/internal/journal"
	"periscope/bench/internal/report/page"
	"periscope/bench/internal/summary"
)

// CheckFolder refuses a folder in which Write would replace a file that Periscope did not write.
func (r *Results) CheckFolder(folder string) error {
	for _, name := range r.fileNames() {
		if err := checkReplaceable(folder, name); err != nil {
			return err
		}
	}
	return nil
}

func (r *Results) fileNames() []string {
	names := []string{GamesFile, GamesCSV}
	if r.Run.Mode == journal.Positions {
		names = []string{AnswersFile, AnswersCSV}
	}
	if slices.ContainsFunc(r.Entrants, (*Entrant).makesCalls) {
		names = append(names, CallsCSV)
	}
	return append(names, SummaryFile, SummaryCSV, SummaryMarkdown, PageFile)
}

// Write writes the result files into a folder, and prints the tables.
func (r *Results) Write(folder string, stdout io.Writer) (*summary.Summary, error) {
	files, err := createOutputs(folder, r.fileNames())
	if err != nil {
		return nil, err
	}
	defer files.discard()
	w := &writer{
		Results: r, files: files, worst: map[int]bool{},
		page: page.NewWriter(files[PageFile]), pairs: summary.NewPairTally(r.Competitors()),
	}
	s, err := w.summarize()
	if err != nil {
		return nil, err
	}
	if err := w.writeSummary(s); err != nil {
		return nil, err
	}
	if err := files.commit(); err != nil {
		return nil, err
	}
	if err := s.WriteTables(stdout); err != nil {
		return nil, err
	}
	fmt.Fprintf(stdout, "\nReport and data: %s\n", filepath.Join(folder, PageFile))
	return s, nil
}

// summarize writes out every game or answer and every call, and returns their figures.
func (w *writer) summarize() (*summary.Summary, error) {
	s := &summary.Summary{Format: summary.Format, Run: w.Run, Version: w.Version, RankedBy: summary.Ranking(w.Run)}
	s.Mode = cmp.Or(s.Mode, journal.Games)
	// The summary names the live game's prompt if any model had it. Each model's settings say which it got.
	if s.PromptVersion == 0 || slices.ContainsFunc(w.Entrants, (*Entrant).hadLivePrompt) {
		s.PromptVersion = journal.LivePromptVersion
	}
	tally := w.tallyGames
	if s.Mode == journal.Positions {
		tally = w.tallyAnswers
		s.Positions = w.Length
		s.Task = cmp.Or(s.Task, journal.Shot)
	} else {
		s.Games = w.Length
	}
	players, spread, err := tally()
	if err != nil {
		return nil, err
	}
	if err := w.tallyCalls(players); err != nil {
		return nil, err
	}
	s.SetHash = w.setHash
	s.Complete = true
	for i, e := range w.Entrants {
		s.Complete = s.Complete && players[i].Finished() == e.length
		if e.ReferenceOnly {
			s.Reference = &players[i]
		} else {
			s.Players = append(s.Players, players[i])
		}
	}
	s.Pairs = w.pairs.Pairs(s.RankedBy, spread)
	s.Conclude()
	return s, nil
}

// tallyCalls gives each model and bot its usage, reading each journal once.
func (w *writer) tallyCalls(players []summary.Player) error {
	type caller struct {
		journal *journal.Journal
		name    string
	}
	var journals []*journal.Journal
	places, usage := map[caller]int{}, map[int]*summary.UsageTally{}
	for i, e := range w.Entrants {
		if e.makesCalls() {
			places[caller{e.journal, e.savedName}] = i
			usage[i] = summary.NewUsageTally(e.Price)
			journals = append(journals, e.journal)
		}
	}
	if journals != nil {
		// Without a byte-order mark, Excel garbles a reply in Japanese.
		_, _ = w.files[CallsCSV].WriteString("\uFEFF")
	}
	for _, saved := range slices.Compact(journals) {
		err := saved.Calls(func(call *journal.Call) error {
			i, wanted := places[caller{saved, call.Player}]
			if !wanted {
				return nil
			}
			call.Player = w.Entrants[i].Name
			usage[i].Add(call)
			if shown := w.Replay.Has(call.Number) || w.worst[call.Number]; shown && !call.Probe {
				w.page.AddCall(call)
			}
			return w.files[CallsCSV].writeRow(summary.CallRow(call, w.Run.Mode))
		})
		if err != nil {
			return err
		}
	}
	for i, tally := range usage {
		players[i].Usage = tally.Usage()
	}
	return nil
}

func (w *writer) writeSummary(s *summary.Summary) error {
	for _, figures := range s.Players {
		if err := w.files[SummaryCSV].writeRow(s.PlayerRow(figures)); err != nil {
			return err
		}
	}
	_, _ = w.files[SummaryMarkdown].WriteString(s.Markdown()) // Committing the file reports any error.
	encoder := json.NewEncoder(w.files[SummaryFile])
	encoder.SetIndent("", "  ")
	return errors.Join(encoder.Encode(s), w.page.Finish(s, w.Replay))
}
