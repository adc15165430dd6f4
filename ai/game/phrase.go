package game

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// A Phrase is the same words in each language.
type Phrase struct{ english, japanese string }

// Say returns a phrase, which may hold formatting verbs.
func Say(english, japanese string) Phrase { return Phrase{english, japanese} }

// In returns the words in the language with a code such as "ja".
func (p Phrase) In(locale string) string {
	if locale == "ja" {
		return p.japanese
	}
	return p.english
}

// With fills in p's verbs. An argument that is a Phrase is written in the matching language.
func (p Phrase) With(args ...any) Phrase {
	english, japanese := make([]any, len(args)), make([]any, len(args))
	for i, arg := range args {
		english[i], japanese[i] = arg, arg
		if inner, ok := arg.(Phrase); ok {
			english[i], japanese[i] = inner.english, inner.japanese
		}
	}
	return Phrase{fmt.Sprintf(p.english, english...), fmt.Sprintf(p.japanese, japanese...)}
}

// Paragraph joins sentences.
func Paragraph(sentences ...Phrase) (p Phrase) {
	for _, s := range sentences {
		p = Phrase{strings.TrimSpace(p.english + " " + s.english), p.japanese + s.japanese}
	}
	return p
}

// Percent writes a chance. Only a certainty is shown as 0% or 100%.
func Percent(chance float64) string {
	if chance > 0 && chance < 1 {
		chance = min(max(chance, 0.001), 0.999)
	}
	return fmt.Sprintf("%.1f%%", 100*chance)
}

// List writes numbers as a flag takes them, such as "5,4,3", or "none".
func List(numbers []int) string {
	if len(numbers) == 0 {
		return "none"
	}
	words := make([]string, len(numbers))
	for i, n := range numbers {
		words[i] = strconv.Itoa(n)
	}
	return strings.Join(words, ",")
}

// withCommas separates thousands with commas, as both languages do.
var withCommas = message.NewPrinter(language.English)

// Count writes a count in full, and an estimate to two significant figures.
func Count(n float64, exact bool) Phrase {
	exponent := math.Floor(math.Log10(n))
	switch {
	case exact:
		return Phrase{"%s", "%s"}.With(withCommas.Sprintf("%.0f", n))
	case exponent >= 9:
		return Phrase{"about %.1f × 10^%.0f", "約%.1f×10^%.0f"}.With(n/math.Pow(10, exponent), exponent)
	}
	unit := math.Pow(10, max(0, exponent-1))
	return Phrase{"about %s", "約%s"}.With(withCommas.Sprintf("%.0f", math.Round(n/unit)*unit))
}
