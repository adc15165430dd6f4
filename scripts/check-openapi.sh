#!/usr/bin/env bash
# Fails if openapi.yaml, or the file given, would break a client of the release.
set -euo pipefail
spec=$(realpath "${1:-$(dirname "$0")/../openapi.yaml}")
cd "$(dirname "$0")/.."

readonly version=1.39.0
bin=${XDG_CACHE_HOME:-$HOME/.cache}/periscope/oasdiff-$version
[ -x "$bin/oasdiff" ] || GOBIN=$bin go install "github.com/oasdiff/oasdiff@v$version"

# Each of these has its upgrade step in CHANGELOG.md.
accepted() {
  echo 'POST /v1/games for the `header` request parameter `idempotency-key`, the maxLength was set to `255`'
  echo 'POST /v1/games the `move_seconds` request property'\''s max was set to `1209600.00`'
}

# The release tells clients to ignore events and codes that they do not know, so
# a response may gain values. It may lose nothing, even what was optional.
"$bin/oasdiff" breaking cmd/periscope/internal/release/testdata/openapi.yaml "$spec" \
  --err-ignore <(accepted) \
  --fail-on WARN --flatten-params --allow-external-refs=false --format singleline --severity-levels <(
    printf '%s info\n' response-property-enum-value-added
    printf '%s err\n' response-property-enum-value-removed response-optional-property-removed \
      response-non-success-status-removed optional-response-header-removed api-operation-id-removed
  )
