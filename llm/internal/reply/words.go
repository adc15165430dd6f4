package reply

import (
	"regexp"
	"strings"
	"unicode"
)

// Words returns a reply as one line of at most limit characters, fit to show
// to a person. A reply that was cut off loses its unfinished sentence.
func Words(raw string, limit int, cutOff bool) string {
	text := Final(raw)
	text = strings.TrimSpace(stray.ReplaceAllString(text[:min(len(text), maxRead)], ""))
	if strings.HasPrefix(text, "{") || strings.HasPrefix(text, `"`) {
		text = unwrapWords(text)
	}
	// Markdown's headings and bullets make no sense once the lines are joined.
	text = heading.ReplaceAllString(text, "$1:")
	text = bullet.ReplaceAllString(text, "• ")
	runes := []rune(normalizeCells(OneLine(text)))
	if len(runes) <= limit && !cutOff {
		return string(runes)
	}
	text = string(runes[:min(len(runes), limit-1)])
	if ends := sentenceEnd.FindAllStringIndex(text, -1); ends != nil {
		return strings.TrimSpace(text[:ends[len(ends)-1][1]])
	}
	if text == "" {
		return ""
	}
	return text + "…"
}

var (
	stray       = regexp.MustCompile("```[a-zA-Z]*|" + `\*\*|\[/?INST\]|` + anyTag.String())
	heading     = regexp.MustCompile(`(?m)^#{1,6} +(.*?)[:： \r]*$`)
	bullet      = regexp.MustCompile(`(?m)^[ \t]*[-*+] +`)
	sentenceEnd = regexp.MustCompile(`[.!?]( |$)|[。！？]`)
)

// unwrapWords extracts the words from a reply that is a JSON object or a quoted string.
func unwrapWords(text string) string {
	v, end, ok := parseValue(text, 0)
	switch {
	case !ok && text[0] == '{':
		return ""
	case v.kind == object:
		said, _ := v.get("talk", "say", "text", "message", "comment", "explanation", "reason", "response")
		if said.kind == quoted {
			return said.text
		}
		return text[end:]
	case v.kind == quoted && strings.Count(text, `"`) == 2 && strings.HasSuffix(text, `"`):
		return v.text
	}
	return text
}

// OneLine joins text into one line, without control characters, terminal escapes or direction marks.
func OneLine(text string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		}
		if unicode.In(r, unicode.Cc, unicode.Cf) && r != emojiJoiner || r == unicode.ReplacementChar {
			return -1
		}
		return r
	}, terminalEscape.ReplaceAllString(text, ""))
	return strings.Join(strings.Fields(visible), " ")
}

const emojiJoiner = '\u200D'

var terminalEscape = regexp.MustCompile(`\x1b\[[0-9;?]*[a-zA-Z]`)

// normalizeCells writes each cell as (x,y), which a page can find and translate.
func normalizeCells(text string) string {
	var b strings.Builder
	at := 0
	for _, c := range cellsIn(text) {
		if c.err != nil || c.start < at {
			continue
		}
		if strings.HasSuffix(text[at:c.start], "(") && strings.HasPrefix(text[c.end:], ")") {
			c.start, c.end = c.start-1, c.end+1
		}
		b.WriteString(text[at:c.start] + c.Cell.String())
		at = c.end
	}
	return b.String() + text[at:]
}
