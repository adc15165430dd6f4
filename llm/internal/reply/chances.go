package reply

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"periscope/engine"
	"periscope/internal/answer"
)

// askedCells is the length of a list of chances that has no label.
const askedCells = 4

const (
	decimal = `-?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?`
	// chance is a number, a percentage or a fraction.
	chance = `(?:\\[dt]?frac\{\d+\}\{\d+\}|` + decimal + `(?: ?/ ?\d+| ?\\?%)?)`
)

var (
	oneChance  = regexp.MustCompile(chance)
	oneDecimal = regexp.MustCompile(decimal)
	chanceList = regexp.MustCompile(`(?i)(?P<label>\{?\s*["']?(?:chances|probabilities)["']?\s*[:=]\s*\[\s*)?` +
		`[\[(]?["']?(?P<list>` + chance + `(?:["']?[,;、\s]+(?:and )?["']?` + chance + `)*)["']?(?P<end>[,\s]*[\])])?`)
	// cellChance is a line such as "(3,4): 25%". Nothing may follow the chance, which could be the start of a sum.
	cellChance = regexp.MustCompile(`\( *(\d+) *, *(\d+) *\)\)?["']? *(?:[:=≈→|]|->|[-–—] |is) *(?:about |≈ ?)?` +
		`["']?(` + chance + `)["']?(?: *[,;|}\n]|\.\s)`)

	// commentAfter is a line comment inside or after a list.
	commentAfter = regexp.MustCompile(`(?m)([\d%][",]*|\[) *(?://|# ).*$`)
	// listItem is a line with a bullet or a number, and then only a chance. Whole numbers above 1 may be ships' lengths.
	listItem    = regexp.MustCompile(`(?m)^ *(?:\d[.)]|[-•]) +([01]|\d*\.\d+|[\d.]+ ?%|\d+/\d+)[,.]? *$`)
	chanceWords = strings.NewReplacer(" percent", "%", " per cent", "%", "~", "")
)

// plainChances is plain, less what models write between the chances of a list.
func plainChances(raw string) string {
	text := commentAfter.ReplaceAllString(chanceWords.Replace(plain(raw)), "$1")
	return listItem.ReplaceAllString(text, "$1")
}

// ReadChances returns the chances that a reply gives for some cells: as a list, in the
// order of the cells, or failing that beside each cell. They may be out of range.
func ReadChances(raw string, cells []engine.Cell) (answer.Answer, error) {
	listed, err := Read(raw, answer.Chances, engine.CellSet{})
	if !errors.Is(err, ErrNoAnswer) {
		return listed, err
	}
	lastGiven := map[engine.Cell]string{}
	for _, m := range cellChance.FindAllStringSubmatch(plainChances(raw), -1) {
		lastGiven[cellAt(m[1], m[2]).Cell] = m[3]
	}
	var texts []string
	for _, c := range cells {
		if lastGiven[c] == "" {
			return answer.Answer{}, ErrNoAnswer
		}
		texts = append(texts, lastGiven[c])
	}
	chances, _ := parseChances(texts)
	return answer.Answer{Kind: answer.Chances, Chances: chances}, nil
}

// chancesIn finds every list of chances, and ranks it by its form.
func chancesIn(text string) (found []candidate) {
	for _, m := range chanceList.FindAllStringSubmatchIndex(text, -1) {
		labelled, closed := m[2] >= 0, m[6] >= 0
		chances, barePercentages := parseChances(oneChance.FindAllString(text[m[4]:m[5]], -1))
		c := candidate{Answer: answer.Answer{Kind: answer.Chances, Chances: chances}}
		switch {
		case labelled && closed:
			found = append(found, c.at(m[0], m[1], stated))
		case labelled:
			found = append(found, candidate{err: ErrNoAnswer}.at(m[0], m[1], stated))
		case len(chances) != askedCells:
		case barePercentages:
			// Inside a sentence, these may as well be the ships' lengths.
			found = append(found, c.at(m[0], m[1], mentioned))
		default:
			found = append(found, c.at(m[0], m[1], named))
		}
	}
	promoteStated(text, found)
	return found
}

// parseChances converts matches of oneChance. Bare numbers are percentages if
// several are above 1 and none lies between 0 and 1.
func parseChances(texts []string) (chances []float64, barePercentages bool) {
	aboveOne, notPercentages := 0, 0
	for _, text := range texts {
		parts := oneDecimal.FindAllString(text, -1)
		value, _ := strconv.ParseFloat(parts[0], 64) // Too large a number is infinite, and so out of range.
		if len(parts) == 2 {
			denominator, _ := strconv.ParseFloat(parts[1], 64)
			value /= denominator
		} else if text[len(text)-1] == '%' {
			value /= 100
		}
		switch {
		case text != parts[0], value > 0 && value < 1:
			notPercentages++
		case value > 1:
			aboveOne++
		}
		chances = append(chances, value)
	}
	if aboveOne < 2 || notPercentages > 0 {
		return chances, false
	}
	for i := range chances {
		chances[i] /= 100
	}
	return chances, true
}
