package runner

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"periscope/bench/internal/budget"
	"periscope/bench/internal/journal"
	"periscope/bench/internal/plan"
)

// progress shows how far a run has got: as a bar in a terminal, and as lines in
// a log. It counts moves as well as games, because a model's first game can take
// many minutes. It follows the slowest player, because speeds differ a thousandfold.
type progress struct {
	plan   *plan.Plan
	budget *budget.Budget
	out    io.Writer
	// bar is nil unless out is a terminal.
	bar   *progressbar.ProgressBar
	start time.Time

	mu       sync.Mutex
	finished int
	// made counts each player's moves since start, and left estimates the rest.
	made, left map[*plan.Player]int
}

func newProgress(p *plan.Plan, saved *journal.Journal, b *budget.Budget, out io.Writer) *progress {
	pr := &progress{
		plan: p, budget: b, out: out, start: time.Now(),
		made: map[*plan.Player]int{}, left: map[*plan.Player]int{},
	}
	for _, who := range p.Players {
		left := len(p.Left(saved, who))
		pr.left[who] = left * p.TypicalMoves()
		pr.finished += p.Length - left
	}
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		pr.bar = progressbar.NewOptions(100, progressbar.OptionSetWriter(out), progressbar.OptionSetWidth(20),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
			progressbar.OptionShowDescriptionAtLineEnd())
	}
	return pr
}

// showUntil updates the display until done is closed.
func (p *progress) showUntil(done <-chan struct{}) {
	interval := 5 * time.Second
	if p.bar != nil {
		interval = 200 * time.Millisecond
	}
	for {
		select {
		case <-done:
			return
		case <-time.After(interval):
			p.show()
		}
	}
}

func (p *progress) show() {
	p.mu.Lock()
	defer p.mu.Unlock()
	share := 1.0
	for who, left := range p.left {
		if left > 0 {
			share = min(share, float64(p.made[who])/float64(p.made[who]+left))
		}
	}
	text := p.count()
	if share > 0 {
		left := time.Duration(float64(time.Since(p.start)) * (1 - share) / share)
		text += fmt.Sprintf(", about %v left", left.Round(time.Second))
	}
	if spent := p.budget.Spent(); spent.Tokens > 0 {
		text += ", " + spent.String()
	}
	if p.bar == nil {
		fmt.Fprintf(p.out, "%3.0f%% %s\n", 100*share, text)
		return
	}
	// A bar that reaches 100 is never redrawn or cleared, and share is only an estimate.
	_ = p.bar.Set(min(int(100*share), 99))
	p.bar.Describe(text)
}

func (p *progress) total() int { return p.plan.Length * len(p.plan.Players) }

func (p *progress) count() string {
	return fmt.Sprintf("%d/%d %s", p.finished, p.total(), p.plan.Unit())
}

// Write prints a message in place of the bar, which the next update draws again.
func (p *progress) Write(message []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
	}
	return p.out.Write(message)
}

// moved notes a move that a player has just made.
func (p *progress) moved(who *plan.Player) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.made[who]++
	p.left[who]--
}

// skip notes moves that were expected and need not be made.
func (p *progress) skip(who *plan.Player, moves int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.left[who] -= moves
}

// finish notes a game or a position that took some moves.
func (p *progress) finish(who *plan.Player, moves int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.left[who] -= p.plan.TypicalMoves() - moves
	p.finished++
}

// drop leaves a player that has stopped out of the estimates.
func (p *progress) drop(who *plan.Player) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.left, who)
}
