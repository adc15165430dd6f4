package bench

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

// How often progress is shown in a terminal, and in a log.
const barInterval, lineInterval = 200 * time.Millisecond, 5 * time.Second

// progress shows how far a run has got. It counts moves as well as games,
// because a model's first game can take many minutes, and it times each player
// apart, because their speeds differ a thousandfold.
type progress struct {
	out    io.Writer
	budget *budget
	// width is the terminal's, or 0 if out is none.
	width int
	games int
	start time.Time

	stop    chan struct{}
	showing sync.WaitGroup

	mu    sync.Mutex
	paces map[*player]*pace
}

// A pace is one player's progress.
type pace struct {
	// Games were saved before this session, or played in it.
	saved, played int
	// fresh counts this session's moves, pending those of games in progress,
	// and whole those of played games.
	fresh, pending, whole int
	// retired says that the player will make no more moves in this session.
	retired bool
}

// movesLeft is an estimate, in which a typical game stands in for the unplayed.
func (p *pace) movesLeft(games int) float64 {
	const typicalGame = 42
	left := games - p.saved - p.played
	length := float64(p.whole+typicalGame) / float64(p.played+1)
	return max(float64(left)*length-float64(p.pending), float64(left))
}

func (r *run) startProgress() *progress {
	p := &progress{
		out: r.Stderr, budget: r.budget, games: r.Games, start: time.Now(),
		stop: make(chan struct{}), paces: map[*player]*pace{},
	}
	if file, ok := p.out.(*os.File); ok && os.Getenv("TERM") != "dumb" {
		p.width, _, _ = term.GetSize(int(file.Fd()))
	}
	saved := 0
	for _, who := range r.players {
		p.paces[who] = &pace{}
		for game := 1; game <= r.Games; game++ {
			if r.journal.Finished(who.key(game)) {
				p.paces[who].saved++
				saved++
			}
		}
	}
	p.say("Playing %s in %s: %d games to go, %d already saved.", r.Game, r.Out, r.Games*len(r.players)-saved, saved)
	p.showing.Go(p.keepShowing)
	return p
}

func (p *progress) keepShowing() {
	interval := lineInterval
	if p.width > 0 {
		interval = barInterval
	}
	for {
		select {
		case <-p.stop:
			return
		case <-time.After(interval):
			p.show()
		}
	}
}

func (p *progress) finish() {
	close(p.stop)
	p.showing.Wait()
	games, _, _ := p.status()
	p.say("%s after %v.", games, time.Since(p.start).Round(100*time.Millisecond))
}

// resumed notes the moves that a game already had, and moved one more.
func (p *progress) resumed(who *player, moves int) {
	p.update(who, func(x *pace) { x.pending += moves })
}

func (p *progress) moved(who *player) { p.update(who, func(x *pace) { x.fresh++; x.pending++ }) }

func (p *progress) gameOver(who *player, moves int) {
	p.update(who, func(x *pace) { x.played, x.whole, x.pending = x.played+1, x.whole+moves, x.pending-moves })
}

func (p *progress) retire(who *player) { p.update(who, func(x *pace) { x.retired = true }) }

func (p *progress) update(who *player, change func(*pace)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change(p.paces[who])
}

// status gives the games finished, and this session's share done and time left
// as the slowest player has them. The time is negative until all have moved.
func (p *progress) status() (games string, share float64, left time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	finished := 0
	share = 1
	for _, x := range p.paces {
		finished += x.saved + x.played
		if moves := x.movesLeft(p.games); moves > 0 && !x.retired {
			share = min(share, float64(x.fresh)/(float64(x.fresh)+moves))
		}
	}
	left = -1
	if share > 0 {
		left = time.Duration(float64(time.Since(p.start)) * (1 - share) / share)
	}
	return fmt.Sprintf("%d/%d games", finished, p.games*len(p.paces)), share, left
}

func (p *progress) show() {
	text, share, left := p.status()
	if left >= 0 {
		text += fmt.Sprintf(", about %v left", left.Round(time.Second))
	}
	if spent := p.budget.String(); !strings.HasPrefix(spent, "0 ") {
		text += ", " + spent
	}
	if p.width == 0 {
		p.say("%3.0f%% %s", 100*share, text)
		return
	}
	const barWidth = 20
	filled := int(share * barWidth)
	bar := strings.Repeat("█", filled) + strings.Repeat("░", barWidth-filled)
	p.mu.Lock()
	defer p.mu.Unlock()
	fmt.Fprintf(p.out, "\r%-*.*s", p.width-1, p.width-1, fmt.Sprintf("%3.0f%% %s %s", 100*share, bar, text))
}

// say prints a line of its own.
func (p *progress) say(format string, args ...any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.width > 0 {
		fmt.Fprintf(p.out, "\r%*s\r", p.width-1, "")
	}
	fmt.Fprintf(p.out, format+"\n", args...)
}
