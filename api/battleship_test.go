package api

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"periscope/api/internal/wire"
)

// sweepOf shoots in reading order on any board, and returns every outcome.
func (s seat) sweepOf(width int) (outcomes []attackOutcome) {
	s.Helper()
	for i := 0; i == 0 || outcomes[i-1].Game.Phase != "finished"; i++ {
		outcomes = append(outcomes, s.attack(i%width, i/width))
	}
	return outcomes
}

func TestEachBattleshipPresetIsPlayedToItsEnd(t *testing.T) {
	c := newTestServer(t, Config{})
	presets := into[map[string][]map[string]any](c.send("GET", "/v1/presets?game=battleship", ""), 200)["presets"]
	want(t, "presets", len(presets), 3)
	for _, preset := range presets {
		preset["seed"], preset["opponent"] = 1, "density"
		body, _ := json.Marshal(preset)
		s := c.create(string(body))
		start := s.post("/placement", `{"random":true}`).game()
		want(t, "own_ships", len(start.OwnShips), len(start.Ships))

		var told []wire.Shot
		var longest int
		for i, o := range s.sweepOf(start.Width) {
			cell := wire.Cell{X: i % start.Width, Y: i / start.Width}
			told = append(told, wire.Shot{Player: 1, Cell: cell, Result: o.Result, Sunk: o.Sunk})
			told, longest = append(told, o.Replies...), max(longest, len(o.Replies))
		}
		g := s.view()
		if diff := cmp.Diff(g.Shots, told); diff != "" {
			t.Errorf("%s: (-shots +outcomes)\n%s", body, diff)
		}
		want(t, "several replies to one attack", longest > 1, preset["shoot_again"].(bool))
		want(t, "end_reason", *g.EndReason, "fleet_destroyed")
		for _, ship := range g.Revealed.Boards[g.Winner.Other()-1].Ships {
			sankIt := func(shot wire.Shot) bool {
				return shot.Player == *g.Winner && shot.Sunk != nil && *shot.Sunk == ship.Ship
			}
			want(t, fmt.Sprint("the sinking of ", ship), slices.ContainsFunc(g.Shots, sankIt), true)
		}

		revealed := g.Revealed.Boards[1]
		lines := append([]string{*revealed.Salt}, revealed.Board...)
		for _, ship := range revealed.Ships {
			lines = append(lines, fmt.Sprint(ship.Piece, " ", ship.X, " ", ship.Y, " ", ship.O))
		}
		hash := sha256.Sum256([]byte(strings.Join(lines, "\n")))
		want(t, "commitment", start.Players[1].Commitment, fmt.Sprintf("%x", hash))
	}
}

const smallBattleship = `"game":"battleship","width":5,"height":5,"ships":[3,2]`

func TestASinkingIsToldToBothAndKeptInTheRecord(t *testing.T) {
	one := newTestServer(t, Config{}).create(`{` + smallBattleship + `,"opponent":"human","shoot_again":true}`)
	inLine := boardBody([]string{"SSSSS", ".....", ".....", ".....", "....."})
	refusal := one.post("/placement", inLine).refused(422, "invalid_placement")
	want(t, "the fault in a row of five", refusal.Errors[0].Code, "ambiguous")
	const listed = `{"placements":[{"piece":"2x1","x":0,"y":0,"o":"H"},{"piece":"3x1","x":2,"y":0,"o":"H"}]}`
	one.post("/placement", listed).game()
	two := one.join()
	two.post("/placement", listed).game()

	want(t, "sunk by the first hit", one.attack(1, 0).Sunk, nil)
	one.attack(2, 0)
	sinking := one.attack(0, 0)
	want(t, "sunk", *sinking.Sunk, wire.Ship{Piece: "2x1", O: "H"})
	want(t, "the other's board", (*sinking.Game.OpponentBoard)[0], "##X..")
	want(t, "for its owner", *two.view().Shots[2].Sunk, *sinking.Sunk)
	want(t, "the turn after a miss", *one.attack(4, 4).Game.CurrentPlayer, 2)
	two.post("/resignation", "")

	want(t, "the event", fmt.Sprint(one.get("/events").events()[6].Data["sunk"]), "map[o:H piece:2x1 x:0 y:0]")
	// Before the miss the 2-ship is known, and the 3-ship goes right or down from (2,0).
	want(t, "layouts in the review", one.review().Shots[3].Layouts, 2)
	one.wantReopened()
}

func TestBattleshipIsAnalysedWithWhatIsAfloat(t *testing.T) {
	c := newTestServer(t, Config{})
	analyse := func(afloat string) reply {
		return c.send("POST", "/v1/analysis",
			`{`+smallBattleship+`,"afloat":`+afloat+`,"board":["##X..",".....",".....",".....","....."]}`)
	}
	a := into[wire.Analysis](analyse("[3]"), 200)
	want(t, "layouts", a.Layouts, 2)
	want(t, "chances", fmt.Sprint(a.Probabilities[0]), "[1 1 1 0.5 0.5]")
	want(t, "status when afloat contradicts the board", analyse("[2]").Code, 422)
}

func TestPresetsAreListedByGame(t *testing.T) {
	c := newTestServer(t, Config{})
	named := c.send("GET", "/v1/presets?game=identifier", "").Body.String()
	want(t, "Identifier's", named, c.send("GET", "/v1/presets", "").Body.String())
	want(t, "Submarine's", c.send("GET", "/v1/presets?game=submarine", "").Body.String(), `{"presets":[]}`+"\n")
	c.send("GET", "/v1/presets?game=chess", "").refused(422, "invalid_parameters")
	c.send("GET", "/v1/presets?game=", "").refused(400, "malformed_request")
}
