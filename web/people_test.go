package web_test

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// placeAtRandom leaves a game's placement screen with a random fleet.
func placeAtRandom(p tab, game string) {
	p.t.Helper()
	p.click("#random")
	if game != "identifier" {
		p.click("#start")
	}
}

// moveAt fires at, or queries, a cell of the board in a seat.
func moveAt(p tab, game string, owner, x, y int) {
	p.t.Helper()
	p.myTurn()
	p.click(cell(owner, at(x, y)))
	if game == "identifier" {
		p.click("#query")
	}
	p.see(cell(owner, at(x, y)) + ".latest")
}

func TestStrangersMeetPlayChatRematchAndOneWalksAway(t *testing.T) {
	t.Parallel()
	s, skip := serveSkipping(t)
	ada, bob := openTab(t, s.URL, "status of 404"), openTab(t, s.URL)
	for name, p := range map[string]tab{"Ada": ada, "<b>Bob</b>": bob} {
		p.click("#opponent-anyone")
		mouse{p}.enter("#name", name)
	}

	// Someone who leaves and asks again is not matched with their own empty seat.
	ada.click("#launch")
	ada.read(".invite", "Looking for someone")
	ada.click(".brand")
	ada.click("#launch")
	ada.click("#cancel-game")
	ada.click("#confirm")

	for _, game := range []string{"submarine", "battleship", "identifier"} {
		for _, p := range []tab{ada, bob} {
			p.click("#game-" + game)
			p.click("#launch")
			p.see("#random")
		}
		// The guest need not wait for the host.
		placeAtRandom(bob, game)
		bob.read("#detail", "once Ada has placed")
		placeAtRandom(ada, game)
		moveAt(ada, game, 2, 1, 1)
		moveAt(bob, game, 1, 2, 2)
		ada.read("#detail", "<b>Bob</b>")
		ada.await(`/^\d+:\d\d$/.test($("#countdown").innerText)`)

		bob.click("#resign")
		bob.click("#confirm")
		ada.read("#headline", "Victory")
		mouse{bob}.enter("#remark", "Again?\r")
		ada.read("#thread", "Again?")
		bob.click("#again")
		ada.read("#series", "offered a rematch")
		ada.click("#again")
		ada.read("#series", "Game 2: You 1–0 <b>Bob</b>")
		bob.read("#series", "Game 2: You 0–1 Ada")

		// They have swapped seats.
		placeAtRandom(bob, game)
		placeAtRandom(ada, game)
		moveAt(bob, game, 2, 0, 0)
		ada.myTurn()
		ada.do(chromedp.Navigate("about:blank"))
		skip(121 * time.Second)
		// The server's timer runs in real time, so a request has to make it look at the clock.
		eval[bool](bob, `dispatchEvent(new Event("online"))`)
		bob.read("#detail", "Ada ran out of time")
		bob.read("#series", "You 1–1 Ada")

		bob.click(".brand")
		ada.do(chromedp.Navigate(s.URL))
		ada.read(`[for="opponent-anyone"]`, "Won 1, lost 1")
	}
	ada.count(".finished li", 6)
	ada.count(".unfinished li", 0)
}

func TestAFriendJoinsByTheInviteLink(t *testing.T) {
	t.Parallel()
	s := serve(t)
	host := openTab(t, s.URL)
	host.click("#opponent-human")
	host.click("#launch")
	host.see("#invite-link")
	link := eval[string](host, `$("#invite-link").value`)
	address, secret, _ := strings.Cut(link, "#")
	if strings.Contains(address, "?") || !strings.Contains(secret, "invite=") {
		t.Fatalf("the invite is not in the fragment of %s", link)
	}

	// The host's own click on the link does not take the seat.
	host.do(chromedp.Navigate(link))
	host.read("dialog", "the invite that you sent")
	host.click("#cancel")
	host.see("#invite-link")

	guest := openTab(t, link, "status of 409", "status of 502")
	s.loseReply.Store(true)
	mouse{guest}.enter("#name", "Grace\r")
	placeAtRandom(guest, "submarine")
	// The server holds the guest's fleet, so a reload does not lose it.
	guest.read("#headline", "You are ready")
	guest.do(chromedp.Reload())
	guest.read("#headline", "You are ready")
	guest.await(`!location.href.includes("invite")`)
	host.await(`!$("#invite-link").checkVisibility()`)
	placeAtRandom(host, "submarine")
	moveAt(host, "submarine", 2, 2, 2)
	host.read("#headline", "Grace to move")

	// The used link still resumes for its owner, and lets anyone else only watch.
	guest.do(chromedp.Navigate(link))
	guest.await(`!location.href.includes("invite") && $("#board1.aiming")`)
	eval[bool](guest, `(localStorage.clear(), sessionStorage.clear(), true)`)
	guest.do(chromedp.Navigate(link))
	guest.read("#notice", "has been used")
	guest.see(".watching .latest")
	guest.count(".ship, .ship-cell", 0)
}

func TestDiscardingAsksAndThenResignsAgainstAPerson(t *testing.T) {
	t.Parallel()
	s := serve(t)
	host, guest := s.friends("")
	alone := s.post("/games", "", "")
	p := openTab(t, s.seat(guest), "status of 404")
	p.see("#board1")
	p.do(chromedp.Navigate(s.seat(alone)))
	p.see("#random")
	p.click(".brand")

	p.click("#discard-" + alone.ID)
	p.click("#cancel")
	p.click("#discard-" + alone.ID)
	p.click("#confirm")
	p.count(".unfinished li", 1)
	p.click("#discard-" + guest.ID)
	p.read("dialog", "will see that you resigned")
	p.click("#confirm")
	p.read(".finished", "Lost")

	p.do(chromedp.Navigate(s.seat(host)))
	p.read("#detail", "Player 2 resigned")
	p.do(chromedp.Navigate(s.seat(alone)))
	p.read("#failure", "does not exist")
}

func TestDiscardingAfterARightGuessClaimsNoResignation(t *testing.T) {
	t.Parallel()
	s := serve(t)
	host, guest := s.guessedAtOnce()
	p := openTab(t, s.seat(host))
	p.see("#board2")
	p.click(".brand")
	p.click("#discard-" + host.ID)
	p.read("dialog", "Your guess stands")
	p.click("#confirm")
	p.count(".unfinished li", 0)
	s.move(guest, "attacks", `{"x":0,"y":0}`)
}

func TestOnlyThePlayerToMoveIsToldToFire(t *testing.T) {
	t.Parallel()
	s := serve(t)
	host, guest := s.friends("")
	p := openTab(t, s.seat(host))
	p.read("#detail", "Choose a cell")
	p.do(chromedp.Navigate(s.seat(guest)))
	p.read("#headline", "Player 1 to move")
	if detail := eval[string](p, `$("#detail").innerText`); detail != "" {
		t.Errorf("the player who waits is told %q", detail)
	}
}

func TestASearchWhoseReplyIsLostStillMeetsTheStranger(t *testing.T) {
	t.Parallel()
	s := serve(t)
	stranger := s.post("/games", "", `{"opponent":"anyone","move_seconds":120}`)
	p := openTab(t, s.URL, "status of 502")
	p.click("#opponent-anyone")
	s.loseReply.Store(true)
	p.click("#launch")
	p.see("#random")
	if address := eval[string](p, "location.hash"); !strings.Contains(address, stranger.ID) {
		t.Errorf("the page opened %s, want the stranger's game %s", address, stranger.ID)
	}
}
