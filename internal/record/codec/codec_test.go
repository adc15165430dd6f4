package codec

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/store/storetest"
)

var add = flag.Bool("add", false, "write the golden files that are missing")

func goldenPath(format int, name string) string {
	return fmt.Sprintf("testdata/v%d-%s.jsonl", format, name)
}

func golden(t testing.TB, format int, name string) string {
	t.Helper()
	text, err := os.ReadFile(goldenPath(format, name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(strings.ReplaceAll(string(text), "\r", ""))
}

func read(text string) (*record.Game, error) { return Read(nil, strings.Split(text, "\n")) }

func TestWritingHasNotChangedWithinAFormat(t *testing.T) {
	stamps := regexp.MustCompile(`"stamp":"\w{8}"`)
	for name, s := range samples(t) {
		t.Run(name, func(t *testing.T) {
			_, lines := s.play(t, version)
			written := strings.Join(lines, "\n")
			if _, err := os.Stat(goldenPath(version, name)); err != nil && *add {
				storetest.Want(t, os.WriteFile(goldenPath(version, name), []byte(written+"\n"), 0o644), nil)
			}
			want := stamps.ReplaceAllString(golden(t, version, name), "")
			if diff := cmp.Diff(want, stamps.ReplaceAllString(written, "")); diff != "" {
				t.Errorf("raise the format's version, and run with -add:\n%s", diff)
			}
		})
	}
}

func TestGoldenRecordsOfEveryFormatOpen(t *testing.T) {
	for name, s := range samples(t) {
		for format := max(1, firstFormat[name]); format <= version; format++ {
			t.Run(goldenPath(format, name), func(t *testing.T) {
				want, _ := s.play(t, format)
				lines := strings.Split(golden(t, format, name), "\n")
				// A cache may stop at any line, and read on from there.
				for known := 1; known <= len(lines); known++ {
					g, err := Read(nil, lines[:known])
					storetest.Want(t, err, nil)
					g, err = Read(g, lines[known:])
					storetest.Want(t, err, nil)
					storetest.WantSame(t, g, want)
				}
			})
		}
	}
}

func TestARecordOfFormat1PlaysOn(t *testing.T) {
	lines := strings.Split(golden(t, 1, "submarine"), "\n")
	lines = lines[:len(lines)-1] // Up to the resignation.
	g, err := Read(nil, lines)
	storetest.Want(t, err, nil)
	d := g.Draft()
	d.Now = time.UnixMilli(1_800_000_000_000)
	storetest.Want(t, d.Add(shot(engine.Player1, 3, 3)), nil)

	again, err := Read(nil, append(lines, Commit(d)))
	storetest.Want(t, err, nil)
	storetest.WantSame(t, again, d.Game)
	old, added := again.TimeOf(g.Version()), again.TimeOf(again.Version())
	if !old.IsZero() || !added.Equal(d.Now) {
		t.Errorf("the last two events have the times %v and %v", old, added)
	}
}

func TestGoldenRecordsHoldEveryAction(t *testing.T) {
	var all strings.Builder
	for name := range samples(t) {
		all.WriteString(golden(t, version, name))
	}
	for _, a := range actions {
		if !strings.Contains(all.String(), fmt.Sprintf(`"do":%q`, a.name)) {
			t.Errorf("no sample has %s", a.name)
		}
	}
}

// A field that is not stored would work in memory and vanish on another replica.
func TestEveryFieldOfTheRecordIsStored(t *testing.T) {
	for recorded, stored := range map[reflect.Type]string{
		reflect.TypeFor[record.Header](): "ID Variant Seats Locale Seed Seeded Talk Creator Invite " +
			"Client Public Swapped MoveSeconds Profiles Series PublicTalk Keyed",
		reflect.TypeFor[record.Event](): "Extension Ref " +
			"Type Move Fallback Salt Deal Token Text AfterShot Key At Assistant",
		reflect.TypeFor[record.IdempotencyKey](): "Key Move",
		reflect.TypeFor[engine.Move]():           "Kind Player Hit Proved Cell Board Fleet TimedOut Basis Abandoned",
		reflect.TypeFor[record.Profile]():        "Name Assistant Ref",
		reflect.TypeFor[record.Series]():         "Previous Played Wins Fleets",
		reflect.TypeFor[game.Deal]():             "Shapes Hidden Clues Goal Fleet",
	} {
		for field := range recorded.Fields() {
			if !strings.Contains(" "+stored+" ", " "+field.Name+" ") {
				t.Errorf("%v.%s is new: store it, put it in a sample, and list it here", recorded, field.Name)
			}
		}
	}
}

func TestANewerOrDamagedRecordSaysWhatIsWrong(t *testing.T) {
	for _, test := range []struct{ sample, was, now, want string }{
		{"submarine", `"format":1`, `"format":99,"novelty":[],"seats":7`, "reads up to 3: upgrade"},
		{"submarine", `"format":1,`, ``, "its header: it names no format"},
		{"submarine", `"seats":[`, `"seats":`, "its header: invalid character"},
		{"submarine", `"game":"submarine"`, `"game":"identifier"`, "not written in full"},
		{"submarine", `"creator":"`, `"creator":"00`, "a hash has the wrong length"},
		{"submarine", `"at":[0,0]`, `"at":[0,70]`, "event 4: the rules refuse it as out_of_bounds"},
		{"submarine", `,"at":[0,0]`, ``, "event 4: every shot, and no other"},
		{"submarine", `"do":"shoot"`, `"do":"ram"`, `unknown action "ram"`},
		{"submarine", `"do":"shoot"`, `"do":"shoot","twice":true`, `unknown field "twice"`},
		{"submarine", `"do":"shoot","by":1`, `"do":"shoot","by":3`, "no player 3"},
		{"submarine", `"##.###.",`, ``, "event 2: a board is not 7x7"},
		{"submarine", `"##.###."`, `"##.#.#."`, "event 2: the rules refuse it as invalid_placement"},
		{"submarine", `{"do":"ready"}`, ``, "event 1: the commit has no events"},
		{"submarine", `{"do":"ready"}]}`, `{"do":"ready"}]}}`, "text after the JSON value"},
		{"single", `"symmetry":"all"`, `"symmetry":"ALL"`, "not written in full"},
		{"single", `"###.."`, `"#.#.."`, "event 1: the rules refuse it as invalid_placement"},
		{"duel", `["#","#"]`, `["#"]`, "event 1: the rules refuse it as invalid_parameters"},
	} {
		_, err := read(strings.Replace(golden(t, 1, test.sample), test.was, test.now, 1))
		if err == nil || !strings.Contains(err.Error(), test.want) || engine.CodeOf(err) != "" {
			t.Errorf("with %s for %s the error is %v, want a plain one with %q", test.now, test.was, err, test.want)
		}
	}
}
