package pipe

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"periscope/ai/game"
)

var settings = []setting{
	{Game: "submarine", Reward: bySkill},
	{Game: "battleship", Reward: bySkill, Parameters: game.Params{"width": 5, "height": 6, "ships": []int{3, 2}}},
	{Game: "identifier", Reward: byShots, Parameters: game.Params{
		"width": 5, "height": 4, "config": "1*3,1*2", "fleet": "random",
	}},
}

func playOne(t *testing.T, games *episodes, s setting, h history) outcome {
	t.Helper()
	outcomes, err := games.play(t.Context(), playRequest{s, []history{h}})
	if err != nil {
		t.Fatal(err)
	}
	return outcomes[0]
}

func TestARememberedEpisodePlaysAsAReplayedOne(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, s := range settings {
		remembering := newEpisodes()
		// Two histories share a seed, as a pickled environment and its original do.
		histories := [2]history{{Seed: "1"}, {Seed: "1"}}
		for ended := false; !ended; {
			h := &histories[rng.IntN(10)/9]
			got := playOne(t, remembering, s, *h)
			if diff := cmp.Diff(playOne(t, newEpisodes(), s, *h), got); diff != "" {
				t.Fatalf("%s after %v:\n%s", s.Game, h.Actions, diff)
			}
			h.Actions = append(h.Actions, byte(rng.IntN(len(got.Board)+2)))
			ended = got.Terminated || got.Truncated
		}
	}
}

func TestAnEpisodeHasTheBoardThatTheServerDeals(t *testing.T) {
	pacer := game.Unpaced(t.Context())
	for _, s := range settings {
		e, err := newEpisode(pacer, s, "7")
		if err != nil {
			t.Fatal(err)
		}
		single, _ := s.variant("single")
		deal, err := single.(game.Dealer).Deal(pacer, "7")
		if err != nil || deal.Hidden != e.state.Sides[1].Ships {
			t.Errorf("%s: the boards differ (%v)", s.Game, err)
		}
	}
}

func TestARefusalLeavesThePipeInStep(t *testing.T) {
	requests := `describe {"game":"chess","reward":"shots"}
describe {"game":7}
analyze {"board":["ooooooo","ooooooo","ooooooo","ooooooo","ooooooo","ooooooo","ooooooo"]}
describe {"game":"submarine","reward":"shots"}
`
	var out strings.Builder
	if err := Serve(t.Context(), strings.NewReader(requests), &out); err != nil {
		t.Fatal(err)
	}
	replies := strings.Split(out.String(), "\n")
	for i, start := range []string{
		`error {"code":"invalid_parameters","detail":"game is \"chess\"`,
		`error {"code":"invalid_parameters","detail":"game has the wrong type"}`,
		`error {"code":"inconsistent_board"`,
		`ok {"width":7,"height":7,"rules":"You are Player 1`,
	} {
		if !strings.HasPrefix(replies[i], start) {
			t.Errorf("reply %d is %.100s, want %s", i, replies[i], start)
		}
	}
}

// BenchmarkSubmarineSteps times random steps of 64 games with exact rewards, without Python or a pipe.
func BenchmarkSubmarineSteps(b *testing.B) {
	const games, steps = 64, 45
	var requests strings.Builder
	for round := range b.N {
		var orders [games][]int
		var histories [games]string
		for i := range games {
			orders[i] = rand.Perm(49)
			histories[i] = fmt.Sprintf("%d:", round*games+i)
		}
		for step := range steps {
			for i := range games {
				histories[i] += fmt.Sprintf("%02x", orders[i][step])
			}
			list, _ := json.Marshal(histories)
			fmt.Fprintf(&requests, `play {"setting":{"game":"submarine","reward":"skill"},"histories":%s}`+"\n", list)
		}
	}
	b.ResetTimer()
	if err := Serve(b.Context(), strings.NewReader(requests.String()), io.Discard); err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(games*steps*b.N)/b.Elapsed().Seconds(), "steps/s")
}

// BenchmarkScore times the scoring of a reply, without Python or a pipe.
func BenchmarkScore(b *testing.B) {
	var requests strings.Builder
	for p, err := range (selection{Game: "battleship", Count: 10}).draw(b.Context()) {
		if err != nil {
			b.Fatal(err)
		}
		p.Messages = nil
		request, _ := json.Marshal(scoreRequest{*p, `The middle looks best. {"x":4,"y":5}`})
		fmt.Fprintf(&requests, "score %s\n", request)
	}
	for b.Loop() {
		if err := Serve(b.Context(), strings.NewReader(requests.String()), io.Discard); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(10*b.N)/b.Elapsed().Seconds(), "replies/s")
}
