package engine

import (
	"errors"
	"fmt"
	"strings"
)

// A Code names a kind of refusal. Clients see it, so its text never changes.
type Code string

// The refusals that rules and solvers make.
const (
	WrongPhase        Code = "wrong_phase"
	NotYourTurn       Code = "not_your_turn"
	AlreadyAttacked   Code = "already_attacked"
	AlreadyGuessed    Code = "already_guessed"
	OutOfBounds       Code = "out_of_bounds"
	InvalidPlacement  Code = "invalid_placement"
	InvalidGuess      Code = "invalid_guess"
	InvalidParameters Code = "invalid_parameters"
	InconsistentBoard Code = "inconsistent_board"
	TooComplex        Code = "too_complex"
	// UnreadableBoard is ParseDrawing's; callers recode it for what the board was.
	UnreadableBoard Code = "unreadable_board"
)

// An Error is a refusal that is safe to show to the player who caused it.
type Error struct {
	Code Code
	// Detail says how to put it right.
	Detail string
	Faults []Fault
}

// A Fault is one of several things wrong with an input.
type Fault struct {
	// Path leads to the part at fault, as in "placements/2/o" or "board".
	Path string
	// Code names the kind of fault, such as "overlap". It may be empty.
	Code   string
	Detail string
	Cells  CellSet
}

// Errorf returns an *Error.
func Errorf(code Code, format string, args ...any) error {
	return &Error{Code: code, Detail: fmt.Sprintf(format, args...)}
}

// Faulty returns an *Error that lists faults, or nil if there are none.
func Faulty(code Code, faults []Fault) error {
	if len(faults) == 0 {
		return nil
	}
	details := make([]string, len(faults))
	for i, fault := range faults {
		details[i] = fault.Detail
	}
	return &Error{Code: code, Detail: strings.Join(details, "; "), Faults: faults}
}

func (e *Error) Error() string { return e.Detail }

// CodeOf returns the code of the *Error in err's chain, or "".
func CodeOf(err error) Code {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Code
	}
	return ""
}
