package journal

import (
	"periscope/ai"
	"periscope/engine"
	"periscope/internal/game"
)

// Format is the version of the journal and of games.jsonl.
const Format = 1

// A Line of the journal sets exactly one field, apart from the first line,
// which sets Format too. A player and a board come before the lines that refer to them.
type Line struct {
	Format int     `json:"format,omitempty"`
	Run    *Run    `json:"run,omitempty"`
	Player *Player `json:"player,omitempty"`
	Board  *Board  `json:"board,omitempty"`
	Call   *Call   `json:"call,omitempty"`
	Step   *Step   `json:"step,omitempty"`
	Game   *Game   `json:"game,omitempty"`
}

// A Run is what every game in a folder has in common.
type Run struct {
	Game string `json:"game"`
	Seed string `json:"seed"`
	// Boards is Drawn or Listed.
	Boards string `json:"boards"`
	// Parameters describe drawn boards.
	Parameters map[string]string `json:"parameters,omitempty"`
}

// Guesses reports whether the run's game is won by guessing the board.
func (r Run) Guesses() bool {
	v, _ := game.New(r.Game, nil)
	_, guesses := v.(game.Deducer)
	return guesses
}

// Boards are drawn from the solver's prior, or listed in a file.
const (
	Drawn  = "drawn"
	Listed = "listed"
)

// A Player is a name and whatever else decides how it plays.
type Player struct {
	Name     string            `json:"name"`
	Settings map[string]string `json:"settings,omitempty"`
}

// A Key names one player's game on one board. Games count from 1.
type Key struct {
	Player string `json:"player"`
	Number int    `json:"game"`
}

// A Call is one request to a model.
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
}

// Answered reports whether the model replied, well or badly.
func (c *Call) Answered() bool { return c.Rejected == "" || c.Rejected.ModelsFault() }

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
		g.Attack = s.Attack
	}
}

// A Cell is x, then y.
type Cell [2]int

// Cell returns c as the engine knows it.
func (c Cell) Cell() engine.Cell { return engine.Cell{X: c[0], Y: c[1]} }

// Conduct records the tries that a player needed for a legal answer.
type Conduct struct {
	// Rejected lists the reason for each failed try.
	Rejected []ai.Reason `json:"rejected,omitempty"`
	// Fallback says that it ran out of tries, and a random move was played.
	Fallback bool `json:"fallback,omitempty"`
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
	Conduct
	Heat []byte `json:"heat,omitempty"`
}

// Cell returns the move's target.
func (m Move) Cell() engine.Cell { return engine.Cell{X: m.X, Y: m.Y} }

// A Guess is ends a game. With no rows, the player gave up.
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

// Heat packs a posterior into a byte for each open cell, in reading order: the
// chance in whole percent, plus 128 on a best cell.
func Heat(a ai.Analysis) []byte {
	open := a.Seen.Open()
	heat := make([]byte, 0, open.Len())
	for c := range open.All() {
		b := byte(a.Chance[a.Seen.Size.Index(c)]*100 + 0.5)
		if a.Best.Has(c) {
			b += 128
		}
		heat = append(heat, b)
	}
	return heat
}
