#!/usr/bin/env bash
# Remakes the golden files of cmd/periscope/internal/release, by running its
# tests in a copy of the released commit. Run it after adding a case there, or
# after changing the commit below for a new release. Arguments go to go test, as
# in "-run Refusals". It needs the git history and Redis.
#
# Files that an earlier release stored must stay as that release wrote them. So a
# new version of a format gets a new folder, and testdata/bench is not remade.
set -euo pipefail
cd "$(dirname "$0")/.."

readonly release=15873b1 tests=cmd/periscope/internal/release
copy=$(mktemp -d)
trap 'rm -r "$copy"' EXIT

git archive "$release" | tar -x -C "$copy"
rm -rf "${copy:?}/$tests"
cp -R "$tests" "$copy/$tests"
rm "$copy/$tests/bench_test.go"
cp cmd/periscope/released_flags_test.go "$copy/cmd/periscope"
(
  cd "$copy"
  # With CI set, a missing Redis fails.
  export CI=true
  go test ./cmd/periscope -run TestReleasedFlags -record
  go test "./$tests" "$@" -record
)
cp "$copy/openapi.yaml" "$copy/$tests/testdata"
cp -R "$copy/$tests/testdata" "$tests"
