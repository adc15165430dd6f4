package bench

import (
	"encoding/json"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"testing"

	"periscope/bench/internal/finding"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/report"
	"periscope/llm"
)

func chancesOf(count int) Config { return Config{Task: journal.Chances, Positions: count} }

func listOf(chances []float64, change func(float64) float64) string {
	stated := make([]float64, len(chances))
	for i, chance := range chances {
		stated[i] = change(chance)
	}
	text, _ := json.Marshal(map[string]any{"chances": stated})
	return string(text)
}

func unchanged(chance float64) float64 { return chance }

// A plainShip lists the ways that a ship can be turned. Copies of it are interchangeable.
type plainShip struct {
	turns  [][]Cell
	copies int
}

func straight(length, copies int) plainShip {
	var across, down []Cell
	for i := range length {
		across, down = append(across, Cell{i, 0}), append(down, Cell{0, i})
	}
	if length == 1 {
		return plainShip{[][]Cell{across}, copies}
	}
	return plainShip{[][]Cell{across, down}, copies}
}

// A plainCount tries every layout on a board of at most 64 cells, and shares no code with the solvers.
type plainCount struct {
	board []string
	apart bool
	// sinks says that a ship whose every cell is hit would be shown as sunk.
	sinks    bool
	layouts  float64
	covering map[Cell]float64
}

func (p *plainCount) bit(c Cell) uint64 {
	if c.X < 0 || c.Y < 0 || c.Y >= len(p.board) || c.X >= len(p.board[0]) {
		return 0
	}
	return 1 << (c.Y*len(p.board[0]) + c.X)
}

func (p *plainCount) marked(mark byte) (cells uint64) {
	for i, each := range []byte(strings.Join(p.board, "")) {
		if each == mark {
			cells |= 1 << i
		}
	}
	return cells
}

// places returns each placement's cells, and the cells that it keeps other ships from.
func (p *plainCount) places(ship plainShip) (all [][2]uint64) {
	width, hits := len(p.board[0]), p.marked('X')
	free := p.marked('.') | hits
	for _, turn := range ship.turns {
		for i := range width * len(p.board) {
			var cells, around uint64
			fits := true
			for _, c := range turn {
				x, y := c.X+i%width, c.Y+i/width
				fits = fits && p.bit(Cell{x, y})&free != 0
				cells |= p.bit(Cell{x, y})
				for n := range 9 {
					around |= p.bit(Cell{x + n%3 - 1, y + n/3 - 1})
				}
			}
			if !p.apart {
				around = cells
			}
			if fits && (!p.sinks || cells&^hits != 0) {
				all = append(all, [2]uint64{cells, around})
			}
		}
	}
	return all
}

func (p *plainCount) add(fleet ...plainShip) {
	var places [][][2]uint64
	for _, ship := range fleet {
		places = append(places, p.places(ship))
	}
	hits := p.marked('X')
	var place func(ship, copies, from int, used, blocked uint64)
	place = func(ship, copies, from int, used, blocked uint64) {
		switch {
		case ship == len(fleet) && used&hits == hits:
			p.layouts++
			for c := range p.covering {
				p.covering[c] += float64(min(1, used&p.bit(c)))
			}
		case ship == len(fleet):
		case copies == fleet[ship].copies:
			place(ship+1, 0, 0, used, blocked)
		default:
			for i := from; i < len(places[ship]); i++ {
				if each := places[ship][i]; each[0]&blocked == 0 {
					place(ship, copies+1, i+1, used|each[0], blocked|each[1])
				}
			}
		}
	}
	place(0, 0, 0, 0, 0)
}

