package web_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"periscope/ai"
	"periscope/engine"
)

// newcomer leaves every setting alone. It stops the page's timers of half a second to three, which are the pauses
// and the banner's, until the test calls endPause. It also counts the voices of the sounds that are played.
const newcomer = `{
	const [start, clear, waiting] = [setTimeout, clearTimeout, new Map()];
	window.setTimeout = (callback, delay) => {
		if (delay < 500 || delay > 3000) return start(callback, delay);
		const id = start(() => {});
		waiting.set(id, callback);
		return id;
	};
	window.clearTimeout = (id) => waiting.delete(id) || clear(id);
	window.endPause = () => [...waiting].map(([id, callback]) => waiting.delete(id) && callback()).length;

	window.voices = 0;
	const { createGain } = BaseAudioContext.prototype;
	window.AudioContext = function () {
		return Object.defineProperty(new OfflineAudioContext(1, 1, 8000), "state", { value: "running" });
	};
	window.GainNode = function (audio) {
		voices++;
		return createGain.call(audio);
	};
}`

// smallSeaBattle is a game of three ships between two people, who have both placed this fleet:
//
//	S S . . S
//	. . . . .
//	S S S . .
func smallSeaBattle(s server) (host, guest reply) {
	host = s.post("/games", "", `{"game":"battleship","opponent":"human","move_seconds":300,
		"width":5,"height":5,"ships":[3,2,1],"shoot_again":true,"touching":false}`)
	guest = s.post("/games/"+host.ID+"/join", "", fmt.Sprintf(`{"invite":%q}`, host.Invite))
	for _, seat := range []reply{host, guest} {
		s.move(seat, "placement", `{"board":["SS..S",".....","SSS..",".....","....."]}`)
	}
	return host, guest
}

func TestShotsAreShownOneAtATimeWithSoundAndATapSkipsThePause(t *testing.T) {
	t.Parallel()
	s := serve(t)
	const request = `{"game":"battleship","opponent":"random","width":8,"height":8,"ships":[2,1],"seed":1}`
	game := s.post("/games", "", request)
	s.move(game, "placement?wait=30", `{"random":true}`)
	fleet := hiddenFleet(s, request)
	var water []engine.Cell
	for x := range 8 {
		if !fleet.Has(at(x, 7)) {
			water = append(water, at(x, 7))
		}
	}
	p := openTabWith(t, newcomer, s.seat(game))
	shoot := func(c engine.Cell, shots int) {
		t.Helper()
		p.click(cell(2, c))
		p.count("#board2 :is(.hit, .miss)", shots)
		p.await(`$("#game").dataset.turn === "theirs"`)
		p.count("#board1 :is(.hit, .miss)", shots-1)
	}

	shoot(water[0], 1)
	p.read("#headline", "Random to move")
	p.count("#board1 .ship", 2)
	p.await(`voices > 0`)
	p.await(`endPause() && $("#board1 .latest")`)
	p.read("#headline", "Your turn")

	p.click("#mute")
	heard := eval[int](p, "voices")
	shoot(water[1], 2)
	p.click(cell(2, water[2]))
	p.count("#board1 :is(.hit, .miss)", 2)
	p.see(cell(2, water[2]) + ".aimed")
	p.count("#board2 :is(.hit, .miss, .pending)", 2)
	if eval[int](p, "voices") != heard {
		t.Error("a sound was played while muted")
	}

	for c := range fleet.All() {
		p.await(`(endPause(), $("#game").dataset.turn === "mine")`)
		p.click(cell(2, c))
		p.see(cell(2, c) + ".hit")
	}
	p.read("#headline", "Victory")
	last := eval[string](p, `$("#board2 .latest").ariaLabel.match(/Destroyer|Patrol boat/)[0]`)
	p.read("#banner", "You sank a "+last)
	p.do(chromedp.Reload())
	p.see(`#mute[aria-pressed="true"]`)
}

func TestSeaBattleTellsEachRunAndKeepsThePhonesBoardStill(t *testing.T) {
	t.Parallel()
	s := serve(t)
	host, guest := smallSeaBattle(s)
	// A pause would never end here, but a game with a clock has none.
	p := openTabWith(t, newcomer, s.seat(host))
	p.do(chromedp.EmulateViewport(360, 640, chromedp.EmulateMobile, chromedp.EmulateTouch))
	p.await(`$(".help").textContent.match(/3, 2, 1 cells.*No two ships touch.*another shot/)`)
	const board = `await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() =>
		done(JSON.stringify($("#board2 .cells").getBoundingClientRect())))))`
	before := eval[string](p, board)

	p.tap(cell(2, at(4, 0)))
	p.read("#banner", "You sank a Patrol boat!")
	p.tap(cell(2, at(3, 1)))
	p.read("#notice", "D2 must be empty")
	p.read("#headline", "Fire again")

	release := s.delay("attacks")
	p.tap(cell(2, at(4, 4)))
	p.see("#board2 .pending")
	p.tap(cell(2, at(0, 2)))
	p.read("#notice", "still on its way")
	p.read("#fire", "A3")
	release()
	p.read("#detail", "You hit E1, sank a Patrol boat, then missed at E5.")

	p.tap(cell(2, at(2, 4)))
	p.read("#notice", "not your turn")
	for _, c := range []engine.Cell{at(0, 0), at(1, 0), at(4, 0), at(4, 4)} {
		s.move(guest, "attacks", cellJSON(c))
	}
	p.read("#detail", "Player 2 hit A1, B1 and E1, sank your Destroyer and Patrol boat, then missed at E5.")
	p.read("#banner.loss", "Player 2 sank your Patrol boat!")
	p.count("#struck", 1)
	wantLabel(p, 1, at(1, 0), "B1, hit, sunk, ship, Destroyer")
	p.count("#board1 .ship.sunk", 2)
	if after := eval[string](p, board); after != before {
		t.Errorf("the board went from %s to %s", before, after)
	}
	p.click("#language")
	p.read("#detail", "プレイヤー2：A1、B1、E1に命中、あなたの駆逐艦と哨戒艇を撃沈！E5は外れ。")
}

