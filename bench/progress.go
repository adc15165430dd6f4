package bench

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

// progress shows how far a run has got. It counts moves as well as games,
// because a model's first game can take many minutes, and it times each player
// apart, because their speeds differ a thousandfold.
type progress struct {
	run *run
	// width is the terminal's, or 0 in a log.
	width int
	start time.Time
	// typical is the number of moves expected in a game.
	typical int

	mu       sync.Mutex
	finished int
	// made counts each player's moves in this session, and left estimates the rest.
	made, left map[*player]int
}

// startProgress shows progress until stop is called.
func (r *run) startProgress() (stop func()) {
	p := &progress{run: r, start: time.Now(), typical: r.typicalMoves(), made: map[*player]int{}, left: map[*player]int{}}
	r.progress = p
	if file, ok := r.Stderr.(*os.File); ok && os.Getenv("TERM") != "dumb" {
		p.width, _, _ = term.GetSize(int(file.Fd()))
	}
	for _, who := range r.players {
		left := len(r.left(r.journal, who))
		p.left[who], p.finished = left*p.typical, p.finished+r.length-left
	}
	p.say("Playing %s in %s: %d %s to go, %d already saved.", r.Game, r.Out, r.length*len(r.players)-p.finished, r.unit(), p.finished)
	for _, who := range r.players {
		if who.bot != nil && r.journal.CountFinished(who.Name) > 0 {
			p.say("%s is not asked again what it has finished. If its code has changed, choose another --out.", who.Name)
		}
	}

	interval := 5 * time.Second
	if p.width > 0 {
		interval = 200 * time.Millisecond
	}
	done := make(chan struct{})
	go func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(interval):
				p.show()
			}
		}
	}()
	return func() {
		done <- struct{}{}
		p.say("%s after %v.", p.count(), time.Since(p.start).Round(100*time.Millisecond))
	}
}

// add notes moves made, moves that are no longer to come, and games finished.
func (p *progress) add(who *player, made, spared, finished int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.made[who], p.left[who], p.finished = p.made[who]+made, p.left[who]-made-spared, p.finished+finished
}

func (p *progress) count() string {
	return fmt.Sprintf("%d/%d %s", p.finished, p.run.length*len(p.run.players), p.run.unit())
}

// show gives the share done and the time left as the slowest player has them.
func (p *progress) show() {
	p.mu.Lock()
	defer p.mu.Unlock()
	share, text := 1.0, p.count()
	for who, left := range p.left {
		if left > 0 && (who.endpoint == nil || who.endpoint.stopped() == nil) {
			share = min(share, float64(p.made[who])/float64(p.made[who]+left))
		}
	}
	if share > 0 {
		text += fmt.Sprintf(", about %v left", time.Duration(float64(time.Since(p.start))*(1-share)/share).Round(time.Second))
	}
	if spent := p.run.budget.String(); !strings.HasPrefix(spent, "0 ") {
		text += ", " + spent
	}
	if p.width == 0 {
		fmt.Fprintf(p.run.Stderr, "%3.0f%% %s\n", 100*share, text)
		return
	}
	const barWidth = 20
	bar := strings.Repeat("█", int(share*barWidth)) + strings.Repeat("░", barWidth-int(share*barWidth))
	fmt.Fprintf(p.run.Stderr, "\r%-*.*s", p.width-1, p.width-1, fmt.Sprintf("%3.0f%% %s %s", 100*share, bar, text))
}

// say prints a line of its own.
func (p *progress) say(format string, args ...any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.width > 0 {
		fmt.Fprintf(p.run.Stderr, "\r%*s\r", p.width-1, "")
	}
	fmt.Fprintf(p.run.Stderr, format+"\n", args...)
}