func TestChancesAreThoseOfThePriorThatThePromptGives(t *testing.T) {
	corners := plainShip{copies: 2, turns: [][]Cell{
		{{0, 0}, {1, 0}, {0, 1}}, {{0, 0}, {1, 0}, {1, 1}}, {{0, 0}, {0, 1}, {1, 1}}, {{1, 0}, {0, 1}, {1, 1}},
	}}
	for _, c := range []struct {
		game       string
		parameters map[string]any
		count      func(*plainCount, Position)
	}{
		{"submarine", nil, func(count *plainCount, _ Position) {
			square := plainShip{[][]Cell{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}}, 1}
			count.add(square, straight(3, 1), straight(2, 2), straight(1, 2))
		}},
		{"battleship", smallBattleship, func(count *plainCount, p Position) {
			copies := map[int]int{}
			for _, length := range p.Afloat {
				copies[length]++
			}
			count.sinks = true
			count.add(straight(3, copies[3]), straight(2, copies[2]))
		}},
		{"identifier", smallIdentifier, func(count *plainCount, _ Position) {
			count.apart = true
			count.add(straight(3, 2))
			count.add(corners)
		}},
	} {
		config := chancesOf(6)
		config.Game, config.Parameters, config.Levels = c.game, c.parameters, []int{1, 2}
		for _, p := range exportOf(t, config) {
			count := &plainCount{board: p.Board, covering: map[Cell]float64{}}
			for _, cell := range p.Cells {
				count.covering[cell] = 0
			}
			c.count(count, p)
			if count.layouts != p.Layouts || len(count.covering) != 4 {
				t.Fatalf("%s %d: %v layouts and the cells %v, want %v", c.game, p.ID, p.Layouts, p.Cells, count.layouts)
			}
			for i, cell := range p.Cells {
				want := count.covering[cell] / count.layouts
				if math.Abs(p.Chances[i]-want) > 1e-6 || p.Board[cell.Y][cell.X] != '.' {
					t.Errorf("%s %d: %v has a chance of %v, want %v", c.game, p.ID, cell, p.Chances[i], want)
				}
			}
		}
	}
}

func TestLevelsComeInTurnHoweverARunIsExtended(t *testing.T) {
	for i, p := range exportOf(t, chancesOf(12)) {
		level := i%6 + 1
		if p.Level != level || p.Layouts <= math.Pow10(level-1) || p.Layouts > math.Pow10(level) {
			t.Errorf("position %d has level %d and %v layouts", p.ID, p.Level, p.Layouts)
		}
	}
	c, atOnce := chancesOf(0), chancesOf(12)
	c.Out, atOnce.Out = t.TempDir(), t.TempDir()
	for _, c.Positions = range []int{1, 5, 12} {
		mustRun(t, c)
	}
	s := mustRun(t, atOnce)
	solver := s.Find("solver")
	wantSame(t, c, atOnce, report.SummaryFile, report.AnswersFile)
	if solver.Error.Mean != 0 || solver.Solved.Mean != 1 || len(solver.ByLevel) != 6 {
		t.Errorf("the solver has %+v", *solver.PositionFigures)
	}
	c.Task = journal.Shot
	mustFail(t, c, `task: "chances" there, "shot" here`)
}

func TestModelsAreRankedByErrorAndTheirHabitsFound(t *testing.T) {
	positions := exportOf(t, chancesOf(36))
	changes := map[string]func(float64) float64{
		"exact": unchanged,
		"near":  func(chance float64) float64 { return chance + math.Copysign(0.03, 0.5-chance) },
		"bold":  math.Round,
		"timid": func(chance float64) float64 { return 0.5 + (chance-0.5)/4 },
		"mute":  nil,
	}
	c := against(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var request struct {
			Model    string
			Messages []Message
		}
		_ = json.NewDecoder(r.Body).Decode(&request)
		i := slices.IndexFunc(positions, func(p Position) bool { return slices.Equal(p.Messages, request.Messages) })
		reply := "I cannot say."
		if change := changes[request.Model]; change != nil && i >= 0 {
			reply = listOf(positions[i].Chances, change)
		}
		fmt.Fprintf(w, `{"choices":[{"message":{"content":%q}}]}`, reply)
	}))
	address := c.Models[0].BaseURL
	c.Games, c.Task, c.Positions, c.Roster, c.Models = 0, journal.Chances, len(positions), nil, nil
	c.Players = []string{"llm:*"}
	for name := range changes {
		c.Models = append(c.Models, llm.Model{Name: "llm:" + name, ID: name, BaseURL: address})
	}
	s := mustRun(t, c)

	for name, want := range map[string]struct {
		solved   float64
		findings []string
	}{
		"exact": {solved: 1}, "near": {}, "mute": {},
		"bold":  {findings: []string{finding.Overconfident}},
		"timid": {findings: []string{finding.Hedges, finding.IgnoresCertainty}},
	} {
		p := s.Find("llm:" + name)
		var codes []string
		for _, f := range p.Findings {
			codes = append(codes, f.Code)
		}
		if p.Solved.Mean != want.solved || !slices.Equal(codes, want.findings) || p.Usage.Calls != len(positions) {
			t.Errorf("%s solved %v in %d calls, with the findings %q", name, p.Solved.Mean, p.Usage.Calls, codes)
		}
	}
	near, mute := s.Find("llm:near"), s.Find("llm:mute")
	if math.Abs(near.Error.Mean-0.03) > 1e-6 || near.Rank != 2 || mute.Error.Mean != 1 || mute.Rank != 5 {
		t.Errorf("near has %v and rank %d, and mute %v and rank %d", near.Error, near.Rank, mute.Error, mute.Rank)
	}
	wantText(t, s.Headline, "36 Submarine positions", "llm:exact did best", "llm:exact states closer chances")
	wantText(t, read(t, c, report.SummaryMarkdown),
		"| llm:near | 2 | 100.0% | 36 | 0.030 [", "llm:near is near (wording benchmark, prompt plain, ",
		"set "+s.SetHash, "prompt version "+strconv.Itoa(s.PromptVersion))
}

