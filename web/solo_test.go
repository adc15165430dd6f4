package web_test

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestTheBoardOfTheDayIsTheSameForEveryoneAndIsPlayedOnce(t *testing.T) {
	t.Parallel()
	s := serve(t)
	p := openTab(t, s.URL)
	p.see("#daily")
	day := eval[string](p, `$("#daily time").dateTime`)
	other := s.post("/games", "", fmt.Sprintf(`{"mode":"single","seed":"daily-%s"}`, day))
	fleet := drawn(t, s.move(other, "resignation", "").Revealed.Boards[0].Board...)

	p.click("#daily")
	p.read("#headline", "Board of the day")
	p.count("#board1, #heat", 0)
	for c := range fleet.All() {
		p.myTurn()
		p.click(cell(2, c))
		p.see(cell(2, c) + ".hit")
	}
	p.read("#result", "13 shots: 26 under par (39)")
	p.usable("#copy-result")
	text := eval[string](p, `$("#result-text").textContent`)
	want := `^Periscope · Submarine · ` + day + `\n13 shots.*\n🟥{10}\n🟥{3}\nhttp.*seed=daily-` + day + `$`
	if !regexp.MustCompile(want).MatchString(text) {
		t.Errorf("the text to copy is\n%s", text)
	}

	p.click(".brand")
	p.read("#daily", "Sunk in 13 shots")
	p.click("#daily")
	p.read("#result", "13 shots")
}

func TestSoloPracticeStartsWithoutPlacingAndCanBeGivenUp(t *testing.T) {
	t.Parallel()
	p := openTab(t, serve(t).URL)
	p.click("#game-battleship")
	p.click("#opponent-solo")
	p.click("#launch")
	p.read("#detail", "Find all 17 ship cells")
	p.click(cell(2, at(4, 4)))
	p.count("#board2 :is(.hit, .miss)", 1)
	p.do(chromedp.Reload())
	p.click("#resign")
	p.click("#confirm")
	p.read("#detail", "You gave up")
	p.count("#board2 .ship", 5)
	p.read("#commitments .verified", "The hidden fleet never moved")
	// On a phone the buttons lie under the result, and do not squeeze it.
	p.asPhone()
	p.await(`$("#review").getBoundingClientRect().top >= $("#detail").getBoundingClientRect().bottom`)
}
