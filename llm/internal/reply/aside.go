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
	secondChoice = regexp.MustCompile(asideOpening +
		`(alt(ernat\w+)?\b|back-?\s?up|fall-?\s?back|runners?[ -]up|plan b\b|otherwise|failing that|` +
		`(second|2nd|next[ -]best|(an)?other)[ -](best|choice|option|candidate|move|shot|target)|` +
		`(if|should|in case) (it|that|this)\b|if (not|wrong|(a )?miss|(a )?hit)|` +
		`代替|代案|別案|予備|次点|第[二2]候補|(もし)?(外れ|当たっ?)(たら|れば|た場合)|备选)`)
	laterMove = regexp.MustCompile(asideOpening +
		`(next\b[^.]{0,12}(:|move|shot|turn|target|time|query)|follow[ -]?up|` +
		`after(wards| that| this)|later\b|then ?:|次の|次は|次回|その[次後]|下一步)`)
	// pastShot introduces a shot that has been made already.
	pastShot = regexp.MustCompile(`(?i)\b(last|previous|so far|history|your|their|opponent)|前回|相手`)
	// correction suggests that the model has changed its mind.
	correction = regexp.MustCompile(
		`(?i)\b(wait|actually|scratch|correction|oops|on second thought|final|no,)|訂正|やはり|最終`)
	clauseBreak = regexp.MustCompile(`[.!?;]\s|[\n。]`)
)

// dropAsides removes the asides that follow an answer. It fails if it cannot
// tell whether one was meant to replace that answer.
func dropAsides(text string, found []candidate, open engine.CellSet) ([]candidate, error) {
	var kept []candidate
	previousEnd := 0
	inAside := false
	for _, c := range found {
		gap := text[min(previousEnd, c.start):c.start]
		previousEnd = c.end
		if inAside && nextItem.MatchString(gap) {
			continue // It is a further item in a list of asides.
		}
		var err error
		if inAside, err = isAside(text, gap, kept, open); err != nil {
			return nil, err
		}
		if !inAside {
			kept = append(kept, c)
		}
	}
	return kept, nil
}

// isAside reports whether gap, the text before a candidate, makes it an aside to an earlier one.
func isAside(text, gap string, earlier []candidate, open engine.CellSet) (bool, error) {
	lead := lastClause(gap)
	isSecond := secondChoice.MatchString(lead)
	if earlier == nil || !isSecond && !laterMove.MatchString(lead) {
		return false, nil
	}
	first := earlier[lastOfHighestRank(earlier)]
	isPast := pastShot.MatchString(lastClause(text[max(0, first.start-near):first.start]))
	if first.err != nil {
		return false, nil
	}
	if first.Kind == answer.Cell && !open.Has(first.Cell) {
		// The model may have noticed its mistake, or be quoting an old shot. If it only
		// adds a second choice, playing that would give it two tries in one reply.
		saysNoMore := wordless(strings.Replace(gap, lead, "", 1)) && sentenceStop.MatchString(text[first.end:])
		return isSecond && saysNoMore && first.rank == stated && !isPast && !correction.MatchString(gap), nil
	}
	if !isSecond {
		// "Next move:" means this turn's move, unless one has been given already.
		if first.rank < stated || isPast {
			return false, nil
		}
		if !sentenceStop.MatchString(text[first.end:]) {
			return false, ErrUndecided
		}
	}
	if first.rank == mentioned || correction.MatchString(gap) {
		return false, ErrUndecided
	}
	return true, nil
}

// lastClause returns the last sentence or line of text that has a word in it.
func lastClause(text string) string {
	for _, clause := range slices.Backward(clauseBreak.Split(text, -1)) {
		if strings.ContainsFunc(clause, unicode.IsLetter) {
			return clause
		}
	}
	return ""
}
