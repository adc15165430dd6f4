package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"periscope/api"
)

var recordFlags = flag.Bool("record", false, "write the released flags; only for scripts/record-release.sh")

// changedOnPurpose holds part of each released fact that no longer has to be true.
// If users notice the change, CHANGELOG.md gives its upgrade step.
var changedOnPurpose = []string{
	"--game-ttl defaults to",
	"--store defaults to",
	"--llm-api-key-env defaults to",
	"--llm-timeout defaults to",
	"--max-model-tokens-per-client defaults to",
}

// commandFacts lists what a script may rely on in a command and its subcommands, one fact to a line.
func commandFacts(command *kong.Node) (facts []string) {
	name := command.FullPath()
	add := func(format string, args ...any) { facts = append(facts, name+" "+fmt.Sprintf(format, args...)) }
	var required []string
	describe := func(label string, value *kong.Value) {
		add("%s takes %s", label, valueKind(value.Target.Type()))
		if value.Name == "max-solves" && value.Default == strconv.Itoa(api.DefaultLimits().Solves) {
			add("%s defaults to a share of the cores", label)
		} else {
			add("%s defaults to %q", label, value.Default)
		}
		if value.Enum == "" {
			add("%s has no list of values", label)
		} else {
			for _, choice := range value.EnumSlice() {
				add("%s may be %s", label, choice)
			}
		}
		if value.Required {
			required = append(required, label)
		}
	}
	for _, f := range slices.Concat(command.AllFlags(false)...) {
		describe("--"+f.Name, f.Value)
		if f.Short != 0 {
			add("--%s is also -%c", f.Name, f.Short)
		}
		for _, variable := range f.Envs {
			add("--%s reads %s", f.Name, variable)
		}
	}
	for i, argument := range command.Positional {
		describe(fmt.Sprint("argument ", i+1), argument)
	}
	add("requires %v", required)
	if command.DefaultCmd != nil {
		add("runs %s by default", command.DefaultCmd.Name)
	}
	for _, child := range command.Children {
		facts = append(facts, commandFacts(child)...)
	}
	return facts
}

// valueKind names what a user types, whichever Go type holds it.
func valueKind(t reflect.Type) string {
	switch {
	case t.Kind() == reflect.Pointer:
		return valueKind(t.Elem())
	case t.Kind() == reflect.Slice:
		return "a list of " + valueKind(t.Elem())
	case t.PkgPath() == "time" || t.PkgPath() == "log/slog":
		return t.String()
	}
	return strings.TrimSuffix(t.Kind().String(), "64")
}

func TestReleasedFlagsStillWork(t *testing.T) {
	const path = "internal/release/testdata/flags.txt"
	parser := newParser(t.Context(), &commandLine{})
	facts := commandFacts(parser.Model.Node)
	if *recordFlags {
		if err := os.WriteFile(path, []byte(strings.Join(facts, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	released, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(released)) {
		fact := strings.TrimSpace(line)
		changed := slices.ContainsFunc(changedOnPurpose, func(part string) bool { return strings.Contains(fact, part) })
		if !changed && !slices.Contains(facts, fact) {
			t.Errorf("no longer true: %s", fact)
		}
	}
	// These flags parse their own values, so the parser has no list of them.
	for _, argument := range []string{
		"--llm-prompt=plain", "--llm-prompt=open-cells", "--llm-prompt=hinted",
		"--log-level=debug", "--log-level=info", "--log-level=warn", "--log-level=error",
	} {
		if _, err := parser.Parse([]string{argument}); err != nil {
			t.Error(err)
		}
	}
}

func TestFlagsInTheDocsTablesExist(t *testing.T) {
	facts := strings.Join(commandFacts(newParser(t.Context(), &commandLine{}).Model.Node), "\n")
	pages, _ := filepath.Glob("../../docs/*.md")
	flagInFirstColumn := regexp.MustCompile("(?m)^\\| `(--[a-z-]+)")
	checked := 0
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range flagInFirstColumn.FindAllStringSubmatch(string(text), -1) {
			checked++
			name := strings.Replace(match[1], "--no-", "--", 1)
			if !strings.Contains(facts, " "+name+" takes ") {
				t.Errorf("%s shows %s, which no command takes", page, match[1])
			}
		}
	}
	if checked == 0 {
		t.Error("found no flags in the docs")
	}
}
