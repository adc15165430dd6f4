package report

import (
	"periscope/bench/internal/baseline"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/report/page"
	"periscope/bench/internal/summary"
	"periscope/llm"
)

// Results says whose saved play to report, and how.
type Results struct {
	Run journal.Run
	// Length is the number of games or of positions.
	Length int
	// Entrants ends with the reference, if there is one.
	Entrants []*Entrant
	Replay   page.Span
	// Version is Periscope's.
	Version string
	Cores   int
}

// Competitors names every entrant but the reference.
func (r *Results) Competitors() (names []string) {
	for _, e := range r.Entrants {
		if !e.ReferenceOnly {
			names = append(names, e.Name)
		}
	}
	return names
}

// An Entrant is one player's saved play.
type Entrant struct {
	summary.Identity
	// ReferenceOnly marks the solver when it played only to be compared with.
	ReferenceOnly bool

	journal *journal.Journal
	// savedName is its name in the journal. Joining runs may change its Name.
	savedName string
	length    int
}

// NewEntrant returns a player's first games or answers in a journal, up to length.
func NewEntrant(saved *journal.Journal, name string, length int) *Entrant {
	h := saved.History(name)
	who := summary.Identity{Name: name, Settings: h.Settings, Dates: h.Dates, Versions: h.Versions, Price: h.Price}
	if h.Settings == nil {
		who.Description = baseline.Describe(saved.Run().Task, name)
	}
	return &Entrant{Identity: who, journal: saved, savedName: name, length: length}
}

func (e *Entrant) key(number int) journal.Key {
	return journal.Key{Player: e.savedName, Number: number}
}

// makesCalls reports whether the entrant is a model or a bot.
func (e *Entrant) makesCalls() bool { return e.Settings != nil }

func (e *Entrant) hadLivePrompt() bool { return e.Settings["wording"] == string(llm.LiveWording) }

// A writer streams results into their files.
type writer struct {
	*Results
	files outputs
	page  *page.Writer
	pairs *summary.PairTally
	// worst holds the positions of the players' worst answers, which the page shows beside those of Replay.
	worst   map[int]bool
	setHash string
}
