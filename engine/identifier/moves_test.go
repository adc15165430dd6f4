package identifier

import (
	"strings"
	"testing"

	"periscope/engine"
	"periscope/engine/internal/enginetest"
)

// A script plays steps separated by spaces. Each is a player's number and one of
// the words in script.move.
type script struct {
	*testing.T
	rules Rules
}

func newScript(t *testing.T, mode Mode) script {
	return script{t, newRules(t, Spec{Mode: string(mode), Config: "1*3,1*1", Width: 4, Height: 3})}
}

func (s script) board(p engine.Player) engine.CellSet {
	if p == engine.Player1 {
		return enginetest.Ships(s, "##..", "#...", "...#")
	}
	return enginetest.Ships(s, "...#", "#..#", "...#")
}

func (s script) move(state engine.State, step string) engine.Move {
	p := engine.Player(step[0] - '0')
	decoy := enginetest.Ships(s, "....", "...#", "#.##")
	var next engine.Cell
	if open := state.Side(p).Seen.Open(); !open.Empty() {
		next = open.Nth(0)
	}
	m, ok := map[string]engine.Move{
		"place":     {Kind: engine.Place, Board: s.board(p)},
		"misplace":  {Kind: engine.Place},
		"secret":    {Kind: engine.PlaceSecret},
		"ask":       {Kind: engine.Shoot, Cell: next},
		"again":     {Kind: engine.Shoot},
		"outside":   {Kind: engine.Shoot, Cell: engine.Cell{X: 4}},
		"right":     {Kind: engine.Guess, Board: s.board(p.Other())},
		"proved":    {Kind: engine.Guess, Board: s.board(p.Other()), Proved: true},
		"wrong":     {Kind: engine.Guess, Board: decoy},
		"misproved": {Kind: engine.Guess, Board: decoy, Proved: true},
		"short":     {Kind: engine.Guess, Board: enginetest.Ships(s, "###")},
		"wide":      {Kind: engine.Guess, Board: enginetest.Ships(s, "###.#")},
		"true":      {Kind: engine.Answer, Hit: s.board(p).Has(state.Query)},
		"false":     {Kind: engine.Answer, Hit: !s.board(p).Has(state.Query)},
		"show":      {Kind: engine.Disclose, Board: s.board(p)},
		"illegal":   {Kind: engine.Disclose, Board: enginetest.Ships(s, "##..", "#.#.")},
		"challenge": {Kind: engine.Challenge},
		"resign":    {Kind: engine.Resign},
	}[step[1:]]
	if !ok {
		s.Fatalf("no move %q", step)
	}
	m.Player = p
	return m
}

func (s script) play(steps string) engine.State {
	s.Helper()
	state := s.rules.Start(s.board(engine.Player2), engine.CellSet{})
	for step := range strings.FieldsSeq(steps) {
		var err error
		if state, err = s.rules.Apply(state, s.move(state, step)); err != nil {
			s.Fatalf("%s was refused: %v", step, err)
		}
	}
	return state
}

const (
	open   = "1place 2place "
	secret = "1secret 2place "
)

func battle(turn, winner engine.Player, end engine.EndReason) engine.Status {
	return engine.Status{Phase: engine.Battle, Turn: turn, Winner: winner, End: end}
}

func finished(winner engine.Player, end engine.EndReason) engine.Status {
	return engine.Status{Phase: engine.Finished, Winner: winner, End: end}
}

func asking(s engine.Status) engine.Status {
	s.Asking = true
	return s
}

var disclosure = engine.Status{Phase: engine.Disclosure, Turn: engine.Player1}

