package journal

import (
	"periscope/ai"
	"periscope/ai/game"
	"periscope/ai/grade"
	"periscope/engine"
	"periscope/llm"
)

// A Run is what every game in a folder has in common.
type Run struct {
	// Mode is Positions for the position test, and empty for whole games.
	Mode string `json:"mode,omitempty"`
	Game string `json:"game"`
	Seed string `json:"seed"`
	// Boards is Drawn, Listed or Exported.
	Boards string `json:"boards"`
	// Parameters describe drawn boards.
	Parameters map[string]string `json:"parameters,omitempty"`
	// PromptVersion is 0 in a run of an earlier release, which had the live game's prompt.
	PromptVersion int `json:"prompt_version,omitempty"`
	Selection
}

// The versions of the live game's prompts, and of the benchmark's own.
const (
	LivePromptVersion = 1
	PromptVersion     = 2
)

// A Selection says which positions a test asks. It is empty for whole games, and in a run of an earlier release.
type Selection struct {
	// Task is Shot or Chances, and Split is Train or Test.
	Task  string `json:"task,omitempty"`
	Split string `json:"split,omitempty"`
	// Kinds and Levels are sorted. An empty list allows all.
	Kinds  []string `json:"kinds,omitempty"`
	Levels []int    `json:"levels,omitempty"`
}

// The tasks of the position test, and the two halves into which all positions are split.
const (
	Shot    = "shot"
	Chances = "chances"
	Train   = "train"
	Test    = "test"
)

// The modes of a run.
const (
	Games     = "games"
	Positions = "positions"
)

// Guesses reports whether the run's game is won by guessing the board.
func (r Run) Guesses() bool {
	v, _ := ai.Games().New(r.Game, nil)
	_, guesses := v.(game.Deducer)
	return guesses
}

// Boards are drawn from the solver's prior, or listed in a file. Exported positions were answered elsewhere.
const (
	Exported = "exported"
	Drawn    = "drawn"
	Listed   = "listed"
)

// A Player is a name and whatever else decides how it plays. It is saved again
// each time that the run goes on, with that day's circumstances.
type Player struct {
	Name     string            `json:"name"`
	Settings map[string]string `json:"settings,omitempty"`
	// Build is a hash of the program that held a user's player written in Go.
	Build string `json:"build,omitempty"`
	// Resumes says that this is the player of the last record, even if Settings differ.
	Resumes bool `json:"resumes,omitempty"`
	// Date is the day, in UTC, and Version is Periscope's. Both are empty if
	// the player had nothing left to play.
	Date    string `json:"date,omitempty"`
	Version string `json:"periscope_version,omitempty"`
	Price   *Price `json:"price_per_million,omitempty"`
}

// A Price is the cost of a million tokens.
type Price struct {
	Input       float64 `json:"input"`
	Output      float64 `json:"output"`
	CachedInput float64 `json:"cached_input,omitempty"`
	CacheWrite  float64 `json:"cache_write,omitempty"`
}

// Of is the cost of a call. A nil price is free.
func (p *Price) Of(c *Call) float64 {
	if p == nil {
		return 0
	}
	return llm.Price(*p).CostOf(ai.Call{
		InputTokens:      c.InputTokens,
		CachedTokens:     c.CachedTokens,
		CacheWriteTokens: c.CacheWriteTokens,
		OutputTokens:     c.OutputTokens,
	})
}

// A Key names one player's game on one board, or its answer to one position.
// Both count from 1.
type Key struct {
	Player string `json:"player"`
	Number int    `json:"game"`
}

// A Call is one request to a model or a bot.
type Call struct {
	Key
	// Move is 0 for the placement, and then counts from 1.
	Move         int       `json:"move"`
	Prompt       []Message `json:"prompt"`
	Reply        string    `json:"reply"`
	Reasoning    string    `json:"reasoning,omitempty"`
	Rejected     ai.Reason `json:"rejected,omitempty"`
	InputTokens  int       `json:"input_tokens"`
	OutputTokens int       `json:"output_tokens"`
	LatencyMS    float64   `json:"latency_ms"`

	// Cell is the cell that the reply named, legal or not.
	Cell    *Cell      `json:"cell,omitempty"`
	Mistake ai.Mistake `json:"mistake,omitempty"`
	// Form says how the request was sent, and Served which model the endpoint
	// said that it used.
	Form             string `json:"form,omitempty"`
	Served           string `json:"served_model,omitempty"`
	CachedTokens     int    `json:"cached_tokens,omitempty"`
	CacheWriteTokens int    `json:"cache_write_tokens,omitempty"`
	ReasoningTokens  int    `json:"reasoning_tokens,omitempty"`
	Estimated        bool   `json:"tokens_estimated,omitempty"`
	// Cost is given only with a reply that was got elsewhere. Any other call's follows from the Price.
	Cost *float64 `json:"cost,omitempty"`
	// Late marks a timeout that counted against the model, and Probe a call that
	// was made only to learn whether the endpoint was up.
	Late  bool `json:"late,omitempty"`
	Probe bool `json:"probe,omitempty"`
}

