package bench

import (
	"slices"
	"strings"
	"testing"

	"periscope/bench/internal/report"
)

const (
	submarineLine  = `{"board":["SS..SSS","SS.....",".......","S..SS..","S.....S",".......","..S...."],"note":7}`
	identifierLine = `{"width":5,"fleet":"random","symmetry":"all","config":"2*3","shapes":[["##","#."]],` +
		`"board":["##...","#....",".....","....#","...##"],"peer_queries":4}`
)

func boardsConfig(t *testing.T, text string) Config {
	t.Helper()
	c := newConfig(t, 0, nil, "solver")
	c.Boards = write(t, t.TempDir(), "boards.jsonl", text)
	return c
}

func TestEachListedBoardIsPlayedOnceWithoutAdjustment(t *testing.T) {
	asOneString := `{"board":"# # . . # # #\n# # . . . . .\n. . . . . . .\n# . . # # . .\n` +
		`# . . . . . #\n. . . . . . .\n. . . # . . ."}`
	c := boardsConfig(t, "\uFEFF"+submarineLine+"\r\n\r\n"+asOneString)
	mustRun(t, c)
	games := readGames(t, c)
	if len(games) != 2 || games[0].Rows[6] != "..#...." || games[1].Rows[6] != "...#..." {
		t.Errorf("games = %+v", games)
	}
	if strings.Contains(read(t, c, report.SummaryFile)+read(t, c, report.GamesFile), "adjusted") {
		t.Error("shots were adjusted on boards that the prior did not draw")
	}
}

func TestIdentifierBoardsBringTheirOwnRules(t *testing.T) {
	other := `{"fleet":"standard","config":"1 x 4","board":["......","......",".####."]}`
	c := boardsConfig(t, identifierLine+"\n"+other+"\n")
	c.Games = 3
	s := mustRun(t, c)
	games := readGames(t, c)
	if s.Game != "identifier" || len(games) != 3 || games[1].Config != "1*4" ||
		!slices.Equal(games[2].Shapes[0], []string{"##", "#."}) {
		t.Fatalf("%s: %+v", s.Game, games)
	}
	for _, game := range games {
		if !slices.Equal(game.Guess.Rows, game.Rows) || game.Guess.Early {
			t.Errorf("game %d: guess = %+v", game.Number, *game.Guess)
		}
	}
}

func TestBadBoardsFileIsRefusedWithItsLine(t *testing.T) {
	for text, want := range map[string]string{
		"\n":                                  "has no boards",
		submarineLine + "\n[1,2]":             "line 2: each line must be one JSON object",
		`{"solution":["#"]}`:                  `line 1: it has no "board"`,
		`{"board":[1]}`:                       `"board" cannot hold a JSON number`,
		`{"board":["#..","..."]}`:             "the board is 3x2",
		submarineLine + "\n" + identifierLine: "line 2: it has a config",
		strings.Replace(submarineLine, "..S....", ".......", 1):   "12 ship cells",
		strings.Replace(identifierLine, `"shapes"`, `"other"`, 1): "shape",
		strings.Replace(identifierLine, `"....#"`, `"..#.."`, 1):  "line 1: ",
	} {
		mustFail(t, boardsConfig(t, text), want)
	}
	c := boardsConfig(t, identifierLine)
	c.Parameters = map[string]any{"fleet": "unknown"}
	mustFail(t, c, "contradict the flags")
}

func TestBoardsFileMayGrowButNotChange(t *testing.T) {
	other := strings.Replace(submarineLine, "..S....", "...S...", 1)
	c := boardsConfig(t, submarineLine)
	mustRun(t, c)
	c.Boards = boardsConfig(t, submarineLine+"\n"+other).Boards
	if s := mustRun(t, c); s.Players[0].Games != 2 {
		t.Errorf("%d games, want 2", s.Players[0].Games)
	}
	c.Boards = boardsConfig(t, submarineLine+"\n"+submarineLine).Boards
	mustFail(t, c, "the board of game 2 is not the one in")
}
