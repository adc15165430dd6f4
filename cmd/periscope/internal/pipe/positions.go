package pipe

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"regexp"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/bench"
	"periscope/llm"
)

// A selection says which positions to draw, and how to word them.
type selection struct {
	Game       string      `json:"game"`
	Parameters game.Params `json:"parameters"`
	Task       string      `json:"task"`
	Split      string      `json:"split"`
	Seed       string      `json:"seed"`
	Count      int         `json:"count"`
	Kinds      []string    `json:"kind"`
	Levels     []int       `json:"level"`
	Boards     string      `json:"boards"`

	Answer  llm.AnswerStyle `json:"answer"`
	Wording llm.Wording     `json:"wording"`
	Prompt  llm.PromptStyle `json:"prompt"`
	Locale  ai.Locale       `json:"locale"`
	Rules   string          `json:"rules"`
}

func (s selection) draw(ctx context.Context) iter.Seq2[*bench.Position, error] {
	config := bench.Config{
		Game: s.Game, Parameters: s.Parameters, Task: s.Task, Split: s.Split, Seed: s.Seed,
		Positions: s.Count, Kinds: s.Kinds, Levels: s.Levels, Boards: s.Boards,
	}
	model := llm.Model{Answer: s.Answer, Wording: s.Wording, Prompt: s.Prompt, Locale: s.Locale, Rules: s.Rules}
	return bench.Positions(ctx, config, model)
}

type pageRequest struct {
	Selection selection `json:"selection"`
	// After is the id of the last position that the caller has, or 0.
	After int `json:"after"`
}

const (
	pageSize = 32
	// maxDraws is how many unfinished draws are remembered. One that is forgotten is drawn again from its start.
	maxDraws = 64
)

// A draw is a selection that has been read in part.
type draw struct {
	next func() (*bench.Position, error, bool)
	stop func()
}

// draws remembers where each selection was left, under the request that will ask for its next page.
type draws struct{ paused *simplelru.LRU[string, draw] }

func newDraws() draws {
	// NewLRU fails only for a size below 1. pause makes room itself, so as to stop the draw that it drops.
	paused, _ := simplelru.NewLRU[string, draw](maxDraws, nil)
	return draws{paused}
}

func (r pageRequest) key() string { return fmt.Sprintf("%#v", r) }

// page returns the next positions of a selection.
func (all draws) page(ctx context.Context, request pageRequest) ([]*bench.Position, error) {
	if locale := request.Selection.Locale; locale != ai.English && locale != ai.Japanese {
		return nil, fmt.Errorf("locale is %.20q: use en or ja", locale)
	}
	d, found := all.paused.Peek(request.key())
	all.paused.Remove(request.key())
	if !found {
		d.next, d.stop = iter.Pull2(request.Selection.draw(ctx))
	}
	var page []*bench.Position
	for len(page) < pageSize {
		p, err, more := d.next()
		if err != nil || !more {
			d.stop()
			return page, withoutDashes(err)
		}
		if p.ID > request.After {
			page = append(page, p)
		}
	}
	request.After += pageSize
	all.pause(request.key(), d)
	return page, nil
}

func (all draws) pause(key string, d draw) {
	if twin, found := all.paused.Peek(key); found {
		twin.stop()
	} else if all.paused.Len() == maxDraws {
		_, oldest, _ := all.paused.RemoveOldest()
		oldest.stop()
	}
	all.paused.Add(key, d)
}

var flagName = regexp.MustCompile(`\B--(\w)`)

// withoutDashes rewords an error that names a flag, since in Python that is a keyword argument.
func withoutDashes(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(flagName.ReplaceAllString(err.Error(), "$1"))
}

type scoreRequest struct {
	Position bench.Position `json:"position"`
	Reply    string         `json:"reply"`
}

func score(_ context.Context, request scoreRequest) (bench.Score, error) {
	result, err := request.Position.Score(request.Reply)
	if err != nil {
		return result, fmt.Errorf("the position cannot be scored: %w", err)
	}
	return result, nil
}
