package web_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/chromedp"
)

func (s server) forget(game reply) {
	s.t.Helper()
	request := httptest.NewRequest(http.MethodDelete, s.URL+"/v1/games/"+game.ID, nil)
	request.Header.Set("Authorization", "Bearer "+game.Token)
	response := httptest.NewRecorder()
	if s.api.ServeHTTP(response, request); response.Code != http.StatusNoContent {
		s.t.Fatalf("deleting the game: %d %s", response.Code, response.Body)
	}
}

// download clicks a button, and returns the path of the file that the browser saves.
func (p tab) download(button string) string {
	p.t.Helper()
	folder, c := p.t.TempDir(), chromedp.FromContext(p.ctx)
	behaviour := browser.SetDownloadBehaviorParams{
		Behavior: "allow", DownloadPath: folder, BrowserContextID: c.BrowserContextID,
	}
	if _, err := cdp.Call(p.ctx, c.Browser, browser.SetDownloadBehavior, behaviour); err != nil {
		p.t.Fatal(err)
	}
	p.click(button)
	for {
		if files, _ := filepath.Glob(filepath.Join(folder, "*.json")); len(files) > 0 {
			return files[0]
		}
		// This fails once the test is out of time.
		eval[bool](p, `await new Promise((done) => setTimeout(done, 20, true))`)
	}
}

func TestAFinishedGameIsKeptAndSavedAndOpensOnAnotherServer(t *testing.T) {
	t.Parallel()
	// Both are started before the tab, so that they outlive it.
	s, another := serve(t), serve(t)
	game, unfinished := s.post("/games", "", ""), s.post("/games", "", "")
	s.move(game, "placement", `{"random":true}`)
	s.move(game, "attacks", `{"x":3,"y":4}`)
	s.move(game, "resignation", "")
	p := openTab(t, s.seat(unfinished), "status of 404", "status of 400", "status of 422")
	p.see("#random")
	p.do(chromedp.Navigate(s.seat(game)))
	file := p.download("#save")
	p.await(`localStorage.getItem("periscope.1.record.%s")`, game.ID)

	// Of two games that the server has forgotten, the finished one stays.
	p.click(".brand")
	p.see("#launch")
	s.forget(game)
	s.forget(unfinished)
	p.do(chromedp.Reload())
	p.read(`[for="opponent-solver"]`, "Won 0, lost 1")
	p.count(".unfinished li", 0)
	p.click(".finished a")
	p.read("#detail", "You resigned")
	p.click("#review")
	p.read("#verdict", "D5")

	p.do(chromedp.Navigate(another.URL))
	notes := filepath.Join(t.TempDir(), "notes.json")
	if err := os.WriteFile(notes, []byte("not a game"), 0o600); err != nil {
		t.Fatal(err)
	}
	p.see("#open-record")
	p.do(chromedp.SetUploadFiles("#record-file", []string{notes}))
	p.read("#record-outcome", "not a saved game")
	p.do(chromedp.SetUploadFiles("#record-file", []string{file}))
	p.read("#verdict", "D5")
	p.do(chromedp.Reload())
	p.read("#verdict", "D5")
}
