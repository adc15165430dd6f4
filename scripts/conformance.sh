#!/usr/bin/env bash
# Runs Schemathesis against a server of its own, on loopback. Arguments go to
# "st run"; without any, it is the short seeded run of CI.
set -euo pipefail
cd "$(dirname "$0")/.."
tools=${XDG_CACHE_HOME:-$HOME/.cache}/periscope/schemathesis
[ -x "$tools/bin/pip" ] || python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check --no-compile schemathesis==4.32.5

work=$(mktemp -d)
go build -o "$work/periscope" ./cmd/periscope
env -i XDG_STATE_HOME="$work/state" "$work/periscope" --addr 127.0.0.1:0 --rate-limit 0 --log-level error >"$work/out" &
trap 'kill $!; rm -r "$work"' EXIT
for _ in $(seq 100); do
  url=$(grep -o -m1 'http://[0-9.:]*' "$work/out" | head -n1) && break
  sleep 0.1
done

cp scripts/schemathesis.toml "$work"
cd "$work"
[ $# -gt 0 ] || set -- --max-examples 10
"$tools/bin/st" run "$url/openapi.yaml" "$@"

# Made-up ids get no further than 404, so do it again from a seat: in two live
# games, and in a finished one, which can be saved, reviewed and played again.
field() { grep -o "\"$1\":\"[^\"]*" <<<"$game" | cut -d'"' -f4; }
for body in '{"seed":1}' '{"seed":1,"game":"identifier","mode":"single"}' '{"seed":1,"game":"battleship","move_seconds":60}'; do
  game=$(curl -fsS "$url/v1/games" -d "$body")
  [ "$(field game)" != battleship ] || curl -fsS -o /dev/null -X POST "$url/v1/games/$(field id)/resignation" -H "Authorization: Bearer $(field token)"
  sed "s/^\[parameters\]/&\n\"path.id\" = \"$(field id)\"/" schemathesis.toml >seated.toml
  "$tools/bin/st" --config-file seated.toml run "$url/openapi.yaml" --header "Authorization: Bearer $(field token)" \
    --include-path-regex '\{id\}' --exclude-operation-id deleteGame --exclude-operation-id resign --phases examples,coverage,fuzzing "$@"
done
