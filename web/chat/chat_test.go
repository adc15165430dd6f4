package chat_test

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"periscope/internal/browsertest"
	"periscope/web/chat"
)

func TestTheBoardIsOneDocumentThatLoadsNothing(t *testing.T) {
	html := chat.HTML
	parts := []string{"<style>", ".two-boards", "data:image/svg+xml", `<script type="module">`, "ui/initialize"}
	for _, part := range parts {
		if !strings.Contains(html, part) {
			t.Errorf("%q is missing", part)
		}
	}
	dependency := regexp.MustCompile(`<link|<script[^>]* src|@import|url\(["']?\.|\d[sdl]?vh\b`)
	if outside := dependency.FindString(html); outside != "" {
		t.Errorf("the document depends on what is outside it: %q", outside)
	}
}

var fleet = []string{
	"SS..SSS",
	"SS.....",
	".......",
	"S..SS..",
	"S.....S",
	".......",
	"..S....",
}

func placeFleet(h host) {
	h.Helper()
	h.call("player2-placement", fmt.Sprintf(`{board: %q}`, strings.Join(fleet, "\n")))
}

// startSubmarine plays up to the person's first shot.
func startSubmarine(h host, arguments string) {
	h.Helper()
	h.call("new-game", arguments)
	h.click("#random")
	h.click("#start")
	h.told("I have placed my fleet. Your turn.")
	placeFleet(h)
}

func TestAWholeGameInTheChat(t *testing.T) {
	h := openHost(t)
	startSubmarine(h, `{}`)
	h.call("player2-say", `{text: "<b>Good luck</b>"}`)
	h.read("#latest-remark", "<b>Good luck</b>")

	left := 13
	for i, mark := range strings.Join(fleet, "") {
		if mark != 'S' {
			continue
		}
		h.shoot(i%7, i/7)
		if left--; left == 0 {
			break
		}
		h.told(fmt.Sprintf("(x=%d, y=%d): hit. Your turn.", i%7, i/7))
		if next := h.attack(left%7, left/7).Next; !strings.Contains(next, "show-board") {
			t.Fatalf("after its shot the assistant is told: %s", next)
		}
		if left%6 == 0 {
			h.call("show-board", `{}`)
		}
	}
	h.told("The game is over")
	h.read("#headline", "Victory")
	if r := h.call("get-board", `{}`); r.Winner != 1 {
		t.Errorf("the assistant sees the end as %+v", r)
	}

	h.click("#rematch")
	h.told("I would like a rematch")
	h.call("player2-rematch", `{}`)
	h.read("#series", "You 1–0 Assistant")
	h.click("#random")
	h.click("#start")
	h.told("I have placed my fleet")
	placeFleet(h)

	h.click("#on-page")
	h.await("host.links.length")
	_, fragment, _ := strings.Cut(eval[string](h, "host.links[0]"), "#")
	link, _ := url.ParseQuery(fragment)
	transcript := eval[string](h, `host.transcript.join("\n")`)
	for _, secret := range []string{link.Get("token"), "own_ships", "own_board", "revealed"} {
		if strings.Contains(transcript, secret) {
			t.Errorf("the model could read %q", secret)
		}
	}
}

func TestIdentifierInTheChatWithASecretBoard(t *testing.T) {
	h := openHost(t)
	h.run(`host.context.locale = "ja"`)
	h.call("new-game", `{game: "identifier", width: 4, height: 3, config: "2*2"}`)
	h.click("#secret")
	h.told("あなたの番です")
	h.call("player2-placement", `{board: ["##.#", "...#", "...."]}`)
	h.click(`[data-turn="mine"] #query`)
	h.told("(x=0, y=0)", "命中")
	h.attack(1, 1)
	h.click("#answer-miss")
	h.click(`[data-turn="mine"] ` + cell(2, 2, 2))
	h.click(`[data-turn="mine"] #query`)
	h.told("(x=2, y=2)", "はずれ")
	if news := strings.Join(h.call("get-board", `{}`).News, " "); !strings.Contains(news, "You shot (1,1): miss") {
		t.Errorf("the assistant's news: %s", news)
	}
}

