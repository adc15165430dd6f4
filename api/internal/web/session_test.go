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

func TestAFriendJoinsByTheInviteLink(t *testing.T) {
	t.Parallel()
	host := openTab(t, serve(t).URL)
	host.click("#opponent-human")
	host.click("#launch")
	host.see("#invite-link")
	link := eval[string](host, `$("#invite-link").value`)
	if address, secret, _ := strings.Cut(link, "#"); strings.Contains(address, "?") || !strings.Contains(secret, "invite=") {
		t.Fatalf("the invite is not in the fragment of %s", link)
	}

	guest := openTab(t, link, "status of 409")
	guest.click("#random")
	guest.see(`#start[aria-disabled="true"]`)
	guest.await(`!location.href.includes("invite")`)
	host.await(`!$("#invite-link").checkVisibility()`)
	host.click("#random")
	host.click("#start")
	guest.click("#start")

	host.see("#board2.aiming")
	host.click(cell(2, at(2, 2)))
	guest.see(cell(2, at(2, 2)) + ".latest")
	guest.click("#remark")
	guest.press("Close!\r")
	host.read("#thread", "Close!")

	// The used link still resumes for its owner, and lets anyone else only watch.
	guest.do(chromedp.Navigate(link))
	guest.await(`!location.href.includes("invite") && $("#board1.aiming")`)
	eval[bool](guest, `(localStorage.clear(), sessionStorage.clear(), true)`)
	guest.do(chromedp.Navigate(link))
	guest.read("#notice", "has been used")
	guest.see(".watching .latest")
	guest.count(".ship, .ship-cell", 0)

	host.click("#resign")
	host.click("#confirm")
	guest.read("#headline", "Player 2 wins")
}

func TestAGameResumesAfterAReloadAndADroppedConnection(t *testing.T) {
	t.Parallel()
	s := serve(t)
	game := s.post("/games", "", `{"opponent":"human"}`)
	path := "/games/" + game.ID
	friend := s.post(path+"/join", "", fmt.Sprintf(`{"invite":%q}`, game.Invite))
	s.post(path+"/placement", game.Token, `{"random":true}`)
	s.post(path+"/placement", friend.Token, `{"random":true}`)

	p := openTab(t, s.seat(game), "status of 502", "net::ERR_")
	p.click(cell(2, at(1, 1)))
	p.see(cell(2, at(1, 1)) + ".latest")
	p.await(`location.hash === %q`, "#game="+game.ID)
	p.do(chromedp.Reload())
	p.count("#board1 .ship", 6)

	s.cut.Store(true)
	s.CloseClientConnections()
	p.read("#offline", "reconnecting")
	s.post(path+"/attacks", friend.Token, `{"x":4,"y":4}`)
	s.cut.Store(false)
	p.see(cell(1, at(4, 4)) + ".latest")
	p.count("#offline *", 0)

	s.loseReply.Store(true)
	p.click(cell(2, at(2, 1)))
	p.see(cell(2, at(2, 1)) + ".latest")
	p.count("#notice *", 0)
	s.post(path+"/attacks", friend.Token, `{"x":5,"y":4}`)
	p.see(cell(1, at(5, 4)) + ".latest")
}

func TestAModelIsWatchedPlayingTheSolver(t *testing.T) {
	t.Parallel()
	opponent := model{board: submarineFleet(t), moves: make(chan ai.Decision)}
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

	eval[bool](p, `!(await import("/assets/lib/storage.js")).saveGame(%q, { commitments: [null, "0".repeat(64)] })`, game.ID)
	p.do(chromedp.Reload())
	p.read("#commitments .broken", "does not match")
}