// Answered reports whether the model replied, well or badly.
func (c *Call) Answered() bool { return c.Rejected == "" || c.Rejected.IsPlayerFault() }

// A Message is one part of a prompt.
type Message struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

// A Step adds one thing to a game in progress.
type Step struct {
	Key
	Placement *Placement `json:"placement,omitempty"`
	Attack    []Cell     `json:"solver_moves,omitempty"`
	Move      *Move      `json:"move,omitempty"`
	Guess     *Guess     `json:"guess,omitempty"`
}

// A Game is one player's play on one board.
type Game struct {
	Key
	Board
	Placement *Placement `json:"placement"`
	// Attack is the solver's whole play against the player's own fleet.
	Attack []Cell `json:"solver_moves"`
	Moves  []Move `json:"moves"`
	// Guess ends a game that is won by guessing the board.
	Guess *Guess `json:"guess,omitempty"`
}

// Apply adds a step to g.
func (g *Game) Apply(s Step) {
	switch {
	case s.Placement != nil:
		g.Placement = s.Placement
	case s.Move != nil:
		g.Moves = append(g.Moves, *s.Move)
	case s.Guess != nil:
		g.Guess = s.Guess
	default:
		// An empty attack is saved as an empty step. Attack is nil only until it has been played.
		g.Attack = append([]Cell{}, s.Attack...)
	}
}

// ShotsLost is the sum of the moves' costs, or nil unless every move has one.
func (g *Game) ShotsLost() *float64 {
	if len(g.Moves) == 0 {
		return nil
	}
	sum := 0.0
	for _, m := range g.Moves {
		if m.Cost == nil {
			return nil
		}
		sum += *m.Cost
	}
	return &sum
}

// A Cell is x, then y.
type Cell [2]int

// Cell returns c as the engine knows it.
func (c Cell) Cell() engine.Cell { return engine.Cell{X: c[0], Y: c[1]} }

// CellOf returns c as it is saved.
func CellOf(c engine.Cell) Cell { return Cell{c.X, c.Y} }

// CellsOf lists a set in reading order.
func CellsOf(set engine.CellSet) []Cell {
	cells := make([]Cell, 0, set.Len())
	for c := range set.All() {
		cells = append(cells, CellOf(c))
	}
	return cells
}

// Conduct records the tries that a player needed for a legal answer.
type Conduct struct {
	// Rejected lists the reason for each failed try.
	Rejected []ai.Reason `json:"rejected,omitempty"`
	// Fallback says that it ran out of tries, and a random move was played.
	Fallback bool `json:"fallback,omitempty"`
	// Mistakes says how each illegal try broke the rules.
	Mistakes []ai.Mistake `json:"mistakes,omitempty"`
	// FirstTry is the cell that the first try named, if that was refused.
	FirstTry *Cell `json:"first_try,omitempty"`
	// Detail explains the failure of a bot or a Go player.
	Detail string `json:"detail,omitempty"`
}

// A Placement is a player's own fleet.
type Placement struct {
	Layout
	Conduct
}

// A Move is a shot or a query, graded against the posterior before it.
type Move struct {
	X      int     `json:"x"`
	Y      int     `json:"y"`
	Hit    bool    `json:"hit"`
	Best   bool    `json:"best"`
	Chance float64 `json:"chance"`
	Regret float64 `json:"regret"`
	Luck   float64 `json:"luck,omitempty"`
	// Cost is the shots that the choice lost, and Reason says why, as in a review. Cost is nil in a game that
	// is won by a guess, and in a move saved by an earlier release.
	Cost   *float64     `json:"cost,omitempty"`
	Reason grade.Reason `json:"reason,omitempty"`
	// Sunk is the ship that the shot sank, in a game that announces it.
	Sunk []Cell `json:"sunk,omitempty"`
	Conduct
	Heat []byte `json:"heat,omitempty"`
}

// Cell returns the move's target.
func (m Move) Cell() engine.Cell { return engine.Cell{X: m.X, Y: m.Y} }

// A Guess ends a game. With no rows, the player gave up.
type Guess struct {
	Rows    []string `json:"board,omitempty"`
	Correct bool     `json:"correct"`
	// Early says that more than one board still fitted the answers.
	Early bool `json:"early"`
	// Regret is the bits that were still unknown.
	Regret float64 `json:"regret"`
	Conduct
	Heat []byte `json:"heat,omitempty"`
}

// BestMark is added to the heat of a best cell.
const BestMark = 128

// Heat packs a posterior into a byte for each open cell, in reading order: the
// chance in whole percent, plus BestMark on a best cell.
func Heat(a game.Analysis) []byte {
	open := a.Seen.Open()
	heat := make([]byte, 0, open.Len())
	for c := range open.All() {
		b := byte(a.Chance[a.Seen.Size.Index(c)]*100 + 0.5)
		if a.Best.Has(c) {
			b += BestMark
		}
		heat = append(heat, b)
	}
	return heat
}
