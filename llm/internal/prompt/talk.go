package prompt

import (
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"periscope/ai"
	"periscope/engine"
)

const (
	// maxLines and maxLine bound the conversation that a model is shown, so that
	// it fits a 4,096-token context beside the rules.
	maxLines = 6
	maxLine  = 280
)

// talkFacts are the template data that only Talk fills in.
type talkFacts struct {
	Lines []line
	// Reply asks for an answer to the last line, and not for words about a shot.
	Reply bool
	// Mine is the model's board as the other has seen it, and Theirs the reverse.
	Mine, Theirs                   string
	AnySunk, Sank, Over, Won, Lost bool
}

type line struct {
	Mine bool
	// Text is quoted, so that a person's words cannot pass for part of the request.
	Text string
}

// Talk asks for a few words about the other player's shot or message.
func Talk(scene ai.Scene) string {
	v := scene.View
	f := factsOf(v)
	f.Cell, f.Hit = scene.Cell, scene.Hit
	f.Mine, f.Theirs = labelledRows(v.Incoming), labelledRows(v.Seen)
	f.AnySunk = v.Seen.Sunk.Len()+v.Incoming.Sunk.Len() > 0
	_, f.Sank = v.Incoming.Sunk.At(scene.Cell)
	f.Over = v.Phase == engine.Finished
	f.Won = v.Winner == v.You
	f.Lost = v.Winner == v.You.Other()
	if c := scene.Conversation; c != nil && len(c.Lines) > 0 {
		f.Reply = c.Reply
		for _, said := range c.Lines[max(0, len(c.Lines)-maxLines):] {
			text := []rune(said.Text)
			text = text[:min(len(text), maxLine)]
			f.Lines = append(f.Lines, line{said.Player == v.You, strconv.Quote(withCoordinates(string(text), f.Size))})
		}
	}
	return render(scene.Locale, "talk", f)
}

func labelledRows(seen engine.Seen) string {
	rows := seen.Rows()
	for y := range rows {
		rows[y] = "row" + strconv.Itoa(y) + ": " + rows[y]
	}
	return strings.Join(rows, "\n")
}

var letterAndNumber = regexp.MustCompile(`\b[A-Za-z]\d\d?\b|[Ａ-Ｚａ-ｚ][０-９]{1,2}`)

// withCoordinates adds (x,y) to each cell that a person named as the page does,
// such as D5, since the rule prompt knows no letters.
func withCoordinates(text string, size engine.Size) string {
	return letterAndNumber.ReplaceAllStringFunc(text, func(name string) string {
		narrow := strings.ToUpper(width.Fold.String(name))
		row, _ := strconv.Atoi(narrow[1:])
		if c := (engine.Cell{X: int(narrow[0] - 'A'), Y: row - 1}); size.Contains(c) {
			return name + " " + c.String()
		}
		return name
	})
}

// Explain asks for the reason for the model's own shot.
func Explain(scene ai.Scene) string {
	f := factsOf(scene.View)
	f.Cell, f.Hit = scene.Cell, scene.Hit
	f.State = withoutOwnBoard(scene.View)
	return render(scene.Locale, "explain", f)
}

// withoutOwnBoard returns the text state without the player's own board, which a public view would show as empty.
func withoutOwnBoard(v engine.PublicView) string {
	state := v.Rules.TextState(engine.View{PublicView: v})
	before, own, _ := strings.Cut(state, "SELF_BOARD_TRUE")
	_, after, _ := strings.Cut(own, "\n\n")
	return before + after
}
