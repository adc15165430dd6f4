package engine

import (
	"errors"
	"fmt"
	"strings"
)

// A Code identifies a kind of error. Clients see it, so its text never changes.
type Code string

// The codes that rules and solvers return.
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
	// UnreadableBoard comes from ParseDrawing. Callers replace it with a code for the input, such as InvalidGuess.
	UnreadableBoard Code = "unreadable_board"
)

// An Error explains why a move or an input was refused. It is safe to show to the player.
type Error struct {
	Code Code
	// Detail is the message, which says how to correct the input.
	Detail string
	Faults []Fault
}

// A Fault is one of several things wrong with an input.
type Fault struct {
	// Path locates the faulty part of the input, such as "placements/2/o" or "board".
	Path string
	// Code names the kind of fault, such as "overlap". It may be empty.
	Code   string
	Detail string
	Cells  CellSet
}

// Faults collects the faults of an input, so that one error can report them all.
type Faults []Fault

// Add appends a fault with a formatted Detail.
func (f *Faults) Add(path, code, format string, args ...any) {
	f.AddCells(path, code, CellSet{}, format, args...)
}

// AddCells is Add for a fault that concerns particular cells.
func (f *Faults) AddCells(path, code string, cells CellSet, format string, args ...any) {
	*f = append(*f, Fault{Path: path, Code: code, Detail: fmt.Sprintf(format, args...), Cells: cells})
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