func TestUnreadableReplyIsWorseThanTheWorstReadableOne(t *testing.T) {
	for _, p := range exportOf(t, chancesOf(12)) {
		worst, err := p.Score(listOf(p.Chances, func(chance float64) float64 { return 1 - math.Round(chance) }))
		if err != nil {
			t.Fatal(err)
		}
		for _, reply := range []string{"", "No idea.", `{"chances":[0.5,0.5,0.5]}`, `{"chances":[0.5,0.5,0.5,1.5]}`} {
			if got, _ := p.Score(reply); *got.Error <= *worst.Error || got.Reward != 0 || worst.Reward <= 0 {
				t.Errorf("%q has an error of %v, and the worst chances %v", reply, *got.Error, *worst.Error)
			}
		}
	}
}

func TestEachKindHasItsOwnRanks(t *testing.T) {
	c := newPositions(t, 60, nil)
	c.Roster, c.Models, c.Parameters = nil, nil, smallIdentifier
	s := mustRun(t, c)
	ranks := map[string]int{}
	for _, p := range s.Players {
		ranks[p.Name] = p.ByKind["declare"].Rank
	}
	if want := map[string]int{"solver": 1, "local": 2, "random": 2}; fmt.Sprint(ranks) != fmt.Sprint(want) {
		t.Errorf("the ranks in declare are %v, want %v", ranks, want)
	}
	if declares := s.Players[0].ByKind["declare"].Positions; declares < 12 {
		t.Errorf("only %d of 60 positions ask for the board", declares)
	}
	wantText(t, read(t, c, report.SummaryMarkdown), "| skill | declare (", "boards named")
}

func TestEachTestHasItsOwnBaselines(t *testing.T) {
	for want, c := range map[string]Config{
		"constant density solver":           chancesOf(1),
		"density hunt local random solver":  {Positions: 1},
		"density hunt master random solver": {Games: 1},
	} {
		c.Out = t.TempDir()
		var names []string
		for _, p := range mustRun(t, c).Players {
			if names = append(names, p.Name); p.Description == "" {
				t.Errorf("%s is not described", p.Name)
			}
		}
		if slices.Sort(names); strings.Join(names, " ") != want {
			t.Errorf("the players are %q, want %s", names, want)
		}
	}
}

func TestBadSelectionIsRefused(t *testing.T) {
	for want, c := range map[string]Config{
		"use shot or chances":          {Positions: 1, Task: "odds"},
		"use train or test":            {Positions: 1, Split: "dev"},
		`--kind is "declare"`:          {Positions: 1, Kinds: []string{"declare"}},
		"--level is 99":                {Positions: 1, Levels: []int{99}},
		"add --positions N":            {Task: journal.Chances},
		"master does not state":        {Positions: 1, Task: journal.Chances, Players: []string{"master"}},
		"llm:*, and no such player of": {Positions: 1, Players: []string{"llm:*"}},
	} {
		c.Out = t.TempDir()
		mustFail(t, c, want)
	}
}
