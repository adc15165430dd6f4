package main

import (
	"os"
	"testing"
)

func TestCommittedBundlesMatchTheirSource(t *testing.T) {
	bundles, err := buildAll("../..")
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range bundles {
		if got, err := os.ReadFile(path); err != nil {
			t.Error(err)
		} else if string(got) != want {
			t.Errorf(`%s is stale: run "go generate ./web"`, path)
		}
	}
}
