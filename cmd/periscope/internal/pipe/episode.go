package pipe

import (
	"errors"
	"fmt"
	"maps"
	"strings"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
)

// The rewards.
const (
	// byShots gives -1 for a shot, and -2 for an illegal action.
	byShots = "shots"
	// bySkill gives a shot's skill. An illegal action gets 100 less than the worst open cell, and at most -100.
	bySkill = "skill"
)

// A setting says what an environment plays.
type setting struct {
	Game       string      `json:"game"`
	Parameters game.Params `json:"parameters"`
	Reward     string      `json:"reward"`
}

// variant returns the setting's game in a mode, whatever mode its parameters name.
func (s setting) variant(mode string) (game.Variant, error) {
	if s.Reward != byShots && s.Reward != bySkill {
		return nil, fmt.Errorf("reward is %.20q: choose %s or %s", s.Reward, byShots, bySkill)
	}
	// Building the game as given first refuses a mode that does not exist.
	if _, err := ai.Games().New(s.Game, s.Parameters); err != nil {
		return nil, err
	}
	if strings.EqualFold(strings.TrimSpace(game.Get(s.Parameters, "mode", "")), "puzzle") {
		return nil, errors.New("a puzzle has no queries to choose: leave mode out")
	}
	params := game.Params{}
	maps.Copy(params, s.Parameters)
	params["mode"] = mode
	return ai.Games().New(s.Game, params)
}

// deal draws the board that the server would deal for this seed in single mode.
func (s setting) deal(pacer game.Pacer, single game.Dealer, seed string) (game.Deal, error) {
	if _, deduces := single.(game.Deducer); !deduces {
		return single.Deal(pacer, seed)
	}
	// A Deducer's own Deal also plays a whole game to set a goal, which would double the cost of an episode.
	deal, err := single.DrawShapes(pacer, game.Stream(seed, "shapes", 0))
	if err != nil {
		return deal, err
	}
	duel, err := s.variant("duel")
	if err != nil {
		return deal, err
	}
	if duel, _, err = duel.(game.Dealer).Start(deal); err != nil {
		return deal, err
	}
	placed, err := duel.RandomPlacement(pacer, game.Stream(seed, "hidden", 0))
	deal.Hidden = placed.Board
	return deal, err
}

// An episode is a game in single mode.
type episode struct {
	variant game.Variant
	state   engine.State
	// actions are those taken so far, legal or not. The action for (x, y) is y*width + x.
	actions []byte
	// analysis is the latest that was computed, or nil. It may be of an earlier position.
	analysis *game.Analysis
}

func newEpisode(pacer game.Pacer, s setting, seed string) (*episode, error) {
	single, err := s.variant("single")
	if err != nil {
		return nil, err
	}
	dealer := single.(game.Dealer)
	deal, err := s.deal(pacer, dealer, seed)
	if err != nil {
		return nil, err
	}
	e := &episode{}
	e.variant, e.state, err = dealer.Start(deal)
	return e, err
}

func (e *episode) player() *engine.Side { return e.state.Side(engine.Player1) }

func (e *episode) cellOf(action byte) engine.Cell {
	width := e.player().Seen.Size.Width
	return engine.Cell{X: int(action) % width, Y: int(action) / width}
}

// take applies an action. One that the rules refuse changes nothing on the board.
func (e *episode) take(action byte) (legal bool) {
	e.actions = append(e.actions, action)
	shot := engine.Move{Kind: engine.Shoot, Player: engine.Player1, Cell: e.cellOf(action)}
	next, err := e.variant.Rules().Apply(e.state, shot)
	if err == nil {
		e.state = next
	}
	return err == nil
}

// analyze returns the posterior of the present position. It is exact, unless that could take many seconds.
func (e *episode) analyze(pacer game.Pacer) (*game.Analysis, error) {
	seen := e.player().Seen
	if e.analysis != nil && e.analysis.Seen == seen {
		return e.analysis, nil
	}
	effort := game.Thorough
	if e.variant.Cost(game.Counting) == game.Long {
		effort = game.Quick
	}
	analysis, err := e.variant.Analyze(pacer, seen, effort)
	if err != nil {
		return nil, err
	}
	e.analysis = &analysis
	return e.analysis, nil
}

// An outcome is what an agent is told after an action or a reset. It is made from the player's view alone.
type outcome struct {
	// Board is the rows, joined.
	Board  string  `json:"board"`
	Text   string  `json:"text"`
	Reward float64 `json:"reward"`
	Shots  int     `json:"shots"`
	// Estimated says that the reward came from a sample of the layouts.
	Estimated  bool `json:"estimated"`
	Illegal    bool `json:"illegal"`
	Terminated bool `json:"terminated"`
	Truncated  bool `json:"truncated"`
}

// step takes an action and rewards it.
func (e *episode) step(pacer game.Pacer, action byte, reward string) (outcome, error) {
	var before *game.Analysis
	if reward == bySkill {
		var err error
		if before, err = e.analyze(pacer); err != nil {
			return outcome{}, err
		}
	}
	legal := e.take(action)
	o := e.observe()
	o.Illegal = !legal
	o.Estimated = before != nil && !before.Exact
	switch {
	case reward == byShots && legal:
		o.Reward = -1
	case reward == byShots:
		o.Reward = -2
	case legal:
		o.Reward = before.Skill(e.cellOf(action))
	default:
		o.Reward = min(0, before.Skill(e.cellOf(action))) - 100
	}
	var err error
	o.Terminated, err = e.solved(pacer)
	// As many illegal actions as there are cells cost more than any game that is finished, so giving up never pays.
	illegalActions := len(e.actions) - o.Shots
	o.Truncated = !o.Terminated && illegalActions >= e.player().Seen.Size.Area()
	return o, err
}

// solved reports whether the fleet is sunk or, in a game that is won by a guess, only one board fits.
func (e *episode) solved(pacer game.Pacer) (bool, error) {
	if _, deduces := e.variant.(game.Deducer); !deduces {
		return e.state.Phase == engine.Finished, nil
	}
	if e.player().Seen.Open().Empty() {
		return true, nil
	}
	analysis, err := e.analyze(pacer)
	return err == nil && !analysis.Solution.Empty(), err
}

func (e *episode) observe() outcome {
	rules := e.variant.Rules()
	view := e.state.View(rules, engine.Player1)
	return outcome{Board: strings.Join(view.Seen.Rows(), ""), Text: rules.TextState(view), Shots: view.Shots}
}