func TestRefusalsSayWhatToDo(t *testing.T) {
	t.Parallel()
	s := serveConfig(t, api.Config{Roster: ai.Builtins(), APIKey: "sesame"})
	p := openTab(t, s.URL+"/#game=0c7d3a52-6f0e-4b1c-9d57-3e8a41f2b690", "status of 401", "status of 404", "status of 422")
	p.read("#failure", "Start a new one")
	p.click("#failure a")

	p.click("#game-identifier")
	keyboard{p}.reach("#preset", "\t")
	p.press("Cus")
	mouse{p}.enter("#config", "1*2,1*2")
	p.click("#launch")
	p.read("#outcome", "needs an API key")
	p.press("wrong\r")
	p.read("#outcome", "refused that API key")
	p.press("sesame\r")
	p.read("#outcome", "No game can be played with those settings")
	p.see("#outcome .cause")
	mouse{p}.enter("#config", "2*2\r")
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
		for (const type of ["placed", "shot", "finished"]) events.addEventListener(type, ({ data }) => seen.push(JSON.parse(data).type));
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

func TestTheReferenceIsBrowsedAndTriedWithNoOutsideAssets(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := openTab(t, s.URL+"/docs")
	p.click("#operations-games-createGame .opblock-summary-control")
	p.click("#operations-games-createGame .execute")
	p.read(".live-responses-table", "placementP1")
	outside := eval[[]string](p, `performance.getEntriesByType("resource").map((r) => r.name).filter((url) => !url.startsWith(location.origin))`)
	if len(outside) > 0 {
		t.Errorf("the reference loaded %v", outside)
	}
}

func TestAModelThinksFallsBackAndIsShownOnlyAsText(t *testing.T) {
	t.Parallel()
	const markup = `<img src=x onerror="alert(1)"><b>ahoy</b>`
	opponent := model{board: submarineFleet(t), moves: make(chan ai.Decision), words: markup}
	p := openTab(t, serve(t, opponent.entry()).URL)
	for _, selector := range []string{`[id="opponent-llm:scripted"]`, "#launch", "#random", "#start"} {
		p.click(selector)
	}
	p.see("#board2.aiming")
	// One test has the animations on.
	p.emulate("prefers-reduced-motion", "no-preference")
	p.click(cell(2, at(0, 0)))
	p.read("#announcer", "You hit A1")
	p.read("#thinking", "scripted is thinking")
	p.read("#thread", markup)

	opponent.moves <- shot(at(5, 5))
	p.click("#explain")
	p.read("#thread .explanation", "Because "+markup)
	p.count("#screen :is(img, b), #announcer :is(img, b), #thinking *, .fallback", 0)

	p.emulate("prefers-reduced-motion", "reduce")
	p.click(cell(2, at(1, 0)))
	opponent.moves <- ai.Decision{Fallback: ai.Timeout}
	p.read("#board1 .latest.fallback", "!")
	p.read("#log", "the model took too long")
}

func TestAGameThatCouldNotBeMadeSaysSoAndOffersANewOne(t *testing.T) {
	t.Parallel()
	// A real search takes many seconds to give up, so the view is written out.
	const unmade = `{"id":"unmade","token":"t","game":"identifier","version":1,"phase":"finished","you":1,"current_player":null,
		"players":[{"player":1,"kind":"human"},{"player":2,"kind":"solver"}],"shots":[],"messages":[],"guesses":[],"mode":"puzzle",
		"winner":null,"end_reason":"too_complex","end_detail":"try fewer shapes","revealed":{"seed":"s","boards":[]}}`
	routes := http.NewServeMux()
	routes.Handle("/", serve(t).api)
	for _, route := range []string{"POST /v1/games", "GET /v1/games/unmade"} {
		routes.HandleFunc(route, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, unmade) })
	}
	site := httptest.NewServer(routes)
	t.Cleanup(site.Close)
	p := openTab(t, site.URL)
	p.click("#launch")
	p.read("#headline", "could not be made")
	p.await(`$("#detail").innerText.match(/fewer shapes/g).length === 1`)
	if p.has("#again") || p.has(".help") {
		t.Error("the page offers the same game again, or its rules")
	}
	p.click(`.status a[href="#"]`)
	p.see("#launch")
}

func TestAGameSavedInFormat1StillOpens(t *testing.T) {
	t.Parallel()
	golden, err := os.ReadFile("testdata/saved-game-1.json")
	if err != nil {
		t.Fatal(err)
	}
	s := serve(t)
	game := s.post("/games", "", `{`+smallGame+`}`)
	p := openTab(t, s.URL)
	eval[bool](p, `!localStorage.setItem(%q, %q)`, "periscope.1.game."+game.ID, strings.Replace(string(golden), "TOKEN", game.Token, 1))
	p.do(chromedp.Reload())
	p.click(".unfinished a")
	wantLabel(p, 1, at(1, 2), "B3, not tried, marked black, colour 4")
}
