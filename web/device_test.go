package web_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"periscope/engine"
)

// A device works the page by mouse only or by keyboard only, so that one script tests both.
type device interface {
	push(button string)
	choose(radio string)
	// enter replaces the text of a field.
	enter(field, text string)
	// use places a ship on a Submarine cell, or fires at it.
	use(owner int, c engine.Cell)
	markBlack(owner int, c engine.Cell)
	query(c engine.Cell)
	// answer replies to the query that awaits a secret board's owner.
	answer(hit bool)
}

var devices = map[string]func(tab) device{
	"mouse":    func(p tab) device { return mouse{p} },
	"keyboard": func(p tab) device { return keyboard{p} },
}

// withEachDevice plays a script from the start screen, by mouse and by keyboard.
func withEachDevice(t *testing.T, script func(server, tab, device)) {
	for name, newDevice := range devices {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := serve(t)
			p := openTab(t, s.URL)
			script(s, p, newDevice(p))
		})
	}
}

type mouse struct{ tab }

func (m mouse) push(button string)           { m.click(button) }
func (m mouse) choose(radio string)          { m.click(radio) }
func (m mouse) use(owner int, c engine.Cell) { m.click(cell(owner, c)) }

func (m mouse) markBlack(owner int, c engine.Cell) {
	if !m.has("#pen-black:checked") {
		m.click("#pen-black")
	}
	m.click(cell(owner, c))
}

func (m mouse) enter(field, text string) {
	m.click(field, chromedp.ClickCount(3))
	m.press(text)
}

func (m mouse) query(c engine.Cell) {
	m.click(cell(2, c))
	m.click("#query")
}

func (m mouse) answer(hit bool) {
	m.click(map[bool]string{true: "#answer-hit", false: "#answer-miss"}[hit])
}

type keyboard struct{ tab }

func (k keyboard) focused(selector string) bool {
	return eval[bool](k.tab, `document.activeElement.matches(%q)`, selector)
}

// reach presses a key until the focus is on selector.
func (k keyboard) reach(selector, key string) {
	k.t.Helper()
	for range 60 {
		if k.focused(selector) {
			return
		}
		k.press(key)
	}
	k.t.Fatalf("the keyboard cannot reach %s", selector)
}

func (k keyboard) push(button string) {
	k.usable(button)
	k.reach(button, kb.Tab)
	k.press(kb.Enter)
}

func (k keyboard) choose(radio string) {
	k.see(radio)
	k.reach(fmt.Sprintf("[name=%s]", eval[string](k.tab, `$(%q).name`, radio)), kb.Tab)
	k.reach(radio, kb.ArrowRight)
}

func (k keyboard) enter(field, text string) {
	k.reach(field, kb.Tab)
	k.do(chromedp.KeyEvent("a", chromedp.KeyModifiers(kb.ModifierCtrl)))
	k.press(text)
}

func (k keyboard) moveTo(owner int, c engine.Cell) {
	k.see(cell(owner, c))
	k.reach(fmt.Sprintf("#board%d .cell", owner), kb.Tab)
	from := eval[[2]int](k.tab, `document.activeElement.dataset.cell.split(",").map(Number)`)
	times := func(key string, n int) string { return strings.Repeat(key, max(0, n)) }
	dx, dy := c.X-from[0], c.Y-from[1]
	k.press(times(kb.ArrowRight, dx) + times(kb.ArrowLeft, -dx) + times(kb.ArrowDown, dy) + times(kb.ArrowUp, -dy))
}

func (k keyboard) use(owner int, c engine.Cell) {
	k.moveTo(owner, c)
	k.press(kb.Enter)
}

func (k keyboard) markBlack(owner int, c engine.Cell) {
	k.moveTo(owner, c)
	k.press(" ")
}

func (k keyboard) query(c engine.Cell) { k.use(2, c) }

func (k keyboard) answer(hit bool) {
	k.press(map[bool]string{true: "y", false: "n"}[hit])
}
