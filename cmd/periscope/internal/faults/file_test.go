//go:build unix

package faults

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"testing"
	"time"
)

var kills = flag.Int("kills", 4, "how many times to kill the server that keeps its games in a file")

// startOnFile returns a deployment of one server, which stands for both replicas.
func startOnFile(t *testing.T, binary string) *deployment {
	c := &deployment{model: startModel(t), binary: binary}
	c.flags = []string{"--store=file:" + filepath.Join(t.TempDir(), "games.db"), "--llm-base-url=" + c.model.url}
	c.restart(t)
	return c
}

// restart kills the only server, if it has been started, and starts another on its file.
func (c *deployment) restart(t *testing.T, flags ...string) *replica {
	if running := c.replicas[0].Load(); running != nil {
		running.kill()
	}
	r := startReplica(t, c.binary, append(flags, c.flags...)...)
	for i := range c.replicas {
		c.replicas[i].Store(r)
	}
	return r
}

func killedOnAFile(t *testing.T, binary string) {
	const killsPerRound = 4
	c := startOnFile(t, binary)
	day := time.Now().UTC().Day()
	keyed := request{path: "/v1/games", body: `{"opponent":"human"}`, key: "a key that nobody can guess"}
	created := c.next().view(t, keyed, http.StatusCreated)

	rounds, modelMoves := (*kills+killsPerRound-1)/killsPerRound, 0
	for round := range rounds {
		modelMoves += c.playThroughKills(t, uint64(round), killsPerRound)
	}
	t.Logf("%d kills, with %d acknowledged shots and %d of the model's",
		rounds*killsPerRound, c.acknowledged.Load(), modelMoves)

	if again := c.next().view(t, keyed, http.StatusCreated); again.ID != created.ID || again.Token != created.Token {
		t.Errorf("the create's key gave %+v, and then %+v", created, again)
	}
	// The day's count covers each stored move of the model, and no more than the calls that it got.
	limitedTo := func(tokens int) int {
		r := c.restart(t, fmt.Sprint("--max-model-tokens-per-day=", tokens))
		status, _ := r.send(t.Context(), create(`{"opponent":"llm","talk":false}`))
		return status
	}
	low, high := limitedTo(modelMoves*tokensPerCall), limitedTo(int(c.model.calls.Load())*tokensPerCall+1)
	if time.Now().UTC().Day() == day && (low != http.StatusServiceUnavailable || high != http.StatusCreated) {
		t.Errorf("a model's game got %d under the lower limit, and %d under the higher", low, high)
	}
}

// playThroughKills plays and streams games against the model and the solver, and returns the model's moves.
// The first kill comes while the model thinks, and the others after seeded numbers of acknowledged shots.
func (c *deployment) playThroughKills(t *testing.T, seed uint64, kills int) (modelMoves int) {
	const pairs, shotsBetweenKills = 6, 30
	var againstModel, againstSolver []*game
	for i := range uint64(pairs) {
		againstModel = append(againstModel, c.newGame(t, "llm", false, seed*pairs+i))
		againstSolver = append(againstSolver, c.newGame(t, "solver", true, seed*pairs+i))
	}
	c.model.stalled.Store(true)
	var modelGames, solverGames []func() []shot
	for _, g := range againstModel {
		modelGames = append(modelGames, g.begin(t))
	}
	eventually(t, "the model is thinking", func() bool { return c.model.open.Load() > 0 })
	c.restart(t)
	c.model.stalled.Store(false)

	for _, g := range againstSolver {
		solverGames = append(solverGames, g.begin(t))
	}
	rng := rand.New(rand.NewPCG(seed, 2))
	for range kills - 1 {
		target := c.acknowledged.Load() + 1 + rng.Int32N(shotsBetweenKills)
		for giveUp := time.Now().Add(time.Second); c.acknowledged.Load() < target && time.Now().Before(giveUp); {
			time.Sleep(100 * time.Microsecond)
		}
		if c.acknowledged.Load() < target {
			t.Log("a kill came while nobody was playing")
		}
		c.restart(t)
	}
	for _, finish := range solverGames {
		finish()
	}
	for _, finish := range modelGames {
		replies := finish()
		wantSource(t, replies, "llm", "")
		modelMoves += len(replies)
	}
	return modelMoves
}
