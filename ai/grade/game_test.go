package grade_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/ai/grade"
	"periscope/engine"
)

// A table holds a game between two uniform fleets.
type table struct {
	testing.TB
	game.Variant
	state engine.State
	moves []grade.Move
	rng   *rand.Rand
}

func newTable(t testing.TB, name string, p game.Params, seed uint64) *table {
	t.Helper()
	v, err := ai.Games().New(name, p)
	if err != nil {
		t.Fatal(err)
	}
	g := &table{TB: t, Variant: v, state: engine.NewState(v.Rules().Size()), rng: rand.New(rand.NewPCG(seed, 0))}
	for _, seat := range []engine.Player{engine.Player1, engine.Player2} {
		move, err := v.RandomPlacement(game.Unpaced(t.Context()), g.rng)
		move.Player = seat
		g.apply(move, err)
	}
	return g
}

func (g *table) apply(move engine.Move, err error) {
	g.Helper()
	if err == nil {
		g.state, err = g.Rules().Apply(g.state, move)
	}
	if err != nil {
		g.Fatal(err)
	}
}

func (g *table) shoot(c engine.Cell) {
	seat := g.state.Turn
	before := g.state.Side(seat).Seen
	g.apply(engine.Move{Kind: engine.Shoot, Player: seat, Cell: c}, nil)
	g.moves = append(g.moves, grade.Move{Player: seat, Cell: c, Before: before, After: g.state.Side(seat).Seen})
}

// play lets two built-in players shoot until the game ends, or has this many shots.
func (g *table) play(first, second string, shots int) {
	d, _ := ai.Games().Find(g.Rules().Game())
	players := map[engine.Player]game.Strategy{engine.Player1: d.Strategy(first), engine.Player2: d.Strategy(second)}
	for g.state.Phase == engine.Battle && len(g.moves) < shots {
		view := g.state.View(g.Rules(), g.state.Turn).PublicView
		move, err := players[g.state.Turn].Move(game.Unpaced(g.Context()), view, g.rng)
		if err != nil {
			g.Fatal(err)
		}
		g.shoot(move.Cell)
	}
}

// review grades the game, and checks what holds for every review.
func (g *table) review() grade.Review {
	g.Helper()
	review, err := grade.OfGame(game.Unpaced(g.Context()), g.Variant, g.moves)
	if err != nil {
		g.Fatal(err)
	}
	for i, total := range review.Players {
		seat := engine.Player1 + engine.Player(i)
		shots := float64(g.state.Side(seat).Shots)
		if gap := review.Par + total.Cost - total.Luck - total.Foresight - shots - total.Needed; !(math.Abs(gap) < 1e-9) {
			g.Errorf("%v: player %d's figures are %v out", g.Params(), seat, gap)
		}
		if (total.Needed == 0) != (g.state.Winner == seat) {
			g.Errorf("%v: player %d still needed %v shots", g.Params(), seat, total.Needed)
		}
		if accuracy, _ := total.Accuracy(); !(accuracy >= 0 && accuracy <= 100) {
			g.Errorf("%v: accuracy %v", g.Params(), accuracy)
		}
	}
	for i, shot := range review.Shots {
		if !(shot.Cost >= 0 && shot.Cost <= 1 && *shot.WinChance >= 0 && *shot.WinChance <= 1) {
			g.Errorf("%v: shot %d has cost %v and win chance %v", g.Params(), i, shot.Cost, *shot.WinChance)
		}
		if i > 1 && shot.Chance == 0 && !g.moves[i].Foreseen && (shot.Cost != 1 || shot.Luck != 0) {
			g.Errorf("%v: a certain miss has cost %v and luck %v", g.Params(), shot.Cost, shot.Luck)
		}
	}
	return review
}

