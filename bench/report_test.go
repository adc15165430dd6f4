package bench

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"periscope/bench/internal/report"
	"periscope/internal/browsertest"
)

const hostile = `=1+1</script><!--<script>window.ran=1</script><img src=x onerror="window.ran=1">{{script}} 日本語`

func TestModelTextStaysTextInASpreadsheet(t *testing.T) {
	for reply, want := range map[string]string{
		hostile: "'" + hostile, "\t @SUM(A1)": "'\t @SUM(A1)", "\r-2": "'-2", "a,\"b\"\n\x1b[2J": "a,\"b\"\n[2J",
	} {
		c := newConfig(t, 1, &scripted{reply: reply}, "llm")
		c.TokenBudget = 1
		mustRun(t, c)
		rows, err := csv.NewReader(strings.NewReader(read(t, c, report.CallsCSV))).ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		if got := rows[1][slices.Index(rows[0], "reply")]; got != want {
			t.Errorf("cell = %q, want %q", got, want)
		}
	}
}

func TestReportHoldsOnlyTheGamesToReplay(t *testing.T) {
	c := newConfig(t, 4, &scripted{}, "llm")
	c.Replay = "2-3"
	mustRun(t, c)
	page := read(t, c, report.PageFile)
	for game, want := range map[int]bool{1: false, 2: true, 3: true, 4: false} {
		if got := strings.Contains(page, fmt.Sprintf(`"player":"llm","game":%d,`, game)); got != want {
			t.Errorf("game %d is there: %v, want %v", game, got, want)
		}
	}
}

func TestReportInABrowser(t *testing.T) {
	browser := browsertest.New(t)
	open := func(c Config) {
		t.Helper()
		mustRun(t, c)
		path := filepath.ToSlash(filepath.Join(c.Out, report.PageFile))
		page := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}
		if err := chromedp.Do(browser, chromedp.Navigate(page.String())); err != nil {
			t.Fatal(err)
		}
	}
	want := func(expression, text string) {
		t.Helper()
		script := `{const all = (s) => document.querySelectorAll(s), one = (s) => all(s)[0];
			String((` + expression + `))}`
		if got, err := chromedp.Run(browser, chromedp.Evaluate[string](script)); err != nil || got != text {
			t.Errorf("%s = %q, %v; want %q", expression, got, err, text)
		}
	}

	c := newConfig(t, 2, &scripted{reply: hostile}, "llm", "hunt")
	c.Seed, c.Models[0].ID = hostile, hostile
	open(c)
	want(`[...all("#words pre")].map((words) => words.textContent)`, hostile+","+hostile)
	want(`[window.ran, all("img").length, all("script").length]`, ",0,2")
	want(`[all(".dot").length, all("#hits polyline").length, all("#maps .cell").length]`, "3,3,294")
	// The first shot is at (0,0), and the centre is likeliest.
	want(`[...all("#board .cell")].flatMap((cell, i) => cell.matches(".chosen") ? i : [])`, "0")
	want(`Number(all("#board .cell")[24].textContent) > Number(one("#board .chosen").textContent)`, "true")
	want(`one("#next").click(),
		[all("#board .hit, #board .miss").length, one("#verdict h3").textContent.slice(0, 6)]`, "1,Shot 2")
	want(`one("#back").click(), one("#back").click(), all("#board .fleet").length`, "13")

	c = newConfig(t, 1, nil, "solver")
	c.Parameters = smallIdentifier
	open(c)
	want(`one("#strip span:last-child").click(), one("#verdict h3").textContent.slice(0, 13)`, "A right guess")

	c = newConfig(t, 1, &scripted{}, "llm")
	c.TokenBudget = 1
	open(c)
	want(`[one("#unfinished").hidden, one("#ranking .caution").textContent]`, "false,only 0 of 1 games")

	c = newConfig(t, 0, &scripted{reply: hostile}, "llm", "solver")
	c.Positions, c.Replay = 30, "1"
	if err := chromedp.Do(browser, chromedp.EmulateViewport(360, 740)); err != nil {
		t.Fatal(err)
	}
	open(c)
	want(`document.documentElement.scrollWidth`, "360")
	want(`[window.ran, all("img").length, all(".dot").length, all("#replay").length]`, ",0,2,0")
	want(`[...all(".rank")].map((rank) => rank.textContent)`, "1,2")
	// The worst answers are there although --replay leaves them out.
	want(`[all(".answers figure").length, all(".answers .chosen").length,
		all(".answers .chosen.best").length]`, "3,3,0")
	want(`one(".answers pre").textContent`, hostile)
	want(`one("#answerer").value = "solver", one("#answerer").dispatchEvent(new Event("change")),
		all("#question .chosen.best").length`, "1")

	c = newPositions(t, 60, nil)
	c.Roster, c.Parameters = nil, smallIdentifier
	open(c)
	want(`one("#ranking .gap").firstChild.textContent`, "names 100% of boards")
	want(`one("#measures button:last-child").click(), [...all(".rank")].map((rank) => rank.textContent)`, "1,2=,2=")

	c = against(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"choices":[{"message":{"content":"10%, 1/4, 0.5, 90%"}}]}`)
	}))
	c.Games, c.Task, c.Positions, c.Players = 0, "chances", 6, []string{"llm", "solver"}
	open(c)
	want(`[document.documentElement.scrollWidth, all("#solved circle").length, all("#calibration polyline").length,
		one("#costs .point").textContent]`, "360,12,2,llm")
	want(`one("#question .chances tbody tr").innerText.split(/\s+/)`, "stated,0.10,0.25,0.50,0.90")

	c = newConfig(t, 1, nil, "hunt")
	c.Game, c.Parameters = "battleship", smallBattleship
	open(c)
	want(`one("#strip span:last-child").click(),
		[all("#board .sunk").length > 0, one("#verdict h3").textContent.endsWith("sank a ship")]`, "true,true")
}
