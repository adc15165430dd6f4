package summary

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"periscope/ai/game"
	"periscope/bench/internal/journal"
)

// MarkdownOpening starts summary.md.
const MarkdownOpening = "<!-- Written by Periscope -->\n"

var markdownEscapes = strings.NewReplacer(
	`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`", "<", "&lt;", "&", "&amp;", "](", `]\(`, "\n", " ", "\r", " ")

// Markdown returns the leaderboard as a table to paste, with a caption that says how to repeat the test.
func (s *Summary) Markdown() string {
	t := s.Tables()[0]
	var b strings.Builder
	row := func(cells []string) {
		for _, cell := range cells {
			b.WriteString("| " + markdownEscapes.Replace(cell) + " ")
		}
		b.WriteString("|\n")
	}
	b.WriteString(MarkdownOpening + markdownEscapes.Replace(s.Headline) + "\n\n")
	row(t.Headers)
	row(slices.Repeat([]string{"---"}, len(t.Headers)))
	for _, cells := range t.Rows {
		row(cells)
	}
	caption := []string{t.Title + ".", t.Note}
	for _, p := range s.Ranked() {
		if model := p.Settings["model"]; model != "" {
			caption = append(caption, fmt.Sprintf("%s is %s (%s).", p.Name, model, chiefSettings(p.Settings)))
		} else if p.Description != "" {
			caption = append(caption, p.Name+": "+p.Description)
		}
	}
	caption = append(caption, strings.Join(s.Facts(), ", ")+".")
	b.WriteString("\n" + markdownEscapes.Replace(strings.Join(caption, " ")) + "\n")
	return b.String()
}

// chiefSettings lists those of a model's settings that a reader needs to compare it with another lab's.
func chiefSettings(settings map[string]string) string {
	listed := []string{"wording " + cmp.Or(settings["wording"], "live")} // Older runs had no other.
	for _, name := range []string{
		"prompt", "rules", "request", "answer", "locale", "max_tokens", "temperature", "reasoning_effort",
	} {
		if value := settings[name]; value != "" && value != "built-in" {
			listed = append(listed, name+" "+value)
		}
	}
	return strings.Join(listed, ", ")
}

// Facts lists what another lab needs to repeat the run, and to see that it has.
func (s *Summary) Facts() []string {
	facts := []string{s.Title()}
	add := func(name, value string) {
		if value != "" && value != "none" {
			facts = append(facts, name+" "+value)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Parameters)) {
		add(name, s.Parameters[name])
	}
	if s.Boards != journal.Drawn {
		facts = append(facts, s.sharedUnit()+" from a file")
	}
	add("task", s.Task)
	add("split", s.Split)
	add("kinds", strings.Join(s.Kinds, ","))
	add("levels", game.List(s.Levels))
	add("seed", s.Seed)
	add("set", s.SetHash)
	add("prompt version", strconv.Itoa(s.PromptVersion))
	add("run on", s.Date)
	add("Periscope", s.Version)
	return facts
}
