package ai_test

import (
	"context"
	"fmt"
	"log"

	"periscope/ai"
	"periscope/engine"
	"periscope/engine/submarine"
)

// A sweeper hides its fleet at random, and shoots row by row.
type sweeper struct{ ai.Silent }

func (sweeper) Place(ctx context.Context, turn ai.Turn) (ai.Decision, error) {
	board, err := ai.DrawBoard(ctx, turn.View.Rules, turn.Rand)
	return ai.Decision{Move: engine.Move{Kind: engine.Place, Board: board}}, err
}

func (sweeper) Move(_ context.Context, turn ai.Turn) (ai.Decision, error) {
	return ai.Decision{Move: engine.Move{Kind: engine.Shoot, Cell: turn.View.Seen.Open().Nth(0)}}, nil
}

// A player of your own goes in a roster, which api.Config and bench.Config take.
func ExamplePlayer() {
	roster := append(ai.Builtins(), ai.Entry{Name: "sweeper", Games: []string{submarine.Name}, Player: sweeper{}})
	fmt.Println(roster.Names(submarine.Name))

	rules := submarine.Rules{}
	seen := engine.Seen{Size: rules.Size()}.With(engine.Cell{}, false)
	entry, _ := roster.Find("sweeper")
	view := engine.View{PublicView: engine.PublicView{Rules: rules, Seen: seen}}
	decision, err := entry.Player.Move(context.Background(), ai.Turn{View: view})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(decision.Move.Cell)
	// Output:
	// [solver master density hunt random sweeper]
	// (1,0)
}
