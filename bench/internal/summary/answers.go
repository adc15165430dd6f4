package summary

import (
	"cmp"
	"fmt"
	"slices"

	"periscope/ai"
	"periscope/bench/internal/finding"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/position"
	"periscope/bench/internal/stats"
)

// The report shows a player's worstAnswers lowest-scoring answers. If it has legal ones to show, at most
// worstIllegal are illegal, because those all score the minimum and would crowd the others out.
const worstAnswers, worstIllegal = 3, 2

// An Answer is a line of answers.jsonl.
type Answer struct {
	Format   int           `json:"format"`
	Player   string        `json:"player"`
	Position int           `json:"position"`
	Kind     string        `json:"kind"`
	Skill    float64       `json:"skill"`
	Cell     *journal.Cell `json:"cell,omitempty"`
	Guess    []string      `json:"guess,omitempty"`
	Rejected ai.Reason     `json:"rejected,omitempty"`
	Mistake  ai.Mistake    `json:"mistake,omitempty"`
	Detail   string        `json:"detail,omitempty"`
}

// NewAnswer returns a saved answer as it is published.
func NewAnswer(player string, p *position.Position, a *journal.Answer) Answer {
	return Answer{Format, player, a.Number, p.Saved.Kind, a.Skill, a.Cell, a.Guess, a.Rejected, a.Mistake, a.Detail}
}

// An AnswerTally adds up one player's answers, in order. The zero value is empty.
type AnswerTally struct {
	all            skillSample
	byKind         map[string]*skillSample
	conduct        conductTally
	habits         finding.Habits
	legal, illegal []Answer
}

// A skillSample is a sample of skills, with the lowest skill that its positions allow.
type skillSample struct {
	stats.Sample
	worst float64
}

func (s *skillSample) add(p *position.Position, a Answer) {
	s.Add(a.Skill)
	s.worst = min(s.worst, p.Worst())
}

// Add includes the answer to a position.
func (t *AnswerTally) Add(p *position.Position, a Answer) {
	if t.byKind == nil {
		t.byKind = map[string]*skillSample{}
	}
	t.byKind[a.Kind] = cmp.Or(t.byKind[a.Kind], &skillSample{})
	t.byKind[a.Kind].add(p, a)
	t.all.add(p, a)
	if a.Cell != nil {
		t.habits.Add(finding.OfPosition(p, a.Cell.Cell())...)
	}
	if a.Rejected != "" {
		t.conduct.addTries(journal.Conduct{Rejected: []ai.Reason{a.Rejected}, Mistakes: []ai.Mistake{a.Mistake}})
		t.illegal = lowest(append(t.illegal, a), worstAnswers)
		return
	}
	t.conduct.addTries(journal.Conduct{})
	if a.Skill < 100 {
		t.legal = lowest(append(t.legal, a), worstAnswers)
	}
}

func lowest(answers []Answer, n int) []Answer {
	slices.SortStableFunc(answers, func(a, b Answer) int { return cmp.Compare(a.Skill, b.Skill) })
	return answers[:min(n, len(answers))]
}

// Spread is the most by which two answers' skills can differ.
func (t *AnswerTally) Spread() float64 { return 100 - t.all.worst }

// Player returns the figures so far.
func (t *AnswerTally) Player(who Identity) Player {
	f := &PositionFigures{Positions: t.all.Len(), ByKind: map[string]KindEstimate{}, Worst: []int{}}
	f.Skill = t.all.Skill(t.all.worst)
	for kind, s := range t.byKind {
		f.ByKind[kind] = KindEstimate{*s.Skill(s.worst), s.Len()}
	}
	illegal := lowest(t.illegal, max(worstIllegal, worstAnswers-len(t.legal)))
	for _, a := range lowest(slices.Concat(illegal, t.legal), worstAnswers) {
		f.Worst = append(f.Worst, a.Position)
	}
	return Player{Identity: who, PositionFigures: f, Conduct: t.conduct.conduct(), Findings: t.habits.Findings()}
}

func (f *PositionFigures) skillAt(kind string) *stats.Estimate {
	if e, asked := f.ByKind[kind]; asked {
		return &e.Estimate
	}
	return nil
}

func (s *Summary) skills(players []Player) Table {
	const note = "The solver's cell scores 100 and a random cell 0. " +
		"An illegal, unreadable or late answer scores as the worst open cell.\n" +
		"Skill measures single choices against greedy play, which is strong but not optimal. " +
		"It does not measure a plan."
	return s.leaderboard("Skill (means with 95% intervals; more is better)", note, players,
		counted("positions", func(p Player) int { return p.Positions }),
		column{"skill", func(p Player) string { return interval("%.1f", p.Skill) }})
}

func (s *Summary) kinds(players []Player) Table {
	var columns []column
	for _, kind := range position.Kinds {
		asked := 0
		for _, p := range players {
			asked = max(asked, p.ByKind[kind].Positions)
		}
		if asked > 0 {
			skill := func(p Player) string { return interval("%.0f", p.skillAt(kind)) }
			columns = append(columns, column{fmt.Sprintf("%s (%d)", kind, asked), skill})
		}
	}
	note := "Search has no hit to follow, and follow has one. In certain, some cell must be a ship.\n" +
		"In tangled, counting each ship on its own gives the wrong cell."
	if s.Guesses() {
		note = "Search has no hit to follow, and follow has one. " +
			"In declare, one board fits: naming it scores 100, and all else 0."
	}
	return s.table("Skill by kind of position", note, players, columns...)
}
