package layouts

import (
	"math"
	"math/rand/v2"
	"testing"

	"periscope/ai/game"
	"periscope/engine"
)

func TestRoomMatchesEnumerationOfOneShip(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 9))
	for range 100 {
		p := randomPosition(rng)
		length := max(2, p.Afloat.Longest())
		p.Afloat, p.Hits = one(length), engine.CellSet{}
		want, room := plainCount(p), p.Room(length)
		for c := range p.Size.Cells().All() {
			covering := want.Covering[SlotOf(c)]
			if places, _ := room.Through(c); float64(places) != covering || float64(room.Places) != want.Layouts {
				t.Fatalf("%v%d of %d places cover %v, want %v of %v", p, places, room.Places, c, covering, want.Layouts)
			}
		}
		for i, lattice := range lattices[length][:2*length] {
			if places := maskOf(p.Free).minus(lattice).places(length); places != 0 {
				t.Fatalf("%v%d places avoid lattice %d", p, places, i)
			}
		}
	}
}

func TestApproximateChancesAreNearTheExactOnes(t *testing.T) {
	for _, p := range greedyGame(t, classic, rand.New(rand.NewPCG(10, 10))) {
		got, want := Approximate(p), mustCount(t, p, game.Quick)
		for c := range p.Free.All() {
			if math.Abs(got.Chance(c)-want.Chance(c)) > 0.05 {
				t.Fatalf("%v%v has a chance of %.3f, want about %.3f", p, c, got.Chance(c), want.Chance(c))
			}
		}
	}
}
