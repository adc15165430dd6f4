package main

import (
	"bytes"
	"fmt"
	"math"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/engine"
)

// A heatMap draws an analysis for a terminal. Colour only repeats what the
// figures and brackets say.
type heatMap struct {
	rules engine.Rules
	game.Analysis
	effort game.Effort
	colour bool
}

// ramp runs from dark blue to yellow in the 256-colour palette.
var ramp = [...]int{17, 18, 19, 25, 31, 37, 43, 78, 113, 149, 185, 227}

const (
	// firstLight is the first shade of ramp that needs black text.
	firstLight = 5

	black    = 16
	white    = 231
	grey     = 250
	darkGrey = 236
	red      = 124
)

func (m heatMap) draw() []byte {
	var b bytes.Buffer
	size := m.Seen.Size
	fmt.Fprintf(&b, "%s\n%s\n\n   ", m.title(), m.count())
	for x := range size.Width {
		fmt.Fprintf(&b, "%4d ", x)
	}
	b.WriteByte('\n')
	hottest := 0.0
	for c := range m.Seen.Open().All() {
		hottest = max(hottest, m.ChanceAt(c))
	}
	for y := range size.Height {
		fmt.Fprintf(&b, "%2d ", y)
		for x := range size.Width {
			b.WriteString(m.cell(engine.Cell{X: x, Y: y}, hottest))
		}
		b.WriteByte('\n')
	}
	sunk := ""
	if m.Seen.Sunk.Len() > 0 {
		sunk = " # sunk,"
	}
	fmt.Fprintf(&b, "\nChance of a ship in %%; X hit,%s o miss, [ ] best.\n%s", sunk, m.advice())
	if note := afloatNote(m.rules, m.Seen); note != "" {
		fmt.Fprintln(&b, note)
	}
	return b.Bytes()
}

// afloatNote warns of hits that could be a whole ship, because people often
// draw a sunk ship as hits. It is empty if there are none.
func afloatNote(rules engine.Rules, seen engine.Seen) string {
	// Only rules that announce a sinking know which ships are afloat.
	r, ok := rules.(interface{ Afloat(engine.Seen) []int })
	if !ok {
		return ""
	}
	hits := seen.Hits.Minus(seen.Sunk.Cells())
	for _, length := range r.Afloat(seen) {
		for first := range hits.All() {
			for _, size := range []engine.Size{{Width: length, Height: 1}, {Width: 1, Height: length}} {
				last := engine.Cell{X: first.X + size.Width - 1, Y: first.Y + size.Height - 1}
				ship := engine.Ship{Corner: first, Size: size}
				if seen.Size.Contains(last) && ship.Cells().Minus(hits).Empty() {
					return fmt.Sprintf("The hits from %v to %v could be a whole ship, "+
						"but every X was taken as afloat: draw a sunk ship with '#'.", first, last)
				}
			}
		}
	}
	return ""
}

func (m heatMap) title() string {
	variant, _ := ai.Games().Of(m.rules) // It was analysed, so the rules are a known game's.
	name := variant.Describe(m.Seen)
	return fmt.Sprintf("%s: %d of %d ship cells found", name, m.Seen.Hits.Len(), m.rules.ShipCells())
}

func (m heatMap) count() string {
	const largestWhole = 1 << 53
	grouped := message.NewPrinter(language.English)
	estimate := fmt.Sprintf("About %.1e layouts fit", m.Layouts)
	if m.Layouts < 1e12 {
		// Round to two significant digits.
		unit := max(1, math.Pow10(int(math.Log10(max(1, m.Layouts)))-1))
		estimate = grouped.Sprintf("About %d layouts fit", int64(math.Round(m.Layouts/unit)*unit))
	}
	switch {
	case m.Layouts == 0:
		return "The search found no whole layout and did not prove that none fits: " +
			"there is no count, and the chances are rough."
	case !m.Exact && m.effort == game.Quick:
		return estimate + " (an estimate; --exact tries to count them all)."
	case !m.Exact:
		return estimate + " (an estimate; there are too many to count)."
	case m.Layouts == 1:
		return "Exactly 1 layout fits."
	case m.Layouts > largestWhole:
		return estimate + " (counted, then rounded)."
	}
	return grouped.Sprintf("Exactly %d layouts fit.", int64(m.Layouts))
}

// cell is five columns wide. Its colour is relative to the hottest open cell.
func (m heatMap) cell(c engine.Cell, hottest float64) string {
	switch {
	case m.Seen.Sunk.Cells().Has(c):
		return m.paint("   # ", grey, red)
	case m.Seen.Hits.Has(c):
		return m.paint("   X ", white, red)
	case m.Seen.Misses.Has(c):
		return m.paint("   o ", grey, darkGrey)
	}
	chance := m.ChanceAt(c)
	text := " %3s "
	if m.Best.Has(c) {
		text = "[%3s]"
	}
	shade, ink := 0, white
	if hottest > 0 {
		shade = int(math.Round(chance / hottest * float64(len(ramp)-1)))
	}
	if shade >= firstLight {
		ink = black
	}
	return m.paint(fmt.Sprintf(text, percent(chance)), ink, ramp[shade])
}

func (m heatMap) paint(text string, foreground, background int) string {
	if !m.colour {
		return text
	}
	return fmt.Sprintf("\x1b[38;5;%d;48;5;%dm%s\x1b[0m", foreground, background, text)
}

// percent writes 0 and 100 only when they are exact.
func percent(chance float64) string {
	const roundingError = 1e-12
	switch {
	case chance > 0 && chance < 0.01:
		return "<1"
	case chance > 0.99 && chance < 1-roundingError:
		return ">99"
	}
	return fmt.Sprintf("%.0f", 100*chance)
}

func (m heatMap) advice() string {
	const mostListed = 8
	if !m.Solution.Empty() {
		return "Only one board fits:\n\n" + strings.Join(engine.SolutionRows(m.Seen.Size, m.Solution), "\n") + "\n"
	}
	if m.Best.Empty() {
		return ""
	}
	var cells []string
	for i := range min(m.Best.Len(), mostListed) {
		cells = append(cells, m.Best.Nth(i).String())
	}
	if more := m.Best.Len() - mostListed; more > 0 {
		cells = append(cells, fmt.Sprintf("and %d more", more))
	}
	best, worth := strings.Join(cells, " "), m.Worth[m.Seen.Size.Index(m.Best.Nth(0))]
	variant, _ := ai.Games().Of(m.rules)
	if _, guessed := variant.(game.Deducer); guessed {
		return fmt.Sprintf("Best query (x,y): %s, worth %.2f bits.\n", best, worth)
	}
	return fmt.Sprintf("Best shot (x,y): %s, with a %.1f%% chance.\n", best, 100*worth)
}
