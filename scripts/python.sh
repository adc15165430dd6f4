#!/usr/bin/env bash
# Installs the package in python/ into a virtual environment, as a user would, and checks it.
#
#   python.sh                  lint, types and tests
#   python.sh speed            the benchmark beside TextArena
#   python.sh ADAPTER          inspect, openenv, trl or verifiers, against that framework's current release
set -euo pipefail
cd "$(dirname "$0")/../python"

job=${1:-check}
[[ $job =~ ^(check|speed|inspect|openenv|trl|verifiers)$ ]] || { echo "python.sh: there is no job '$job'" >&2; exit 1; }

# Each job has its own environment, because the frameworks' requirements conflict.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/periscope/python-$job
[ -x "$tools/bin/pip" ] || python3 -m venv "$tools"
PATH=$tools/bin:$PATH
export HF_HUB_DISABLE_TELEMETRY=1

install() { pip install --quiet --disable-pip-version-check --no-compile "$@"; }

case $job in
check)
  install -r requirements-dev.txt
  install --no-build-isolation .
  ruff check
  ruff format --check
  mypy
  pytest --quiet
  ;;
speed)
  install . psutil textarena
  python benchmarks/speed.py
  ;;
*)
  # Inspect leaves it to its user to install a provider's client.
  install --upgrade ".[$job]" pytest openai
  pytest --quiet "tests/adapters/test_$job.py"
  ;;
esac