func TestTheBoardOutlastsAFaultyHost(t *testing.T) {
	h := openHost(t)
	h.run(`host.sandbox += " allow-same-origin", host.replacesMeta = true`)
	startSubmarine(h, `{}`)

	h.run(`host.losesReplyTo = "player1-attack-position"`)
	h.shoot(0, 0)
	h.told("(x=0, y=0): hit")
	h.attack(0, 0)

	h.run(`host.refusesMessages = true`)
	h.shoot(6, 6)
	h.read("#notice", "Tell the assistant")
	h.run(`host.refusesMessages = false`)
	h.click("#pin")
	h.read("#pin", "Back to the chat")
	h.click("#remind")
	h.told("(x=6, y=6): miss", "no need to show it")

	h.click("#resign")
	h.click("#confirm")
	h.told("The game is over")
}

func TestAHostWithASessionForEachCallThatReplacesMeta(t *testing.T) {
	h := openHost(t)
	h.run(`host.sandbox += " allow-same-origin", host.replacesMeta = host.sessionPerCall = true`)
	h.call("new-game", `{game: "battleship", width: 5, height: 5, ships: [3, 2]}`)
	h.click("#random")
	h.click("#start")
	h.told("I have placed my fleet")
	h.call("player2-placement",
		`{placements: [{piece: "3x1", x: 0, y: 0, o: "H"}, {piece: "2x1", x: 3, y: 0, o: "H"}]}`)
	for x := range 5 {
		if x == 2 {
			h.call("show-board", `{}`)
		}
		h.shoot(x, 0)
		h.told("hit")
		if x < 4 {
			h.attack(x, 0)
		}
	}
	h.read("#headline", "Victory")
	h.click("#rematch")
	h.told("I would like a rematch")

	// The board is gone before the rematch starts, and the next one still finds the token.
	h.run(`await host.closeBoard()`)
	h.call("player2-rematch", `{}`)
	h.call("show-board", `{}`)
	h.read("#series", "You 1–0 Assistant")
}

func TestWithNeitherStorageNorASessionThePersonKeepsToOneBoard(t *testing.T) {
	h := openHost(t)
	h.run(`host.replacesMeta = host.sessionPerCall = true`)
	startSubmarine(h, `{}`)
	h.shoot(0, 0)
	h.told("hit")
	if next := h.attack(0, 0).Next; strings.Contains(next, "show-board") || !strings.Contains(next, "end your reply") {
		t.Errorf("the assistant is told: %s", next)
	}
	h.call("show-board", `{}`)
	h.read("#failure", "earlier board")
}

func TestTheInviteWorksOnThePageAlthoughABoardHasLoaded(t *testing.T) {
	h := openHost(t)
	created := h.call("new-game", `{name: "Ada"}`)
	h.read("#start", "")

	page := host{t, browsertest.New(t)}
	if err := chromedp.Do(page.ctx, chromedp.Navigate(created.Link)); err != nil {
		t.Fatal(err)
	}
	page.await(`document.querySelector("form h1")?.textContent.startsWith("Ada invites you")`)
	for _, id := range []string{"join", "random", "start"} {
		page.await(`document.querySelector('#%s:not([aria-disabled="true"])')`, id)
		page.run(fmt.Sprintf(`document.getElementById(%q).click()`, id))
	}
	if phase := h.call("get-board", `{wait: 45}`).Phase; phase != "placementP2" {
		t.Errorf("after the person placed on the page, the phase is %s", phase)
	}
	h.read("#failure", "at the link")
}

func TestTheBoardSaysWhyAGameWasRefused(t *testing.T) {
	h := openHost(t)
	h.run(`await host.call("new-game", {opponent: "<b>nobody</b>"})`)
	h.read("#failure", `there is no player "<b>nobody</b>"`)
}

