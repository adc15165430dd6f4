//go:build unix

package bot

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"periscope/ai"
	"periscope/ai/game"
	"periscope/ai/referee"
	"periscope/engine"
)

// A shellBot is a bot written in sh, in a folder of its own.
type shellBot struct {
	ai.Entry
	dir  string
	log  bytes.Buffer
	stop func()
}

func newShellBot(t *testing.T, program string, timeout time.Duration, env ...string) *shellBot {
	b := &shellBot{dir: t.TempDir()}
	config := Config{Name: "bot:test", Command: []string{"sh", "-c", program}, Dir: b.dir, Timeout: timeout, Env: env}
	logger := slog.New(slog.NewTextHandler(&b.log, nil))
	roster, stop := Entries([]Config{config}, []string{"MY_KEY", "WANTED_KEY"}, logger)
	b.Entry, b.stop = roster[0], stop
	t.Cleanup(stop)
	return b
}

func (b *shellBot) file(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join(b.dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

type action func(context.Context, ai.Turn) (ai.Decision, error)

// fails checks a failure, and that its call was recorded only if the bot was asked.
func fails(t *testing.T, act action, reason ai.Reason, advice string) ai.Failure {
	t.Helper()
	turn := newTurn(t)
	_, err := act(t.Context(), turn)
	failure, failed := errors.AsType[*ai.Failure](err)
	if !failed || failure.Reason != reason || !strings.Contains(failure.Advice, advice) {
		t.Fatalf("error = %v, want %s: %s", err, reason, advice)
	}
	equal(t, "no call is recorded", len(calls(turn)) == 0, failure.NotAsked)
	return *failure
}

func (b *shellBot) shoots(t *testing.T) {
	t.Helper()
	if got, err := b.Player.Move(t.Context(), newTurn(t)); err != nil || got.Move.Cell != target {
		t.Fatalf("move = %v, %v", got.Move.Cell, err)
	}
}

const answersWell = `while read -r request; do printf '%s\n' "$request" >request
	echo '{"x":4,"y":2,"why":"a hunch"}'; done`

func TestABotIsToldItsViewAndNoSecret(t *testing.T) {
	t.Setenv("PERISCOPE_STORE", "redis://:password@host")
	t.Setenv("OPENAI_API_KEY", "sk-openai")
	t.Setenv("MY_KEY", "sk-mine")
	t.Setenv("WANTED_KEY", "sk-wanted")
	t.Setenv("OTHER", "harmless")
	b := newShellBot(t, `env >env; echo hello >&2; `+answersWell, 0, "WANTED_KEY")
	turn := newTurn(t)
	turn.GameID = "g1"
	_, err := b.Player.Move(t.Context(), turn)
	equal(t, "error", err, nil)
	b.stop()

	state, _ := json.Marshal(turn.View.Rules.TextState(turn.View))
	contains(t, b.file(t, "request"), `"ask":"move"`, `"game_id":"g1"`, `"game":"submarine"`,
		`"width":7`, `"height":7`, `"own_board":["SS..SSS",`,
		`"opponent_board":[".......",".......","..oX...",`, `"state":`+string(state))
	env := b.file(t, "env")
	contains(t, env, "sk-wanted", "harmless")
	for _, secret := range []string{"password", "sk-openai", "sk-mine"} {
		equal(t, "the bot sees "+secret, strings.Contains(env, secret), false)
	}
	contains(t, b.log.String(), "player=bot:test text=hello")
	contains(t, calls(turn)[0].Reply, "a hunch")
}

func TestABotThatFailsLosesThatMoveAndIsRestarted(t *testing.T) {
	for _, c := range []struct {
		fault  string
		reason ai.Reason
		advice string
	}{
		{`exit 3`, ai.Crashed, "exit status 3"},
		{`sleep 600 & exit 3`, ai.Crashed, "exit status 3"},
		{`kill -SEGV $$`, ai.Crashed, "segmentation fault"},
		{`sleep 600`, ai.Timeout, "no answer within 1s"},
		{`yes | tr -d '\n'`, ai.Unreadable, "over 64 KiB"},
		{`yes ''`, ai.Unreadable, "over 1000 lines"},
		{`echo "{'x': 1}"; echo '{"x":1,"y":1}'; sleep 600`, ai.Unreadable, "not a JSON object"},
		{`echo '{"row":1,"col":1}'; sleep 600`, ai.Unreadable, `no field "col": answer with an object such as {"x"`},
		{`echo '{"Move":{"x":1,"y":1}}'; echo '{"x":1,"y":1}'; sleep 600`, ai.Unreadable, `no field "Move"`},
		{`echo '{"status":"thinking"}'; sleep 600`, ai.Unreadable, "within 1s, only other lines"},
	} {
		t.Run(c.fault, func(t *testing.T) {
			t.Parallel()
			timeout := time.Minute
			if strings.Contains(c.advice, "within 1s") {
				timeout = time.Second
			}
			once := `if [ ! -e failed ]; then : >failed; read -r _; ` + c.fault + `; fi; `
			b := newShellBot(t, once+answersWell, timeout)
			fails(t, b.Player.Move, c.reason, c.advice)
			b.shoots(t)
		})
	}
}

func TestEachAnswerGoesToItsOwnRequest(t *testing.T) {
	const counts = `n=0; while read -r _; do $EACH; echo "{\"x\":$n,\"y\":0}"; n=$((n+1)); done`
	for name, before := range map[string]string{
		"a greeting in JSON":     `echo '{"status":"ready"}'`,
		"a banner":               `echo 'Hello from my bot'; echo`,
		"a byte-order mark":      `printf '\357\273\277'`,
		"a mark and a greeting":  `printf '\357\273\277{"ready":true}\r\n'`,
		"a status for each move": `EACH='echo {"status":"thinking","move":3}'`,
	} {
		b := newShellBot(t, before+"; "+counts, 0)
		for x := range 3 {
			got, err := b.Player.Move(t.Context(), newTurn(t))
			equal(t, name+": error", err, nil)
			equal(t, name+": cell", got.Move.Cell, engine.Cell{X: x})
		}
	}
}

func TestAnAnswerThatWasNotAskedForIsNeverPlayed(t *testing.T) {
	b := newShellBot(t, `read -r _; echo '{"x":4,"y":2}'; yes '{"x":1,"y":1}'`, 0)
	b.shoots(t)
	for len(b.Player.(*player).program.running.answers) == 0 {
		time.Sleep(time.Millisecond)
	}
	b.shoots(t)
}

func TestAnExitBetweenRequestsCostsNoMove(t *testing.T) {
	b := newShellBot(t, `read -r _; echo '{"x":4,"y":2}'`, 0)
	b.shoots(t)
	<-b.Player.(*player).program.running.answers // It is closed when the program exits.
	b.shoots(t)
}

func TestABotThatCheatsLosesThatMoveAndPlaysOn(t *testing.T) {
	b := newShellBot(t, `echo >>starts; for answer in '{"x":1}' '{"x":1.5,"y":1}' `+
		`'{"guess":["###","...","..."]}' `+
		`'{"x":1,"y":1}' '{"board":["###","...","..."]}' `+
		`'{"placements":[{"piece":"3x1","x":6,"y":0,"o":"H"}]}' '{"x":3,"y":2}'; `+
		`do read -r _; echo "$answer"; done; `+answersWell, 0)
	for range 3 {
		fails(t, b.Player.Move, ai.Unreadable, `not of the form {"x":3,"y":4}`)
	}
	fails(t, b.Player.Place, ai.Unreadable, `{"random":true}`)
	fails(t, b.Player.Place, ai.Illegal, "must be 7x7 with 13")
	fails(t, b.Player.Place, ai.Illegal, "leaves the board")
	turn := newTurn(t)
	_, _ = b.Player.Move(t.Context(), turn)
	equal(t, "mistake", calls(turn)[0].Mistake, ai.Repeated)
	b.shoots(t)
	equal(t, "starts", b.file(t, "starts"), "\n")
}

func TestABotThatCrashesNowAndThenIsAlwaysAsked(t *testing.T) {
	b := newShellBot(t, `read -r _; echo '{"x":4,"y":2}'; read -r _; exit 1`, 0)
	for range 2 * maxFailures {
		b.shoots(t)
		equal(t, "not asked", fails(t, b.Player.Move, ai.Crashed, "exited").NotAsked, false)
	}
}

func TestABotThatKeepsFailingIsNotAskedForAWhile(t *testing.T) {
	b := newShellBot(t, `printf x >>starts; [ -e mended ] || exit 1; `+answersWell, 0)
	for range maxFailures {
		fails(t, b.Player.Move, ai.Crashed, "exited")
	}
	failure := fails(t, b.Player.Move, ai.Crashed, "20 times in a row")
	equal(t, "not asked, and permanent", failure.NotAsked && failure.Permanent, true)
	equal(t, "starts", len(b.file(t, "starts")), maxFailures)

	writeFiles(t, b.dir, map[string]string{"mended": ""})
	b.Player.(*player).program.lastFailure = time.Now().Add(-restartPause)
	b.shoots(t)
}

func TestAClientThatKeepsCrashingABotDoesNotStopItForOthers(t *testing.T) {
	b := newShellBot(t, `[ -e mended ] || exit 1; `+answersWell, 0)
	for range maxFailures {
		fails(t, b.Player.Move, ai.Crashed, "exited")
	}
	writeFiles(t, b.dir, map[string]string{"mended": ""})
	turn := newTurn(t)
	turn.Client = "another"
	_, err := b.Player.Move(t.Context(), turn)
	equal(t, "error", err, nil)
}

func TestABotPlaysOnlyTheGamesThatItLists(t *testing.T) {
	roster, stop := Entries([]Config{{Name: "bot:some", Games: []string{"submarine"}}, {Name: "bot:all"}}, nil, discard)
	defer stop()
	equal(t, "Submarine's players", strings.Join(roster.Names("submarine"), " "), "bot:some bot:all")
	equal(t, "Battleship's players", strings.Join(roster.Names("battleship"), " "), "bot:all")
}

func TestAMissingProgramIsNamed(t *testing.T) {
	roster, stop := Entries([]Config{{Command: []string{"./missing"}, Dir: t.TempDir()}}, nil, discard)
	defer stop()
	failure := fails(t, roster[0].Player.Move, ai.Crashed, "./missing")
	equal(t, "not asked, and permanent", failure.NotAsked && failure.Permanent, true)
}

func TestTheCodeFingerprintFollowsTheBotsOwnFiles(t *testing.T) {
	files := map[string]string{
		"bot.py": "import tactics\nfrom lib.grid import *", "tactics.py": "", "lib/grid.py": "",
		"weights.bin": "", "rival.py": "", "runs/journal.jsonl": "",
	}
	fingerprint := func(command []string, changed string) string {
		dir := t.TempDir()
		writeFiles(t, dir, files)
		if changed != "" {
			writeFiles(t, dir, map[string]string{changed: files[changed] + "\n("})
		}
		return (&player{config: Config{Command: command, Dir: dir}}).CodeFingerprint()
	}
	for _, c := range []struct {
		command []string
		follows string
	}{
		{[]string{"python3", "bot.py"}, "bot.py tactics.py lib/grid.py"},
		{[]string{"sh", "-c", "exec python3 tactics.py"}, "tactics.py"},
		{[]string{"./rival.py", "--weights=weights.bin"}, "rival.py weights.bin"},
		{[]string{"no-such-tool", "run"}, "bot.py tactics.py lib/grid.py rival.py"},
	} {
		unchanged := fingerprint(c.command, "")
		for name := range files {
			equal(t, fmt.Sprint(c.command, " follows ", name),
				fingerprint(c.command, name) != unchanged, strings.Contains(c.follows, name))
		}
	}
}

// Saved benchmark runs hold this value.
func TestTheCommandsFingerprintIsAsReleased(t *testing.T) {
	p := &player{config: Config{Command: []string{"python3", "bot.py"}}}
	equal(t, "fingerprint", p.Fingerprint(), "1889231fda3823ee")
}

func TestTheAnswerToAnAbandonedMoveGoesToNoOther(t *testing.T) {
	b := newShellBot(t, `read -r _; sleep 0.3; echo '{"x":1,"y":1}'; `+answersWell, 0)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := b.Player.Move(ctx, newTurn(t))
	equal(t, "error", err, context.DeadlineExceeded)
	b.shoots(t)
}

func TestASlowBotServesTwoGamesAtOnce(t *testing.T) {
	t.Parallel()
	b := newShellBot(t, answersWell, 10*time.Second)
	// Its answers have taken most of the timeout, and one is in progress.
	slot := b.Player.(*player).slot
	_ = slot.Acquire(t.Context(), "another game")
	slot.Release(9 * time.Second)
	_ = slot.Acquire(t.Context(), "another game")
	time.AfterFunc(100*time.Millisecond, func() { slot.Release(0) })
	b.shoots(t)
}

func TestABotSaysThatItDoesNotExplain(t *testing.T) {
	words, _ := newShellBot(t, "", 0).Player.Explain(t.Context(), ai.Scene{})
	contains(t, words, "does not explain")
}

func TestAFloodOfStandardErrorIsLoggedInPart(t *testing.T) {
	b := newShellBot(t, `yes | head -n 50000 >&2; `+answersWell, 0)
	b.shoots(t)
	b.stop()
	equal(t, "lines logged are few", strings.Count(b.log.String(), "\n") < 1000, true)
}

// The bot and its child ignore their input, and hold a FIFO open while they live.
func TestABotNeverOutlivesUs(t *testing.T) {
	const stubborn = `exec 3>"$FIFO"; trap '' TERM HUP; sleep 600 & echo '{"x":4,"y":2}'; echo >&3; sleep 600`
	if os.Getenv("FIFO") != "" {
		roster, _ := Entries([]Config{{Command: []string{"sh", "-c", stubborn}}}, nil, discard)
		_, _ = roster[0].Player.Move(t.Context(), newTurn(t))
		time.Sleep(time.Minute)
	}
	for _, killed := range []bool{false, true} {
		path := filepath.Join(t.TempDir(), "alive")
		equal(t, "error", syscall.Mkfifo(path, 0o600), nil)
		t.Setenv("FIFO", path)
		var end func()
		if killed {
			parent := exec.Command(os.Args[0], "-test.run", "^"+t.Name()+"$")
			equal(t, "error", parent.Start(), nil)
			end = func() {
				_ = parent.Process.Kill()
				_ = parent.Wait()
			}
		} else {
			b, turn := newShellBot(t, stubborn, 0), newTurn(t)
			go func() { _, _ = b.Player.Move(t.Context(), turn) }()
			end = b.stop
		}
		fifo, err := os.Open(path)
		equal(t, "error", err, nil)
		alive := bufio.NewReader(fifo)
		_, _ = alive.ReadByte()
		end()
		_ = fifo.SetReadDeadline(time.Now().Add(10 * time.Second))
		_, err = alive.ReadByte()
		equal(t, fmt.Sprint("reading after we end, killed ", killed), err, io.EOF)
		fifo.Close()
	}
}

func TestTheExampleBotFinishesEveryGame(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil && os.Getenv("CI") == "" {
		t.Skip("the example bot needs python3")
	}
	roster, stop := Entries([]Config{{Command: []string{"python3", "bot.py"}, Dir: "../../examples/bot"}}, nil, discard)
	defer stop()
	for _, name := range ai.Games().Names() {
		variant, _ := ai.Games().New(name, nil)
		r := referee.Request{
			Entry: roster[0], Rules: variant.Rules(), State: engine.NewState(variant.Rules().Size()),
			Setting: ai.Setting{Rand: game.Stream("example", name, 0)},
		}
		for r.State.Phase != engine.Finished {
			r.Seat = r.State.Turn
			move, err := referee.Move(t.Context(), r)
			if err != nil {
				t.Fatalf("%s: %v", name, err)
			}
			r.State, _ = r.Rules.Apply(r.State, move)
		}
	}
}

func TestABotIsAskedForChances(t *testing.T) {
	for answer, want := range map[string]ai.Reason{
		`{"chances":[0.5,1]}`:    "",
		`{"chances":[0.5]}`:      ai.Illegal,
		`{"chances":[0.5,2]}`:    ai.Illegal,
		`{"chances":[0.5,null]}`: ai.Unreadable,
		`{"x":4,"y":2}`:          ai.Unreadable,
	} {
		b := newShellBot(t, `read -r request; printf '%s\n' "$request" >request; echo '`+answer+`'; read -r end`, 0)
		question := ai.Question{Turn: newTurn(t), Cells: []engine.Cell{target, {X: 6}}}
		chances, err := b.Player.(ai.Estimator).Estimate(t.Context(), question)
		if failure, failed := errors.AsType[*ai.Failure](err); failed {
			equal(t, answer, failure.Reason, want)
		} else {
			equal(t, answer, fmt.Sprint(chances, want), fmt.Sprint([]float64{0.5, 1}, ai.Reason("")))
		}
		contains(t, b.file(t, "request"), `"ask":"chances"`, `"cells":[{"x":4,"y":2},{"x":6,"y":0}]`, `"opponent_board"`)
	}
}
