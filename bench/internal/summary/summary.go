// Package summary computes a run's statistics from its saved games and answers, and formats
// them as JSON, CSV rows and tables. Start at [Summary], which is summary.json. [Tally] and
// [AnswerTally] accumulate one player's figures, and [PairTally] compares players.
package summary

import (
	"cmp"

	"periscope/ai/grade"
	"periscope/bench/internal/finding"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/stats"
)

// Format is the version of summary.json.
const Format = 1

// A Measure is a score for each game or answer. Less is better, except for Skill.
type Measure string

// The measures, named as in summary.json.
const (
	Shots         Measure = "shots"
	AdjustedShots Measure = "adjusted_shots"
	Score         Measure = "score"
	Regret        Measure = "regret"
	ShotsLost     Measure = "shots_lost"
	Skill         Measure = "skill"
	Error         Measure = "error"
)

// compare is negative if a is the better figure.
func (m Measure) compare(a, b float64) int {
	if m == Skill {
		return cmp.Compare(b, a)
	}
	return cmp.Compare(a, b)
}

// Ranking returns the measure that ranks a run's players: the least noisy one that is unbiased.
func Ranking(run journal.Run) Measure {
	switch {
	case run.Task == journal.Chances:
		return Error
	case run.Mode == journal.Positions:
		return Skill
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
	// Headline says what was tested, who did best and how sure that is.
	Headline string `json:"headline"`
	journal.Run
	// SetHash covers the positions, in any order. Runs that agree on it and on PromptVersion took the same test.
	SetHash string `json:"set_hash,omitempty"`
	// Games or Positions is the length of the run, by its Mode.
	Games     int `json:"games,omitempty"`
	Positions int `json:"positions,omitempty"`
	// Date is the last day on which anyone played. Version is that of the Periscope that
	// computed the figures.
	Date    string `json:"date,omitempty"`
	Version string `json:"periscope_version,omitempty"`
	// Complete says that every player has finished every game or position.
	Complete bool     `json:"complete"`
	RankedBy Measure  `json:"ranked_by"`
	Players  []Player `json:"players"`
	// Reference is the solver, when it played only to be compared with.
	Reference *Player `json:"reference,omitempty"`
	Pairs     []Pair  `json:"pairs"`
}

// An Identity says who a player was, and when it played.
type Identity struct {
	Name string `json:"name"`
	// Description says what a baseline does.
	Description string            `json:"description,omitempty"`
	Settings    map[string]string `json:"settings,omitempty"`
	Dates       []string          `json:"dates,omitempty"`
	Versions    []string          `json:"periscope_versions,omitempty"`
	Price       *journal.Price    `json:"price_per_million,omitempty"`
}

// A Player is one player's figures. Those that need a game or an answer are nil
// without one. It has either GameFigures or PositionFigures, by the run's mode.
type Player struct {
	Identity
	// Rank is shared by players that do not differ significantly. It is 0 for the
	// reference, and for a player that has finished nothing.
	Rank int `json:"rank,omitempty"`
	*GameFigures
	*PositionFigures
	Conduct
	Findings []finding.Finding `json:"findings"`
	// Warnings say why the figures should not be taken at face value.
	Warnings []string `json:"warnings"`
	Usage    *Usage   `json:"usage,omitempty"`
}

// PositionFigures are a player's figures in the position test.
type PositionFigures struct {
	Scores
	ByKind      map[string]*Group `json:"by_kind"`
	ByLevel     map[string]*Group `json:"by_level"`
	Calibration []Bin             `json:"calibration,omitempty"`
	// Worst lists the numbers of the positions with its worst answers.
	Worst []int `json:"worst_positions"`
}

// Scores are the means over some positions: Skill in the task "shot", and the others in the task "chances".
type Scores struct {
	Positions int             `json:"positions"`
	Skill     *stats.Estimate `json:"skill,omitempty"`
	Error     *stats.Estimate `json:"error,omitempty"`
	Solved    *stats.Estimate `json:"solved,omitempty"`
}

// A Group is the positions of one kind or one level. Its Estimate and Rank are by the measure that ranks the run.
type Group struct {
	stats.Estimate
	Scores
	Rank int `json:"rank"`
}

// A Bin holds the mean exact and stated chances of cells whose exact chances are alike.
type Bin struct {
	Cells  int     `json:"cells"`
	Exact  float64 `json:"exact"`
	Stated float64 `json:"stated"`
}

// GameFigures are a player's figures over whole games.
type GameFigures struct {
	Games int `json:"games"`
	Measures
	// LostByReason splits the mean of ShotsLost.
	LostByReason map[grade.Reason]float64 `json:"lost_by_reason,omitempty"`
	// LuckWeight is the share of each game's luck that adjusted shots leave out.
	LuckWeight    *float64    `json:"luck_weight,omitempty"`
	BestMoveShare *float64    `json:"best_move_share"`
	WrongGuesses  int         `json:"wrong_guesses"`
	EarlyGuesses  int         `json:"early_guesses"`
	GaveUp        int         `json:"gave_up"`
	VsSolver      *Comparison `json:"vs_solver"`
	Placement     Placement   `json:"placement"`
	Unfinished    *Unfinished `json:"unfinished,omitempty"`
	Charts        Charts      `json:"charts"`
}

// Unfinished describes the moves of games that have begun but not ended. Elsewhere
// those moves count only towards the usage and the findings.
type Unfinished struct {
	Games int `json:"games"`
	Conduct
	BestMoveShare *float64 `json:"best_move_share"`
	RegretPerMove float64  `json:"regret_per_move"`
}

// Measures are the means over a player's games.
type Measures struct {
	Shots         *stats.Estimate `json:"shots"`
	AdjustedShots *stats.Estimate `json:"adjusted_shots,omitempty"`
	Score         *stats.Estimate `json:"score,omitempty"`
	Regret        *stats.Estimate `json:"regret"`
	ShotsLost     *stats.Estimate `json:"shots_lost,omitempty"`
}

func (m Measures) of(measure Measure) *stats.Estimate {
	switch measure {
	case AdjustedShots:
		return m.AdjustedShots
	case Score:
		return m.Score
	case Regret:
		return m.Regret
	case ShotsLost:
		return m.ShotsLost
	}
	return m.Shots
}

// A Comparison compares a player with the solver. Its measures are the player's
// minus the solver's, board by board.
type Comparison struct {
	Games int `json:"games"`
	Measures
	// BeyondNoise says, for each measure, whether its interval excludes zero.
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
