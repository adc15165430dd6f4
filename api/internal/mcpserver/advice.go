package mcpserver

import (
	"fmt"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
)

var callToWait = fmt.Sprintf(`call %s with {"wait": %v} to wait for your turn`, boardTool, maxWait.Seconds())

// With the app the assistant does not poll: the board sends a message to the chat.
const (
	endReply    = "end your reply without waiting: their board will tell you when it is your turn."
	showThenEnd = "call " + showTool + " to bring the board back into view, and " + endReply
	showEnd     = ", and call " + showTool + " so that they see both fleets"
)

// next names the call that moves the game on.
func next(seat session.Seat, app bool) string {
	g := seat.Game
	sinker, listed := g.Variant.(game.Sinker)
	switch {
	case g.State.Phase == engine.Finished:
		return nextAfterEnd(seat, app)
	case g.State.Phase == engine.Preparing:
		return "The game is still being made: " + callToWait + "."
	case g.State.Turn != seat.Player && app && againstPerson(g):
		return "It is the person's turn: " + showThenEnd
	case g.State.Side(seat.Player).Stopped:
		return fmt.Sprintf("You have no moves left. Player 1 has yet to finish: call %s with wait to learn the end.", boardTool)
	case g.State.Turn != seat.Player && g.ComputerToMove():
		return "Player 1 is thinking: " + callToWait + "."
	case g.State.Turn != seat.Player:
		return fmt.Sprintf("It is the person's turn, on the page: %s. You may answer their table talk with %s. "+
			"If a few waits bring nothing, ask them to tell you when they have moved.", callToWait, sayTool)
	case g.State.Phase == engine.PlacementP2 && listed:
		return fmt.Sprintf("Place your fleet: call %s with %d placements on the %v board: %v.", placeTool, len(sinker.Pieces()), g.Size(), sinker.Pieces())
	case g.State.Phase == engine.PlacementP2:
		return fmt.Sprintf(`Place your shapes: call %s with a board (%v) that holds %s, or with {"random": true}.`, placeTool, g.Size(), g.Variant.Params()["config"])
	}
	return nextInBattle(seat, app)
}

func nextAfterEnd(seat session.Seat, app bool) string {
	switch offered := hasOffered(seat, seat.Player); {
	case hasOffered(seat, seat.Player.Other()):
		return fmt.Sprintf("The game is over, and Player 1 offers a rematch: call %s to accept.", rematchTool)
	case offered && app:
		return "You have offered a rematch, which the person accepts on their board: " + showThenEnd
	case offered:
		return "You have offered a rematch, which the person accepts on the page: " + callToWait + "."
	}
	var show string
	if app {
		show = showEnd
	}
	return fmt.Sprintf("The game is over. Tell the person how it ended%s. Only if they want another, call %s, or %s for other settings.", show, rematchTool, newGameTool)
}

func nextInBattle(seat session.Seat, app bool) string {
	g := seat.Game
	shoot := fmt.Sprintf("Your turn: call %s with the x and y of a cell shown as '.' in OPPONENT_BOARD_KNOWLEDGE.", attackTool)
	if last := g.Last(seat.Player, record.Shot); last > 0 && shootsAgain(g, g.Log[last-1]) {
		shoot = "Your hit earns another shot. " + shoot
	}
	if againstPerson(g) && !app {
		shoot += fmt.Sprintf(` Add "wait": %v to wait for their reply in the same call. Before it, you may say a few words with %s.`, maxWait.Seconds(), sayTool)
	}
	guess := fmt.Sprintf("call %s with all %d ship cells.", guessTool, g.Rules.ShipCells())
	switch deducer, guesses := g.Dealt.(game.Deducer); {
	case !guesses:
		return shoot
	case !g.Duel() && !deducer.CanQuery(g.State.Side(seat.Player).Seen):
		return "Work out the one board that fits the misses shown, and " + guess
	case g.State.End != "":
		return fmt.Sprintf("The result stands. Call %s to end the game, or play on with %s and %s to learn the margin.", resignTool, attackTool, guessTool)
	}
	return shoot + " Once you are sure of the whole board, " + guess
}
