// Package summary turns saved games into figures, and writes them as JSON, CSV
// and a table.
package summary

import (
	"cmp"
	"slices"

	"periscope/bench/internal/journal"
	"periscope/bench/internal/stats"
)

// Format is the version of summary.json.
const Format = 1

// A Measure is a figure that each game has. Less is better.
type Measure string

// The measures, named as in summary.json.
const (
	Shots         Measure = "shots"
	AdjustedShots Measure = "adjusted_shots"
	Score         Measure = "score"
	Regret        Measure = "regret"
)

// Ranking returns the most precise fair measure that a run has.
func Ranking(run journal.Run) Measure {
	switch {
	case run.Guesses():
		return Score
	case run.Boards == journal.Drawn:
		return AdjustedShots
	}
	return Shots
}

// A Summary is the content of summary.json.
type Summary struct {
	Format int `json:"format"`
	journal.Run
	Games int `json:"games"`
	// Complete says that every player has finished every game.
	Complete bool     `json:"complete"`
	RankedBy Measure  `json:"ranked_by"`
	Players  []Player `json:"players"`
	// Reference is the solver, when it played only to be compared with.
	Reference *Player `json:"reference,omitempty"`
}

// Ranked lists the players and the reference, best first.
func (s *Summary) Ranked() []Player {
	players := slices.Clone(s.Players)
	if s.Reference != nil {
		players = append(players, *s.Reference)
	}
	slices.SortStableFunc(players, func(a, b Player) int {
		if a.Games == 0 || b.Games == 0 {
			return b.Games - a.Games
		}
		return cmp.Compare(a.of(s.RankedBy).Mean, b.of(s.RankedBy).Mean)
	})
	return players
}

// A Player is one player's figures. Those that need a game are nil without one.
type Player struct {
	journal.Player
	Games int `json:"games"`
	Measures
	BestMoveShare *float64 `json:"best_move_share"`
	Conduct
	WrongGuesses int         `json:"wrong_guesses"`
	EarlyGuesses int         `json:"early_guesses"`
	GaveUp       int         `json:"gave_up"`
	VsSolver     *Comparison `json:"vs_solver"`
	Placement    Placement   `json:"placement"`
	Usage        *Usage      `json:"usage,omitempty"`
	Charts       Charts      `json:"charts"`
}

// Measures are the means over a player's games.
type Measures struct {
	Shots         *stats.Estimate `json:"shots"`
	AdjustedShots *stats.Estimate `json:"adjusted_shots,omitempty"`
	Score         *stats.Estimate `json:"score,omitempty"`
	Regret        *stats.Estimate `json:"regret"`
}

func (m Measures) of(measure Measure) *stats.Estimate {
	switch measure {
	case AdjustedShots:
		return m.AdjustedShots
	case Score:
		return m.Score
	case Regret:
		return m.Regret
	}
	return m.Shots
}

// Conduct counts how well a player kept the rules.
type Conduct struct {
	Moves         int      `json:"moves"`
	FirstTryLegal *float64 `json:"first_try_legal"`
	Retries       int      `json:"retries"`
	// IllegalReplies includes UnreadableReplies.
	IllegalReplies    int `json:"illegal_replies"`
	UnreadableReplies int `json:"unreadable_replies"`
	TruncatedReplies  int `json:"truncated_replies"`
	FallbackMoves     int `json:"fallback_moves"`
}

// A Comparison sets a player against the solver. Its measures are the player's
// minus the solver's, board by board.
type Comparison struct {
	Games int `json:"games"`
	Measures
	// BeyondNoise says of each measure whether its interval leaves out zero.
	BeyondNoise map[Measure]bool `json:"beyond_noise"`
	WinsFirst   stats.Rate       `json:"win_rate_first"`
	WinsSecond  stats.Rate       `json:"win_rate_second"`
	Draws       int              `json:"draws"`
}

// Placement scores a player's own fleets. Fallback fleets count only against
// its legality.
type Placement struct {
	Fleets        int      `json:"fleets"`
	Legal         *float64 `json:"legal"`
	FirstTryLegal *float64 `json:"first_try_legal"`
	// Distinct is the share of different fleets among the first thousand.
	Distinct *float64 `json:"distinct"`
	// Variety is the share of ship cells that two fleets do not have in common.
	Variety     *float64        `json:"variety"`
	SolverShots *stats.Estimate `json:"solver_shots"`
}

// Usage is what a model's calls took, those of unfinished games included.
type Usage struct {
	Calls int `json:"calls"`
	// FailedCalls are the endpoint's failures, which are never scored.
	FailedCalls  int `json:"failed_calls"`
	InputTokens  int `json:"input_tokens"`
	OutputTokens int `json:"output_tokens"`
	// Cost is nil if the model has no price.
	Cost    *float64 `json:"cost"`
	Latency *Latency `json:"latency_ms"`
}

// Latency is the time that answered calls took.
type Latency struct {
	Mean   float64 `json:"mean"`
	Median float64 `json:"p50"`
	P95    float64 `json:"p95"`
}

// Charts hold what the report draws.
type Charts struct {
	// HitsByShot is the mean number of hits after 1, 2, … shots.
	HitsByShot []float64 `json:"hits_by_shot"`
	// RegretByShot is the mean regret of each shot, in the games that had one.
	RegretByShot []float64 `json:"regret_by_shot"`
	// Openings is the share of games, by row and column, in which a cell was
	// among the first ten shots, and Ships the share in which it held a ship.
	Openings [][]float64 `json:"openings"`
	Ships    [][]float64 `json:"ships"`
}
