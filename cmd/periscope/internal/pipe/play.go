package pipe

import (
	"bytes"
	"cmp"
	"context"
	"encoding/hex"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"golang.org/x/sync/errgroup"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/llm"
)

// A description is what an environment needs to know before its first episode.
type description struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Rules is the rule prompt.
	Rules string `json:"rules"`
}

// describe refuses a setting that cannot be played.
func describe(ctx context.Context, s setting) (description, error) {
	v, err := s.variant("single")
	if err != nil {
		return description{}, err
	}
	size := v.Rules().Size()
	return description{size.Width, size.Height, llm.RulePrompt(v.Rules(), ai.English)}, v.Check(game.Unpaced(ctx))
}

// A history is a whole episode so far.
type history struct {
	Seed    string
	Actions []byte
}

// UnmarshalText reads the seed, a colon, and two hexadecimal digits for each action.
func (h *history) UnmarshalText(text []byte) (err error) {
	seed, actions, _ := bytes.Cut(text, []byte(":"))
	h.Seed = string(seed)
	h.Actions, err = hex.AppendDecode(nil, actions)
	return err
}

type playRequest struct {
	Setting   setting   `json:"setting"`
	Histories []history `json:"histories"`
}

// maxEpisodes is how many unfinished episodes are remembered. One that is forgotten is replayed from its seed.
const maxEpisodes = 1 << 14

// episodes remembers episodes in progress, so that a step need not replay those before it.
type episodes struct {
	lock   sync.Mutex
	recent *simplelru.LRU[episodeKey, *episode]
}

type episodeKey struct{ setting, seed string }

func newEpisodes() *episodes {
	// NewLRU fails only for a size below 1.
	recent, _ := simplelru.NewLRU[episodeKey, *episode](maxEpisodes, nil)
	return &episodes{recent: recent}
}

// play returns the outcome of the last action of each history, or of the reset if it has none.
func (all *episodes) play(ctx context.Context, request playRequest) ([]outcome, error) {
	settingKey := fmt.Sprint(request.Setting)
	outcomes := make([]outcome, len(request.Histories))
	var next atomic.Int64
	work := func() (err error) {
		for i := int(next.Add(1) - 1); i < len(outcomes) && err == nil; i = int(next.Add(1) - 1) {
			h := request.Histories[i]
			outcomes[i], err = all.playOne(game.Unpaced(ctx), request.Setting, episodeKey{settingKey, h.Seed}, h)
		}
		return err
	}
	// This goroutine is one of the workers, so that a lone environment wakes no other thread.
	var helpers errgroup.Group
	for range min(len(outcomes), runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(work)
	}
	err := cmp.Or(work(), helpers.Wait())
	return outcomes, err
}

func (all *episodes) playOne(pacer game.Pacer, s setting, key episodeKey, h history) (outcome, error) {
	// Two histories may share a seed, so an episode belongs to whoever removes it from the cache.
	all.lock.Lock()
	e, _ := all.recent.Peek(key)
	all.recent.Remove(key)
	all.lock.Unlock()

	e, o, err := resume(pacer, s, e, h)
	if err == nil && !o.Terminated && !o.Truncated {
		all.lock.Lock()
		all.recent.Add(key, e)
		all.lock.Unlock()
	}
	return o, err
}

// resume plays a history, going on from e if the history starts as e did. e may be nil.
func resume(pacer game.Pacer, s setting, e *episode, h history) (_ *episode, o outcome, err error) {
	earlier := h.Actions[:max(0, len(h.Actions)-1)]
	if e == nil || !bytes.HasPrefix(earlier, e.actions) {
		if e, err = newEpisode(pacer, s, h.Seed); err != nil {
			return nil, o, err
		}
	}
	if len(h.Actions) == 0 {
		return e, e.observe(), nil
	}
	for _, action := range earlier[len(e.actions):] {
		e.take(action)
	}
	o, err = e.step(pacer, h.Actions[len(earlier)], s.Reward)
	return e, o, err
}
