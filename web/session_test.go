package web_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"periscope/ai"
	"periscope/api"
)

func TestAModelIsWatchedPlayingTheSolver(t *testing.T) {
	t.Parallel()
	opponent := model{board: submarineFleet(t), moves: make(chan scripted)}
	p := openTab(t, serve(t, opponent.entry()).URL)
	p.click(`[id="opponent-llm:scripted"]`)
	keyboard{p}.reach("#player1", "\t")
	p.press("Sol")
	p.read("#launch", "Watch")
	p.click("#launch")

	p.read("#thinking", "scripted is thinking")
	p.count("#board2 :is(.hit, .miss)", 1)
	opponent.moves <- shot(at(6, 6))
	p.see(cell(1, at(6, 6)) + ".latest")
	p.click("#explain1")
	p.read("#thread .explanation", "Solver on")
	p.count(".ship, .ship-cell", 0)
}

func TestAFastGameIsShownShotByShotAndCanBeSkipped(t *testing.T) {
	t.Parallel()
	p := openTab(t, serve(t).URL)
	keyboard{p}.choose("#opponent-hunt")
	keyboard{p}.reach("#player1", "\t")
	p.press("Den")
	p.click("#launch")
	p.see(`#game[data-phase="battle"] .latest`)
	p.read("#headline", "Replay: move")
	late := p.anotherTab(eval[string](p, `$("#watch-link").value`))
	late.read("#headline", "wins")
	p.click("#skip")
	p.read("#headline", "wins")
	p.count("#commitments .verified", 2)
}

func TestTheFleetCheckFailsOnAnotherCommitmentAndSaysWhenItCannotRun(t *testing.T) {
	t.Parallel()
	s := serve(t)
	game := s.post("/games", "", "")
	s.post("/games/"+game.ID+"/placement", game.Token, `{"random":true}`)
	p := openTab(t, s.seat(game))
	p.see("#commitments .committed")
	eval[bool](p, `delete Crypto.prototype.subtle`)
	s.post("/games/"+game.ID+"/resignation", game.Token, "")
	p.read("#commitments .unchecked", "by hand")

	eval[bool](p, `!(await import("/assets/lib/storage.js")).saveGame(%q,
		{ commitments: [null, "0".repeat(64)] })`, game.ID)
	p.do(chromedp.Reload())
	p.read("#commitments .broken", "does not match")
}

func TestRefusalsSayWhatToDo(t *testing.T) {
	t.Parallel()
	s := serveConfig(t, api.Config{Roster: ai.Builtins(), APIKey: "sesame"})
	p := openTab(t, s.URL+"/#game=0c7d3a52-6f0e-4b1c-9d57-3e8a41f2b690",
		"status of 401", "status of 404", "status of 422")
	p.read("#failure", "Start a new one")
	p.click("#failure a")

	p.click("#game-identifier")
	keyboard{p}.reach("#preset", "\t")
	p.press("Cus")
	mouse{p}.enter("#config", "1*2,1*2")
	p.click("#launch")
	p.read("#outcome", "needs an API key")
	p.press("“sesame”\r")
	p.read("#outcome", "refused that API key")
	p.press("sesame\r")
	p.read("#outcome", "No game can be played with those settings")
	p.read("#outcome .cause", "needs its own shape")
	mouse{p}.enter("#config", "2×2")
	p.count("#outcome *", 0)
	p.press("\r")
	p.read("#headline", "Draw your board")
}

func TestLanguageAndThemeAreChosenAndKept(t *testing.T) {
	t.Parallel()
	p := openTab(t, serve(t).URL)
	const paper = `getComputedStyle(document.body).backgroundColor`
	light := eval[string](p, paper)
	p.click("#theme")
	p.click("#language")
	p.read("#launch", "潜航開始")
	p.do(chromedp.Reload())
	for _, selector := range []string{"#launch", "#random", "#start", cell(2, at(3, 3))} {
		p.click(selector)
	}
	p.read("#headline", "あなたの番")
	// The solver speaks the page's language.
	p.await(`/[ぁ-ん]/.test($("#thread p")?.innerText) && document.documentElement.lang === "ja"`)
	if eval[string](p, paper) == light {
		t.Errorf("the background is still %s", light)
	}
}

