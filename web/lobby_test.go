package web_test

import (
	"testing"

	"github.com/chromedp/chromedp"

	"periscope/api"
)

func TestThoseWhoWaitAreListedAndJoinedWithOneClick(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := openTab(t, s.URL)
	p.see("#launch")
	bo := s.post("/games", "", `{"opponent":"anyone","game":"battleship","move_seconds":86400,"name":"<i>Bo</i>"}`)
	p.read("#lobby", "<i>Bo</i>")
	p.read("#lobby", "1 day a move")
	p.click("#join-0")
	p.await(`location.hash === %q`, "#game="+bo.ID)
	p.see("#random")
}

func TestTwoTabsAreNotMatchedAndTheSearchGoesOnBehindAComputerGame(t *testing.T) {
	t.Parallel()
	s := serve(t)
	first := openTab(t, s.URL, "status of 404")
	first.search()
	second := first.anotherTab(s.URL)
	second.emulateFocus(true)
	second.search()
	first.read("#failure", "one game at a time")
	s.awaitWaiting(1)
	second.count("#lobby li", 0)

	second.click("#meanwhile")
	second.see("#searching")
	placeAtRandom(second, "submarine")
	moveAt(second, "submarine", 2, 1, 1)
	bo := s.stranger()
	second.await(`location.hash === %q`, "#game="+bo.ID)
	second.read("#presence", "Bo")
}

func TestARematchOnAKeyedServerAsksForTheKeyOnlyAgainstAComputer(t *testing.T) {
	t.Parallel()
	s := serveConfig(t, api.Config{APIKey: testKey})
	host, guest := s.friends("")
	s.move(host, "resignation", "")
	p := openTab(t, s.seat(guest), "status of 401")
	p.see("#again")
	s.move(host, "rematch", "")
	p.click("#again.primary")
	p.read("#series", "Game 2")

	alone := s.post("/games", "", "")
	s.move(alone, "resignation", "")
	eval[bool](p, `!!(location.href = %q)`, s.seat(alone))
	p.click("#again")
	mouse{p}.enter("#api-key", testKey+"\r")
	p.see("#random")
}

func TestCallingOffASearchLosesNoGameThatHasJustBegun(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := openTab(t, s.URL, "status of 409")
	p.search()
	p.click("#cancel-game")
	bo := s.stranger()
	p.click("#confirm")
	placeAtRandom(p, "submarine")
	s.move(bo, "placement", `{"random":true}`)
	p.myTurn()

	// Make it a search again, as a tab that lost its connection just before the join would have left it.
	p.do(chromedp.Navigate(s.URL + "/assets/icon.svg"))
	eval[bool](p, `!(localStorage[%q] = JSON.stringify(
		{ ...JSON.parse(localStorage[%[1]q]), listing: undefined, unfinished: undefined }))`, "periscope.1.game."+bo.ID)
	p.do(chromedp.Navigate(s.URL))
	p.read(".unfinished", "Your turn")

	// Nor do newer games push its token out.
	eval[bool](p, `!Array.from({ length: 41 }, (_, i) =>
		localStorage["periscope.1.game." + i] = JSON.stringify({ time: Date.now() + 1e6 + i }))`)
	p.do(chromedp.Reload())
	p.read(".unfinished", "Your turn")
	p.await(`!localStorage["periscope.1.game.0"]`)
}