func TestDuelEndings(t *testing.T) {
	allAsked := strings.Repeat("1ask 2ask ", 12)
	for _, c := range []struct {
		rule, steps string
		want        engine.Status
	}{
		{"turns alternate", open + "1ask", battle(2, 0, "")},
		{"a right guess waits while the other can draw", open + "1ask 1right 2ask", battle(2, 0, "")},
		{"it wins once the other has asked more", open + "1ask 1right 2ask 2ask", battle(2, 1, engine.Identified)},
		{"it wins at once if the other is already behind", open + "1ask 2right", battle(1, 2, engine.Identified)},
		{"the later guess wins if it took fewer queries", open + "1ask 1right 2right", finished(2, engine.Identified)},
		{"equal counts draw", open + "1ask 2ask 2right 1right", finished(0, engine.Draw)},
		{"a wrong guess loses, and the other plays on", open + "1wrong 2ask 2ask", battle(2, 2, engine.WrongGuess)},
		{"a wrong guess loses to a right one", open + "1right 2wrong", finished(1, engine.WrongGuess)},
		{"the first of two wrong guesses loses", open + "2wrong 1wrong", finished(1, engine.WrongGuess)},
		{"a later wrong guess changes nothing", open + "1ask 2right 1wrong", finished(2, engine.Identified)},
		{"with every cell asked a guess is still owed", open + allAsked, battle(1, 0, "")},
		{"and is judged as usual", open + allAsked + "1right 2right", finished(0, engine.Draw)},
		{"resigning before placing", "2resign", finished(1, engine.Resignation)},
		{"resigning while the other places", "1place 1resign", finished(2, engine.Resignation)},
		{"resigning in battle ends the game", open + "1ask 1resign", finished(2, engine.Resignation)},
		{"resigning throws away an undecided right guess", open + "1right 1resign", finished(2, engine.Resignation)},
		{"resigning after the result only stops play", open + "1wrong 2ask 2resign", finished(2, engine.WrongGuess)},

		{"a query at a secret board waits for its answer", secret + "1ask 2ask", asking(battle(1, 0, ""))},
		{"the answer leaves the owner to move", secret + "1ask 2ask 1true", battle(1, 0, "")},
		{"a proved guess needs no disclosure", secret + "1ask 2proved", battle(1, 2, engine.Identified)},
		{"nor does a draw against it", secret + "1ask 2ask 1true 2proved 1right", finished(0, engine.Draw)},
		{"a proof against the answers is no proof", secret + "1ask 2ask 1true 2misproved", disclosure},
		{"an unproved guess must be judged", secret + "1ask 2right", disclosure},
		{"after disclosure the owner plays on", secret + "1ask 2right 1show", battle(1, 2, engine.Identified)},
		{"disclosure shows a guess to be wrong", secret + "2wrong 1show", battle(1, 1, engine.WrongGuess)},
		{"disclosure confirms a draw", secret + "1right 2right 1show", finished(0, engine.Draw)},
		{"a guess drops the guesser's pending query", secret + "1ask 2ask 2right 1show", battle(1, 0, "")},
		{"an owner who has guessed still answers", secret + "1ask 2ask 1right", asking(battle(1, 0, ""))},
		{"and the other then asks again", secret + "1ask 2ask 1right 1true", battle(2, 0, "")},
		{"a lead is no win before it is checked", secret + "1right 2ask", asking(battle(1, 0, ""))},
		{"a win needs disclosure", secret + "1right 2ask 1true", disclosure},
		{"then the other plays on unaided", secret + "1right 2ask 1true 1show 2ask", battle(2, 1, engine.Identified)},
		{"a loss needs no disclosure", secret + "1wrong 2ask 1true 2right", finished(2, engine.WrongGuess)},
		{"a false answer loses", secret + "1right 2ask 1false 1show", finished(2, engine.Inconsistent)},
		{"an illegal board loses", secret + "2wrong 1illegal", finished(2, engine.Inconsistent)},
		{"answers that no board fits lose", secret + "1ask 2ask 1false 2challenge", finished(2, engine.Inconsistent)},
		{"a challenge leaves an earlier result", secret + "1wrong 2challenge", finished(2, engine.WrongGuess)},
		{"resigning instead of disclosing", secret + "2wrong 1resign", finished(2, engine.Resignation)},
		{"resigning instead of answering", secret + "1ask 2ask 1resign", finished(2, engine.Resignation)},
		{"a beaten owner may stop answering", secret + "1wrong 2ask 1resign", finished(2, engine.WrongGuess)},
		{"a win by resignation needs disclosure", secret + "1ask 2ask 2resign", disclosure},
		{"and then ends the game", secret + "1ask 2resign 1show", finished(1, engine.Resignation)},
		{"a win before the resignation stands", secret + "1right 2ask 2resign 1show", finished(1, engine.Identified)},
		{"resigning before the battle needs no disclosure", "1secret 2resign", finished(1, engine.Resignation)},
	} {
		t.Run(c.rule, func(t *testing.T) {
			if got := newScript(t, Duel).play(c.steps).Status; got != c.want {
				t.Errorf("after %s\ngot  %+v\nwant %+v", c.steps, got, c.want)
			}
		})
	}
}

func TestSingleAndPuzzleEndings(t *testing.T) {
	for _, mode := range []Mode{Single, Puzzle} {
		for steps, want := range map[string]engine.Status{
			"":        battle(1, 0, ""),
			"1right":  finished(1, engine.Identified),
			"1wrong":  finished(0, engine.WrongGuess),
			"1resign": finished(0, engine.Resignation),
		} {
			if got := newScript(t, mode).play(steps).Status; got != want {
				t.Errorf("%s after %q: got %+v, want %+v", mode, steps, got, want)
			}
		}
	}
}

