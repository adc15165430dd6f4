#!/usr/bin/env bash
# Generates each example's client from openapi.yaml, lints and type-checks the
# example, and has it play a whole game. Then benchmarks the example bot.
# Needs Go, Node 20 and Python 3.11.
set -euo pipefail
cd "$(dirname "$0")"

work=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; wait; rm -rf "$work"' EXIT

check_typescript() {
  cd typescript
  npm ci --prefer-offline --no-audit --no-fund --loglevel error
  npm run --silent generate
  npm run --silent lint
  npm run --silent build
}

check_python() {
  cd python
  [ -x .venv/bin/pip ] || python3 -m venv .venv
  PATH=$PWD/.venv/bin:$PATH
  pip install --quiet --disable-pip-version-check --no-compile -r requirements.txt
  openapi-python-client generate --path ../../openapi.yaml --config generator.yaml --meta none --overwrite --fail-on-warning
  ruff check bot.py
  ruff format --check bot.py
  mypy bot.py
  ruff check --config pyproject.toml ../bot
  ruff format --config pyproject.toml --check ../bot
  mypy ../bot/bot.py
}

check_typescript &
typescript=$!
check_python &
python=$!
go build -o "$work/periscope" ../cmd/periscope
wait "$typescript"
wait "$python"

mkfifo "$work/ready"
"$work/periscope" serve --addr 127.0.0.1:0 --store "file:$work/games.db" --log-level warn >"$work/ready" &
server=$!
read -r -t 30 ready <"$work/ready"
[[ $ready =~ http://[0-9.:]+ ]] || { echo "the server named no address: $ready" >&2; exit 1; }
url=${BASH_REMATCH[0]}

play() {
  local name=$1 log
  shift
  if ! log=$("$@" "$url") || [[ $log != *"won (fleet_destroyed)" ]]; then
    printf '%s\n%s did not finish its game\n' "$log" "$name" >&2
    return 1
  fi
  echo "$name: ${log##*$'\n'}"
}

play TypeScript npm --prefix typescript --silent start --
play Python python/.venv/bin/python python/bot.py

bench_bot() {
  "$work/periscope" bench --models bot/models.yaml --players bot:example,random --fail-if 'bot:example.first_try_legal<1' "$@"
}

bench_bot --positions 100 --out "$work/positions" --fail-if 'bot:example.skill<15'
bench_bot --games 3 --game battleship --out "$work/games"
