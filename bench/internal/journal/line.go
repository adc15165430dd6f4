package journal

// The journal's format version depends on its mode. Adding a field that older
// releases ignore does not change it.
const (
	GamesFormat = 1
	// shotsFormat is the position test from before it had tasks and splits.
	shotsFormat     = 2
	PositionsFormat = 3
)

// A Line of the journal holds exactly one record, and the first line sets Format
// too. A player, a board and a position come before the lines that refer to them.
type Line struct {
	Format int     `json:"format,omitempty"`
	Run    *Run    `json:"run,omitempty"`
	Player *Player `json:"player,omitempty"`
	Board  *Board  `json:"board,omitempty"`
	Call   *Call   `json:"call,omitempty"`
	Step   *Step   `json:"step,omitempty"`
	Game   *Game   `json:"game,omitempty"`

	Position *Position `json:"position,omitempty"`
	Answer   *Answer   `json:"answer,omitempty"`
	// Number is the line's place in the file. The first release wrote none.
	Number int `json:"line,omitempty"`
}

// Format is the version of the run's journal.
func (r Run) Format() int {
	switch {
	case r.Task != "":
		return PositionsFormat
	case r.Mode == Positions:
		return shotsFormat
	}
	return GamesFormat
}
