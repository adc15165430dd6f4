package reply

import (
	"regexp"
	"strings"
	"unicode"
)

var (
	// otherSpellings are some models' own tags for thinking and for an answer.
	otherSpellings = strings.NewReplacer(
		"[THINK]", "<think>", "[/THINK]", "</think>",
		"◁think▷", "<think>", "◁/think▷", "</think>",
		"<|channel>", "<think>", "<channel|>", "</think>",
		"<|begin_of_box|>", "<answer>", "<|end_of_box|>", "</answer>",
		"assistantfinal", "<|channel|>final<|message|>")
	// thinkingTag captures the mark of a closing tag, and the tag's name.
	thinkingTag = regexp.MustCompile(
		`<(?i)\|?(/|end_)?[\w:.-]*?(think|thought|reasoning|analysis|scratchpad)\w*(?:\s[^<>]*)?\|?>`)
	finalChannel = regexp.MustCompile(`<\|channel\|>final.{0,40}?<\|message\|>`)
	// bareAnalysis is the analysis channel once an endpoint has removed its tokens.
	bareAnalysis = regexp.MustCompile(`^analysis[A-Z]`)
	endOfTurn    = regexp.MustCompile(
		`<(\|(im_end|eot_id|end|endoftext|end_of_text|return)\||end_of_turn|/s|eos|｜end▁of▁sentence｜)>`)
	specialToken = regexp.MustCompile(`<[|｜][\w▁]+[|｜]>`)
	anyTag       = regexp.MustCompile(`</?[a-zA-Z][\w:|]*>`)
)

// Final returns what a reply says outside its thinking, up to the end of its
// turn. It is empty if the thinking never ends.
func Final(raw string) string {
	text := inFinalChannel(otherSpellings.Replace(raw))
	var said strings.Builder
	at, inside := 0, ""
	for _, m := range thinkingTag.FindAllStringSubmatchIndex(text, -1) {
		closes, name := m[2] >= 0, text[m[4]:m[5]]
		switch {
		case inside == "" && closes:
			said.Reset() // The opening tag was in the chat template.
		case inside == "":
			said.WriteString(text[at:m[0]] + "\n")
			inside = name
		case closes && strings.EqualFold(name, inside):
			inside = ""
		}
		at = m[1]
	}
	text = said.String() + text[at:]
	if inside != "" || strings.Contains(text, "<|channel|>") || bareAnalysis.MatchString(text) {
		return ""
	}
	if end := endOfTurn.FindStringIndex(text); end != nil {
		text = text[:end[0]]
	}
	return strings.TrimFunc(specialToken.ReplaceAllString(text, ""), isBlank)
}

// Thinks reports whether a reply holds thinking, and not just empty tags.
func Thinks(raw string) bool {
	text := otherSpellings.Replace(raw)
	tagged := thinkingTag.MatchString(text) || strings.Contains(text, "<|channel|>")
	return tagged && len(strings.TrimSpace(thinkingTag.ReplaceAllString(text, ""))) > len(Final(raw))
}

// inFinalChannel returns the last message in that channel, or else all the text.
func inFinalChannel(text string) string {
	matches := finalChannel.FindAllStringIndex(text, -1)
	if matches == nil {
		return text
	}
	message, _, _ := strings.Cut(text[matches[len(matches)-1][1]:], "<|end|>")
	return message
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B' }
