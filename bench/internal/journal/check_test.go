package journal

import "testing"

// On a tiny Identifier board the solver can know a fleet without a query.
func TestAttackOfNoShotsCanBeFollowedByAMove(t *testing.T) {
	folder, key, layout := t.TempDir(), Key{"llm", 1}, Layout{Rows: []string{"#.", ".."}}
	j, err := Open(folder)
	if err != nil {
		t.Fatal(err)
	}
	defer j.Close()
	for _, l := range []Line{
		{Format: GamesFormat, Run: &Run{}}, {Player: &Player{Name: key.Player}}, {Board: &Board{Layout: layout}},
		{Step: &Step{Key: key, Placement: &Placement{Layout: layout}}},
		{Step: &Step{Key: key, Attack: []Cell{}}},
		{Step: &Step{Key: key, Move: &Move{X: 1, Heat: make([]byte, 4)}}},
	} {
		if err := j.Add(l); err != nil {
			t.Fatal(err)
		}
	}
	again, err := Read(folder)
	if err != nil {
		t.Fatal(err)
	}
	defer again.Close()
	if g := again.Unfinished(key); len(g.Moves) != 1 {
		t.Errorf("%+v", g)
	}
}