func TestCluesAreMissesThatCostNoQuery(t *testing.T) {
	s := newScript(t, Puzzle)
	clues := enginetest.Ships(t, "##")
	state := s.rules.Start(s.board(engine.Player2), clues)
	if v := state.View(s.rules, engine.Player1); v.Seen.Misses != clues || v.Shots != 0 {
		t.Errorf("%d queries on\n%v", v.Shots, v.Seen)
	}
}

func TestOnlyQueriesAreCounted(t *testing.T) {
	for _, c := range []struct {
		mode  Mode
		steps string
		want  [2]int
	}{
		{Single, "1ask 1ask 1right", [2]int{2, 0}},
		{Duel, secret + "1ask 2ask", [2]int{1, 1}},
		{Duel, secret + "1ask 2ask 1true", [2]int{1, 1}},
	} {
		s := newScript(t, c.mode).play(c.steps)
		if got := [2]int{s.Sides[0].Shots, s.Sides[1].Shots}; got != c.want {
			t.Errorf("after %s: %v queries, want %v", c.steps, got, c.want)
		}
	}
}

func TestIllegalMovesGetTheirCode(t *testing.T) {
	for _, c := range []struct {
		mode        Mode
		steps, move string
		want        engine.Code
	}{
		{Duel, "", "1misplace", engine.InvalidPlacement},
		{Duel, "", "2place", engine.WrongPhase},
		{Duel, "", "1ask", engine.WrongPhase},
		{Duel, "1place", "1right", engine.WrongPhase},
		{Duel, "1place", "2secret", engine.InvalidPlacement},
		{Duel, open, "1secret", engine.WrongPhase},
		{Duel, open, "2ask", engine.NotYourTurn},
		{Duel, open, "1outside", engine.OutOfBounds},
		{Duel, open + "1ask 2ask", "1again", engine.AlreadyAttacked},
		{Duel, open, "1short", engine.InvalidGuess},
		{Duel, open, "1wide", engine.InvalidGuess},
		{Duel, open + "1right", "1right", engine.AlreadyGuessed},
		{Duel, open + "1right", "1ask", engine.AlreadyGuessed},
		{Duel, open + "1wrong", "1resign", engine.AlreadyGuessed},
		{Duel, open, "1true", engine.WrongPhase},
		{Duel, open, "2challenge", engine.WrongPhase},
		{Duel, open + "1resign", "2resign", engine.WrongPhase},
		{Duel, secret, "1true", engine.NotYourTurn},
		{Duel, secret, "1show", engine.WrongPhase},
		{Duel, secret, "1challenge", engine.WrongPhase},
		{Duel, secret + "1ask 2ask", "1ask", engine.NotYourTurn},
		{Duel, secret + "1ask 2ask", "2ask", engine.NotYourTurn},
		{Duel, secret + "1ask 2ask", "2true", engine.NotYourTurn},
		{Duel, secret + "2right", "1true", engine.WrongPhase},
		{Duel, secret + "2right", "1right", engine.WrongPhase},
		{Duel, secret + "2right", "2show", engine.NotYourTurn},
		{Duel, secret + "2right", "2resign", engine.NotYourTurn},
		{Single, "", "1place", engine.WrongPhase},
		{Single, "", "2resign", engine.NotYourTurn},
		{Puzzle, "", "1ask", engine.WrongPhase},
	} {
		s := newScript(t, c.mode)
		state := s.play(c.steps)
		if _, err := s.rules.Apply(state, s.move(state, c.move)); engine.CodeOf(err) != c.want {
			t.Errorf("%s: %s after %q gives %q (%v), want %q", c.mode, c.move, c.steps, engine.CodeOf(err), err, c.want)
		}
	}
}

func TestContradictionSaysWhy(t *testing.T) {
	for steps, want := range map[string]string{
		"1right 2ask 1false 1show": "the disclosed board contradicts the answers: " +
			"(0,0) was answered miss but holds a ship",
		"1ask 2ask 1true 1ask 2ask 1true 1ask 2ask 1false 2right 1show": "the disclosed board contradicts " +
			"the answers: (2,0) was answered hit but is empty",
		"2right 1illegal": "the disclosed board is illegal: " +
			"shapes touch at (1,0) and (2,1): leave a gap, even between corners",
		"2challenge":   "no legal board fits Player 1's answers",
		"2wrong 1show": "",
	} {
		s := newScript(t, Duel)
		if got := s.rules.Contradiction(s.play(secret + steps)); got != want {
			t.Errorf("after %s: got %q, want %q", steps, got, want)
		}
	}
}
