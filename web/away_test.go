package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"periscope/api"
)

// freeze hides the tab and stops its scripts, as a phone does to a tab in the background.
func (p tab) freeze() {
	p.t.Helper()
	p.emulateFocus(false)
	p.setLifecycle("frozen")
}

// thaw lets a frozen tab run again, still hidden.
func (p tab) thaw() {
	p.t.Helper()
	p.setLifecycle("active")
	p.await(`document.hidden`)
}

func (p tab) hide() {
	p.t.Helper()
	p.freeze()
	p.thaw()
}

func (p tab) show() {
	p.t.Helper()
	p.emulateFocus(true)
	p.await(`!document.hidden`)
}

func (p tab) emulateFocus(on bool) {
	p.t.Helper()
	focus := emulation.SetFocusEmulationEnabledParams{Enabled: on}
	if _, err := chromedp.Call(p.ctx, emulation.SetFocusEmulationEnabled, focus); err != nil {
		p.t.Fatal(err)
	}
}

func (p tab) setLifecycle(state page.SetWebLifecycleStateState) {
	p.t.Helper()
	params := page.SetWebLifecycleStateParams{State: state}
	if _, err := chromedp.Call(p.ctx, page.SetWebLifecycleState, params); err != nil {
		p.t.Fatal(err)
	}
}

// told waits for news in the tab's title and icon.
func (p tab) told(news string) {
	p.t.Helper()
	p.await(`document.title === %q && $("#icon").href.endsWith("icon-news.svg")`, "● "+news+" · Periscope")
}

// search asks for a stranger from the start screen, and waits alone.
func (p tab) search() {
	p.t.Helper()
	p.click("#game-submarine")
	p.click("#opponent-anyone")
	p.click("#launch")
	p.read(".invite", "Looking for someone")
}

// stranger has Bo ask for the game that search does.
func (s server) stranger() reply {
	s.t.Helper()
	return s.post("/games", "", `{"opponent":"anyone","move_seconds":120,"name":"Bo"}`)
}

// serveSkipping returns a server whose clock jumps ahead when skip is called.
func serveSkipping(t *testing.T) (s server, skip func(time.Duration)) {
	t.Helper()
	var skipped atomic.Int64
	now := func() time.Time { return time.Now().Add(time.Duration(skipped.Load())) }
	return serveConfig(t, api.Config{Now: now}), func(d time.Duration) { skipped.Add(int64(d)) }
}

func TestAHiddenTabIsToldOfEachThingThatNeedsItsPlayer(t *testing.T) {
	t.Parallel()
	s := serve(t)
	host := s.post("/games", "", `{"opponent":"human","move_seconds":259200}`)
	p := openTabWith(t, `localStorage["periscope.1.muted"] = "false";`+regularSettings, s.seat(host))
	eval[bool](p, `!!(window.notes = [], window.Notification = class {
		static permission = "default";
		static requestPermission = async () => (this.permission = "granted");
		constructor(title, { body }) { notes.push(body); }
		close() {}
	})`)
	placeAtRandom(p, "submarine")
	p.click("#notify")
	p.await(`!$("#notify").checkVisibility()`)
	eval[bool](p, `!!(window.pings = 0,
		Object.assign(OscillatorNode.prototype, { start: () => pings++, stop() {} }))`)
	p.hide()

	guest := s.post("/games/"+host.ID+"/join", "", fmt.Sprintf(`{"invite":%q,"name":"Bo"}`, host.Invite))
	p.told("Bo has joined")
	p.await(`pings > 0 && /Bo.s waters/i.test($(".stage").textContent)`)
	p.await(`/^(15d 0h|14d 23h)$/.test($("#countdown").textContent)`)
	s.move(guest, "placement", `{"random":true}`)
	p.told("Your turn against Bo")
	s.move(guest, "messages", `{"text":"Hello?"}`)
	p.told("Bo: Hello?")
	s.move(guest, "resignation", "")
	p.told("The game with Bo is over")
	s.move(guest, "rematch", "")
	p.told("Bo offers a rematch")
	p.await(`notes.length === 5 && notes[2] === "Bo: Hello?"`)

	p.show()
	p.await(`document.title === "Victory · Periscope" && $("#icon").href.endsWith("icon.svg")`)
	p.click("#decline")
	p.read("#again", "Rematch")
	p.click("#again")
	p.read("#series", "You have offered")
	p.click("#again")
	p.read("#again", "Rematch")
	p.count("#notice *", 0)
}

