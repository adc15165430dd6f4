package bench

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"periscope/bench/internal/journal"
)

func (p *plan) path(name string) string { return filepath.Join(p.Out, name) }

// openFolder returns the journal of this run, and leaves any other run alone.
func (p *plan) openFolder() (*journal.Journal, error) {
	chosen := p.chooseFolder()
	if err := p.checkForeignFiles(); err != nil {
		return nil, err
	}
	saved, err := journal.Open(p.Out)
	if err != nil {
		return nil, err
	}
	err = p.checkSame(saved, chosen)
	if err == nil {
		err = p.register(saved)
	}
	if err != nil {
		return nil, errors.Join(err, saved.Close())
	}
	return saved, nil
}

// chooseFolder reports whether the user had chosen one.
func (p *plan) chooseFolder() (chosen bool) {
	if chosen = p.Out != ""; !chosen {
		p.Out = p.defaultFolder()
	}
	return chosen
}

// checkSame refuses a journal that this run cannot go on with.
func (p *plan) checkSame(saved *journal.Journal, chosen bool) error {
	differences, err := p.differences(saved)
	if chosen && differences == nil {
		differences = p.omissions(saved)
	}
	if err != nil || differences == nil {
		return err
	}
	return fmt.Errorf("%s holds a different run: %s. Repeat its flags to resume it, or choose another --out",
		p.Out, strings.Join(differences, "; "))
}

// defaultFolder is named after the boards, so that every command that plays
// them shares what has been paid for.
func (p *plan) defaultFolder() string {
	sum := sha256.New()
	// Strings always encode, and a hash takes every write.
	_ = json.NewEncoder(sum).Encode([]any{p.identity, p.listed})
	return filepath.Join("runs", fmt.Sprintf("%s-%x", p.Game, sum.Sum(nil)[:4]))
}

// checkForeignFiles protects results that have no journal to rebuild them from.
func (p *plan) checkForeignFiles() error {
	if _, err := os.Stat(p.path(journal.FileName)); err == nil {
		return nil
	}
	for _, name := range resultFiles {
		if _, err := os.Stat(p.path(name)); err == nil {
			return fmt.Errorf("%s holds %s but no %s to resume from: choose another --out", p.Out, name, journal.FileName)
		}
	}
	return nil
}

// differences lists whatever would make saved games and new ones unlike.
func (p *plan) differences(saved *journal.Journal) ([]string, error) {
	was := saved.Run()
	if was == nil {
		return nil, nil
	}
	flatten := func(r journal.Run) map[string]string {
		return map[string]string{"mode": cmp.Or(r.Mode, journal.Games), "game": r.Game, "seed": r.Seed, "boards": r.Boards}
	}
	if found := changes("", flatten(*was), flatten(p.identity)); found != nil {
		return found, nil
	}
	found := changes("", was.Parameters, p.identity.Parameters)
	for _, old := range saved.Players() {
		if who := p.find(old.Name); who != nil {
			found = append(found, settingChanges(old, who.record())...)
		}
	}
	for i := 1; p.listed != nil && i <= min(saved.Boards(), p.length); i++ {
		board, number, err := saved.Source(i)
		if err != nil {
			return nil, err
		}
		if !reflect.DeepEqual(board, p.listed[(number-1)%len(p.listed)]) {
			return append(found, fmt.Sprintf("the board of game %d is not the one in %s", number, p.Boards)), nil
		}
	}
	return found, nil
}

func settingChanges(was, now journal.Player) []string {
	if maps.Equal(was.Settings, now.Settings) {
		return nil
	}
	named := maps.Clone(was.Settings)
	delete(named, "fingerprint")
	if found := changes(was.Name+"'s ", named, now.Settings); found != nil {
		return found
	}
	if was.Settings["kind"] == "bot" {
		return []string{was.Name + " played as another program"}
	}
	return []string{was.Name + " played with another rule prompt, request, answer form, history, temperature, token cap, " +
		"reasoning effort, number of tries or extra fields"}
}

func changes(owner string, was, now map[string]string) (found []string) {
	for _, name := range slices.Sorted(maps.Keys(was)) {
		if was[name] != now[name] {
			found = append(found, fmt.Sprintf("%s%s: %q there, %q here", owner, name, was[name], now[name]))
		}
	}
	return found
}

// omissions lists what the folder's results would lose if they were rewritten.
func (p *plan) omissions(saved *journal.Journal) (found []string) {
	// A run that is still under way may be cut short.
	allWentFurther := len(saved.Players()) > 0
	for _, old := range saved.Players() {
		allWentFurther = allWentFurther && saved.Finished(journal.Key{Player: old.Name, Number: p.length + 1})
		if p.find(old.Name) == nil {
			found = append(found, fmt.Sprintf("%q played there but is not in --players", old.Name))
		}
	}
	if allWentFurther {
		found = append(found, fmt.Sprintf("--%s: %d there, %d here", p.unit(), saved.Boards(), p.length))
	}
	return found
}

// register saves the run, and each player that is about to play or has a new price.
func (p *plan) register(saved *journal.Journal) error {
	if saved.Run() == nil {
		if err := saved.Add(journal.Line{Format: p.identity.Format(), Run: &p.identity}); err != nil {
			return err
		}
	}
	for _, who := range p.players {
		record := who.record()
		last, _, _ := saved.History(who.Name)
		if len(p.left(saved, who)) > 0 {
			record.Date, record.Version = time.Now().UTC().Format(time.DateOnly), p.Version
		} else if reflect.DeepEqual(last.Price, record.Price) {
			continue
		}
		if err := saved.Add(journal.Line{Player: &record}); err != nil {
			return err
		}
	}
	return nil
}

// left lists the games or positions that a player has yet to finish.
func (p *plan) left(saved *journal.Journal, who *player) (numbers []int) {
	for number := 1; number <= p.length; number++ {
		if saved == nil || !saved.Finished(who.key(number)) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}
