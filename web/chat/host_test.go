package chat_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	esbuild "github.com/evanw/esbuild/pkg/api"

	"periscope/ai"
	"periscope/api"
	"periscope/internal/browsertest"
)

// waitLimit only ends a wait that would never end, so it allows for a busy machine.
const waitLimit = 90 * time.Second

var hostScript = sync.OnceValue(func() esbuild.BuildResult {
	return esbuild.Build(esbuild.BuildOptions{
		EntryPoints: []string{"testdata/host.js"}, Bundle: true, Format: esbuild.FormatESModule,
	})
})

// A host is testdata/host.js in Chromium, connected to a real server. The test
// is both its model and its person.
type host struct {
	*testing.T
	ctx context.Context
}

func openHost(t *testing.T) host {
	t.Helper()
	if _, err := os.Stat("../../node_modules/@modelcontextprotocol/ext-apps"); err != nil {
		const reason = "this test needs the official MCP Apps host bridge: run npm ci"
		if os.Getenv("CI") != "" {
			t.Fatal(reason)
		}
		t.Skip(reason)
	}
	// Tests that run together share one Chromium.
	t.Parallel()
	script := hostScript()
	if len(script.Errors) > 0 {
		t.Fatal(script.Errors[0].Text)
	}
	server, err := api.New(api.Config{Roster: ai.Builtins()})
	if err != nil {
		t.Fatal(err)
	}
	routes := http.NewServeMux()
	routes.Handle("/", server)
	routes.HandleFunc("/host.js", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = w.Write(script.OutputFiles[0].Contents)
	})
	routes.HandleFunc("/host", func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, `<!doctype html><link rel="icon" href="data:,">
			<script type="module" src="/host.js"></script><body style="margin: 0">`)
	})
	listener := httptest.NewServer(routes)
	t.Cleanup(func() {
		server.Close()
		listener.Close()
	})
	// The client tries a GET for notifications, which the server does not send.
	h := host{t, browsertest.New(t, "status of 405")}
	if err := chromedp.Do(h.ctx, chromedp.Navigate(listener.URL+"/host")); err != nil {
		t.Fatal(err)
	}
	h.await("window.host")
	return h
}

func eval[T any](h host, format string, args ...any) T {
	h.Helper()
	expression := fmt.Sprintf(format, args...)
	promise := "(async () => (" + expression + "))()"
	value, err := chromedp.Run(h.ctx, chromedp.Evaluate[T](promise, chromedp.EvalAwaitPromise))
	if err != nil {
		h.Fatalf("%s: %v", expression, err)
	}
	return value
}

func (h host) run(statement string) {
	h.Helper()
	eval[bool](h, "(%s), true", statement)
}

// await waits until an expression is truthy.
func (h host) await(format string, args ...any) {
	h.Helper()
	deadline := time.Now().Add(waitLimit)
	for !eval[bool](h, "Boolean("+format+")", args...) {
		time.Sleep(10 * time.Millisecond)
		if time.Now().After(deadline) {
			h.Fatalf("never true: %s\nthe window shows: %q", fmt.Sprintf(format, args...), h.shown())
		}
	}
}

// shown returns the words on the board, or on the page if the window has no host.
func (h host) shown() []string {
	const text = `window.host ? (await host.probe("body"))[0].text : document.body.innerText`
	return strings.Fields(eval[string](h, text))
}

func (h host) texts(selector string) []string {
	h.Helper()
	return eval[[]string](h, "(await host.probe(%q)).map(({ text }) => text)", selector)
}

// read waits until the board shows some words.
func (h host) read(selector, words string) {
	h.Helper()
	h.await("(await host.probe(%q)).some(({ text }) => text.includes(%q))", selector, words)
}

// click waits until a control is shown and enabled, and clicks it.
func (h host) click(selector string) {
	h.Helper()
	h.await(`(await host.probe(%q, true)).length`, selector+`:not([aria-disabled="true"])`)
}

func cell(owner, x, y int) string { return fmt.Sprintf(`#board%d [data-cell="%d,%d"]`, owner, x, y) }

// shoot waits for the person's turn, and clicks a cell of the assistant's board.
func (h host) shoot(x, y int) {
	h.Helper()
	h.click(`[data-turn="mine"] ` + cell(2, x, y))
}

// told waits for the board's next message to the assistant, and checks its words.
func (h host) told(words ...string) {
	h.Helper()
	h.await("host.inbox.length")
	messages := eval[[]string](h, "host.inbox.splice(0)")
	for _, word := range words {
		if len(messages) > 1 || !strings.Contains(messages[0], word) {
			h.Fatalf("the assistant was told %q, want one message with %q", messages, word)
		}
	}
}

type report struct {
	Error, Phase, Result, Next, Link string
	News                             []string
	Winner                           int
}

// call calls a tool as the model.
func (h host) call(tool, arguments string) report {
	h.Helper()
	r := eval[report](h, "host.call(%q, %s)", tool, arguments)
	if r.Error != "" {
		h.Fatalf("%s %s: %s", tool, arguments, r.Error)
	}
	return r
}

func (h host) attack(x, y int) report {
	h.Helper()
	return h.call("player2-attack-position", fmt.Sprintf(`{x: %d, y: %d}`, x, y))
}
