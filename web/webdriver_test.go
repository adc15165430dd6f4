//go:build browsers

package web_test

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"periscope/internal/browsertest"
)

// A driven is a browser behind a W3C WebDriver server (https://www.w3.org/TR/webdriver2/).
type driven struct {
	t *testing.T
	// url is the session's.
	url string
}

// drive starts a driver, and a browser with the given capabilities. Both end with the test.
func drive(t *testing.T, driver, capabilities string) driven {
	t.Helper()
	if _, err := exec.LookPath(driver); err != nil {
		browsertest.Missing(t, "this test needs "+driver+" on PATH")
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := listener.Addr().(*net.TCPAddr)
	listener.Close()
	process := exec.Command(driver, fmt.Sprintf("--port=%d", address.Port))
	process.Env = append(os.Environ(), "HOME="+t.TempDir())
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = process.Process.Kill()
		_ = process.Wait()
	})
	b := driven{t, "http://" + address.String()}
	b.until(driver+" listens", func() bool { return b.send(http.MethodGet, "/status", "", new(any)) == nil })
	var session struct{ SessionID string }
	b.post("/session", `{"capabilities":{"alwaysMatch":`+capabilities+`}}`, &session)
	b.url += "/session/" + session.SessionID
	t.Cleanup(func() { _ = b.send(http.MethodDelete, "", "", new(any)) })
	b.post("/window/rect", `{"width":1280,"height":1000}`, new(any))
	return b
}

func (b driven) send(method, path, body string, value any) error {
	request, err := http.NewRequest(method, b.url+path, strings.NewReader(body))
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var reply struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s %s: %.300s", path, body, reply.Value)
	}
	return json.Unmarshal(reply.Value, value)
}

func (b driven) post(path, body string, value any) {
	b.t.Helper()
	if err := b.send(http.MethodPost, path, body, value); err != nil {
		b.t.Fatal(err)
	}
}

func (b driven) until(what string, done func() bool) {
	b.t.Helper()
	for deadline := time.Now().Add(waitLimit); !done(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.t.Fatal("never true: " + what)
		}
	}
}

// await waits until an expression is truthy.
func (b driven) await(format string, args ...any) {
	b.t.Helper()
	condition := fmt.Sprintf(format, args...)
	script := marshal(b.t, map[string]any{"script": shorthand + "return Boolean(" + condition + ")", "args": []any{}})
	b.until(condition, func() (holds bool) {
		b.post("/execute/sync", script, &holds)
		return holds
	})
}

func (b driven) read(selector, text string) {
	b.t.Helper()
	b.await(`$(%q)?.innerText.includes(%q)`, selector, text)
}

// act clicks an element, or types into it, once it is shown and enabled.
func (b driven) act(selector, action, body string) {
	b.t.Helper()
	b.await(`$(%q)?.checkVisibility()`, selector+`:not([aria-disabled="true"])`)
	// A driver would scroll it only to the window's edge, where a pinned bar may cover it.
	b.await(`($(%q).scrollIntoView({ block: "center" }), true)`, selector)
	// An element's reference is an object with one member.
	var reference map[string]string
	b.post("/element", marshal(b.t, map[string]string{"using": "css selector", "value": selector}), &reference)
	for _, id := range reference {
		b.post("/element/"+id+"/"+action, body, new(any))
	}
}

func (b driven) click(selector string) {
	b.t.Helper()
	b.act(selector, "click", "{}")
}

func TestAWholeGameInOtherBrowsers(t *testing.T) {
	for name, browser := range map[string]struct{ driver, capabilities string }{
		"Firefox": {"geckodriver", `{"moz:firefoxOptions":{"args":["-headless"]}}`},
		"WebKit":  {"WebKitWebDriver", `{}`},
	} {
		t.Run(name, func(t *testing.T) {
			s, b := serve(t), drive(t, browser.driver, browser.capabilities)
			b.post("/url", marshal(t, map[string]string{"url": s.URL}), new(any))
			b.await(`$("#game-battleship:checked") && $("#opponent-hunt:checked")`)
			b.await(`(window.problems = [], ["error", "unhandledrejection"].map((type) =>
				addEventListener(type, (event) => problems.push(event))))`)
			b.click(".more summary")
			b.act("#seed", "value", `{"text":"1"}`)
			b.click("#launch")
			b.read("#headline", "Hide your fleet")
			b.click("#random")
			b.click("#start")
			for c := range hiddenFleet(s, `{"game":"battleship","opponent":"hunt","seed":1}`).All() {
				b.await(`$("#game").dataset.turn === "mine"`)
				b.click(cell(2, c))
				b.await(`$(%q)`, cell(2, c)+".hit")
			}
			b.read("#headline", "Victory")
			b.read("#next-level", "Density")
			b.await(`$$("#board2 .ship.sunk").length === 5 && $("#commitments .verified")`)
			b.click("#review")
			b.read("#sentence", "par")
			b.await(`problems.length === 0`)
		})
	}
}
