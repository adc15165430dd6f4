package runner

import (
	"context"
	"fmt"
	"slices"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench/internal/ask"
	"periscope/bench/internal/duel"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/parallel"
	"periscope/bench/internal/plan"
	"periscope/engine"
)

// saveBoards draws and saves the boards that the journal lacks.
func (r *run) saveBoards(ctx context.Context) error {
	draw := func(number int) (journal.Line, error) {
		board, err := r.Board(ctx, number)
		return journal.Line{Board: &board}, err
	}
	return parallel.InOrder(r.journal.Boards()+1, r.Length, r.Cores(), draw, r.journal.Add)
}

// playBoard has each player finish its game on one board.
func (r *run) playBoard(ctx context.Context, number int, players []*plan.Player) error {
	board, err := r.journal.Board(number)
	if err != nil {
		return err
	}
	start, err := duel.Open(r.Game, board, nil)
	if err != nil {
		return err
	}
	seed := fmt.Sprintf("%s/%d", r.Seed, number)
	attacks := map[engine.Side][]journal.Cell{}
	for _, who := range players {
		m := match{run: r, who: who, seed: seed, attacks: attacks, duel: start}
		m.saved = r.journal.Unfinished(who.Key(number))
		m.saved.Board = board
		if err := m.play(ctx); err != nil {
			return err
		}
	}
	return nil
}

// A match is one player's game on one board. The player sits as Player 2
// against the solver, but always gets to finish, so that every game gives a
// whole count.
type match struct {
	*run
	who *plan.Player
	// seed drives every player's random choices, independently of the board.
	seed string
	// attacks caches the solver's play against each fleet, for all the matches on
	// one board. Players who draw their fleets from the prior draw the same one.
	attacks map[engine.Side][]journal.Cell

	duel  duel.Duel
	saved journal.Game
	// shots holds both sides' shots so far, in order.
	shots []ai.Shot
}

func (m *match) play(ctx context.Context) error {
	m.progress.skip(m.who, len(m.saved.Moves))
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
	m.progress.finish(m.who, len(m.saved.Moves))
	return m.journal.Add(journal.Line{Game: &m.saved})
}

// addStep adds a step to the game. Steps that cost nothing to play again are
// written only with the finished game.
func (m *match) addStep(step journal.Step) error {
	m.saved.Apply(step)
	if !m.who.External() {
		return nil
	}
	step.Key = m.saved.Key
	return m.save(m.who, journal.Line{Step: &step})
}

// ask returns the placement or move of the player in a seat, or a random one if that player fails.
func (m *match) ask(ctx context.Context, d *duel.Duel, seat engine.Player) (engine.Move, journal.Conduct, error) {
	who, stream := m.who, "move2"
	if seat == engine.Player1 {
		who, stream = m.Solver, "move1"
	}
	shots := d.Side(seat).Shots
	turn := ask.Turn{Key: m.saved.Key, Move: shots + 1, Duel: d, Seat: seat}
	if d.Phase != engine.Battle {
		turn.Move, stream = 0, "place2"
	}
	turn.Setting = func() ai.Setting {
		return ai.Setting{
			Rand:    game.Stream(m.seed, stream, shots),
			GameID:  fmt.Sprint("game-", m.saved.Number),
			History: &ai.History{Shots: slices.Clip(m.shots)},
		}
	}
	answer, conduct, err := m.askers[who].Ask(ctx, turn)
	if err == nil && conduct.Fallback {
		answer.Move, err = d.Fallback(ctx, seat, game.Stream(m.seed, "fallback", turn.Move))
	}
	return answer.Move, conduct, err
}

func (m *match) place(ctx context.Context) error {
	if m.saved.Placement == nil {
		answer, conduct, err := m.ask(ctx, &m.duel, engine.Player2)
		if err != nil {
			return err
		}
		placement := journal.Placement{Layout: m.duel.Layout(answer.Board, answer.Fleet), Conduct: conduct}
		if err := m.addStep(journal.Step{Placement: &placement}); err != nil {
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
		move, _, err := m.ask(ctx, &d, engine.Player1)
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
	return m.addStep(journal.Step{Attack: append([]journal.Cell{}, cells...)})
}

// move plays the solver's turn, and then the player's next move, saved or new.
func (m *match) move(ctx context.Context) error {
	opponent := m.duel.Side(engine.Player1)
	before := opponent.Shots
	if err := m.duel.CatchUp(m.saved.Attack); err != nil {
		return err
	}
	for _, c := range m.saved.Attack[before:opponent.Shots] {
		shot := ai.Shot{Player: engine.Player1, Cell: c.Cell(), Hit: opponent.Seen.Hits.Has(c.Cell())}
		m.shots = append(m.shots, shot)
	}
	if shots := m.duel.Side(engine.Player2).Shots; shots < len(m.saved.Moves) {
		return m.shoot(m.saved.Moves[shots].Cell(), m.saved.Moves[shots].Fallback)
	}
	// The analysis comes first, so that a paid answer is saved as soon as possible.
	analysis, err := m.duel.Variant.Analyze(game.Unpaced(ctx), m.duel.Seen(), game.Quick)
	if err != nil {
		return err
	}
	answer, conduct, err := m.ask(ctx, &m.duel, engine.Player2)
	if err != nil {
		return err
	}
	if answer.Kind != engine.Shoot {
		return m.addStep(journal.Step{Guess: gradeGuess(&m.duel, analysis, answer, conduct)})
	}
	if err := m.shoot(answer.Cell, conduct.Fallback); err != nil {
		return err
	}
	// A move that was paid for is saved even if the run is being interrupted.
	move, err := gradeShot(context.WithoutCancel(ctx), &m.duel, m.saved.Moves, analysis, answer.Cell)
	if err != nil {
		return err
	}
	move.Conduct = conduct
	m.progress.moved(m.who)
	return m.addStep(journal.Step{Move: move})
}

func (m *match) shoot(c engine.Cell, fallback bool) error {
	shot := ai.Shot{Player: engine.Player2, Cell: c, Hit: m.duel.Hidden().Has(c), Fallback: fallback}
	m.shots = append(m.shots, shot)
	return m.duel.Shoot(engine.Player2, c)
}