func TestAPageOnAnotherOriginPlaysAndFollowsEvents(t *testing.T) {
	t.Parallel()
	s := serve(t)
	elsewhere := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, "<!doctype html><title>Another front end</title>")
	}))
	t.Cleanup(elsewhere.Close)
	p := openTab(t, strings.Replace(elsewhere.URL, "127.0.0.1", "localhost", 1), "status of 409")

	got := eval[string](p, `await (async (origin) => {
		const created = await fetch(origin + "/v1/games", { method: "POST", body: '{"talk":false}' });
		const game = origin + created.headers.get("Location");
		const headers = { Authorization: "Bearer " + (await created.json()).token, "Content-Type": "application/json" };
		const move = (route, body) => fetch(game + route, {
			method: "POST", body: JSON.stringify(body), headers: { ...headers, "Idempotency-Key": crypto.randomUUID() },
		}).then((response) => response.json());

		const seen = [], events = new EventSource(game + "/events");
		for (const type of ["placed", "shot", "finished"]) {
			events.addEventListener(type, ({ data }) => seen.push(JSON.parse(data).type));
		}
		const ended = new Promise((done, fail) => {
			events.addEventListener("finished", () => done(events.close()));
			events.onerror = () => fail(new Error("the stream failed"));
		});
		await move("/placement", { random: true });
		await move("/attacks", { x: 0, y: 0 });
		const refusal = await move("/attacks", { x: 0, y: 0 });
		await move("/resignation");
		await ended;
		return [...seen, refusal.code].join(" ");
	})(%q)`, s.URL)
	if want := "placed placed shot shot finished already_attacked"; got != want {
		t.Errorf("the page saw %q, want %q", got, want)
	}
}

func TestAModelThinksFallsBackAndIsShownOnlyAsText(t *testing.T) {
	t.Parallel()
	const markup = `<img src=x onerror="alert(1)"><b>ahoy</b>`
	opponent := model{board: submarineFleet(t), moves: make(chan scripted), words: markup}
	p := openTab(t, serve(t, opponent.entry()).URL)
	for _, selector := range []string{`[id="opponent-llm:scripted"]`, "#launch", "#random", "#start"} {
		p.click(selector)
	}
	p.see("#board2.aiming")
	// One test has the animations on.
	p.motion("no-preference")
	p.click(cell(2, at(0, 0)))
	p.read("#announcer", "You hit A1")
	p.read("#thinking", "scripted is thinking")
	p.read("#thread", markup)

	opponent.moves <- shot(at(5, 5))
	p.click("#explain")
	p.read("#thread .explanation", "Because "+markup)
	p.count("#screen :is(img, b), #announcer :is(img, b), #thinking *, .fallback", 0)

	p.motion("reduce")
	p.click(cell(2, at(1, 0)))
	opponent.moves <- scripted{failure: ai.Timeout}
	p.read("#board1 .latest.fallback", "!")
	p.read("#log", "the model took too long")
	p.read("#detail", "The solver, standing in,")
}

