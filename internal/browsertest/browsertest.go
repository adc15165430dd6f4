// Package browsertest starts a real, headless Chromium for a test. Start at New.
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

// pathVariable names a browser that is not on PATH.
const pathVariable = "CHROMIUM"

// timeout only ends a test that hangs, so it allows for a very busy machine.
const timeout = 4 * time.Minute

// New returns a chromedp context on a window with an empty profile, which
// closes when the test ends. A console error or an uncaught exception fails the
// test, unless its text contains one of expected. Chromium reports a refused
// request as a console error with "status of 409" or the like.
func New(t *testing.T, expected ...string) context.Context {
	t.Helper()
	ctx, stop := context.WithTimeout(shared.acquire(t), timeout)
	t.Cleanup(stop)
	ctx, closeWindow := chromedp.NewContext(ctx, chromedp.WithNewBrowserContext())
	t.Cleanup(closeWindow)
	// Only one window can really have the focus, so each is told that it has.
	focus := emulation.SetFocusEmulationEnabledParams{Enabled: true}
	if _, err := chromedp.Call(ctx, emulation.SetFocusEmulationEnabled, focus); err != nil {
		t.Fatalf("opening a window: %v", err)
	}

	messages, done := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(done)
		for message, err := range messages {
			if err == nil && isUnexpectedError(message, expected) {
				t.Errorf("browser console: %v (%s:%d)", message, message.URL, message.Line+1)
			}
		}
	}()
	t.Cleanup(func() {
		// A round trip lets the page's last messages arrive. It fails only if
		// the browser is gone, and then there are none to wait for.
		_, _ = chromedp.Run(ctx, chromedp.Evaluate[chromedp.Void]("0"))
		closeWindow()
		<-done
	})
	return ctx
}

// A browser runs for as long as any test is using it, since starting one costs
// more than most tests do.
type browser struct {
	mu    sync.Mutex
	users int
	ctx   context.Context
	quit  context.CancelFunc
}

var shared browser

func (b *browser) acquire(t *testing.T) context.Context {
	t.Helper()
	path := find(t)
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.users == 0 {
		b.ctx, b.quit = chromedp.NewContext(context.Background(), chromedp.WithAllocatorOptions(
			chromedp.ExecPath(path),
			chromedp.DisableGPU,
			chromedp.Flag("disable-quic", true),
			chromedp.Flag("disable-component-update", true),
			// Each window would otherwise load pages for an address bar that nobody sees.
			chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup"),
			// Chromium refuses to start as root with its sandbox on.
			chromedp.Flag("no-sandbox", os.Geteuid() == 0),
			chromedp.WindowSize(1280, 900),
			chromedp.StartTimeout(timeout),
		))
		if err := chromedp.Do(b.ctx); err != nil {
			b.quit()
			t.Fatalf("starting Chromium: %v", err)
		}
	}
	b.users++
	t.Cleanup(b.release)
	return b.ctx
}

func (b *browser) release() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.users--; b.users == 0 {
		b.quit()
	}
}

func isUnexpectedError(message chromedp.ConsoleMessage, expected []string) bool {
	if message.Type != chromedp.ConsoleError && !message.IsException() {
		return false
	}
	return !slices.ContainsFunc(expected, func(text string) bool { return strings.Contains(message.Text, text) })
}

func find(t *testing.T) string {
	t.Helper()
	if name := os.Getenv(pathVariable); name != "" {
		path, err := exec.LookPath(name)
		if err != nil {
			t.Fatalf("%s does not name a browser: %v", pathVariable, err)
		}
		return path
	}
	// The headless shell has no browser window to draw, so it is the quickest.
	for _, name := range []string{"chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(t, "this test needs Chromium: put it on PATH, or its path in "+pathVariable)
	return ""
}

// Missing skips a test because a tool is not installed. In CI it fails the test.
func Missing(t *testing.T, reason string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}
