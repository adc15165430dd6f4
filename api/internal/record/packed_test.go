package record

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unsafe"

	"periscope/engine/identifier"
	"periscope/engine/submarine"
)

// scramble sets every field that it can reach, so that a field which is added
// to a game and not to the coder fails the test.
func scramble(t *testing.T, v reflect.Value, rng *rand.Rand) {
	v = reflect.NewAt(v.Type(), unsafe.Pointer(v.UnsafeAddr())).Elem()
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[*identifier.Params]():
	case kind == reflect.Interface:
		v.Set(reflect.ValueOf(submarine.Rules{}))
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		scramble(t, v.Elem(), rng)
	case kind == reflect.Struct:
		for _, field := range v.Fields() {
			scramble(t, field, rng)
		}
	case kind == reflect.Slice || kind == reflect.Array:
		if n := rng.IntN(8); kind == reflect.Slice && n > 0 {
			v.Set(reflect.MakeSlice(v.Type(), n, n))
		}
		for i := range v.Len() {
			scramble(t, v.Index(i), rng)
		}
	case kind == reflect.String:
		v.SetString(strings.Repeat([]string{"", "a", "潜\x00\xff"}[rng.IntN(3)], 1+40*rng.IntN(2)))
	case kind == reflect.Bool:
		v.SetBool(rng.IntN(2) == 0)
	case v.CanInt():
		v.SetInt(int64(rng.Uint64()) >> rng.IntN(64))
	case v.CanUint():
		v.SetUint(rng.Uint64() >> rng.IntN(64))
	default:
		t.Fatalf("cannot scramble a %v", v.Type())
	}
}

func TestPackingKeepsEveryField(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		g := new(Game)
		scramble(t, reflect.ValueOf(g).Elem(), rng)
		packed := g.Pack()
		if again := packed.Unpack(); !reflect.DeepEqual(again, g) || packed.ID() != g.ID {
			t.Fatalf("packed %+v %+v %+v\nand got %+v %+v %+v", g, g.Header, g.Setup, again, again.Header, again.Setup)
		}
	}
}

func TestIdentifierIsNotPacked(t *testing.T) {
	for _, g := range []*Game{{Rules: identifier.Rules{}}, {}} {
		if packed := g.Pack(); packed != "" {
			t.Errorf("%T gave %q", g.Rules, packed)
		}
	}
}
