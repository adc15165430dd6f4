package report

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"periscope/bench/internal/parallel"
	"periscope/bench/internal/position"
	"periscope/bench/internal/summary"
)

// A loadedPosition has each entrant's answer, or nil. position is nil if it has yet to be drawn.
type loadedPosition struct {
	number   int
	position *position.Position
	answers  []*summary.Answer
}

// tallyAnswers returns each entrant's figures, and the most by which two answers can differ.
func (w *writer) tallyAnswers() (players []summary.Player, spread float64, err error) {
	tallies := make([]summary.AnswerTally, len(w.Entrants))
	groups := summary.NewGroupTally(w.Competitors())
	// The set's hash is a sum, so that a shuffled file of positions is still the same set.
	var set uint64
	add := func(p loadedPosition) error {
		if p.position == nil {
			return nil
		}
		digest := sha256.Sum256([]byte(p.position.Identity()))
		set += binary.BigEndian.Uint64(digest[:])
		return w.addPosition(p, tallies, groups)
	}
	if err := parallel.InOrder(1, w.Length, w.Cores, w.loadPosition, add); err != nil {
		return nil, 0, err
	}
	for i, e := range w.Entrants {
		players = append(players, tallies[i].Player(e.Identity))
		spread = max(spread, tallies[i].Spread())
		for _, number := range players[i].Worst {
			w.worst[number] = true
		}
	}
	groups.Rank(players, summary.Ranking(w.Run), spread)
	w.setHash = fmt.Sprintf("%016x", set)
	for _, number := range slices.Sorted(maps.Keys(w.worst)) {
		if !w.Replay.Has(number) {
			p, err := w.loadPosition(number)
			if err != nil {
				return nil, 0, err
			}
			w.page.AddPosition(number, p.position, p.answers)
		}
	}
	return players, spread, nil
}

func (w *writer) loadPosition(number int) (loadedPosition, error) {
	loaded := loadedPosition{number: number, answers: make([]*summary.Answer, len(w.Entrants))}
	for i, e := range w.Entrants {
		answer, err := e.journal.Answer(e.key(number))
		if err == nil && loaded.position == nil && number <= e.journal.Boards() {
			loaded.position, err = position.Load(e.journal, number)
		}
		if err != nil {
			return loaded, err
		}
		if answer != nil {
			loaded.answers[i] = new(summary.NewAnswer(e.Name, loaded.position, answer))
		}
	}
	return loaded, nil
}

func (w *writer) addPosition(p loadedPosition, tallies []summary.AnswerTally, groups *summary.GroupTally) error {
	figures := make([]*float64, len(p.answers))
	for i, answer := range p.answers {
		if answer == nil {
			continue
		}
		tallies[i].Add(p.position, *answer)
		figures[i] = answer.Figure()
		line, err := json.Marshal(answer)
		row := summary.AnswerRow(*answer)
		err = errors.Join(err, w.files[AnswersFile].writeLine(line), w.files[AnswersCSV].writeRow(row))
		if err != nil {
			return err
		}
	}
	w.pairs.Add(figures)
	groups.Add(p.position, figures)
	if w.Replay.Has(p.number) {
		w.page.AddPosition(p.number, p.position, p.answers)
	}
	return nil
}
