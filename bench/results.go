package bench

import (
	"encoding/json"
	"errors"
	"slices"

	"periscope/bench/internal/journal"
	"periscope/bench/internal/report"
	"periscope/bench/internal/summary"
)

// The files that are written afresh from the journal whenever a run stops.
const (
	summaryFile = "summary.json"
	gamesFile   = "games.jsonl"
	reportFile  = "report.html"
	summaryCSV  = "summary.csv"
	gamesCSV    = "games.csv"
	callsCSV    = "calls.csv"
)

var resultFiles = []string{summaryFile, gamesFile, reportFile, summaryCSV, gamesCSV, callsCSV}

// results streams a journal into the result files. Games go by board and then
// by player, so the order in which they finished leaves no trace.
type results struct {
	*run
	files   outputs
	page    *report.Writer
	ranking summary.Measure
	tallies map[*player]*summary.Tally
}

func (r *run) writeResults() (*summary.Summary, error) {
	names := slices.DeleteFunc(slices.Clone(resultFiles), func(name string) bool { return name == callsCSV && !r.hasModel() })
	files, err := r.createOutputs(names)
	if err != nil {
		return nil, err
	}
	defer files.discard()
	w := results{r, files, report.NewWriter(files[reportFile]), summary.Ranking(r.identity), map[*player]*summary.Tally{}}
	for _, who := range r.players {
		w.tallies[who] = summary.NewTally(who.record(), who.model, w.ranking)
	}
	if err := inOrder(1, r.Games, r.cores(), w.loadBoard, w.addBoard); err != nil {
		return nil, err
	}
	if r.hasModel() {
		// Without a byte-order mark, Excel garbles a reply in Japanese.
		_, _ = files[callsCSV].WriteString("\uFEFF")
	}
	if err := r.modelCalls(w.addCall); err != nil {
		return nil, err
	}
	s := w.summarize()
	if err := w.writeSummary(s); err != nil {
		return nil, err
	}
	return s, files.commit()
}

// A finished game is ready to be written, which leaves little to do in order.
type finished struct {
	result *summary.Result
	row    summary.Row
	line   []byte
	// replay is nil for a game that the report leaves out.
	replay []byte
}

// loadBoard returns the finished games on one board.
func (w results) loadBoard(number int) (map[*player]finished, error) {
	games := map[*player]finished{}
	for _, who := range w.players {
		game, err := w.journal.Game(who.key(number))
		if err != nil {
			return nil, err
		}
		if game == nil {
			continue
		}
		f := finished{result: summary.Grade(*game, w.ranking)}
		f.row = summary.GameRow(f.result)
		if f.line, err = json.Marshal(f.result.WithoutHeat()); err == nil && w.replay.Has(number) {
			f.replay, err = report.EncodeGame(f.result)
		}
		if err != nil {
			return nil, err
		}
		games[who] = f
	}
	return games, nil
}

func (w results) addBoard(games map[*player]finished) error {
	for _, who := range w.players {
		f, ok := games[who]
		if !ok {
			continue
		}
		reference := games[w.solver].result
		if who == w.solver {
			reference = nil
		}
		w.tallies[who].AddGame(f.result, reference)
		w.page.AddGame(f.replay)
		if who.referenceOnly {
			continue
		}
		_, err := w.files[gamesFile].Write(append(f.line, '\n'))
		if err := errors.Join(err, w.files[gamesCSV].writeRow(f.row)); err != nil {
			return err
		}
	}
	return nil
}

func (w results) addCall(who *player, call *journal.Call) error {
	w.tallies[who].AddCall(call)
	if w.replay.Has(call.Number) {
		w.page.AddCall(call)
	}
	return w.files[callsCSV].writeRow(summary.CallRow(call))
}

func (w results) summarize() *summary.Summary {
	s := &summary.Summary{Format: summary.Format, Run: w.identity, Games: w.Games, Complete: true, RankedBy: w.ranking}
	for _, who := range w.players {
		figures := w.tallies[who].Player()
		s.Complete = s.Complete && figures.Games == w.Games
		if who.referenceOnly {
			s.Reference = &figures
		} else {
			s.Players = append(s.Players, figures)
		}
	}
	return s
}

func (w results) writeSummary(s *summary.Summary) error {
	for _, figures := range s.Players {
		if err := w.files[summaryCSV].writeRow(summary.PlayerRow(figures, w.ranking)); err != nil {
			return err
		}
	}
	encoder := json.NewEncoder(w.files[summaryFile])
	encoder.SetIndent("", "  ")
	return errors.Join(encoder.Encode(s), w.page.Finish(s, w.replay))
}