func TestTheStartScreenFollowsLiveGamesAndAWatcherIsLedToTheRematch(t *testing.T) {
	t.Parallel()
	s := serve(t)
	host, guest := s.friends(`,"name":"Ada"`)
	watcher := openTab(t, s.URL+"/#game="+host.ID)
	watcher.see(".watching")
	if watcher.has("#heat") {
		t.Error("a watcher is offered the heat map of a live game between people")
	}
	p := openTab(t, s.seat(guest))
	p.read("#headline", "Ada to move")
	p.click(".brand")
	// The start screen knows what is news once it has read the game.
	s.move(host, "attacks", `{"x":0,"y":0}`)
	p.read(".unfinished", "Your turn")
	s.move(host, "messages", `{"text":"Over to you"}`)
	p.read("#notice", "Ada: Over to you")

	p.hide()
	s.move(host, "resignation", "")
	s.move(guest, "rematch", "")
	s.move(host, "rematch", "")
	p.told("The rematch with Ada has begun")
	p.show()
	p.read(".unfinished", "Rematch, game 2")
	p.click(".unfinished a")
	p.see("#random")
	watcher.read("#series", "Game 2")
}

func TestATabFrozenInTheLobbyIsNotMatchedUntilItWakes(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := openTab(t, s.URL)
	p.search()
	placeAtRandom(p, "submarine")
	p.read("#headline", "Waiting for an opponent")
	p.freeze()
	s.awaitWaiting(0)
	bo := s.stranger()
	s.awaitWaiting(1)

	p.thaw()
	p.told("Bo has joined")
	p.show()
	s.move(bo, "placement", `{"random":true}`)
	p.myTurn()
	p.count("#board1 .ship", 6)
}

func TestAWaiterWhoReconnectsMeetsWhoeverCameMeanwhile(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := openTab(t, s.URL, "status of 502", "net::ERR_")
	p.search()
	s.cut.Store(true)
	s.CloseClientConnections()
	p.read("#offline", "reconnecting")
	s.awaitWaiting(0)
	// With a fleet placed, Bo's game is the one that is kept, so the page must move to it.
	bo := s.stranger()
	s.move(bo, "placement", `{"random":true}`)

	s.cut.Store(false)
	p.await(`location.hash === %q`, "#game="+bo.ID)
	placeAtRandom(p, "submarine")
	p.read("#headline", "Bo to move")
	p.click(".brand")
	p.count(".unfinished li", 1)
}

func TestATabFrozenInPlacementLosesNothing(t *testing.T) {
	t.Parallel()
	s, skip := serveSkipping(t)
	host := s.post("/games", "", `{"opponent":"human","move_seconds":600,"name":"Ada"}`)
	guest := s.post("/games/"+host.ID+"/join", "", fmt.Sprintf(`{"invite":%q}`, host.Invite))
	ada, bo := openTab(t, s.seat(host)), openTab(t, s.seat(guest))
	ada.see("#random")
	placeAtRandom(bo, "submarine")
	bo.see("#presence:not(.away)")

	ada.freeze()
	bo.await(`$("#presence.away")?.innerText.includes("claim in")`)
	skip(time.Hour)
	bo.read("#headline", "Aborted")
	ada.thaw()
	ada.told("The game with Player 2 is over")
	ada.show()
	ada.read("#detail", "Nobody wins or loses")
}

func TestAGameIsClaimedFromAPlayerWhoHasGone(t *testing.T) {
	t.Parallel()
	s, skip := serveSkipping(t)
	_, guest := s.friends(`,"name":"Ada"`)
	p := openTab(t, s.seat(guest))
	p.read("#headline", "Ada to move")
	skip(2 * time.Minute)
	p.click("#claim")
	p.read("#detail", "Ada left the game")
}

func TestARestartThatOutlastsTheClockCostsNoTime(t *testing.T) {
	t.Parallel()
	const clock = 3 * time.Second
	// The game's time passes only while the server is down, so a slow machine cannot run the clock out.
	began, store := time.Now(), "file:"+filepath.Join(t.TempDir(), "games")
	start := func(now time.Time) server {
		return serveConfig(t, api.Config{Store: store, Now: func() time.Time { return now }})
	}
	first := start(began)
	var running atomic.Pointer[server]
	running.Store(&first)
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		running.Load().Config.Handler.ServeHTTP(w, r)
	}))
	t.Cleanup(front.Close)
	host, _ := first.friends(fmt.Sprintf(`,"move_seconds":%.0f`, clock.Seconds()))
	p := openTab(t, front.URL+"/#game="+host.ID+"&token="+host.Token, "status of 50")
	p.myTurn()

	first.cut.Store(true)
	if err := first.api.Close(); err != nil {
		t.Fatal(err)
	}
	stopped := time.Now()
	p.read("#offline", "reconnecting")
	time.Sleep(time.Until(stopped.Add(clock + time.Second)))
	second := start(began.Add(time.Since(stopped)))
	running.Store(&second)

	p.count("#offline *", 0)
	moveAt(p, "submarine", 2, 1, 1)
	p.read("#headline", "Player 2 to move")
}
