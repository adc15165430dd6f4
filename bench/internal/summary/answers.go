package summary

import (
	"cmp"
	"slices"
	"strconv"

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
	Format   int    `json:"format"`
	Player   string `json:"player"`
	Position int    `json:"position"`
	// ID is the position's own, if it came from an export.
	ID    int    `json:"id,omitempty"`
	Kind  string `json:"kind"`
	Level int    `json:"level,omitempty"`

	// Skill is set in the task "shot", and Error and Solved in the task "chances".
	Skill   *float64      `json:"skill,omitempty"`
	Cell    *journal.Cell `json:"cell,omitempty"`
	Guess   []string      `json:"guess,omitempty"`
	Error   *float64      `json:"error,omitempty"`
	Solved  *bool         `json:"solved,omitempty"`
	Chances []float64     `json:"chances,omitempty"`

	Rejected ai.Reason  `json:"rejected,omitempty"`
	Mistake  ai.Mistake `json:"mistake,omitempty"`
	Detail   string     `json:"detail,omitempty"`
}

// NewAnswer returns a saved answer as it is published.
func NewAnswer(player string, p *position.Position, a *journal.Answer) Answer {
	answer := Answer{
		Format: Format, Player: player, Position: a.Number, ID: p.ExportID(), Kind: p.Saved.Kind, Level: p.Level(),
		Cell: a.Cell, Guess: a.Guess, Chances: a.Chances, Rejected: a.Rejected, Mistake: a.Mistake, Detail: a.Detail,
	}
	if p.Saved.Cells == nil {
		answer.Skill = &a.Skill
		return answer
	}
	answer.Error = &a.Error
	answer.Solved = new(p.Solves(a.Chances))
	return answer
}

// Figure returns the measure by which a run is ranked.
func (a Answer) Figure() *float64 { return cmp.Or(a.Skill, a.Error) }

// shortfall is 0 for a perfect answer, and more for a worse one.
func (a Answer) shortfall() float64 {
	if a.Skill != nil {
		return 100 - *a.Skill
	}
	return *a.Error
}

// An AnswerTally adds up one player's answers, in order. The zero value is empty.
type AnswerTally struct {
	all             answerSample
	byKind, byLevel answerSamples
	conduct         conductTally
	habits          finding.Habits
	confidence      finding.Confidence
	calibration     calibrationTally
	legal, illegal  []Answer
}

// An answerSample is a sample of skills or of errors.
type answerSample struct {
	stats.Sample
	// worstSkill is the lowest that the positions allow.
	worstSkill float64
	ofErrors   bool
	solved     int
}

func (s *answerSample) add(p *position.Position, a Answer) {
	s.Add(*a.Figure())
	s.worstSkill = min(s.worstSkill, p.Worst())
	s.ofErrors = a.Error != nil
	s.solved += count(s.ofErrors && *a.Solved)
}

func (s *answerSample) scores() Scores {
	if !s.ofErrors {
		return Scores{Positions: s.Len(), Skill: s.Skill(s.worstSkill)}
	}
	return Scores{
		Positions: s.Len(),
		Error:     s.Estimate(stats.Range{High: journal.WorstError}),
		Solved:    stats.Proportion(s.solved, s.Len()),
	}
}

// answerSamples holds a sample for each kind, or for each level.
type answerSamples map[string]*answerSample

func (all answerSamples) add(name string, p *position.Position, a Answer) {
	all[name] = cmp.Or(all[name], &answerSample{})
	all[name].add(p, a)
}

func (all answerSamples) groups() map[string]*Group {
	groups := map[string]*Group{}
	for name, s := range all {
		scores := s.scores()
		groups[name] = &Group{Estimate: *cmp.Or(scores.Skill, scores.Error), Scores: scores}
	}
	return groups
}

// Add includes the answer to a position.
func (t *AnswerTally) Add(p *position.Position, a Answer) {
	if t.byKind == nil {
		t.byKind, t.byLevel = answerSamples{}, answerSamples{}
	}
	t.all.add(p, a)
	t.byKind.add(a.Kind, p, a)
	if a.Level > 0 {
		t.byLevel.add(strconv.Itoa(a.Level), p, a)
	}
	if a.Cell != nil {
		t.habits.Add(finding.OfPosition(p, a.Cell.Cell())...)
	}
	if a.Chances != nil {
		t.confidence.Add(a.Chances, p.Saved.Chances)
		t.calibration.add(a.Chances, p.Saved.Chances)
	}
	if a.Rejected != "" {
		t.conduct.addTries(journal.Conduct{Rejected: []ai.Reason{a.Rejected}, Mistakes: []ai.Mistake{a.Mistake}})
		t.illegal = worst(append(t.illegal, a), worstAnswers)
		return
	}
	t.conduct.addTries(journal.Conduct{})
	if a.shortfall() > 0 && (a.Solved == nil || !*a.Solved) {
		t.legal = worst(append(t.legal, a), worstAnswers)
	}
}

func worst(answers []Answer, n int) []Answer {
	slices.SortStableFunc(answers, func(a, b Answer) int { return cmp.Compare(b.shortfall(), a.shortfall()) })
	return answers[:min(n, len(answers))]
}

// Spread is the most by which two answers' figures can differ.
func (t *AnswerTally) Spread() float64 {
	switch {
	case t.all.Len() == 0:
		return 0
	case t.all.ofErrors:
		return journal.WorstError
	}
	return 100 - t.all.worstSkill
}

// Player returns the figures so far.
func (t *AnswerTally) Player(who Identity) Player {
	f := &PositionFigures{
		Scores: t.all.scores(), ByKind: t.byKind.groups(), ByLevel: t.byLevel.groups(),
		Calibration: t.calibration.bins(), Worst: []int{},
	}
	illegal := worst(t.illegal, max(worstIllegal, worstAnswers-len(t.legal)))
	for _, a := range worst(slices.Concat(illegal, t.legal), worstAnswers) {
		f.Worst = append(f.Worst, a.Position)
	}
	findings := append(t.habits.Findings(), t.confidence.Findings()...)
	return Player{Identity: who, PositionFigures: f, Conduct: t.conduct.conduct(), Findings: findings}
}

// A calibrationTally adds up cells by their exact chances, rounded to tenths.
type calibrationTally [11]Bin

func (t *calibrationTally) add(stated, exact []float64) {
	for i, chance := range exact {
		bin := &t[int(chance*10+0.5)]
		bin.Cells++
		bin.Exact += chance
		bin.Stated += stated[i]
	}
}

func (t *calibrationTally) bins() (bins []Bin) {
	for _, sums := range t {
		if sums.Cells > 0 {
			bins = append(bins, Bin{sums.Cells, mean(sums.Exact, sums.Cells), mean(sums.Stated, sums.Cells)})
		}
	}
	return bins
}
