package web_test

import (
	"context"
	"fmt"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"periscope/engine"
	"periscope/internal/browsertest"
)

// waitLimit is only there to end a hung test, so it is long enough for a busy machine.
const waitLimit = 90 * time.Second

// A tab is one page in Chromium. Its methods fail the test on any error.
type tab struct {
	t   *testing.T
	ctx context.Context
	// last is the latest input, which the page ignores if it is repeated at once.
	last *press
}

// A press is a key press or, if key is 0, a click or tap.
type press struct {
	key  rune
	x, y float64
	at   time.Time
}

// apart sends an input, waiting first if the page could mistake it for a double tap.
func (p tab) apart(first, last press, input chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	near := math.Hypot(first.x-p.last.x, first.y-p.last.y) < 24
	if first.key == p.last.key && near && strings.ContainsRune("\x00\r ", first.key) {
		time.Sleep(time.Until(p.last.at.Add(510 * time.Millisecond)))
	}
	p.do(input)
	last.at = time.Now()
	*p.last = last
}

// regularSettings are those of someone who last played Submarine against the solver, in silence and without pauses.
const regularSettings = `try {
	localStorage["periscope.1.choices"] ??= '{"game":"submarine","opponent":"solver"}';
	localStorage["periscope.1.pauses"] ??= "false";
	localStorage["periscope.1.muted"] ??= "true";
} catch {}`

// openTab opens a window at url, with regularSettings.
func openTab(t *testing.T, url string, expectedErrors ...string) tab {
	t.Helper()
	return openTabWith(t, regularSettings, url, expectedErrors...)
}

// openTabWith opens a window at url, and runs a script before each page's own. Animations are off, to spare the CPU.
func openTabWith(t *testing.T, script, url string, expectedErrors ...string) tab {
	t.Helper()
	p := tab{t, browsertest.New(t, expectedErrors...), new(press)}
	p.motion("reduce")
	setUp := page.AddScriptToEvaluateOnNewDocumentParams{Source: script}
	if _, err := chromedp.Call(p.ctx, page.AddScriptToEvaluateOnNewDocument, setUp); err != nil {
		t.Fatal(err)
	}
	p.do(chromedp.Navigate(url))
	return p
}

// anotherTab opens url in the same profile.
func (p tab) anotherTab(url string) tab {
	p.t.Helper()
	ctx, closeTab := chromedp.NewContext(p.ctx)
	p.t.Cleanup(closeTab)
	next := tab{p.t, ctx, new(press)}
	next.motion("reduce")
	next.do(chromedp.Navigate(url))
	return next
}

func (p tab) motion(preference string) {
	p.t.Helper()
	motion := []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: preference}}
	media := emulation.SetEmulatedMediaParams{Features: motion}
	if _, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, media); err != nil {
		p.t.Fatal(err)
	}
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, steps...); err != nil {
		p.t.Fatal(err)
	}
}

// The expressions given to eval and await may use $ and $$ to find elements.
const shorthand = `const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];`

func eval[T any](p tab, format string, args ...any) T {
	p.t.Helper()
	script := fmt.Sprintf("(async () => { %s return (%s); })()", shorthand, fmt.Sprintf(format, args...))
	value, err := chromedp.Run(p.ctx, chromedp.Evaluate[T](script, chromedp.EvalAwaitPromise))
	if err != nil {
		p.t.Fatalf("%s: %v", fmt.Sprintf(format, args...), err)
	}
	return value
}

// await waits until an expression is truthy. chromedp.Poll compiles a string in
// the page, which the page's policy forbids.
func (p tab) await(format string, args ...any) {
	p.t.Helper()
	condition := fmt.Sprintf(format, args...)
	shown := eval[*string](p, `await new Promise((done) => {
		const deadline = Date.now() + %d;
		const check = async () =>
			(%s) ? done(null) : Date.now() > deadline ? done(document.body.innerText) : setTimeout(check, 10);
		check();
	})`, waitLimit.Milliseconds(), condition)
	if shown != nil {
		p.t.Fatalf("never true: %s\nthe page shows: %s", condition, strings.Join(strings.Fields(*shown), " "))
	}
}

