package web_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"periscope/api"
)

func TestOnlyListedOriginsMayFrameThePage(t *testing.T) {
	for want, ancestors := range map[string][]string{
		"'none'": nil,
		"https://blog.example http://localhost:4000": {"HTTPS://Blog.example/", "http://localhost:4000"},
	} {
		s := serveConfig(t, api.Config{FrameAncestors: ancestors})
		policy := get(s.api, "/").Header().Get("Content-Security-Policy")
		if !strings.HasSuffix(policy, "; frame-ancestors "+want) {
			t.Errorf("the policy is %q, want frame-ancestors %s", policy, want)
		}
	}
}

func TestAnEmbeddedGameIsShownAloneAndKeptForItsReader(t *testing.T) {
	t.Parallel()
	blog := httptest.NewUnstartedServer(nil)
	s := serveConfig(t, api.Config{FrameAncestors: []string{"http://" + blog.Listener.Addr().String()}})
	link := s.URL + "/#new=submarine&embed"
	blog.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprintf(w, `<!doctype html><iframe src="%s" width="700" height="700"></iframe>`, link)
	})
	blog.Start()
	t.Cleanup(blog.Close)

	// Both are on one site, so a tab of the server's own sees what the frame saves.
	post := openTab(t, blog.URL)
	p := post.anotherTab(s.URL + "/assets/icon.svg")
	p.emulateFocus(true)
	const games = `Object.keys(localStorage).filter((key) => key.includes(".game."))`
	p.await(`%s.length === 1 && localStorage["periscope.1.onScreen"]`, games)
	if focused := eval[string](post, `document.activeElement.tagName`); focused != "BODY" {
		t.Errorf("the focus is on %s, want it left with the post", focused)
	}

	p.do(chromedp.Navigate(link))
	placeAtRandom(p, "submarine")
	moveAt(p, "submarine", 2, 1, 1)
	p.await(`%s.length === 1`, games)
	p.click("#resign")
	p.click("#confirm")
	p.click("#again")
	p.see("#random")
	p.await(`location.hash.endsWith("&embed") && !$("#header").checkVisibility() && $("#footer #mute")`)
}
