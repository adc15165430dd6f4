package bench

import (
	"math"
	"strings"
	"testing"

	"periscope/bench/internal/finding"
)

func TestWholeGamesSayWhereShotsWereLost(t *testing.T) {
	c := newConfig(t, 30, nil, "master", "hunt", "random")
	c.Parameters = map[string]any{"width": 6, "height": 6, "ships": []int{4, 3}}
	s := mustRun(t, c)
	master, hunt, random := s.Players[0], s.Players[1], s.Players[2]
	if master.ShotsLost.Mean != 0 || found(master, finding.LosesShots) {
		t.Errorf("master loses %+v, with findings %v", master.ShotsLost, master.Findings)
	}
	if !found(hunt, finding.LosesShots) || hunt.ShotsLost.Mean >= random.Figure("shots_lost") {
		t.Errorf("hunt loses %+v and random %+v; hunt has %v", hunt.ShotsLost, random.ShotsLost, hunt.Findings)
	}
	if detail := random.Findings[len(random.Findings)-1].Detail; !strings.Contains(detail, "no ship afloat fits") {
		t.Errorf("random's finding is %q", detail)
	}
	sum := 0.0
	for _, lost := range random.LostByReason {
		sum += lost
	}
	if math.Abs(sum-random.ShotsLost.Mean) > 1e-4 {
		t.Errorf("the reasons %v do not add up to %v", random.LostByReason, random.ShotsLost.Mean)
	}
}