func TestEveryGameSplitsIntoParCostAndLuck(t *testing.T) {
	for seed, p := range []game.Params{
		nil,
		{"width": 8, "height": 8, "ships": []int{4, 3, 2, 2}},
		{"width": 5, "height": 5, "ships": []int{1}},
		{"width": 5, "height": 15, "ships": []int{7, 7}, "shoot_again": true},
		{"width": 6, "height": 6, "ships": []int{3, 2, 1, 1}, "touching": false, "shoot_again": true},
	} {
		name := "battleship"
		if p == nil {
			name = "submarine"
		}
		g := newTable(t, name, p, uint64(seed))
		for _, shots := range []int{0, 1, 9, math.MaxInt} {
			g.play("hunt", "random", shots)
			g.review()
		}
		if last := g.review().Shots[len(g.moves)-1]; *last.WinChance != 1 {
			t.Errorf("%v: the winning shot has a win chance of %v", p, *last.WinChance)
		}
	}
}

func TestMasterLosesNothingAndHuntLosesShots(t *testing.T) {
	g := newTable(t, "battleship", game.Params{"width": 8, "height": 8, "ships": []int{4, 3, 2, 2}}, 1)
	g.play("master", "hunt", math.MaxInt)
	review := g.review()
	master, hunt := review.Players[0], review.Players[1]
	if accuracy, _ := master.Accuracy(); master.Cost != 0 || accuracy != 100 || hunt.Cost < 3 {
		t.Errorf("master has cost %v and accuracy %v, and hunt has cost %v", master.Cost, accuracy, hunt.Cost)
	}
}

func TestAFleetSunkFromMemoryIsForesightAndNotLuck(t *testing.T) {
	g := newTable(t, "submarine", nil, 1)
	for c := range g.state.Side(engine.Player2).Ships.All() {
		g.shoot(c)
		g.moves[len(g.moves)-1].Foreseen = true
		g.play("random", "random", len(g.moves)+1)
	}
	review := g.review()
	total := review.Players[0]
	if total.Luck != 0 || total.Cost != 0 || total.Marks()[grade.Best] != 13 || total.Foresight < 25 {
		t.Errorf("%+v with marks %v", total, total.Marks())
	}
}

func TestThreeCornersHaveAnAccuracyOfZeroUnlessTheyWereFallbacks(t *testing.T) {
	g := newTable(t, "battleship", nil, 1)
	for _, corner := range []engine.Cell{{}, {X: 9}, {Y: 9}} {
		g.shoot(corner)
		g.shoot(corner)
		g.moves[len(g.moves)-1].Fallback = true
	}
	review := g.review()
	if accuracy, defined := review.Players[0].Accuracy(); accuracy != 0 || !defined {
		t.Errorf("accuracy is %v", accuracy)
	}
	if _, defined := review.Players[1].Accuracy(); defined || review.Players[1].Fallbacks != 3 {
		t.Errorf("a player that never chose a shot has %+v", review.Players[1])
	}
}

func TestTheWinChanceOfARaceForOneCell(t *testing.T) {
	// After one miss, 24 equally likely cells race 25, and the other player shoots first.
	g := newTable(t, "battleship", game.Params{"width": 5, "height": 5, "ships": []int{1}}, 1)
	g.shoot(g.state.Side(engine.Player1).Seen.Open().Minus(g.state.Side(engine.Player2).Ships).Nth(0))
	review := g.review()
	if chance := *review.Shots[0].WinChance; math.Abs(chance-0.5) > 0.03 || math.Abs(review.Par-13) > 0.5 {
		t.Errorf("win chance %v and par %v, want 0.5 and 13", chance, review.Par)
	}
}

// BenchmarkClassicReview grades the slowest kind of game. Neither player counts, so the cache is cold.
func BenchmarkClassicReview(b *testing.B) {
	for _, player := range []string{"hunt", "random"} {
		b.Run(player, func(b *testing.B) {
			for seed := uint64(0); b.Loop(); seed++ {
				g := newTable(b, "battleship", nil, seed)
				g.play(player, player, math.MaxInt)
				g.review()
			}
		})
	}
}
