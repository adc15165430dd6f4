package reply

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"periscope/engine"
	"periscope/internal/answer"
)

// An aside is a second choice or a later move that a reply adds after its answer.

const asideOpening = `(?i)^\PL*((as|for|and|or|my|an?|the|one|good|possible|planned|suggested|here is|here's) )*`

var (
	secondChoice = regexp.MustCompile(asideOpening + `(alt(ernat\w+)?\b|back-?\s?up|fall-?\s?back|runners?[ -]up|plan b\b|` +
		`(second|2nd|next[ -]best|(an)?other)[ -](best|choice|option|candidate|move|shot|target)|otherwise|failing that|` +
		`(if|should|in case) (it|that|this)\b|if (not|wrong|(a )?miss|(a )?hit)|` +
		`代替|代案|別案|予備|次点|第[二2]候補|(もし)?(外れ|当た)(たら|ったら|れば|た場合|った場合)|备选)`)
	laterMove = regexp.MustCompile(asideOpening + `(next\b[^.]{0,12}(:|move|shot|turn|target|time|query)|follow[ -]?up|` +
		`after(wards| that| this)|later\b|then ?:|次の|次は|次回|その[次後]|下一步)`)
	// earlierShot leads up to a shot that has been made already.
	earlierShot      = regexp.MustCompile(`(?i)\b(last|previous|so far|history|your|their|opponent)|前回|相手`)
	correction       = regexp.MustCompile(`(?i)\b(wait|actually|scratch|correction|oops|on second thought|final|no,)|訂正|やはり|最終`)
	sentenceBoundary = regexp.MustCompile(`[.!?;]\s|。|\n`)
)

// dropAsides removes the asides that follow an answer. It fails if it cannot
// tell whether one was meant to replace that answer.
func dropAsides(text string, found []candidate, open engine.CellSet) ([]candidate, error) {
	var kept []candidate
	main := -1 // The index in kept of the best answer so far.
	previousEnd, inAside := 0, false
	for _, c := range found {
		gap := text[min(previousEnd, c.start):c.start]
		previousEnd = c.end
		lead := lastSentence(gap)
		isSecond, isLater := secondChoice.MatchString(lead), laterMove.MatchString(lead)
		if inAside = inAside && nextItem.MatchString(gap); inAside {
			continue // It is a further item in a list of asides.
		}
		if (isSecond || isLater) && main >= 0 && kept[main].playable(open) {
			before := lastSentence(text[max(0, kept[main].start-near):kept[main].start])
			switch {
			case isLater && !isSecond && (kept[main].rank < stated || earlierShot.MatchString(before)):
				// "Next move:" names this turn's move, since none was given before it.
			case kept[main].rank == mentioned || correction.MatchString(gap),
				isLater && !isSecond && !sentenceStop.MatchString(text[kept[main].end:]):
				return nil, ErrUndecided
			default:
				inAside = true
				continue
			}
		}
		if main < 0 || c.rank >= kept[main].rank {
			main = len(kept)
		}
		kept = append(kept, c)
	}
	return kept, nil
}

func (c candidate) playable(open engine.CellSet) bool {
	return c.err == nil && (c.Kind != answer.Cell || open.Has(c.Cell))
}

// lastSentence returns the last sentence or line of text that has a word in it.
func lastSentence(text string) string {
	for _, sentence := range slices.Backward(sentenceBoundary.Split(text, -1)) {
		if strings.ContainsFunc(sentence, unicode.IsLetter) {
			return sentence
		}
	}
	return ""
}
