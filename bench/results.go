package bench

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"periscope/bench/internal/journal"
	"periscope/bench/internal/report"
	"periscope/bench/internal/summary"
)

// The files that are written afresh from the journal whenever a run stops.
const (
	summaryFile = "summary.json"
	gamesFile   = "games.jsonl"
	answersFile = "answers.jsonl"
	reportFile  = "report.html"
	summaryCSV  = "summary.csv"
	gamesCSV    = "games.csv"
	answersCSV  = "answers.csv"
	callsCSV    = "calls.csv"
)

var resultFiles = []string{summaryFile, gamesFile, answersFile, reportFile, summaryCSV, gamesCSV, answersCSV, callsCSV}

// An entrant is one player's saved play.
type entrant struct {
	summary.Identity
	journal *journal.Journal
	// savedName is its name in the journal, and length that of its run.
	savedName     string
	length        int
	referenceOnly bool
}

func newEntrant(saved *journal.Journal, name string, length int) *entrant {
	last, dates, versions := saved.History(name)
	return &entrant{
		Identity: summary.Identity{Name: name, Settings: last.Settings, Dates: dates, Versions: versions, Price: last.Price},
		journal:  saved, savedName: name, length: length,
	}
}

func (e *entrant) key(number int) journal.Key {
	return journal.Key{Player: e.savedName, Number: number}
}

// makesCalls reports whether the entrant is a model or a bot.
func (e *entrant) makesCalls() bool { return e.Settings != nil }

// results streams journals into the result files. Games and answers go by number
// and then by player, so the order in which they finished leaves no trace.
type results struct {
	run    journal.Run
	length int
	// entrants ends with the reference, if there is one.
	entrants []*entrant
	folder   string
	replay   report.Span
	version  string
	cores    int

	files outputs
	page  *report.Writer
	pairs *summary.PairTally
	// shown holds the games or positions that the page has beside those of replay.
	shown map[int]bool
}

func (r *run) results() *results {
	w := &results{run: r.identity, length: r.length, folder: r.Out, replay: r.replay, version: r.Version, cores: r.cores()}
	for _, who := range r.players {
		e := newEntrant(r.journal, who.Name, r.length)
		e.referenceOnly = who.referenceOnly
		w.entrants = append(w.entrants, e)
	}
	return w
}

// publish writes the files and prints the tables.
func (w *results) publish(stdout io.Writer) (*summary.Summary, error) {
	s, err := w.write()
	if err == nil {
		err = s.WriteTables(stdout)
	}
	if err == nil {
		fmt.Fprintf(stdout, "\nReport and data: %s\n", filepath.Join(w.folder, reportFile))
	}
	return s, err
}

func (w *results) write() (s *summary.Summary, err error) {
	s = &summary.Summary{Format: summary.Format, Run: w.run, Version: w.version, Complete: true, RankedBy: summary.Ranking(w.run)}
	s.Mode = cmp.Or(s.Mode, journal.Games)
	names, tally, length := []string{gamesFile, gamesCSV}, w.tallyGames, &s.Games
	if s.Mode == journal.Positions {
		names, tally, length = []string{answersFile, answersCSV}, w.tallyAnswers, &s.Positions
	}
	*length = w.length
	if slices.ContainsFunc(w.entrants, (*entrant).makesCalls) {
		names = append(names, callsCSV)
	}
	if w.files, err = createOutputs(w.folder, append(names, summaryFile, summaryCSV, reportFile)); err != nil {
		return nil, err
	}
	defer w.files.discard()
	w.page, w.pairs, w.shown = report.NewWriter(w.files[reportFile]), summary.NewPairTally(w.competitors()), map[int]bool{}

	players, spread, err := tally()
	if err == nil {
		err = w.tallyCalls(players)
	}
	if err != nil {
		return nil, err
	}
	for i, e := range w.entrants {
		s.Complete = s.Complete && players[i].Finished() == e.length
		if e.referenceOnly {
			s.Reference = &players[i]
		} else {
			s.Players = append(s.Players, players[i])
		}
	}
	s.Pairs = w.pairs.Pairs(s.RankedBy, spread)
	s.Conclude()
	if err := w.writeSummary(s); err != nil {
		return nil, err
	}
	return s, w.files.commit()
}

// competitors names all but the reference.
func (w *results) competitors() (names []string) {
	for _, e := range w.entrants {
		if !e.referenceOnly {
			names = append(names, e.Name)
		}
	}
	return names
}

func (w *results) shows(number int) bool { return w.replay.Has(number) || w.shown[number] }

// tallyCalls gives each model and bot its usage, reading each journal once.
func (w *results) tallyCalls(players []summary.Player) error {
	type caller struct {
		journal *journal.Journal
		name    string
	}
	var journals []*journal.Journal
	places, usage := map[caller]int{}, map[int]*summary.UsageTally{}
	for i, e := range w.entrants {
		if e.makesCalls() {
			places[caller{e.journal, e.savedName}], usage[i] = i, summary.NewUsageTally(e.Price)
			journals = append(journals, e.journal)
		}
	}
	if journals != nil {
		// Without a byte-order mark, Excel garbles a reply in Japanese.
		_, _ = w.files[callsCSV].WriteString("\uFEFF")
	}
	for _, saved := range slices.Compact(journals) {
		err := saved.Calls(func(call *journal.Call) error {
			i, wanted := places[caller{saved, call.Player}]
			if !wanted {
				return nil
			}
			call.Player = w.entrants[i].Name
			usage[i].Add(call)
			if w.shows(call.Number) && !call.Probe {
				w.page.AddCall(call)
			}
			return w.files[callsCSV].writeRow(summary.CallRow(call, w.run.Mode))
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

func (w *results) writeSummary(s *summary.Summary) error {
	for _, figures := range s.Players {
		if err := w.files[summaryCSV].writeRow(s.PlayerRow(figures)); err != nil {
			return err
		}
	}
	encoder := json.NewEncoder(w.files[summaryFile])
	encoder.SetIndent("", "  ")
	return errors.Join(encoder.Encode(s), w.page.Finish(s, w.replay))
}
