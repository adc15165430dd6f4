package identifier

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"periscope/engine"
	"periscope/engine/internal/enginetest"
	"periscope/engine/polyomino"
)

func specOf(p Params) Spec {
	return Spec{string(p.Mode), string(p.Fleet), string(p.Symmetry), p.Config(), p.Width, p.Height, string(p.Difficulty)}
}

func TestZeroValuesTakeTheDefaults(t *testing.T) {
	for typed, want := range map[Spec]Spec{
		{}:                 {"duel", "unknown", "all", "2*6,3*4", 8, 8, ""},
		{Mode: " Puzzle "}: {"puzzle", "unknown", "all", "3*9", 8, 8, ""},
		{Mode: "SINGLE", Fleet: "Random", Symmetry: "None", Width: 10}: {"single", "random", "none", "2*6,3*4", 10, 8, ""},
	} {
		if p, err := typed.Params(); err != nil || specOf(p) != want {
			t.Errorf("%+v gives %+v, %v; want %+v", typed, specOf(p), err, want)
		}
	}
}

var looseConfigs = []string{
	"3*4,2*6", " 3 * 4 , 2 * 6 ", "3x4,2X6", "3×4 2×6", "3*4;2*6,", "３＊４、　２＊６", "\uFEFF03*4,\r\n2*6\r\n",
}

func TestConfigIsReadAsPeopleTypeIt(t *testing.T) {
	for _, config := range looseConfigs {
		if p, err := (Spec{Config: config}).Params(); err != nil || p.Config() != "3*4,2*6" {
			t.Errorf("%q gives %q, %v", config, p.Config(), err)
		}
	}
}

var badConfigs = map[string]string{
	"6":                         `cannot be read at "6"`,
	"2*6,,3*4":                  `cannot be read at ",3*4"`,
	"2*63*4":                    "cannot be read",
	"-1*4":                      "cannot be read",
	"1.5*4":                     "cannot be read",
	"\uFEFF":                    "cannot be read",
	"99999999999999999999*1":    "cannot be read",
	"999999999*12":              "more copies than any board",
	"0*4":                       "no copies",
	"1*0":                       "a shape has 1 to 12",
	"1*13":                      "a shape has 1 to 12",
	"3*11":                      "at most half the board (32 cells of 8x8)",
	strings.Repeat("1*1,", 300): "longer than 1000 bytes",
}

func TestABadConfigIsRefusedWithItsCause(t *testing.T) {
	for config, want := range badConfigs {
		_, err := Spec{Config: config}.Params()
		f := enginetest.Faults(t, err, engine.InvalidParameters)
		if f[0].Path != "config" || !strings.Contains(f[0].Detail, want) {
			t.Errorf("%.20q: got %v, want %q", config, err, want)
		}
	}
}

func pathsOf(faults []engine.Fault) (paths []string) {
	for _, f := range faults {
		paths = append(paths, f.Path)
	}
	return paths
}

func TestEveryBadParameterIsReportedAtOnce(t *testing.T) {
	_, err := Spec{"solo", "lines", "flip", "x", 2, 16, ""}.Params()
	got := pathsOf(enginetest.Faults(t, err, engine.InvalidParameters))
	if want := []string{"mode", "fleet", "symmetry", "width", "height", "config"}; !slices.Equal(got, want) {
		t.Errorf("faults at %v, want %v", got, want)
	}
}

func TestPresetsAreValidParameters(t *testing.T) {
	presets := Presets()
	if len(presets) != 20 {
		t.Errorf("%d presets, want 20", len(presets))
	}
	for _, preset := range presets {
		if p, err := specOf(preset).Params(); err != nil || !reflect.DeepEqual(p, preset) {
			t.Errorf("%+v reads back as %+v, %v", preset, p, err)
		}
	}
}

func FuzzConfig(f *testing.F) {
	for _, config := range looseConfigs {
		f.Add(config, 8, 8)
	}
	for config := range badConfigs {
		f.Add(config, 0, 15)
	}
	f.Fuzz(func(t *testing.T, config string, width, height int) {
		p, err := Spec{Config: config, Width: width, Height: height}.Params()
		if err != nil {
			enginetest.Faults(t, err, engine.InvalidParameters)
			return
		}
		outOfRange := func(g Group) bool { return g.Copies < 1 || g.Cells < 1 || g.Cells > polyomino.MaxCells }
		if len(p.Groups) == 0 || slices.ContainsFunc(p.Groups, outOfRange) || 2*p.ShipCells() > p.Size().Area() {
			t.Fatalf("accepted %+v", p)
		}
		if again, err := specOf(p).Params(); err != nil || !reflect.DeepEqual(again, p) {
			t.Fatalf("%+v reads back as %+v, %v", p, again, err)
		}
	})
}
