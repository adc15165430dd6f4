//go:build unix

package llm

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

func newShellBot(t *testing.T, program string, timeout time.Duration) *shellBot {
	b := &shellBot{dir: t.TempDir()}
	bot := Bot{Name: "bot:test", Command: []string{"sh", "-c", program}, Dir: b.dir, Timeout: timeout}
	roster, stop := BotEntries([]Bot{bot}, slog.New(slog.NewTextHandler(&b.log, nil)))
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

func (b *shellBot) fails(t *testing.T, act func(context.Context, ai.Turn) (ai.Decision, error), reason ai.Reason, advice string) {
	t.Helper()
	_, err := act(t.Context(), scripted().turn(t))
	if failure, failed := errors.AsType[*ai.Failure](err); !failed || failure.Reason != reason || !strings.Contains(failure.Advice, advice) {
		t.Fatalf("error = %v, want %s: %s", err, reason, advice)
	}
}

func (b *shellBot) shoots(t *testing.T) {
	t.Helper()
	if got, err := b.Player.Move(t.Context(), scripted().turn(t)); err != nil || got.Move.Cell != target {
		t.Fatalf("move = %v, %v", got.Move.Cell, err)
	}
}

const answersWell = `while read -r request; do printf '%s\n' "$request" >request; echo '{"x":4,"y":2,"why":"a hunch"}'; done`

func TestABotIsToldItsViewAndNoSecret(t *testing.T) {
	t.Setenv("PERISCOPE_STORE", "redis://:password@host")
	b := newShellBot(t, `env >env; echo hello >&2; `+answersWell, 0)
	s := scripted()
	turn := s.turn(t)
	turn.GameID = "g1"
	_, err := b.Player.Move(t.Context(), turn)
	equal(t, "error", err, nil)
	b.stop()

	state, _ := json.Marshal(turn.View.Rules.TextState(turn.View))
	contains(t, b.file(t, "request"), `"ask":"move"`, `"game_id":"g1"`, `"game":"submarine"`, `"width":7`, `"height":7`,
		`"own_board":["SS..SSS",`, `"opponent_board":[".......",".......","..oX...",`, `"state":`+string(state))
	lacks(t, b.file(t, "env"), "password")
	contains(t, b.log.String(), "player=bot:test text=hello")
	contains(t, s.calls[0].Reply, "a hunch")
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
		{`yes ''`, ai.Unreadable, "not a JSON object"},
		{`echo thinking; echo '{"x":1,"y":1}'; sleep 600`, ai.Unreadable, "not a JSON object"},
	} {
		t.Run(c.fault, func(t *testing.T) {
			t.Parallel()
			timeout := time.Minute
			if c.reason == ai.Timeout {
				timeout = time.Second
			}
			b := newShellBot(t, `if [ ! -e failed ]; then : >failed; read -r _; `+c.fault+`; fi; `+answersWell, timeout)
			b.fails(t, b.Player.Move, c.reason, c.advice)
			b.shoots(t)
		})
	}
}

func TestALineThatWasNotAskedForIsNeverPlayed(t *testing.T) {
	b := newShellBot(t, `read -r _; echo '{"x":4,"y":2}'; yes '{"x":1,"y":1}'`, 0)
	b.shoots(t)
	time.Sleep(300 * time.Millisecond) // For the flood to begin.
	b.fails(t, b.Player.Move, ai.Unreadable, "not asked for")
}

func TestABotThatCheatsLosesThatMoveAndPlaysOn(t *testing.T) {
	b := newShellBot(t, `echo >>starts; for answer in '{"x":1}' '{"x":1.5,"y":1}' '{"guess":["###","...","..."]}' '{"secret":true}' `+
		`'{"board":["###","...","..."]}' '{"placements":[{"piece":"3x1","x":6,"y":0,"o":"H"}]}' '{"x":3,"y":2}'; `+
		`do read -r _; echo "$answer"; done; `+answersWell, 0)
	for range 3 {
		b.fails(t, b.Player.Move, ai.Unreadable, `not of the form {"x":3,"y":4}`)
	}
	b.fails(t, b.Player.Place, ai.Unreadable, `{"random":true}`)
	b.fails(t, b.Player.Place, ai.Illegal, "must be 7x7 with 13")
	b.fails(t, b.Player.Place, ai.Illegal, "leaves the board")
	s := scripted()
	_, _ = b.Player.Move(t.Context(), s.turn(t))
	equal(t, "mistake", s.calls[0].Mistake, ai.Repeated)
	b.shoots(t)
	equal(t, "starts", b.file(t, "starts"), "\n")
}

func TestRestartsAreBounded(t *testing.T) {
	b := newShellBot(t, `printf x >>starts`, 0)
	for range maxRestarts + 1 {
		b.fails(t, b.Player.Move, ai.Crashed, "exited")
	}
	b.fails(t, b.Player.Move, ai.Crashed, "left stopped")
	equal(t, "starts", len(b.file(t, "starts")), maxRestarts+1)
}

func TestAMissingProgramIsNamed(t *testing.T) {
	roster, stop := BotEntries([]Bot{{Name: "bot:a", Command: []string{"./missing"}, Dir: t.TempDir()}}, slog.New(slog.DiscardHandler))
	defer stop()
	failure := scripted().mustFail(t, roster[0].Player, ai.Crashed)
	contains(t, failure.Advice, "./missing")
	equal(t, "permanent", failure.Permanent, true)
}

func TestTheAnswerToAnAbandonedMoveGoesToNoOther(t *testing.T) {
	b := newShellBot(t, `read -r _; sleep 0.3; echo '{"x":1,"y":1}'; `+answersWell, 0)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err := b.Player.Move(ctx, scripted().turn(t))
	equal(t, "error", err, context.DeadlineExceeded)
	b.shoots(t)
}

func TestASlowBotServesTwoGamesAtOnce(t *testing.T) {
	t.Parallel()
	b := newShellBot(t, answersWell, 10*time.Second)
	// Its answers have taken most of the timeout, and one is in progress.
	slot := b.Player.(*botPlayer).slot
	_ = slot.Acquire(t.Context(), "another game")
	slot.Release(9 * time.Second)
	_ = slot.Acquire(t.Context(), "another game")
	time.AfterFunc(100*time.Millisecond, func() { slot.Release(0) })
	b.shoots(t)
}

func TestABotSaysThatItDoesNotExplain(t *testing.T) {
	words, _ := newShellBot(t, "", 0).Player.Explain(t.Context(), scripted().scene(t))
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
		roster, _ := BotEntries([]Bot{{Command: []string{"sh", "-c", stubborn}}}, slog.New(slog.DiscardHandler))
		_, _ = roster[0].Player.Move(t.Context(), scripted().turn(t))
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
			end = func() { _, _ = parent.Process.Kill(), parent.Wait() }
		} else {
			b, turn := newShellBot(t, stubborn, 0), scripted().turn(t)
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
	file, err := ReadFile("../examples/bot/models.yaml", Model{})
	equal(t, "error", err, nil)
	roster, stop := BotEntries(file.Bots, slog.New(slog.DiscardHandler))
	defer stop()
	for _, name := range game.Names() {
		variant, _ := game.New(name, nil)
		r := referee.Request{
			Entry: roster[0], Rules: variant.Rules(), State: engine.NewState(variant.Rules().Size()),
			Setting: ai.Setting{Rand: ai.Stream("example", name, 0)},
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