func TestAModelAnswersInThePagesWordsAndItsExplanationIsKept(t *testing.T) {
	t.Parallel()
	opponent := model{board: submarineFleet(t), moves: make(chan scripted, 1), words: "**Bold** at (3,4), not (9,9)"}
	s := serve(t, opponent.entry())
	game := s.post("/games", "", `{"opponent":"llm:scripted"}`)
	s.move(game, "placement", `{"random":true}`)
	opponent.moves <- shot(at(5, 5))
	s.move(game, "attacks", `{"x":0,"y":0}`)
	p := openTab(t, s.seat(game))
	p.read("#thread .rival", "Bold at D5, not (9,9)")
	p.read("#thread strong", "Bold")
	p.click("#explain")
	p.read("#thread .explanation", "scripted on F6")

	p.click("#notation")
	p.read("#thread .rival", "Bold at (3,4)")
	p.do(chromedp.Reload())
	p.read("#thread .explanation", "scripted on (5,5)")

	mouse{p}.enter("#remark", "**Hello**\r")
	p.read("#thread .own", "**Hello**")
	p.count("#thread .rival", 2)
	p.click("#resign")
	p.click("#confirm")
	p.read("#headline", "Defeat")
	mouse{p}.enter("#remark", "Good game\r")
	p.await(`$("#thread li:nth-last-child(2)").innerText.includes("Good game") && $("#thread .rival:last-child")`)
}

func TestTalkFollowsASwitchOfLanguage(t *testing.T) {
	t.Parallel()
	s := serve(t)
	game := s.post("/games", "", "")
	s.move(game, "placement", `{"random":true}`)
	p := openTab(t, s.seat(game))
	p.see("#board2")
	p.click("#language")
	p.await(`(await (await fetch("v1/games/%s")).json()).locale === "ja"`, game.ID)
	p.click(cell(2, at(3, 3)))
	p.await(`/[ぁ-ん]/.test($("#thread p")?.innerText)`)
}

func TestAGameThatCouldNotBeMadeSaysSoAndOffersANewOne(t *testing.T) {
	t.Parallel()
	// A real search takes many seconds to give up, so the view is written out.
	const unmade = `{"id":"unmade","token":"t","game":"identifier","version":1,"phase":"finished","you":1,
		"current_player":null,
		"players":[{"player":1,"kind":"human"},{"player":2,"kind":"solver"}],
			"shots":[],"messages":[],"guesses":[],"mode":"puzzle","locale":"en",
		"winner":null,"end_reason":"too_complex","end_detail":"try fewer shapes","revealed":{"seed":"s","boards":[]}}`
	routes := http.NewServeMux()
	routes.Handle("/", serve(t).api)
	for _, route := range []string{"POST /v1/games", "GET /v1/games/unmade"} {
		routes.HandleFunc(route, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, unmade) })
	}
	site := httptest.NewServer(routes)
	t.Cleanup(site.Close)
	p := openTab(t, site.URL, "status of 404")
	p.click("#launch")
	p.read("#headline", "could not be made")
	p.await(`$("#detail").innerText.match(/fewer shapes/g).length === 1`)
	if p.has("#again") || p.has(".help") {
		t.Error("the page offers the same game again, or its rules")
	}
	p.click(`.status a[href="#"]`)
	p.see("#launch")
}

const choicesInFormat1 = `{"game":"identifier","player1":"human","opponent":"random","custom":true,"talk":true,
	"parameters":{"game":"identifier","mode":"duel","width":5,"height":5,
		"fleet":"unknown","symmetry":"all","config":"1*3,1*2"}}`

func TestAGameSavedInFormat1StillOpens(t *testing.T) {
	t.Parallel()
	golden, err := os.ReadFile("testdata/saved-game-1.json")
	if err != nil {
		t.Fatal(err)
	}
	s := serve(t)
	game := s.post("/games", "", `{`+smallGame+`}`)
	p := openTab(t, s.URL)
	stored := strings.Replace(string(golden), "TOKEN", game.Token, 1)
	eval[bool](p, `!localStorage.setItem(%q, %q)`, "periscope.1.game."+game.ID, stored)
	eval[bool](p, `!localStorage.setItem("periscope.1.choices", %q)`, choicesInFormat1)
	p.do(chromedp.Reload())
	p.await(`$("#config")?.value === "1×3, 1×2" && $("#opponent-random").checked`)
	p.click(".unfinished a")
	wantLabel(p, 1, at(1, 2), "B3, not tried, marked black, colour 4")
}
