package bench

import (
	"context"
	"fmt"
	"slices"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/engine"
)

// A match is one player's game on one board. The player sits as Player 2
// against the solver, but always gets to finish, so that every game gives a
// whole count.
type match struct {
	*run
	*fixture
	who   *player
	duel  duel.Duel
	saved journal.Game
	// shots holds both sides' shots so far, in order.
	shots []ai.Shot
}

func (m *match) play(ctx context.Context) error {
	m.saved.Board, m.duel = m.board, m.start
	m.progress.add(m.who, 0, len(m.saved.Moves), 0)
	if err := m.place(ctx); err != nil {
		return err
	}
	if err := m.attack(ctx); err != nil {
		return err
	}
	for m.saved.Guess == nil && m.duel.Phase == engine.Battle {
		if err := m.move(ctx); err != nil {
			return err
		}
	}
	m.progress.add(m.who, 0, m.progress.typical-len(m.saved.Moves), 1)
	return m.journal.Add(journal.Line{Game: &m.saved})
}

// save adds a step to the game. Steps that cost nothing to play again are
// written only with the finished game.
func (m *match) save(step journal.Step) error {
	m.saved.Apply(step)
	if !m.who.external() {
		return nil
	}
	step.Key = m.saved.Key
	return m.keep(m.who, journal.Line{Step: &step})
}

// ask returns the player's placement or move, or a random one if it fails.
func (m *match) ask(ctx context.Context, d *duel.Duel, who *player, seat engine.Player) (engine.Move, journal.Conduct, error) {
	// The placement is move 0.
	purpose, shots, number := "place2", 0, 0
	if d.Phase == engine.Battle {
		shots = d.Side(seat).Shots
		purpose, number = [...]string{engine.Player1: "move1", engine.Player2: "move2"}[seat], shots+1
	}
	answer, conduct, err := who.ask(ctx, turn{
		key: m.saved.Key, move: number, duel: d, seat: seat,
		setting: func() ai.Setting {
			return ai.Setting{
				Rand: game.Stream(m.seed, purpose, shots), GameID: fmt.Sprint("game-", m.saved.Number),
				History: &ai.History{Shots: slices.Clip(m.shots)},
			}
		},
	})
	if err == nil && conduct.Fallback {
		answer, err = d.Fallback(ctx, seat, game.Stream(m.seed, "fallback", number))
	}
	return answer, conduct, err
}

func (m *match) place(ctx context.Context) error {
	if m.saved.Placement == nil {
		answer, conduct, err := m.ask(ctx, &m.duel, m.who, engine.Player2)
		if err == nil {
			err = m.save(journal.Step{Placement: &journal.Placement{Layout: m.duel.Layout(answer.Board, answer.Fleet), Conduct: conduct}})
		}
		if err != nil {
			return err
		}
	}
	return m.duel.Place(m.saved.Placement.Layout)
}

// attack plays the solver against the player's fleet, to the end.
func (m *match) attack(ctx context.Context) error {
	if m.saved.Attack != nil {
		return nil
	}
	fleet := *m.duel.Side(engine.Player2)
	cells, known := m.attacks[fleet]
	for d := m.duel; !known && d.Phase == engine.Battle; {
		move, _, err := m.ask(ctx, &d, m.solver, engine.Player1)
		if err != nil {
			return err
		}
		if move.Kind != engine.Shoot {
			break
		}
		if err := d.Shoot(engine.Player1, move.Cell); err != nil {
			return err
		}
		cells = append(cells, journal.CellOf(move.Cell))
	}
	m.attacks[fleet] = cells
	return m.save(journal.Step{Attack: append([]journal.Cell{}, cells...)})
}

// move plays the solver's turn, and then the player's next move, saved or new.
func (m *match) move(ctx context.Context) error {
	opponent := m.duel.Side(engine.Player1)
	before := opponent.Shots
	if err := m.duel.CatchUp(m.saved.Attack); err != nil {
		return err
	}
	for _, c := range m.saved.Attack[before:opponent.Shots] {
		m.shots = append(m.shots, ai.Shot{Player: engine.Player1, Cell: c.Cell(), Hit: opponent.Seen.Hits.Has(c.Cell())})
	}
	if shots := m.duel.Side(engine.Player2).Shots; shots < len(m.saved.Moves) {
		return m.shoot(m.saved.Moves[shots].Cell(), m.saved.Moves[shots].Fallback)
	}
	// The analysis comes first, so that little lies between paying and saving.
	analysis, err := m.duel.Variant.Analyze(game.Unpaced(ctx), m.duel.Seen(), game.Quick)
	if err != nil {
		return err
	}
	answer, conduct, err := m.ask(ctx, &m.duel, m.who, engine.Player2)
	if err != nil {
		return err
	}
	if answer.Kind != engine.Shoot {
		return m.save(journal.Step{Guess: m.gradeGuess(analysis, answer, conduct)})
	}
	if err := m.shoot(answer.Cell, conduct.Fallback); err != nil {
		return err
	}
	// A move that was paid for is saved even if the run is being interrupted.
	move, err := m.gradeShot(context.WithoutCancel(ctx), analysis, answer.Cell, conduct)
	if err != nil {
		return err
	}
	m.progress.add(m.who, 1, 0, 0)
	return m.save(journal.Step{Move: move})
}

func (m *match) shoot(c engine.Cell, fallback bool) error {
	m.shots = append(m.shots, ai.Shot{Player: engine.Player2, Cell: c, Hit: m.duel.Hidden().Has(c), Fallback: fallback})
	return m.duel.Shoot(engine.Player2, c)
}