// A mute is a model whose provider fails whenever it is asked for words, once the test lets it.
type mute struct {
	model
	fail chan struct{}
}

func (m mute) Talk(ctx context.Context, scene ai.Scene) (string, error) {
	if scene.Conversation != nil && scene.Conversation.Reply {
		select {
		case <-m.fail:
		case <-ctx.Done():
		}
	}
	return "", errors.New("the provider is down")
}

func (mute) Explain(context.Context, ai.Scene) (string, error) {
	return "", &ai.Failure{Reason: ai.Timeout}
}

func TestAModelThatFailsDuringTalkIsReported(t *testing.T) {
	t.Parallel()
	opponent := mute{model{board: submarineFleet(t), moves: make(chan scripted, 1)}, make(chan struct{})}
	entry := opponent.entry()
	entry.Player = opponent
	s := serve(t, entry)
	game := s.post("/games", "", `{"opponent":"llm:scripted"}`)
	s.move(game, "placement", `{"random":true}`)
	opponent.moves <- shot(at(5, 5))
	s.move(game, "attacks", `{"x":0,"y":0}`)
	p := openTab(t, s.seat(game))

	p.click("#explain")
	p.read("#radio-trouble", "scripted gave no explanation")
	p.usable("#explain")

	mouse{p}.enter("#remark", "Hello\rAre you there?\r")
	p.read("#thread", "Are you there?")
	p.read("#thinking", "scripted is answering")
	p.count("#outbox *, #radio-trouble:not([hidden])", 0)
	close(opponent.fail)
	p.read("#radio-trouble", "got your message, but gave no answer")
	p.count("#thinking *", 0)

	mouse{p}.enter("#remark", "Half a th")
	p.click("#language")
	p.read("#send", "送信")
	s.move(game, "resignation", "")
	p.click("#review")
	p.see(".stage.review")
	p.await(`$("#remark").value === "Half a th"`)
}

func TestALongShipStaysOnANarrowBoardAndOneShipLooksSelected(t *testing.T) {
	t.Parallel()
	s := serve(t)
	game := s.post("/games", "", `{"game":"battleship","opponent":"hunt","width":6,"height":9,"ships":[7,2]}`)
	// The first release could save this.
	hanging := fmt.Sprintf(`localStorage["periscope.1.game.%s"] ??=
		'{"fleets":{"1":[{"piece":"7x1","o":"H","x":0,"y":0},null]}}'`, game.ID)
	p := openTabWith(t, regularSettings+hanging, s.seat(game), "status of 404")
	p.read("#board1 .count", "0 / 2")

	p.click(cell(1, at(0, 0)))
	p.count("#board1 .ship-cell", 7)
	p.count(".ship.turnable, .ship.held, .dock [aria-pressed=true]", 1)
	p.click("#rotate")
	p.read("#notice", "only one way round")
	p.click(cell(1, at(3, 0)))
	p.count("#board1 .ship-cell", 9)
	p.click("#start")
	p.click("#resign")
	p.click("#confirm")

	p.click("#again")
	p.click("#same-fleet")
	p.count("#board1 .ship-cell", 9)
	p.see(cell(1, at(4, 0)) + ".ship-cell")
	p.click("#start")
	p.see("#board2")
	p.click("#resign")
	p.click("#confirm")

	p.click("#again")
	p.click("#cancel-game")
	p.read("dialog", "does not count as a loss")
	p.click("#confirm")
	p.click("#game-battleship")
	p.read(`[for="opponent-hunt"]`, "Won 0, lost 2")
	p.count(".unfinished li", 0)
}

func TestANewcomerMeetsHuntAndIsOfferedTheNextLevel(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := openTabWith(t, `localStorage["periscope.1.pauses"] = "false"`, s.URL)
	p.see("#game-battleship:checked")
	p.see("#opponent-hunt:checked")
	p.read(`[for="opponent-master"]`, "remembers")
	if words := eval[string](p, `$("#header").innerText + $("#screen").innerText`); strings.Contains(words, "API") {
		t.Errorf("a newcomer reads %q", words)
	}

	keyboard{p}.reach("#preset", "\t")
	p.press("Cus")
	for text, want := range map[string]string{
		"-3, 2.5":   "whole number",
		"2x3":       "whole number",
		"7 7 7 7 7": "The fleet has 35 cells. It may fill a third of the board, which is 33 cells.",
	} {
		keyboard{p}.enter("#ships", text)
		p.read("#ships-hint.faulty", want)
		p.see("#ships:invalid")
	}
	keyboard{p}.enter("#ships", "2,")
	p.click(".more summary")
	mouse{p}.enter("#seed", "1\r")
	p.click("#random")
	p.click("#start")
	for c := range hiddenFleet(s, `{"game":"battleship","opponent":"hunt","ships":[2],"seed":1}`).All() {
		p.myTurn()
		p.click(cell(2, c))
		p.see(cell(2, c) + ".hit")
	}
	p.read("#next-level", "Density")
	p.click("#next-level")
	p.read("#board1 .count", "0 / 1")
	p.read("#headline", "Hide your fleet")
	p.click(".brand")
	p.read(".unfinished", "Density")
	p.see(`[for="opponent-density"]:has(:checked) .suggested`)
}
