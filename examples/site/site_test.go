package main

import (
	"context"
	"fmt"
	"net/http/httptest"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"periscope/api"
	"periscope/internal/browsertest"
)

// helpers are available to each script. until gives up only to end a hung test.
const helpers = `
	const $ = (selector) => document.querySelector(selector);
	const until = async (holds) => {
		for (const end = Date.now() + 90_000; !holds(); await new Promise((done) => setTimeout(done, 5))) {
			if (Date.now() > end) throw new Error(holds + " never held:\n" + document.body.innerText);
		}
		return holds();
	};`

func run(tab context.Context, t *testing.T, script string) string {
	t.Helper()
	script = fmt.Sprintf("(async () => { %s %s })()", helpers, script)
	text, err := chromedp.Run(tab, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	must(t, err)
	return text
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// playOut places a fleet, and then shoots in reading order until the game ends.
const playOut = `
	window.ending = (async () => {
		(await until(() => $("#place").checkVisibility() && $("#place"))).click();
		const over = () => /won|lost/.test($("#status").textContent);
		for (const cell of $("#theirs").children) {
			await until(() => !cell.disabled || over());
			cell.click();
			await until(() => cell.textContent || over());
		}
		await until(over);
		return $("#status").textContent;
	})();
	return "";`

func TestTwoMembersPlayAndTheResultIsRecordedOnceFromTheFeed(t *testing.T) {
	ada := browsertest.New(t)
	bo := browsertest.New(t)
	handler, err := api.New(api.Config{APIKey: "key", Limits: api.DefaultLimits()})
	must(t, err)
	server := httptest.NewServer(handler)
	defer server.Close()
	defer handler.Close()
	path := filepath.Join(t.TempDir(), "site.json")
	db, err := openDatabase(path)
	must(t, err)
	club := site{periscope{server.URL, "key"}, db}
	// Another port is another origin.
	front := httptest.NewServer(club.routes())
	defer front.Close()

	must(t, chromedp.Do(ada, chromedp.Navigate(front.URL+"/?as=ada")))
	run(ada, t, `await until(() => $("#challenge").onclick); $("#challenge").click(); $("#challenge").click(); return "";`)
	must(t, chromedp.Do(bo, chromedp.Navigate(front.URL+"/?as=bo")))
	link := run(bo, t, `return (await until(() => $("#games a"))).href;`)
	must(t, chromedp.Do(bo, chromedp.Navigate(link)))
	must(t, chromedp.Do(ada, chromedp.WaitVisible("#game")))

	// Player 2 places first.
	run(bo, t, playOut)
	run(bo, t, `await until(() => $("#mine").textContent); return "";`)
	run(ada, t, playOut)
	endings := []string{run(ada, t, "return ending;"), run(bo, t, "return ending;")}
	if !slices.Contains(endings, "You won") || !slices.Contains(endings, "You lost") {
		t.Fatalf("the pages say %q", endings)
	}
	winner := []string{"ada", "bo"}[slices.Index(endings, "You won")]
	if results := db.read().Results; len(results) != 0 {
		t.Fatalf("%v was recorded before the feed was read", results)
	}

	must(t, club.recordResults())
	shown := run(bo, t, `await until(() => $("#results li")); return $("#games").innerText + "; " + $("#results").innerText;`)
	if want := "ada against bo: finished; " + winner + " won (fleet_destroyed)"; shown != want {
		t.Errorf("the page shows %q, want %q", shown, want)
	}

	restarted := site{periscope: club.periscope}
	restarted.db, err = openDatabase(path)
	must(t, err)
	must(t, restarted.recordResults())
	if results := restarted.db.read().Results; len(results) != 1 {
		t.Errorf("after a restart the results are %v", results)
	}
}
