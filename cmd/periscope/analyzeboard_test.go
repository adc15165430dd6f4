package main

import (
	"os"
	"strings"
	"testing"
)

func TestBoardsAsPeopleSaveThemGiveTheCleanBoardsMap(t *testing.T) {
	const clean = `
		..........
		..o.......
		....XX....
		..........
		.o........
		......o...
		..........
		###.......
		..........
		.........o`
	want := analyzed(t, analyzeCommand{}, clean, false)
	if !strings.HasPrefix(want, "Battleship, 10x10") {
		t.Fatalf("a 10x10 board gives\n%s", want)
	}
	for _, name := range []string{"blank-cells.csv", "labelled.txt", "spreadsheet.csv", "waves.txt"} {
		text, err := os.ReadFile("testdata/boards/" + name)
		if err != nil {
			t.Fatal(err)
		}
		if got := analyzed(t, analyzeCommand{}, string(text), false); got != want {
			t.Errorf("%s gives\n%s", name, got)
		}
	}
}

func TestEveryLayoutOfOneBoardReadsTheSame(t *testing.T) {
	for name, text := range map[string]string{
		"a title and a legend": "My game, round 2\n=======\n\n....\n.X#.\n...o\n\nX = hit, o = miss\n",
		"a code fence":         "## Board (4x3)\n```text\n....\n.X#.\n...o\n```",
		"packed labels":        " ABCD\n1....\n2.X#.\n3...o",
		"packed digits":        "  0123\nA ....\nB .X#.\nC ...o",
		"row0 labels":          "row0: ....\nRow 1 : .X#.\nrow2: ...o",
		"labels on all sides":  "  a b c d\n1 . . . . 1\n2 . x s . 2\n3 . . . O 3\n  a b c d",
		"rows counted upwards": "3 . . . .\n2 . X # .\n1 . . . o\n  a b c d",
		"only column labels":   "A,B,C,D\n,,,\n,X,#,\n,,,o",
		"only row labels":      "1,,,,\n2,,X,#,\n3,,,,o",
		"text in the corner":   "y\\x,0,1,2,3\n0,,,,\n1,,X,#,\n2,,,,o",
		"quoted cells":         `"","","",""` + "\n" + `"","X","#",""` + "\n" + `"","","","o"`,
		"semicolons":           "sep=;\n;;;\n;X;#;\n;;;o",
		"tabs":                 "\t\t\t\n\tX\t#\t\n\t\t\to\n",
		"spaces after commas":  " , , , \n , X, #, \n , , , o",
		"bars":                 "|||\n|X|#|\n|||o",
		"margins in a sheet":   "Game one,,,,,,\n,,,,,,\n,,A,B,C,D,\n,1,,,,,\n,2,,X,#,,\n,3,,,,o,\n,,,,,,",
		"margins and dots":     ",,,,,\n,.,.,.,.,\n,.,X,#,.,\n,.,.,.,o,",
		"notes beside it":      ",A,B,C,D,Notes\n1,,,,,first try\n2,,X,#,,\n3,,,,o,last",
		"a date":               "2026-03-01\n....\n.X#.\n...o",
		"short rows":           ",A,B,C,D\n1\n2,,X,#\n3,,,,o",
		"a Markdown table": "| | A | B | C | D |\n|---|:-:|---|---|---|\n" +
			"| **1** | | | | |\n| **2** | | X | \\# | |\n| **3** | | | | o |",
		"no labels, Markdown": "| | | | |\n|--|--|--|--|\n| | | | |\n| | X | # | |\n| | | | o |",
		"a frame":             "  +----+\nA |....|\nB |.X#.|\nC |...o|\n  +----+",
		"a grid of boxes":     "┌─┬─┬─┬─┐\n│ │ │ │ │\n├─┼─┼─┼─┤\n│ │X│#│ │\n├─┼─┼─┼─┤\n│ │ │ │o│\n└─┴─┴─┴─┘",
		"brackets":            "[ ][ ][ ][ ]\n[ ][X][#][ ]\n[ ][ ][ ][o]",
		"a printed list":      "[['~', '~', '~', '~'],\n ['~', 'X', '#', '~'],\n ['~', '~', '~', 'O']]",
		"dashes":              "----\n-X#-\n---o",
		"H and M":             "- - - -\n- H S -\n- - - M",
		"words":               ",,,\n,hit,sunk,\n,,,miss",
		"indented by tabs":    "\t\t. . . .\n\t\t\n\t\t. X # .\n\t\t. . . o",
		"in Japanese":         "対戦の記録\n　ＡＢＣＤ\n１～～～～\n２～×■～\n３～～～○",
	} {
		if d, err := readBoard(text); err != nil || d.String() != "....\n.XS.\n...o" {
			t.Errorf("%s: got %q, %v", name, d, err)
		}
	}
}

func TestAnAmbiguousBoardIsRefusedWithItsCause(t *testing.T) {
	for text, want := range map[string]string{
		"Just a title":           "no rows",
		"..?.\n....":             `line 1: cell 3 is "?"`,
		"....\n..*.":             `line 2: cell 3 is "*"`,
		"....\n..0.":             `line 2: cell 3 is "0"`,
		"~~~~\n~X.~":             `line 2: both "~" and "." could be water`,
		"A ...\nB ...\nD ...":    `line 3 should be row C, but starts with "D"`,
		"1 ...\n2 ...\n...":      `line 3 should be row 3`,
		" ABCD\n1....\n2...":     "line 3 has 3 cells, but 4 columns are labelled",
		",,,\n,X,":               "line 2 has 3 cells, but the rows above it have 4",
		"..X.. last one\n.....":  `line 1: cell 1 is "..X.. la"`,
		"Mine\n...\nTheirs\n.X.": "line 3 is text between rows",
		strings.Repeat(".", 16):  "more than 15 cells",
	} {
		if _, err := readBoard(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestHitsThatCouldBeASunkShipAreSaidToBeAfloat(t *testing.T) {
	text, err := os.ReadFile("testdata/boards/sunk-drawn-as-hits.txt")
	if err != nil {
		t.Fatal(err)
	}
	const note = "taken as afloat"
	board := string(text)
	if got := analyzed(t, analyzeCommand{}, board, false); !strings.Contains(got, "(3,2) to (4,2)") {
		t.Errorf("no note in\n%s", got)
	}
	sunk, oneHit := strings.Replace(board, "XX", "##", 1), strings.Replace(board, "XX", "X.", 1)
	for _, other := range []string{sunk, oneHit, cornerHits} {
		if got := analyzed(t, analyzeCommand{}, other, false); strings.Contains(got, note) {
			t.Errorf("a needless note in\n%s", got)
		}
	}
	// Closed in on all sides, the ship must have sunk.
	closed := strings.NewReader(strings.Replace(board, "XX.", "XXo", 1))
	if err := new(analyzeCommand).analyze(t.Context(), closed, new(strings.Builder), false); err == nil ||
		!strings.Contains(err.Error(), note) {
		t.Errorf("a ship that must have sunk gives %v", err)
	}
}

func FuzzReadBoard(f *testing.F) {
	f.Add("Title\n,A,B,C\n1,,X,\n2,o,,#")
	f.Add("| | 1 | 2 | 3 |\n|--|--|\n| A | ~ | X | ~ |")
	f.Fuzz(func(t *testing.T, text string) {
		d, err := readBoard(text)
		if err != nil {
			return
		}
		if again, err := readBoard(d.String()); err != nil || again != d {
			t.Errorf("%q reads back as %q, %v", d, again, err)
		}
	})
}
