package main

import (
	"reflect"
	"strings"
	"testing"

	"periscope/ai/game"
)

func TestGameFlagsGiveOnlyTheParametersThatWereSet(t *testing.T) {
	for flags, want := range map[string]game.Params{
		"":                               {},
		"--touching":                     {"touching": true},
		"--no-touching --shoot-again":    {"touching": false, "shoot_again": true},
		"--width=6 --ships=3,2":          {"width": 6, "ships": []int{3, 2}},
		"--shapes=##/#.,#":               {"shapes": [][]string{{"##", "#."}, {"#"}}, "fleet": "random"},
		"--shapes=# --fleet=standard":    {"shapes": [][]string{{"#"}}, "fleet": "standard"},
		"--config=1*3,1*1 --mode=puzzle": {"config": "1*3,1*1", "mode": "puzzle"},
	} {
		if got := flagsOf(t, strings.Fields(flags)...).params(); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %v, want %v", flags, got, want)
		}
	}
}
