package report

import (
	"encoding/json"
	"errors"
	"slices"

	"periscope/ai/game"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/parallel"
	"periscope/bench/internal/report/page"
	"periscope/bench/internal/summary"
)

// gameResults holds what the results of whole games need, for each entrant.
type gameResults struct {
	*writer
	ranking     summary.Measure
	luckWeights []float64
	tallies     []*summary.Tally
	// solver is the solver's index among the entrants, or -1.
	solver int
}

// A loadedGame is a game that has been read and encoded in parallel, so that writing it in order is quick.
type loadedGame struct {
	// result is set for a finished game, and begun for an unfinished one.
	result *summary.Result
	begun  *journal.Game
	row    summary.Row
	line   []byte
	// replay is nil for a game that the report leaves out.
	replay []byte
}

// tallyGames returns each entrant's figures, and the most by which two games can differ.
func (w *writer) tallyGames() (players []summary.Player, spread float64, err error) {
	g := gameResults{writer: w, ranking: summary.Ranking(w.Run)}
	g.solver = slices.IndexFunc(w.Entrants, func(e *Entrant) bool { return e.Name == game.Solver })
	err = parallel.InOrder(0, len(w.Entrants)-1, w.Cores, g.luckWeight, func(weight float64) error {
		g.luckWeights = append(g.luckWeights, weight)
		g.tallies = append(g.tallies, summary.NewTally(w.Run, weight))
		return nil
	})
	if err == nil {
		err = parallel.InOrder(1, w.Length, w.Cores, g.loadBoard, g.addBoard)
	}
	if err != nil {
		return nil, 0, err
	}
	var solver *summary.Tally
	if g.solver >= 0 {
		solver = g.tallies[g.solver]
	}
	for i, tally := range g.tallies {
		players = append(players, tally.Player(w.Entrants[i].Identity, solver))
		spread = max(spread, tally.Spread())
	}
	return players, spread, nil
}

func (g gameResults) luckWeight(i int) (float64, error) {
	e := g.Entrants[i]
	var fit summary.LuckFit
	for number := 1; g.ranking == summary.AdjustedShots && number <= min(e.length, summary.FirstGames); number++ {
		game, err := e.journal.Game(e.key(number))
		if err != nil {
			return 0, err
		}
		if game != nil {
			fit.Add(game)
		}
	}
	return fit.Weight(), nil
}

// loadBoard returns each entrant's game on one board.
func (g gameResults) loadBoard(number int) (games []loadedGame, err error) {
	games = make([]loadedGame, len(g.Entrants))
	for i := 0; i < len(games) && err == nil; i++ {
		games[i], err = g.loadGame(i, number)
	}
	return games, err
}

func (g gameResults) loadGame(i, number int) (loaded loadedGame, err error) {
	e := g.Entrants[i]
	game, err := e.journal.Game(e.key(number))
	if err != nil {
		return loaded, err
	}
	if game == nil {
		if begun := e.journal.Unfinished(e.key(number)); len(begun.Moves) > 0 {
			begun.Board, err = e.journal.Board(number)
			loaded.begun = &begun
		}
		return loaded, err
	}
	game.Player = e.Name
	loaded.result = summary.Grade(*game, g.ranking, g.luckWeights[i])
	loaded.row = summary.GameRow(loaded.result)
	loaded.line, err = json.Marshal(loaded.result.WithoutHeat())
	if err == nil && g.Replay.Has(number) {
		loaded.replay, err = page.EncodeGame(loaded.result)
	}
	return loaded, err
}

func (g gameResults) addBoard(games []loadedGame) error {
	figures := make([]*float64, len(games))
	for i, game := range games {
		if game.begun != nil {
			g.tallies[i].AddUnfinished(game.begun)
		}
		if game.result == nil {
			continue
		}
		var reference *summary.Result
		if g.solver >= 0 && i != g.solver {
			reference = games[g.solver].result
		}
		g.tallies[i].AddGame(game.result, reference)
		g.page.AddGame(game.replay)
		if g.Entrants[i].ReferenceOnly {
			continue
		}
		figures[i] = new(game.result.Figure())
		err := errors.Join(g.files[GamesFile].writeLine(game.line), g.files[GamesCSV].writeRow(game.row))
		if err != nil {
			return err
		}
	}
	g.pairs.Add(figures)
	return nil
}
