package web_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestAGameResumesAfterAReloadAndADroppedConnection(t *testing.T) {
	t.Parallel()
	s := serve(t)
	game, friend := s.friends("")
	p := openTab(t, s.seat(game), "status of 502", "net::ERR_")
	moveAt(p, "submarine", 2, 1, 1)
	p.await(`location.hash === %q`, "#game="+game.ID)
	p.do(chromedp.Reload())
	p.count("#board1 .ship", 6)

	s.cut.Store(true)
	s.CloseClientConnections()
	p.read("#offline", "reconnecting")
	mouse{p}.enter("#remark", "Hello?\r")
	p.read("#notice", "cannot be reached")
	p.await(`$("#remark").value === "Hello?"`)
	s.move(friend, "attacks", `{"x":4,"y":4}`)
	s.cut.Store(false)
	p.see(cell(1, at(4, 4)) + ".latest")
	p.count("#offline *, #notice *", 0)

	s.loseReply.Store(true)
	moveAt(p, "submarine", 2, 2, 1)
	p.count("#notice *", 0)
	s.move(friend, "attacks", `{"x":5,"y":4}`)
	p.see(cell(1, at(5, 4)) + ".latest")
}

func TestASlowRequestHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	s := serve(t)
	game, friend := s.friends("")
	p := openTab(t, s.seat(game), "status of 409")

	release := s.delay("messages")
	mouse{p}.enter("#remark", "First\rSecond")
	moveAt(p, "submarine", 2, 1, 1)
	release()
	p.read("#thread", "First")
	p.await(`$("#remark").value === "Second"`)

	s.move(friend, "attacks", `{"x":4,"y":4}`)
	s.delay("attacks")
	p.myTurn()
	p.click(cell(2, at(2, 2)))
	p.see("#sending")
	p.click("#resign")
	p.click("#confirm")
	p.read("#headline", "Defeat")
}

func TestAShotThatHangsTimesOutAndIsFiredOnce(t *testing.T) {
	t.Parallel()
	s := serve(t)
	game, _ := s.friends("")
	p := openTab(t, s.seat(game))
	p.myTurn()
	release := s.delay("attacks")
	// Only the next request's time limit is cut short.
	eval[bool](p, `((real) =>
		!!(AbortSignal.timeout = () => (AbortSignal.timeout = real).call(AbortSignal, 100)))(AbortSignal.timeout)`)
	eval[bool](p, `((real) => !!(window.fetch = (...args) =>
		(window.sent = (window.sent ?? 0) + args[0].includes("attacks"), real(...args))))(fetch)`)
	p.click(cell(2, at(2, 2)))
	p.await(`window.sent >= 2`)
	release()
	p.see(`#game[data-turn="theirs"]`)
	p.count("#log li", 1)
	p.count("#notice *", 0)
}

func TestADoubleTapActsOnce(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := openTab(t, s.seat(s.post("/games", "", "")))
	p.click("#random")
	p.usable("#start")
	// The events are created in advance, so that their timestamps are close however busy the machine is.
	eval[bool](p, `!!(window.taps = [0, 1].map(() => [
		new PointerEvent("pointerdown", { bubbles: true }),
		new MouseEvent("click", { bubbles: true, detail: 1 }),
	]))`)
	const tap = `taps.shift().map((event) => $(%q).dispatchEvent(event)).length`
	eval[int](p, tap, "#start")
	p.see("#board2.aiming")
	eval[int](p, tap, cell(2, at(0, 0)))
	moveAt(p, "submarine", 2, 3, 3)
	p.count("#board2 :is(.hit, .miss)", 1)
}

func TestSevenTabsOfOneBrowserAllPlay(t *testing.T) {
	t.Parallel()
	s := serve(t)
	game, friend := s.friends("")
	first := openTab(t, s.seat(game))
	first.myTurn()
	last := first
	for range 6 {
		last = first.anotherTab(s.seat(game))
		last.myTurn()
	}
	moveAt(last, "submarine", 2, 1, 1)
	s.move(friend, "attacks", `{"x":4,"y":4}`)
	for _, p := range []tab{first, last} {
		p.see(cell(1, at(4, 4)) + ".latest")
	}
}

func TestThePageAndTheReferenceWorkUnderASubPath(t *testing.T) {
	t.Parallel()
	for name, mount := range map[string]func(server) http.Handler{
		"mounted": func(s server) http.Handler { return s.api },
		"proxied": func(s server) http.Handler {
			target, _ := url.Parse(s.URL)
			return &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
				r.SetURL(target)
				r.Out.Host = r.In.Host
				r.Out.Header.Set("X-Forwarded-Prefix", "/battleship")
			}}
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			routes := http.NewServeMux()
			routes.Handle("/battleship/", http.StripPrefix("/battleship", mount(serve(t))))
			site := httptest.NewServer(routes)
			t.Cleanup(site.Close)

			p := openTab(t, site.URL+"/battleship")
			p.click("#launch")
			placeAtRandom(p, "submarine")
			moveAt(p, "submarine", 2, 3, 3)
			link := eval[string](p, `$("#watch-link").value`)
			if !strings.HasPrefix(link, site.URL+"/battleship/#game=") {
				t.Errorf("the link to share is %s", link)
			}

			docs := eval[string](p, `$("#footer a").href`)
			p.do(chromedp.Navigate(docs + map[string]string{"proxied": "/"}[name]))
			p.click("#operations-games-createGame .opblock-summary-control")
			p.click("#operations-games-createGame .execute")
			p.read(".live-responses-table", "placementP1")
			outside := eval[[]string](p, `performance.getEntriesByType("resource").map((r) => r.name)
				.filter((url) => !url.startsWith(%q))`, site.URL+"/battleship/")
			if len(outside) > 0 {
				t.Errorf("the reference loaded %v", outside)
			}
		})
	}
}
