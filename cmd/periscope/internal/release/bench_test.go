package release

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"periscope/bench"
	"periscope/llm"
)

// A benchmark is two games of a scripted model.
type benchmark struct {
	config bench.Config
	side   uint32
	fleet  string
	// maxTokens is 0 to leave the cap to the run.
	maxTokens int
	// wording is empty to leave the prompt to the run.
	wording llm.Wording
}

// reply depends on the request alone, and is often illegal or unreadable.
func (b benchmark) reply(request []byte) string {
	n := crc32.ChecksumIEEE(request)
	switch text := string(request); {
	case n%16 == 0:
		return cutOff
	case n%16 == 1:
		return "No idea."
	case strings.Contains(text, "Place your"):
		return b.fleet
	case b.config.Game == "identifier" && n%16 == 2:
		return `{"move":` + strings.Replace(smallBoard, "board", "guess", 1) + `}`
	}
	return fmt.Sprintf(`{"x":%d,"y":%d}`, n/16%b.side, n/256%b.side)
}

// run plays in a working directory, and returns how many replies it paid for.
// It names no folder, since the same command must find the same one under runs/.
func (b benchmark) run(t *testing.T, directory string) (paid int) {
	e := newEndpoint(t, func(_ int, request []byte) string { return b.reply(request) })
	config := b.config
	config.Players = []string{"llm", "solver", "random"}
	config.Games, config.Seed, config.Concurrency = 2, "release", 1
	config.Models = []llm.Model{{
		Name: "llm", ID: "scripted", BaseURL: e.url, Tries: 2, MaxTokens: b.maxTokens, Wording: b.wording,
		Price: llm.Price{Input: 1, Output: 4},
	}}

	home, err := os.Getwd()
	check(t, err)
	t.Chdir(directory)
	defer t.Chdir(home)
	check(t, bench.Run(t.Context(), config))
	return len(e.requests())
}

func runFolder(t *testing.T, directory string) string {
	t.Helper()
	folders, _ := filepath.Glob(filepath.Join(directory, "runs", "*"))
	if len(folders) != 1 {
		t.Fatalf("want one run, got %q", folders)
	}
	return folders[0]
}

// results returns what a run wrote, but for its timings, the fingerprint, and
// the counts of calls, which include the refused one that stopped it.
func results(t *testing.T, directory string) (values []any) {
	folder := runFolder(t, directory)
	for _, name := range []string{"games.jsonl", "summary.json"} {
		values = append(values, decodeLines(t, readFile(t, filepath.Join(folder, name)))...)
	}
	for _, name := range []string{"games.csv", "summary.csv"} {
		rows, err := csv.NewReader(bytes.NewReader(readFile(t, filepath.Join(folder, name)))).ReadAll()
		check(t, err)
		for _, row := range rows[1:] {
			columns := object{}
			for i, heading := range rows[0] {
				columns[heading] = row[i]
			}
			values = append(values, columns)
		}
	}
	ignored := []string{"latency_ms", "latency_p50_ms", "latency_p95_ms", "fingerprint", "calls", "failed_calls"}
	return masked(values, ignored...).([]any)
}

// wantReleasedResults lets an interval differ in one way: the release's took in
// impossible values, such as 0 shots, and may now end at the last possible one.
func wantReleasedResults(t *testing.T, name, directory string) {
	t.Helper()
	got := results(t, directory)
	restoreEnds(decodeLines(t, readFile(t, filepath.Join("testdata", name))), got, "")
	wantReleased(t, name, got)
}

func restoreEnds(want, got any, key string) any {
	switch want := want.(type) {
	case object:
		if got, ok := got.(object); ok {
			for key := range got {
				got[key] = restoreEnds(want[key], got[key], key)
			}
		}
	case []any:
		if got, ok := got.([]any); ok && len(got) == len(want) {
			for i := range got {
				got[i] = restoreEnds(want[i], got[i], fmt.Sprint(key, "/", i))
			}
		}
	default:
		was, _ := strconv.ParseFloat(fmt.Sprint(want), 64)
		now, _ := strconv.ParseFloat(fmt.Sprint(got), 64)
		low := key == "ci95/0" || strings.HasSuffix(key, "_low")
		high := key == "ci95/1" || strings.HasSuffix(key, "_high")
		// No regret, Submarine's 13 ship cells, and its 36 others.
		if low && was < now && (now == 0 || now == 13 || now == -36) || high && was > now && now == 36 {
			return want
		}
	}
	return got
}

// The runs in testdata/bench were written by the first release, and are never recorded again.
// Each stopped in its second game, between two tries at one move.
func TestHalfFinishedBenchmarkResumesToTheResultsOfAWholeOne(t *testing.T) {
	if *recording {
		t.Skip("these runs are never recorded again")
	}
	small := map[string]any{"width": 5, "height": 5, "config": "1*3,1*2"}
	for _, b := range []benchmark{
		{bench.Config{Game: "submarine"}, 7, listedFleet, 0, ""},
		{bench.Config{Game: "identifier", Parameters: small}, 5, smallBoard, 0, ""},
	} {
		t.Run(b.config.Game, func(t *testing.T) {
			name := "bench/" + b.config.Game
			saved := filepath.Join("testdata", name)

			fresh := t.TempDir()
			asReleased := b
			asReleased.maxTokens = 4096
			asReleased.wording = llm.LiveWording
			asReleased.run(t, fresh)
			wantReleasedResults(t, name+".jsonl", fresh)

			resumed := t.TempDir()
			check(t, os.CopyFS(resumed, os.DirFS(saved)))
			paid := b.run(t, resumed)
			wantReleasedResults(t, name+".jsonl", resumed)
			if want := readFile(t, filepath.Join(saved, "replies-left.txt")); fmt.Sprintln(paid) != string(want) {
				t.Errorf("resuming paid for %d replies, want %s", paid, want)
			}
		})
	}
}
