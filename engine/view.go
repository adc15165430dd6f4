package engine

import (
	"strconv"
	"strings"
)

// A PublicView is a game from one seat, without that seat's own ships. Whatever
// is written from it can be shown to the other player.
type PublicView struct {
	Rules Rules
	You   Player
	Status
	// Seen is what this player knows of the opponent's board, and Incoming the reverse.
	Seen, Incoming Seen
	// Shots and OpponentShots count each player's shots or queries.
	Shots, OpponentShots int
	// OpponentStopped says that the other has guessed or resigned.
	OpponentStopped bool
}

// A View is all that one player may know.
type View struct {
	PublicView
	Ships CellSet
}

// View returns what p may know of s.
func (s *State) View(rules Rules, p Player) View {
	own, other := s.Side(p), s.Side(p.Other())
	return View{
		PublicView{
			Rules: rules, You: p, Status: s.Status,
			Seen: own.Seen, Incoming: other.Seen,
			Shots: own.Shots, OpponentShots: other.Shots,
			OpponentStopped: other.Stopped,
		},
		own.Ships,
	}
}

// OwnBoard returns the player's ships with the other's shots on them.
func (v View) OwnBoard() Drawing { return Drawing{v.Incoming, v.Ships} }

// Text formats v as the text state that models are given. A game's own lines follow
// current_player. Other programs parse this format, so its wording must not change.
func (v View) Text(heading string, lines ...string) string { return v.text(heading, "", lines) }

// TextWithSunk is Text for a game that announces sinkings.
func (v View) TextWithSunk(heading string, lines ...string) string {
	return v.text(heading, ", '#'=sunk ship", lines)
}

// text avoids fmt, which would double its cost: training environments write a state at every step.
func (v View) text(heading, moreLegend string, lines []string) string {
	var b strings.Builder
	b.Grow(1024)
	current := "none"
	if v.Turn != Nobody {
		current = strconv.Itoa(int(v.Turn))
	}
	write(&b, heading, "\nphase: ", string(v.Phase), "\ncurrent_player: ", current, "\n")
	for _, line := range lines {
		write(&b, line, "\n")
	}
	write(&b, "\n[PLAYER ", strconv.Itoa(int(v.You)), " PERSPECTIVE]\n\n")
	writeBoard(&b, "SELF_BOARD_TRUE", "'.'=empty, 'S'=ship, 'X'=hit ship, 'o'=miss",
		v.Incoming.Size, v.OwnBoard().Rows())
	writeBoard(&b, "OPPONENT_BOARD_KNOWLEDGE", "'.'=unknown, 'X'=hit, 'o'=miss"+moreLegend, v.Seen.Size, v.Seen.Rows())
	write(&b, "total_shots_fired_by_self: ", strconv.Itoa(v.Shots), "\n")
	write(&b, "total_hits_on_opponent: ", strconv.Itoa(v.Seen.Hits.Len()))
	return b.String()
}

func writeBoard(b *strings.Builder, title, legend string, size Size, rows []string) {
	write(b, title, " (", strconv.Itoa(size.Width), "x", strconv.Itoa(size.Height))
	write(b, ", y=0..", strconv.Itoa(size.Height-1), " top to bottom")
	write(b, ", x=0..", strconv.Itoa(size.Width-1), " left to right)\n")
	write(b, "legend: ", legend, "\n")
	for y, row := range rows {
		write(b, "row", strconv.Itoa(y), ": ", row, "\n")
	}
	b.WriteByte('\n')
}

func write(b *strings.Builder, parts ...string) {
	for _, part := range parts {
		b.WriteString(part)
	}
}