func TestTheBoardSaysToPressEnterUntilTheAssistantMoves(t *testing.T) {
	h := openHost(t)
	h.run(`host.info.name = "Visual Studio Code"`)
	h.call("new-game", `{}`)
	h.click("#random")
	h.click("#start")
	h.read("#detail", "Press Enter")
	placeFleet(h)
	h.read("#headline", "Your turn")
	if detail := h.texts("#detail")[0]; strings.Contains(detail, "Enter") {
		t.Errorf("after the assistant's move the board says %q", detail)
	}
}

func TestTheBoardKeepsWithinTheHostsHeight(t *testing.T) {
	h := openHost(t)
	h.run(`document.body.style.width = "400px", host.context.containerDimensions = {width: 400, maxHeight: 600}`)
	fits := func(selector string) {
		h.read(selector, "")
		h.await(`host.askedHeight <= 600 && (await host.probe(%q)).every(({ inView }) => inView)`,
			selector+", #chat-actions button")
	}
	h.call("new-game", `{game: "battleship"}`)
	h.click("#random")
	fits("#start")
	h.click("#start")
	h.told("I have placed my fleet")
	h.call("player2-placement", `{random: true}`)
	h.call("player2-say", `{text: "Good luck. ".repeat(25)}`)
	h.shoot(0, 0)
	h.read("#remind", "")
	fits(cell(2, 9, 9))
}

func TestThePersonWatchesTheAssistantPlayAComputer(t *testing.T) {
	h := openHost(t)
	h.call("new-game", `{opponent: "solver"}`)
	placeFleet(h)
	h.attack(3, 3)
	h.read(cell(1, 3, 3)+":is(.hit, .miss)", "")
	if controls := h.texts("#resign, #remind, #rematch"); len(controls) > 0 {
		t.Errorf("a spectator is offered %q", controls)
	}
}

func TestBattleshipInTheChatTellsOfAWholeTurnAtOnce(t *testing.T) {
	h := openHost(t)
	h.call("new-game", `{game: "battleship", width: 5, height: 5, ships: [3, 2],
		touching: false, shoot_again: true, move_seconds: 600, name: "Ada"}`)
	h.click("#random")
	h.click("#start")
	h.told("I have placed my fleet")
	h.call("player2-placement", `{board: ["###..", ".....", "....#", "....#", "....."]}`)
	h.read("#board2 h2", "ADA")
	h.read("#countdown", "9:")
	h.shoot(4, 2)
	h.shoot(4, 3)
	h.shoot(0, 4)
	h.told("I shot E3 (x=4, y=2): hit. I shot E4 (x=4, y=3): hit, and sank your 2x1. " +
		"I shot A5 (x=0, y=4): miss. Your turn.")
	h.read("#board2 .underlay .ship", "")
	if help := h.texts("#heat"); len(help) > 0 {
		t.Error("the heat map is offered, and cannot be loaded here")
	}

	// Ships that may not touch cannot fill the top row, so the assistant misses there.
	r := h.attack(0, 0)
	for x := 1; r.Result == "hit"; x++ {
		r = h.attack(x, 0)
	}
	for x := range 3 {
		h.shoot(x, 0)
	}
	h.told("sank your 3x1", "The game is over")
	h.read("#headline", "Victory")
}

func TestANarrowFrameHasCellsThatAFingerCanHit(t *testing.T) {
	h := openHost(t)
	h.run(`document.body.style.width = "360px"`)
	h.call("new-game", `{game: "battleship"}`)
	h.await(`(await host.probe(%q))[0]?.width >= 28`, cell(1, 9, 9))
	h.click("#random")
	h.click("#start")
	h.await(`(await host.probe(%q))[0]?.width >= 28`, cell(2, 9, 9))
	h.await(`host.askedHeight > 500 && host.askedHeight < 760`)
}
