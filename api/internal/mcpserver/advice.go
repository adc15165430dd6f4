package mcpserver

import (
	"fmt"

	"periscope/ai/game"
	"periscope/engine"
	"periscope/internal/record"
	"periscope/internal/session"
)

var callToWait = fmt.Sprintf(`call %s with "wait": %v to wait for your turn`, getBoardTool, maxWait.Seconds())

// endReply replaces waiting when the person plays on a board, which sends a message to the chat after their move.
const endReply = "end your reply without waiting: their board will tell you when it is your turn."

// nextStep tells the assistant which call moves the game on.
func nextStep(seat session.Seat, where venue, link string) string {
	g := seat.Game
	switch {
	case g.State.Phase == engine.Finished:
		return nextAfterEnd(seat, where)
	case g.Vacant():
		return nextWhileVacant(where, link)
	case g.State.Phase == engine.Preparing:
		return "The game is still being made: " + callToWait + "."
	case g.State.Turn != seat.Player:
		return nextOutOfTurn(seat, where)
	case g.State.Phase == engine.PlacementP2:
		return nextPlacement(g)
	}
	return nextInBattle(seat, where)
}

func nextWhileVacant(where venue, link string) string {
	if where == onPage {
		return fmt.Sprintf("Show the person this whole link now: %s\n"+
			"It works once, so do not open it yourself. When they have it, %s.", link, callToWait)
	}
	return fmt.Sprintf("Ask the person to place their fleet on the board. "+
		"In case they see no board, also show them this whole link: %s\n"+
		"It works once, so do not open it yourself. "+
		"Then end your reply: the board will tell you when it is your turn. "+
		"If they say that they use the link, %s.", link, callToWait)
}

func handOverToBoard(where venue) string {
	if where == onSameBoard {
		return endReply
	}
	return "call " + showBoardTool + " to bring the board back into view, and " + endReply
}

func nextOutOfTurn(seat session.Seat, where venue) string {
	g := seat.Game
	switch {
	case where != onPage && againstPerson(g):
		return "It is the person's turn: " + handOverToBoard(where)
	case g.State.Side(seat.Player).Stopped:
		return "You have no moves left. Player 1 has yet to finish: " +
			"call " + getBoardTool + " with wait to learn the end."
	case g.ComputerToMove():
		return "Player 1 is thinking: " + callToWait + "."
	}
	return fmt.Sprintf("It is the person's turn, on the page: %s. You may answer their table talk with %s. "+
		"If a few waits bring nothing, ask them to tell you when they have moved.", callToWait, sayTool)
}

func nextPlacement(g *record.Game) string {
	if sinker, hasPieces := g.Variant.(game.Sinker); hasPieces {
		return fmt.Sprintf("Place your fleet: call %s with %d placements on the %v board: %v.",
			placeTool, len(sinker.Pieces()), g.Size(), sinker.Pieces())
	}
	return fmt.Sprintf(`Place your shapes: call %s with a board (%v) that holds %s, or with "random": true.`,
		placeTool, g.Size(), g.Variant.Params()["config"])
}

func nextAfterEnd(seat session.Seat, where venue) string {
	g := seat.Game
	switch {
	case g.Vacant():
		return "The game ended before the person took their seat. Only if they want another, call " + newGameTool + "."
	case hasOffered(g, seat.Player.Other()):
		return "The game is over, and Player 1 offers a rematch: call " + rematchTool + " to accept."
	case hasOffered(g, seat.Player) && where == onPage:
		return "You have offered a rematch, which the person accepts on the page: " + callToWait + "."
	case hasOffered(g, seat.Player):
		return "You have offered a rematch, which the person accepts on their board: " + handOverToBoard(where)
	}
	tell := "The game is over. Tell the person how it ended"
	if where == onNewBoard {
		tell += ", and call " + showBoardTool + " so that they see both fleets"
	}
	return fmt.Sprintf("%s. Only if they want another, call %s, or %s for other settings.",
		tell, rematchTool, newGameTool)
}

func nextInBattle(seat session.Seat, where venue) string {
	g := seat.Game
	shoot := "Your turn: call " + attackTool + " with the x and y of a cell shown as '.' in OPPONENT_BOARD_KNOWLEDGE."
	if last := g.Last(seat.Player, record.Shot); last > 0 && shootsAgain(g, g.Log[last-1]) {
		shoot = "Your hit earns another shot. " + shoot
	}
	if againstPerson(g) && where == onPage {
		shoot += fmt.Sprintf(` Add "wait": %v to wait for their reply in the same call.`, maxWait.Seconds())
		shoot += " Before it, you may say a few words with " + sayTool + "."
	}
	guess := fmt.Sprintf("call %s with all %d ship cells.", guessTool, g.Rules.ShipCells())
	deducer, canGuess := g.Dealt.(game.Deducer)
	switch {
	case !canGuess:
		return shoot
	case !g.Duel() && !deducer.CanQuery(g.State.Side(seat.Player).Seen):
		return "Work out the one board that fits the misses shown, and " + guess
	case g.State.End != "":
		return fmt.Sprintf("The result stands. Call %s to end the game, or play on with %s and %s to learn the margin.",
			resignTool, attackTool, guessTool)
	}
	return shoot + " Once you are sure of the whole board, " + guess
}