func (p tab) see(selector string) {
	p.t.Helper()
	p.await(`$(%q)?.checkVisibility()`, selector)
}

func (p tab) read(selector, text string) {
	p.t.Helper()
	p.await(`$(%q)?.innerText.includes(%q)`, selector, text)
}

func (p tab) count(selector string, want int) {
	p.t.Helper()
	p.await(`$$(%q).length === %d`, selector, want)
}

func (p tab) has(selector string) bool {
	p.t.Helper()
	return eval[bool](p, `Boolean($(%q)?.checkVisibility())`, selector)
}

// usable waits until a control is shown and enabled.
func (p tab) usable(selector string) {
	p.t.Helper()
	p.see(selector + `:not([aria-disabled="true"])`)
}

// centre scrolls to a usable element, and says where it is.
func (p tab) centre(selector string) (x, y float64) {
	p.t.Helper()
	p.usable(selector)
	point := eval[[2]float64](p, `((element) => {
		element.scrollIntoView({ block: "nearest" });
		const box = element.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})($(%q))`, selector)
	return point[0], point[1]
}

func (p tab) click(selector string, options ...chromedp.MouseOption) {
	p.t.Helper()
	x, y := p.centre(selector)
	p.apart(press{x: x, y: y}, press{x: x, y: y}, chromedp.MouseClickXY(x, y, options...))
}

// asPhone makes the window a 390x720 touch screen.
func (p tab) asPhone() {
	p.t.Helper()
	p.do(chromedp.EmulateViewport(390, 720, chromedp.EmulateMobile, chromedp.EmulateTouch))
}

func (p tab) tap(selector string) {
	p.t.Helper()
	x, y := p.centre(selector)
	p.apart(press{x: x, y: y}, press{x: x, y: y}, chromedp.TapXY(x, y))
}

// swipe drags a finger from one element to another.
func (p tab) swipe(from, to string) {
	p.t.Helper()
	finger := func(selector string) []*input.TouchPoint {
		x, y := p.centre(selector)
		return []*input.TouchPoint{{X: x, Y: y}}
	}
	for i, event := range []input.DispatchTouchEventParams{
		{Type: "touchStart", TouchPoints: finger(from)},
		{Type: "touchMove", TouchPoints: finger(to)},
		{Type: "touchEnd", TouchPoints: []*input.TouchPoint{}},
	} {
		// A finger that lifts while moving is a fling, and the next tap would only stop that.
		event.Timestamp = input.TimeSinceEpoch(time.Now().Unix() - int64(2-i))
		if _, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, event); err != nil {
			p.t.Fatal(err)
		}
	}
}

func (p tab) press(keys string) {
	p.t.Helper()
	if runes := []rune(keys); len(runes) > 0 {
		p.apart(press{key: runes[0]}, press{key: runes[len(runes)-1]}, chromedp.KeyEvent(keys))
	}
}

// myTurn waits until the game wants a move from this tab or is over, and says which.
func (p tab) myTurn() bool {
	p.t.Helper()
	p.see(`#game[data-turn="mine"], #game[data-phase="finished"]`)
	return !p.has(`#game[data-phase="finished"]`)
}

// known reads a board's hits and misses from the labels that a screen reader gets.
func (p tab) known(owner int) []string {
	p.t.Helper()
	return eval[[]string](p, `$$("#board%d [role=row]").map((row) => [...row.children].map(({ ariaLabel }) =>
		/, hit/.test(ariaLabel) ? "X" : /, (miss|known to be empty)/.test(ariaLabel) ? "o" : ".").join(""))`, owner)
}

func cell(owner int, c engine.Cell) string {
	return fmt.Sprintf(`#board%d [data-cell="%d,%d"]`, owner, c.X, c.Y)
}

func at(x, y int) engine.Cell { return engine.Cell{X: x, Y: y} }
