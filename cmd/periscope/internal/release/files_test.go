package release

import (
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"periscope/api"
)

func TestSavedGamesOpenWithTheSameResult(t *testing.T) {
	for name, play := range map[string]func(*client) []seat{
		"submarine":  begun(`{"name":"Ada"}`, listedFleet, 3),
		"battleship": begun(`{"game":"battleship","opponent":"hunt","shoot_again":true}`, randomFleet, 3),
		"identifier": begun(quiet(smallIdentifier), smallBoard, 2),
	} {
		t.Run(name, func(t *testing.T) {
			path := "saved-game-1/" + name
			c := newClient(t, api.Config{})
			if *recording {
				seats := play(c)
				resign(c, seats)
				golden(t, path+".json", c.do(seats[0], "GET /v1/games/{id}/record", "").Body.Bytes())
			}
			status, reply := c.send(seat{}, "POST /v1/reviews", string(readFile(t, "testdata/"+path+".json")))
			if status != 200 {
				t.Fatalf("status %d: %v", status, reply)
			}
			wantReleased(t, path+"-opened.jsonl", []any{reply.(object)["game"]})
		})
	}
}

// A program is the path of a periscope binary.
type program string

// run gives the program no environment, so that no setting or key of the machine reaches it.
func (p program) run(t *testing.T, args ...string) ([]byte, error) {
	command := exec.CommandContext(t.Context(), string(p), args...)
	command.Env = []string{}
	command.Stderr = t.Output()
	return command.Output()
}

func TestPositionFiles(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "periscope.exe")
	output, err := exec.Command("go", "build", "-o", binary, "periscope/cmd/periscope").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	t.Run("exported positions keep their fields", program(binary).testExportedPositions)
	t.Run("exported positions can be scored", program(binary).testScoredPositions)
	t.Run("a half-finished position test resumes", program(binary).testResumedPositionTest)
}

func (p program) testExportedPositions(t *testing.T) {
	for _, game := range []string{"submarine", "battleship"} {
		output, err := p.run(t, "positions", "--game", game, "--count=2", "--seed=release")
		check(t, err)
		// A seed now gives other positions, so only the fields' types are compared.
		fields := []string{"format", "kind", "board", "messages", "rewards", "best", "worst"}
		released := decodeLines(t, golden(t, "positions-1/"+game+".jsonl", output))
		if found := differences("", masked(released, fields...), masked(decodeLines(t, output), fields...)); found != nil {
			t.Errorf("%s: %q", game, found)
		}
	}
}

func (p program) testScoredPositions(t *testing.T) {
	if *recording {
		t.Skip("the release has no such command")
	}
	for _, game := range []string{"submarine", "battleship"} {
		positions, folder := "testdata/positions-1/"+game+".jsonl", t.TempDir()
		var replies []byte
		for _, line := range decodeLines(t, readFile(t, positions)) {
			id, best := line.(object)["id"], line.(object)["best"].([]any)[0].(object)
			replies = fmt.Appendf(replies, `{"id":%v,"player":"mine","reply":"(%v,%v)"}`+"\n", id, best["x"], best["y"])
		}
		path := filepath.Join(folder, "replies.jsonl")
		check(t, os.WriteFile(path, replies, 0o666))
		_, err := p.run(t, "score", positions, path, "--out", folder, "--fail-if", "mine.skill<100")
		check(t, err)
	}
}

// askPositions runs a position test in folder, against a scripted model that
// gives at most credit replies. It returns how many the model gave.
func (p program) askPositions(t *testing.T, folder string, credit int) (int, error) {
	model := newEndpoint(t, func(n int, request []byte) string {
		if n >= credit {
			return ""
		}
		cell := crc32.ChecksumIEEE([]byte(lastMessage(request))) % 49
		return fmt.Sprintf(`{"x":%d,"y":%d}`, cell%7, cell/7)
	})
	_, err := p.run(t, "bench", "--positions=8", "--players=llm,solver", "--seed=release", "--concurrency=1",
		"--llm-base-url", model.url, "--llm-model=scripted", "--out", folder)
	return len(model.requests()), err
}

func (p program) testResumedPositionTest(t *testing.T) {
	const saved = "testdata/position-test-2/moves.jsonl"
	folder := t.TempDir()
	journal := filepath.Join(folder, "moves.jsonl")
	if *recording {
		if _, err := p.askPositions(t, folder, 5); err == nil {
			t.Fatal("the run did not stop")
		}
		golden(t, "position-test-2/moves.jsonl", readFile(t, journal))
	}
	check(t, os.WriteFile(journal, readFile(t, saved), 0o666))
	paid, err := p.askPositions(t, folder, math.MaxInt)
	check(t, err)
	if paid != 3 {
		t.Errorf("resuming paid for %d replies, want the 3 that were left", paid)
	}
	summary := decodeLines(t, readFile(t, filepath.Join(folder, "summary.json")))[0].(object)
	var scores []any
	for _, player := range summary["players"].([]any) {
		player := player.(object)
		scores = append(scores, object{"name": player["name"], "skill": player["skill"].(object)["mean"]})
	}
	wantReleased(t, "position-test-2/scores.jsonl", scores)
}
